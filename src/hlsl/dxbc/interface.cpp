#include "core/dxbc/link.hpp"
#include "hlsl/dxbc/draft.hpp"
#include "hlsl/limits.hpp"

#include <southpaw/core/names.hpp>

#include <algorithm>
#include <numeric>

namespace southpaw::hlsl::dxbc {

namespace {

using ir::SystemValue;

SystemName system_name(SystemValue value) {
    switch (value) {
    case SystemValue::position: return SystemName::position;
    case SystemValue::clip_distance: return SystemName::clip_distance;
    case SystemValue::cull_distance: return SystemName::cull_distance;
    case SystemValue::layer: return SystemName::layer;
    case SystemValue::vertex_id: return SystemName::vertex_id;
    case SystemValue::instance_id: return SystemName::instance_id;
    case SystemValue::primitive_id: return SystemName::primitive_id;
    case SystemValue::front_facing: return SystemName::front_facing;
    case SystemValue::sample_index: return SystemName::sample_index;
    default: return SystemName::none;
    }
}

File file_of(SystemValue value, ShaderStage stage, bool is_output) {
    switch (value) {
    case SystemValue::invocation_id: return File::invocation_id;
    case SystemValue::coverage: return is_output ? File::output_coverage : File::input_coverage;
    case SystemValue::depth: return File::depth;
    case SystemValue::depth_greater: return File::depth_greater;
    case SystemValue::depth_less: return File::depth_less;
    case SystemValue::thread_id: return File::thread_id;
    case SystemValue::group_id: return File::group_id;
    case SystemValue::group_thread_id: return File::group_thread_id;
    case SystemValue::group_index: return File::group_index;
    default: break;
    }
    const bool is_primitive = value == SystemValue::primitive_id && stage == ShaderStage::geometry;
    return is_output ? File::output : is_primitive ? File::primitive_id : File::input;
}

std::uint32_t width_of(const ir::Varying& varying, Host host) {
    switch (varying.system) {
    case SystemValue::target: return host == Host::southpaw ? 4 : varying.components;
    case SystemValue::none:
    case SystemValue::clip_distance:
    case SystemValue::cull_distance: return varying.components;
    case SystemValue::position: return 4;
    case SystemValue::thread_id:
    case SystemValue::group_id:
    case SystemValue::group_thread_id: return 3;
    default: return 1;
    }
}

std::uint32_t interpolation_of(const ir::Varying& varying) {
    constexpr std::uint32_t constant = 1;
    constexpr std::array<std::uint32_t, 3> linear{2, 3, 6}; // At the centre, the centroid and each sample.
    constexpr std::array<std::uint32_t, 3> no_perspective{4, 5, 7};
    const ir::Interpolation& how = varying.interpolation;
    const bool is_position = varying.system == SystemValue::position;
    if ((how.flat && !is_position) || varying.element.kind != NumberKind::floating) {
        return constant;
    }
    return (how.no_perspective || is_position ? no_perspective : linear)[how.per_sample ? 2
                                                                         : how.centroid ? 1
                                                                                        : 0];
}

/// Direct3D 9's names give way to those of Direct3D 10.
std::string name_of(const ir::Varying& varying, Host host) {
    const std::string& name = varying.element.semantic;
    if (varying.system == SystemValue::position && name == "VPOS") {
        return "SV_POSITION";
    }
    if (varying.system == SystemValue::front_facing && name == "VFACE") {
        return "SV_ISFRONTFACE";
    }
    if (varying.system == SystemValue::depth && name == "DEPTH") {
        return "SV_DEPTH";
    }
    const bool is_kept = varying.system == SystemValue::none || equal_ignoring_case(varying.spelling, name);
    return host == Host::any_program && is_kept ? std::string(varying.spelling) : name;
}

/// A Device's primitive id is, or may become, an ordinary value, which no system value may come before in its
/// register.
ir::Varying adapted(ir::Varying varying, Host host, bool is_output) {
    if (host == Host::southpaw && varying.system == SystemValue::primitive_id) {
        varying.starts_register = true;
        if (is_output) {
            varying.system = SystemValue::none;
            varying.element.semantic = passed_primitive_id;
        }
    }
    return varying;
}

/// Packs as fxc does: each element goes into the emptiest register that has room, the same interpolation, and
/// elements of a family that it may follow.
class Packer {
public:
    void place(Placement& placement, bool starts_register) {
        const Family family = family_of(placement.system);
        auto found = rows_.end();
        for (auto row = rows_.begin(); row != rows_.end() && !starts_register; ++row) {
            const bool fits =
                row->filled + placement.count <= 4 && row->interpolation == placement.interpolation &&
                (row->family == family || (row->family == Family::plain && family == Family::primitive));
            found = fits && (found == rows_.end() || row->filled < found->filled) ? row : found;
        }
        placement.where.number = static_cast<std::uint32_t>(found - rows_.begin());
        Row& row = found != rows_.end() ? *found : rows_.emplace_back();
        placement.first = row.filled;
        row = {row.filled + placement.count, placement.interpolation, family};
    }

