#include "hlsl/lower/entry.hpp"

#include "hlsl/limits.hpp"

#include <southpaw/core/names.hpp>

#include <algorithm>
#include <charconv>

namespace southpaw::hlsl {

namespace {

using ir::SystemValue;

/// A set of the places in which a semantic has a meaning.
using Ports = unsigned;
constexpr Ports port(ShaderStage stage, bool is_output) {
    return 1U << (static_cast<int>(stage) * 2 + (is_output ? 1 : 0));
}
constexpr Ports vertex_in = port(ShaderStage::vertex, false);
constexpr Ports vertex_out = port(ShaderStage::vertex, true);
constexpr Ports geometry_in = port(ShaderStage::geometry, false);
constexpr Ports geometry_out = port(ShaderStage::geometry, true);
constexpr Ports pixel_in = port(ShaderStage::pixel, false);
constexpr Ports pixel_out = port(ShaderStage::pixel, true);
constexpr Ports compute_in = port(ShaderStage::compute, false);
constexpr Ports between_stages = vertex_out | geometry_in | geometry_out | pixel_in;

struct SystemSemantic {
    std::string_view name;
    SystemValue value;
    Ports ports;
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

constexpr Base base_of(NumberKind kind) {
    return kind == NumberKind::floating         ? Base::floating
           : kind == NumberKind::signed_integer ? Base::signed_integer
                                                : Base::unsigned_integer;
}

struct Semantic {
    std::string name; ///< In capitals; empty if there is none.
    std::string_view spelling;
    int index = 0;
    bool centroid = false;

    explicit Semantic(std::string_view written) : name(upper_case(written)) {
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
};

/// One register's worth of a parameter or result.
struct Port {
    Semantic semantic;
    const Variable* variable = nullptr;
    Modifiers modifiers;
    Base base = Base::floating;
    int first = 0; ///< Its scalars within the whole value.
    int step = 1;
    int count = 1;
    bool starts_register = false;
};

/// Joins an entry point's parameters and result to the stage's registers.
class EntryLowering {
public:
    EntryLowering(Context& context, const Entry& entry)
        : lowering_(context, Lowering::Mode::shader, entry.profile), math_(lowering_.math),
          program_(lowering_.program), diagnostics_(context.diagnostics), entry_(entry),
          function_(*entry.function), stage_(entry.profile.stage) {}

    ir::Program lower() {
        program_.name = fmt::format("{}:{}", diagnostics_.short_name(function_.location), function_.name);
        read_attributes();
        lowering_.declare_globals();
        std::size_t next_argument = 0;
        for (const Variable* parameter : function_.parameters) {
            lowering_.declare(*parameter, parameter->is_uniform_parameter()
                                              ? lowering_.snapshot(*entry_.arguments[next_argument++])
                                              : Lowering::holding(receive(*parameter), *parameter->type));
        }
        if (stage_ == ShaderStage::geometry &&
            (program_.input_primitive == InputPrimitive::none || !lowering_.emit_vertex)) {
            diagnostics_.error(function_.location, "a geometry shader needs an array of vertices with a "
                                                   "primitive, such as 'triangle', and an 'inout' stream");
        }
        const Values result = lowering_.run(function_, entry_.location);
        std::vector<Port> ports = ports_of(*function_.result, *function_.result->type);
        std::vector<Value> values(result.begin(), result.end());
        for (const Variable* parameter : function_.parameters) {
            if (parameter->is_output() && !parameter->type->is(Family::stream)) {
                std::ranges::copy(ports_of(*parameter, *parameter->type, static_cast<int>(values.size())),
                                  std::back_inserter(ports));
                std::ranges::copy(lowering_.read(*parameter), std::back_inserter(values));
            }
        }
        if (stage_ == ShaderStage::vertex || stage_ == ShaderStage::pixel) {
            if (entry_.epilogue != nullptr) {
                run_epilogue(*entry_.epilogue, ports, values);
            }
            declare_outputs(ports);
            send(values);
        } else if (!ports.empty()) {
            diagnostics_.error(function_.location, "a {} shader has no result and no 'out' parameters",
                               stage_name(stage_));
        }
        lowering_.finish();
        check_group_shared();
        number(program_.inputs);
        number(program_.outputs);
        return std::move(program_);
    }

private:
    void run_epilogue(const Function& epilogue, std::vector<Port>& ports, std::vector<Value>& values) {
        for (const Variable* parameter : epilogue.parameters) {
            const Type& type = *parameter->type;
            const Values given = parameter->is_uniform_parameter()
                                     ? lowering_.one(math_.integer(entry_.profile.major))
                                 : parameter->is_output() ? written_so_far(*parameter, ports, values)
                                                          : receive(*parameter);
            lowering_.declare(*parameter, Lowering::holding(given, type));
        }
        lowering_.run(epilogue, entry_.location);
        for (const Variable* parameter : epilogue.parameters) {
            if (!parameter->is_output()) {
                continue;
            }
            for (Port made : ports_of(*parameter, *parameter->type, static_cast<int>(values.size()))) {
                if (!parameter->is_input()) {
                    ports.push_back(made);
                } else if (Port* const old = find_output(ports, made)) {
                    made.semantic = old->semantic;
                    *old = made;
                }
            }
            std::ranges::copy(lowering_.read(*parameter), std::back_inserter(values));
        }
    }

