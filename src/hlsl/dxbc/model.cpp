#include "hlsl/dxbc/draft.hpp"

#include <algorithm>

namespace southpaw::hlsl::dxbc {

namespace {

using Need = std::pair<Model, std::string_view>;
using enum Model;

constexpr Need no_need{v4_0, ""};

Need need_of(const ir::Instruction& instruction, const Draft& draft) {
    using ir::Op;
    const ir::Program& program = draft.program;
    const Binding none;
    const Binding& binding = ir::uses_resource(instruction.op) ? draft.bindings[instruction.resource] : none;
    const bool compares = instruction.operands[3] != ir::no_value;
    switch (instruction.op) {
    case Op::count_bits:
    case Op::reverse_bits:
    case Op::lowest_bit:
    case Op::highest_bit: return {v5_0, "a function on the bits of an integer"};
    case Op::real_to_half:
    case Op::half_to_real: return {v5_0, "a conversion to or from 16-bit floats"};
    case Op::atomic:
    case Op::atomic_variable:
    case Op::count: return {v5_0, "an atomic operation"};
    case Op::level_of_detail: return {v4_1, "CalculateLevelOfDetail"};
    case Op::derivative:
        return instruction.immediate >= static_cast<std::uint32_t>(ir::Derivative::x_fine)
                   ? Need{v5_0, "a fine derivative"}
                   : no_need;
    case Op::gather:
        return compares || instruction.operands[1] != ir::no_value ||
                       program.code[instruction.operands[2]].immediate != 0
                   ? Need{v5_0, "this form of Gather"}
                   : Need{v4_1, "Gather"};
    case Op::sample:
    case Op::sample_level:
        return compares && (binding.dimension == Dimension::texture_1d_array ||
                            binding.dimension == Dimension::texture_2d_array)
                   ? Need{v4_1, "a comparison with a texture array"}
                   : no_need;
    case Op::resource_size:
        return binding.dimension == Dimension::buffer || !binding.is_typed()
                   ? Need{v5_0, "the size of a buffer"}
                   : no_need;
    case Op::level_count: return binding.is_multisampled() ? Need{v4_1, "a count of samples"} : no_need;
    case Op::barrier: return draft.stage() != ShaderStage::compute ? Need{v5_0, "a barrier"} : no_need;
    case Op::load_variable:
    case Op::store_variable:
        return program.variables[instruction.immediate].group_shared ? Need{v5_0, "group-shared memory"}
                                                                     : no_need;
    default: return no_need;
    }
}

Need need_of(const Binding& binding, const Draft& draft) {
    if (binding.where.file == File::writable &&
        (binding.is_typed() || binding.where.number != 0 || draft.stage() != ShaderStage::compute)) {
        return {v5_0, "this writable resource"};
    }
    return binding.dimension == Dimension::texture_cube_array ? Need{v4_1, "an array of cubes"}
           : binding.is_multisampled() && binding.samples == 0
               ? Need{v4_1, "Texture2DMS with no count of samples"}
               : no_need;
}

Need need_of(const Placement& placement, const Draft& draft) {
    switch (placement.where.file) {
    case File::invocation_id: return {v5_0, "SV_GSInstanceID"};
    case File::input_coverage: return {v5_0, "SV_Coverage as an input"};
    case File::depth_greater:
    case File::depth_less: return {v5_0, "conservative depth"};
    case File::output_coverage: return {v4_1, "SV_Coverage"};
    default: break;
    }
    const bool in_pixel_stage = draft.stage() == ShaderStage::pixel;
    if (in_pixel_stage &&
        (placement.system == SystemName::sample_index || placement.interpolation >= first_per_sample_mode)) {
        return {v4_1, "shading each sample"};
    }
    const bool has_32 =
        in_pixel_stage || (draft.stage() == ShaderStage::geometry && placement.where.file == File::output);
    return placement.where.number >= 16 && !has_32 ? Need{v4_1, "a signature of more than 16 registers"}
                                                   : no_need;
}

Need need_of(const ir::Program& program) {
    const auto [x, y, z] = program.thread_group;
    return program.early_depth        ? Need{v5_0, "[earlydepthstencil]"}
           : program.instances > 1    ? Need{v5_0, "[instance]"}
           : x * y * z > 768 || z > 1 ? Need{v5_0, "a thread group of this size"}
                                      : no_need;
}

} // namespace

std::pair<Model, std::string_view> needed_model(const Draft& draft) {
    Need highest = need_of(draft.program);
    const auto consider = [&](const auto& parts) {
        for (const auto& part : parts) {
            const Need need = need_of(part, draft);
            highest = need.first > highest.first ? need : highest;
        }
    };
    consider(draft.program.code);
    consider(draft.bindings);
    consider(draft.inputs.placements);
    consider(draft.outputs.placements);
    return highest;
}

} // namespace southpaw::hlsl::dxbc