    std::ptrdiff_t distance_registers() const {
        return std::ranges::count(rows_, Family::distance, &Row::family);
    }

private:
    enum class Family : std::uint8_t { plain, distance, primitive, pixel };
    struct Row {
        std::uint32_t filled = 0;
        std::uint32_t interpolation = 0;
        Family family = Family::plain;
    };

    static Family family_of(SystemName name) {
        return is_distance(name)                                               ? Family::distance
               : name == SystemName::layer || name == SystemName::primitive_id ? Family::primitive
               : is_generated(name)                                            ? Family::pixel
                                                                               : Family::plain;
    }

    std::vector<Row> rows_;
};

} // namespace

void promote_positions(ir::Program& program) {
    const auto promote = [](std::vector<ir::Varying>& varyings) {
        const bool has_own = std::ranges::any_of(varyings, [](const ir::Varying& varying) {
            return varying.system == SystemValue::position && !varying.spelling.empty();
        });
        for (ir::Varying& varying : varyings) {
            if (!has_own && varying.element.semantic == "POSITION" && varying.element.index == 0) {
                varying.system = SystemValue::position;
                varying.element.semantic = "SV_POSITION";
            }
        }
    };
    if (program.profile.stage != ShaderStage::vertex) {
        promote(program.inputs);
    }
    promote(program.outputs);
}

Interface lay_out_interface(const Draft& draft, bool is_output) {
    const std::vector<ir::Varying>& varyings = is_output ? draft.program.outputs : draft.program.inputs;
    const bool is_vertex_input = draft.stage() == ShaderStage::vertex && !is_output;
    std::vector<std::size_t> order(varyings.size());
    std::iota(order.begin(), order.end(), 0);
    if (draft.stage() == ShaderStage::pixel) { // What the rasteriser adds must follow what it is given.
        std::ranges::stable_partition(
            order, [&](std::size_t i) { return !is_generated(system_name(varyings[i].system)); });
    }

    Interface made{std::vector<Placement>(varyings.size())};
    Packer packer;
    for (const std::size_t i : order) {
        const ir::Varying varying = adapted(varyings[i], draft.host, is_output);
        const bool is_wanted =
            draft.host == Host::southpaw ? varying.used || is_output : !varying.spelling.empty();
        if (!is_wanted || varying.system == SystemValue::point_size) {
            continue;
        }
        const File file = file_of(varying.system, draft.stage(), is_output);
        const bool is_numbered = file == File::input || file == File::output;
        Placement& placement = made.placements[i];
        placement = {is_numbered ? Register::of(file, 0) : Register{file}, 0, width_of(varying, draft.host),
                     system_name(varying.system), interpolation_of(varying)};
        if (varying.system == SystemValue::target) {
            placement.where.number = varying.element.index;
        } else if (is_numbered) {
            packer.place(placement, varying.starts_register || is_vertex_input);
        }
        if (is_numbered || is_output || file == File::primitive_id) {
            made.signature.push_back(
                {name_of(varying, draft.host), static_cast<std::uint32_t>(varying.element.index),
                 placement.system, varying.element.kind, is_numbered ? placement.where.number : no_register,
                 placement.mask(), is_output ? placement.mask() : 0});
        }
    }
    if (register_count(made.signature) > limits::stage_registers) {
        draft.refuse(fmt::format("signatures of more than {} registers", limits::stage_registers));
    }
    if (packer.distance_registers() > 2) {
        draft.refuse("clip and cull distances in more than 2 registers");
    }
    return made;
}

void mark_read_inputs(Draft& draft) {
    for (Element& element : draft.inputs.signature) {
        const Register where = element.number == no_register ? Register{File::primitive_id}
                                                             : Register::of(File::input, element.number);
        element.used = draft.body.read_of(where) & element.mask;
    }
}

} // namespace southpaw::hlsl::dxbc