    /// Null if the shader has no such output.
    Port* find_output(std::vector<Port>& ports, const Port& wanted) {
        const std::vector sought{varying_of(wanted, true)};
        auto found = std::ranges::find_if(
            ports, [&](const Port& other) { return find_varying(sought, varying_of(other, true)) == 0; });
        if (found == ports.end() && sought[0].system == SystemValue::position) {
            found = std::ranges::find_if(ports, may_stand_in_for_position);
        }
        return found != ports.end() ? &*found : nullptr;
    }

    Values written_so_far(const Variable& parameter, std::vector<Port>& ports, Values values) {
        const std::span<Value> given = lowering_.allocate(parameter.type->size);
        for (const Port& wanted : ports_of(parameter, *parameter.type)) {
            const Port* const source = find_output(ports, wanted);
            for (int i = 0; i < wanted.count; ++i) {
                given[wanted.first + i * wanted.step] = output_component(
                    source != nullptr ? *source : Port{wanted.semantic, nullptr, {}, wanted.base, 0, 1, 0},
                    values, i, wanted.base);
            }
        }
        return given;
    }

    /// Components that the port lacks are those of (0, 0, 0, 1).
    Value output_component(const Port& source, Values values, int i, Base base) {
        return i < source.count ? math_.convert(values[source.first + i * source.step], source.base, base)
                                : math_.convert(math_.boolean(i == 3), Base::boolean, base);
    }

    static bool may_stand_in_for_position(const Port& source) {
        return source.semantic.name == "POSITION" && source.semantic.index == 0;
    }

    void read_attributes() {
        const auto numbers = [&](std::string_view name, std::span<int> target, std::span<const int> most,
                                 bool required) {
            const Attribute* const found = find_attribute(function_.attributes, name);
            if (found == nullptr) {
                if (required) {
                    diagnostics_.error(function_.location, "a {} shader needs the attribute [{}]",
                                       stage_name(stage_), name);
                }
            } else if (std::ranges::equal(found->numbers, most, [](int number, int limit) {
                           return number >= 1 && number <= limit;
                       })) {
                std::ranges::copy(found->numbers, target.begin());
            } else {
                diagnostics_.error(found->location, "[{}] needs {} constant numbers from 1 to {}", name,
                                   most.size(), most[0]);
            }
        };
        constexpr int most_threads = limits::group_threads;
        if (stage_ == ShaderStage::compute) {
            std::array<int, 3>& group = program_.thread_group;
            numbers("numthreads", group, std::array{most_threads, most_threads, 64}, true);
            if (group[0] * group[1] * group[2] > most_threads) {
                diagnostics_.error(function_.location, "a thread group may have at most {} threads",
                                   most_threads);
            }
        } else if (stage_ == ShaderStage::geometry) {
            numbers("maxvertexcount", {&program_.max_vertices, 1}, std::array{1024}, true);
            numbers("instance", {&program_.instances, 1}, std::array{32}, false);
        }
        program_.early_depth = stage_ == ShaderStage::pixel &&
                               find_attribute(function_.attributes, "earlydepthstencil") != nullptr;
    }

