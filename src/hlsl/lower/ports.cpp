#include "hlsl/lower/ports.hpp"

#include "hlsl/limits.hpp"

#include <southpaw/core/names.hpp>
#include <southpaw/core/render_state.hpp>

#include <algorithm>
#include <charconv>

namespace southpaw::hlsl {

using ir::SystemValue;

namespace {

/// A set of the places in which a semantic has a meaning.
using Sides = unsigned;
constexpr Sides side(ShaderStage stage, bool is_output) {
    return 1U << (static_cast<int>(stage) * 2 + (is_output ? 1 : 0));
}
constexpr Sides vertex_in = side(ShaderStage::vertex, false);
constexpr Sides vertex_out = side(ShaderStage::vertex, true);
constexpr Sides geometry_in = side(ShaderStage::geometry, false);
constexpr Sides geometry_out = side(ShaderStage::geometry, true);
constexpr Sides pixel_in = side(ShaderStage::pixel, false);
constexpr Sides pixel_out = side(ShaderStage::pixel, true);
constexpr Sides compute_in = side(ShaderStage::compute, false);
constexpr Sides between_stages = vertex_out | geometry_in | geometry_out | pixel_in;

struct SystemSemantic {
    std::string_view name;
    SystemValue value;
    Sides sides;
    NumberKind kind = NumberKind::unsigned_integer;
};

constexpr auto system_semantics = std::to_array<SystemSemantic>({
    {"SV_POSITION", SystemValue::position, between_stages, NumberKind::floating},
    {"VPOS", SystemValue::position, pixel_in, NumberKind::floating},
    {"PSIZE", SystemValue::point_size, vertex_out | geometry_out, NumberKind::floating},
    {"SV_CLIPDISTANCE", SystemValue::clip_distance, between_stages, NumberKind::floating},
    {"SV_CULLDISTANCE", SystemValue::cull_distance, between_stages, NumberKind::floating},
    {"SV_RENDERTARGETARRAYINDEX", SystemValue::layer, geometry_out | pixel_in},
    {"SV_VIEWPORTARRAYINDEX", SystemValue::viewport, geometry_out | pixel_in},
    {"SV_VERTEXID", SystemValue::vertex_id, vertex_in},
    {"SV_INSTANCEID", SystemValue::instance_id, vertex_in},
    {"SV_PRIMITIVEID", SystemValue::primitive_id, geometry_in | geometry_out | pixel_in},
    {"SV_GSINSTANCEID", SystemValue::invocation_id, geometry_in},
    {"SV_ISFRONTFACE", SystemValue::front_facing, pixel_in},
    {"VFACE", SystemValue::front_facing, pixel_in},
    {"SV_SAMPLEINDEX", SystemValue::sample_index, pixel_in},
    {"SV_COVERAGE", SystemValue::coverage, pixel_in | pixel_out},
    {"SV_TARGET", SystemValue::target, pixel_out, NumberKind::floating},
    {"COLOR", SystemValue::target, pixel_out, NumberKind::floating},
    {"SV_DEPTH", SystemValue::depth, pixel_out, NumberKind::floating},
    {"DEPTH", SystemValue::depth, pixel_out, NumberKind::floating},
    {"SV_DEPTHGREATEREQUAL", SystemValue::depth_greater, pixel_out, NumberKind::floating},
    {"SV_DEPTHLESSEQUAL", SystemValue::depth_less, pixel_out, NumberKind::floating},
    {"SV_DISPATCHTHREADID", SystemValue::thread_id, compute_in},
    {"SV_GROUPID", SystemValue::group_id, compute_in},
    {"SV_GROUPTHREADID", SystemValue::group_thread_id, compute_in},
    {"SV_GROUPINDEX", SystemValue::group_index, compute_in},
});

/// A semantic on a structure or array numbers all that is within it.
void add_ports(const Type& type, Port& port, int first, std::vector<Port>& ports, Diagnostics& diagnostics) {
    if (ports.size() > 4 * limits::stage_registers) {
        diagnostics.fatal(port.variable->location, "a stage may pass on at most {} registers",
                          limits::stage_registers);
    }
    if (type.form == Form::array) {
        for (int i = 0; i < type.length; ++i) {
            port.starts_register = true;
            add_ports(*type.element, port, first + i * type.element->size, ports, diagnostics);
        }
    } else if (type.form == Form::structure) {
        for (const Field& field : type.structure->fields) {
            const bool inherits = !port.semantic.name.empty();
            Port inner{inherits ? port.semantic : Semantic(field.variable->semantic), field.variable,
                       port.modifiers};
            inner.starts_register = field.first_scalar == 0;
            inner.modifiers.add(field.variable->modifiers);
            add_ports(*field.variable->type, inner, first + field.first_scalar, ports, diagnostics);
            port.semantic.index = inner.semantic.index;
        }
    } else if (type.form == Form::object) {
        diagnostics.error(port.variable->location, "a {} cannot pass between stages", type.name());
    } else if (type.is_numeric()) {
        if (port.semantic.name.empty()) {
            diagnostics.error(port.variable->location, "'{}' needs a semantic", port.variable->name);
            return;
        }
        const bool by_columns = type.form == Form::matrix && !port.variable->row_major;
        for (int i = 0; i < (by_columns ? type.columns : type.rows); ++i, ++port.semantic.index) {
            ports.push_back({port.semantic, port.variable, port.modifiers, type.base,
                             first + (by_columns ? i : i * type.columns), by_columns ? type.columns : 1,
                             by_columns ? type.rows : type.columns,
                             port.starts_register || type.form == Form::matrix});
        }
    }
}

} // namespace

Semantic::Semantic(std::string_view written) : name(upper_case(written)) {
    constexpr std::string_view suffix = "_CENTROID";
    centroid = name.ends_with(suffix);
    name.resize(name.size() - (centroid ? suffix.size() : 0));
    const std::size_t digits = name.find_last_not_of("0123456789") + 1;
    std::uint16_t number = 0;
    std::from_chars(name.data() + digits, name.data() + name.size(), number);
    index = number;
    name.resize(digits);
    spelling = written.substr(0, digits);
}

std::vector<Port> ports_of(const Variable& variable, const Type& type, Diagnostics& diagnostics, int first) {
    std::vector<Port> ports;
    Port port{Semantic(variable.semantic), &variable, variable.modifiers};
    add_ports(type, port, first, ports, diagnostics);
    return ports;
}

ir::Varying varying_of(const Port& source, ir::Profile profile, bool is_output, Diagnostics& diagnostics) {
    const Sides here = side(profile.stage, is_output);
    const Modifiers modifiers = source.modifiers;
    // Direct3D 9 passes only floats between stages.
    ir::Varying made{.element = {source.semantic.name, source.semantic.index,
                                 profile.direct3d9() ? NumberKind::floating : number_kind(source.base)},
                     .components = source.count,
                     .interpolation = {modifiers.has(Modifier::no_interpolation),
                                       modifiers.has(Modifier::no_perspective),
                                       modifiers.has(Modifier::centroid) || source.semantic.centroid,
                                       modifiers.has(Modifier::sample)},
                     .spelling = source.semantic.spelling,
                     .starts_register = source.starts_register};
    made.interpolation.flat |= made.element.kind != NumberKind::floating;
    std::string& name = made.element.semantic;
    if (name == "SV_POSITION" && here == vertex_in) {
        name = "POSITION";
    } else if (profile.direct3d9() && name == "POSITION" && made.element.index == 0 && here != vertex_in) {
        name = "SV_POSITION";
    } else if (profile.direct3d9() && (name == "DIFFUSE" || name == "SPECULAR")) {
        made.element.index += name == "SPECULAR" ? 1 : 0;
        name = "COLOR";
    }
    const auto* const known = std::ranges::find(system_semantics, name, &SystemSemantic::name);
    if (known != system_semantics.end() && (known->sides & here) != 0) {
        made.system = known->value;
        made.element.kind = known->value == SystemValue::target ? made.element.kind : known->kind;
    } else if (here == pixel_out || here == compute_in ||
               (name.starts_with("SV_") && known == system_semantics.end())) {
        diagnostics.error(source.variable->location, "'{}' is not an {} of a {} shader", name,
                          is_output ? "output" : "input", stage_name(profile.stage));
    }
    if (made.system == SystemValue::viewport) {
        throw Unsupported{source.variable->location, "viewport arrays"};
    }
    if (made.system == SystemValue::target) {
        name = "SV_TARGET";
        if (made.element.index >= max_color_targets) {
            diagnostics.error(source.variable->location, "there are only {} colour targets",
                              max_color_targets);
        }
    }
    return made;
}

std::size_t find_varying(const std::vector<ir::Varying>& list, const ir::Varying& wanted) {
    const auto is_same = [&](const ir::Varying& other) {
        const bool is_numbered = wanted.has_location() || wanted.is_distance();
        return (other.system == wanted.system || (other.is_depth() && wanted.is_depth())) &&
               (!is_numbered || (other.element.semantic == wanted.element.semantic &&
                                 other.element.index == wanted.element.index));
    };
    return std::ranges::find_if(list, is_same) - list.begin();
}

} // namespace southpaw::hlsl