    std::vector<Port> ports_of(const Variable& variable, const Type& type, int first = 0) {
        std::vector<Port> ports;
        Port port{Semantic(variable.semantic), &variable, variable.modifiers};
        add_ports(type, port, first, ports);
        return ports;
    }

    /// A semantic on a structure or array numbers all that is within it.
    void add_ports(const Type& type, Port& port, int first, std::vector<Port>& ports) {
        if (ports.size() > 4 * limits::stage_registers) {
            diagnostics_.fatal(port.variable->location, "a stage may pass on at most {} registers",
                               limits::stage_registers);
        }
        if (type.form == Form::array) {
            for (int i = 0; i < type.length; ++i) {
                port.starts_register = true;
                add_ports(*type.element, port, first + i * type.element->size, ports);
            }
        } else if (type.form == Form::structure) {
            for (const Field& field : type.structure->fields) {
                const bool inherits = !port.semantic.name.empty();
                Port inner{inherits ? port.semantic : Semantic(field.variable->semantic), field.variable,
                           port.modifiers};
                inner.starts_register = field.first_scalar == 0;
                inner.modifiers.add(field.variable->modifiers);
                add_ports(*field.variable->type, inner, first + field.first_scalar, ports);
                port.semantic.index = inner.semantic.index;
            }
        } else if (type.form == Form::object) {
            diagnostics_.error(port.variable->location, "a {} cannot pass between stages", type.name());
        } else if (type.is_numeric()) {
            if (port.semantic.name.empty()) {
                diagnostics_.error(port.variable->location, "'{}' needs a semantic", port.variable->name);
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

    ir::Varying varying_of(const Port& source, bool is_output) {
        const Ports here = port(stage_, is_output);
        const Modifiers modifiers = source.modifiers;
        // Direct3D 9 passes only floats between stages.
        ir::Varying made{.element = {source.semantic.name, source.semantic.index,
                                     math_.direct3d9() ? NumberKind::floating : number_kind(source.base)},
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
        } else if (math_.direct3d9() && name == "POSITION" && made.element.index == 0 && here != vertex_in) {
            name = "SV_POSITION";
        } else if (math_.direct3d9() && (name == "DIFFUSE" || name == "SPECULAR")) {
            made.element.index += name == "SPECULAR" ? 1 : 0;
            name = "COLOR";
        }
        const auto* const known = std::ranges::find(system_semantics, name, &SystemSemantic::name);
        if (known != system_semantics.end() && (known->ports & here) != 0) {
            made.system = known->value;
            made.element.kind = known->value == SystemValue::target ? made.element.kind : known->kind;
        } else if (here == pixel_out || here == compute_in ||
                   (name.starts_with("SV_") && known == system_semantics.end())) {
            diagnostics_.error(source.variable->location, "'{}' is not an {} of a {} shader", name,
                               is_output ? "output" : "input", stage_name(stage_));
        }
        if (made.system == SystemValue::viewport) {
            throw Unsupported{source.variable->location, "viewport arrays"};
        }
        if (made.system == SystemValue::target) {
            name = "SV_TARGET";
            if (made.element.index >= 8) {
                diagnostics_.error(source.variable->location, "there are only 8 colour targets");
            }
        }
        return made;
    }

    Values receive(const Variable& parameter) {
        const Type& type = *parameter.type;
        if (type.is(Family::stream)) {
            open_stream(parameter);
        }
        if (!parameter.is_input() || type.is(Family::stream)) {
            return lowering_.zeros(type);
        }
        const int vertices = input_vertices(parameter);
        const Type& vertex_type = vertices == 0 ? type : *type.element;
        const std::span<Value> values = lowering_.allocate(type.size);
        std::ranges::copy(lowering_.zeros(type), values.begin());
        for (const Port& source : ports_of(parameter, vertex_type)) {
            const std::uint16_t input = declare_input(source, vertices > 0);
            for (int vertex = 0; vertex < std::max(vertices, 1); ++vertex) {
                const Value loaded = math_.pure({.op = Op::load_input,
                                                 .kind = program_.inputs[input].kind(),
                                                 .width = 4,
                                                 .resource = input,
                                                 .immediate = static_cast<std::uint32_t>(vertex)});
                for (int i = 0; i < source.count; ++i) {
                    values[vertex * vertex_type.size + source.first + i * source.step] =
                        input_component(source, program_.inputs[input], loaded, i);
                }
            }
        }
        return values;
    }

    /// 0 unless the parameter is a geometry shader's primitive.
    int input_vertices(const Variable& parameter) {
        for (int i = 0; i < 5 && stage_ == ShaderStage::geometry; ++i) {
            if (parameter.modifiers.has(static_cast<Modifier>(static_cast<int>(Modifier::point) + i))) {
                const auto primitive = static_cast<InputPrimitive>(i + 1);
                if (program_.input_primitive != InputPrimitive::none &&
                    program_.input_primitive != primitive) {
                    diagnostics_.error(parameter.location,
                                       "a geometry shader takes only one kind of primitive");
                }
                program_.input_primitive = primitive;
            }
        }
        const int count = ir::vertex_count(program_.input_primitive);
        if (parameter.type->form != Form::array || stage_ != ShaderStage::geometry) {
            return 0;
        }
        if (parameter.type->length != count) {
            diagnostics_.error(parameter.location,
                               "'{}' must have as many elements as its primitive has vertices",
                               parameter.name);
        }
        return parameter.type->length;
    }

    std::uint16_t declare_input(const Port& source, bool is_per_vertex) {
        const ir::Varying made = varying_of(source, false);
        const bool is_per_primitive =
            made.system == SystemValue::primitive_id || made.system == SystemValue::invocation_id;
        if (stage_ == ShaderStage::geometry && !is_per_vertex && !is_per_primitive) {
            diagnostics_.error(source.variable->location,
                               "'{}' must be an array with an element for each vertex",
                               source.variable->name);
        }
        const auto same = find_varying(program_.inputs, made);
        if (same == program_.inputs.size()) {
            program_.inputs.push_back(made);
        }
        ir::Varying& input = program_.inputs[same];
        input.interpolation.flat |= made.interpolation.flat;
        input.components = std::max(input.components, made.components);
        return static_cast<std::uint16_t>(same);
    }

    static std::size_t find_varying(const std::vector<ir::Varying>& list, const ir::Varying& wanted) {
        const auto is_same = [&](const ir::Varying& other) {
            const auto is_depth = [](SystemValue value) {
                return value >= SystemValue::depth && value <= SystemValue::depth_less;
            };
            const bool is_numbered =
                wanted.system == SystemValue::none || wanted.system == SystemValue::target ||
                wanted.system == SystemValue::clip_distance || wanted.system == SystemValue::cull_distance;
            return (other.system == wanted.system || (is_depth(other.system) && is_depth(wanted.system))) &&
                   (!is_numbered || (other.element.semantic == wanted.element.semantic &&
                                     other.element.index == wanted.element.index));
        };
        return std::ranges::find_if(list, is_same) - list.begin();
    }

    Value input_component(const Port& source, const ir::Varying& input, Value loaded, int component) {
        const Value value = math_.extract(loaded, component);
        if (source.semantic.name == "VFACE" && input.system == SystemValue::front_facing) {
            const Value is_front = math_.convert(value, Base::unsigned_integer, Base::boolean);
            const Value back = math_.real(-1);
            return source.base == Base::boolean ? is_front
                                                : math_.convert(math_.select(is_front, math_.real(1), back),
                                                                Base::floating, source.base);
        }
        // Direct3D 9 has its pixel centres at whole numbers.
        if (input.system == SystemValue::position && source.semantic.name == "VPOS" && component < 2) {
            return math_.convert(math_.scalar(Op::subtract, value, math_.real(0.5F)), Base::floating,
                                 source.base);
        }
        return math_.convert(value, base_of(input.element.kind), source.base);
    }

    void open_stream(const Variable& parameter) {
        if (lowering_.emit_vertex) {
            throw Unsupported{parameter.location, "geometry shaders with several streams"};
        }
        if (stage_ != ShaderStage::geometry) {
            diagnostics_.error(parameter.location, "only a geometry shader has a stream");
            return;
        }
        const Type* const vertex = parameter.type->element;
        program_.output_primitive_vertices = parameter.type->object->dimensions;
        declare_outputs(ports_of(parameter, *vertex));
        lowering_.emit_vertex = [this, vertex, &parameter](Values values, const Type& type) {
            if (&type == vertex) {
                send(values);
            } else {
                diagnostics_.error(parameter.location, "the shader appends to a stream other than '{}'",
                                   parameter.name);
            }
        };
    }

    void declare_outputs(const std::vector<Port>& ports) {
        const auto add = [&](const Port& source, const ir::Varying& made) {
            if (find_varying(program_.outputs, made) < program_.outputs.size()) {
                diagnostics_.error(source.variable->location, "two outputs have the semantic {}{}",
                                   made.element.semantic, made.element.index);
            }
            program_.outputs.push_back(made);
            output_ports_.push_back(source);
        };
        for (const Port& source : ports) {
            ir::Varying made = varying_of(source, true);
            add(source, made);
            if (made.system == SystemValue::point_size) { // The next stage may read it as any other value.
                made.system = SystemValue::none;
                add(source, made);
            }
        }
        // With no SV_Position, POSITION is the position, and is still there for a geometry shader to read.
        const auto stand_in = std::ranges::find_if(ports, may_stand_in_for_position);
        const ir::Varying position{.element = {"SV_POSITION"}, .system = SystemValue::position};
        if (stand_in != ports.end() && find_varying(program_.outputs, position) == program_.outputs.size()) {
            add(*stand_in, position);
        }
    }

    void send(Values values) {
        for (std::size_t index = 0; index < output_ports_.size(); ++index) {
            const Port& source = output_ports_[index];
            const ir::Varying& output = program_.outputs[index];
            const Base base = base_of(output.element.kind);
            const bool is_clamped = stage_ == ShaderStage::vertex && program_.profile.major < 3 &&
                                    output.element.semantic == "COLOR";
            program_.precise |= source.modifiers.has(Modifier::precise);
            std::array<Value, 4> components{};
            for (int i = 0; i < 4; ++i) {
                components[i] = output_component(source, values, i, base);
                components[i] = is_clamped ? math_.scalar(Op::saturate, components[i]) : components[i];
            }
            math_.emit({.op = Op::store_output,
                        .resource = static_cast<std::uint16_t>(index),
                        .operands = {math_.compose(components)}});
        }
    }

    void check_group_shared() {
        std::set<std::uint32_t> used;
        std::size_t bytes = 0;
        for (const ir::Instruction& instruction : program_.code) {
            const std::uint32_t index =
                instruction.op == Op::atomic_variable ? instruction.resource : instruction.immediate;
            const bool names_variable = instruction.op == Op::atomic_variable ||
                                        instruction.op == Op::load_variable ||
                                        instruction.op == Op::store_variable;
            if (names_variable && program_.variables[index].group_shared && used.insert(index).second) {
                bytes += std::size_t{4} * program_.variables[index].length;
            }
        }
        if (bytes > limits::group_shared_bytes) {
            diagnostics_.error(function_.location,
                               "the shader uses {} bytes of group-shared memory; the limit is {}", bytes,
                               limits::group_shared_bytes);
        }
    }

    void number(std::vector<ir::Varying>& varyings) {
        std::uint32_t next = 0;
        int distances = 0;
        for (ir::Varying& varying : varyings) {
            if (varying.system == SystemValue::target) {
                varying.element.location = varying.element.index;
            } else if (varying.system == SystemValue::none && varying.used) {
                varying.element.location = next++;
            }
            distances +=
                varying.system == SystemValue::clip_distance || varying.system == SystemValue::cull_distance
                    ? varying.components
                    : 0;
        }
        if (next > limits::stage_registers || distances > 8) {
            diagnostics_.error(function_.location,
                               "a stage may pass on at most {} registers, and 8 clip or cull distances",
                               limits::stage_registers);
        }
    }

    Lowering lowering_;
    Arithmetic& math_;
    ir::Program& program_;
    Diagnostics& diagnostics_;
    const Entry& entry_;
    const Function& function_;
    ShaderStage stage_;
    std::vector<Port> output_ports_; ///< One for each of the program's outputs.
};

} // namespace

ir::Program lower_shader(Context& context, const Entry& entry) {
    ir::Program program = EntryLowering(context, entry).lower();
    if (!context.diagnostics.failed()) {
        assign_slots(program, context, entry);
    }
    return program;
}

} // namespace southpaw::hlsl
