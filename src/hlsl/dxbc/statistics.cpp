#include "hlsl/dxbc/draft.hpp"
#include "hlsl/dxbc/opcodes.hpp"

#include <algorithm>

namespace southpaw::hlsl::dxbc {

Chunk statistics(const Code& code) {
    Words words(static_cast<std::size_t>(Statistic::none) + 1);
    const auto count = [&](Statistic which) -> std::uint32_t& { return words[static_cast<int>(which)]; };
    for (const Instruction& instruction : code.instructions) {
        const bool names_array = std::ranges::count(instruction.operands, File::array, &Operand::file) != 0;
        ++count(names_array ? Statistic::array_instructions : opcode_info(instruction.opcode).statistic);
        count(Statistic::instructions) += is_declaration(instruction.opcode) ? 0 : 1;
        const Words& data = instruction.data;
        switch (instruction.opcode) {
        case Opcode::custom_data:
            count(Statistic::definitions) = static_cast<std::uint32_t>(data.size() / 4);
            break;
        case Opcode::dcl_temps: count(Statistic::temporaries) = data[0]; break;
        case Opcode::dcl_indexable_temp: count(Statistic::array_registers) += data[1]; break;
        case Opcode::dcl_input_primitive: count(Statistic::input_primitive) = instruction.controls; break;
        case Opcode::dcl_output_topology: count(Statistic::output_topology) = instruction.controls; break;
        case Opcode::dcl_max_vertices: count(Statistic::max_vertices) = data[0]; break;
        case Opcode::dcl_gs_instances: count(Statistic::geometry_instances) = data[0]; break;
        case Opcode::dcl_input_ps:
        case Opcode::dcl_input_ps_siv:
            count(Statistic::runs_per_sample) |= instruction.controls >= first_per_sample_mode ? 1 : 0;
            break;
        case Opcode::dcl_input_ps_sgv:
            count(Statistic::runs_per_sample) |=
                static_cast<SystemName>(data[0]) == SystemName::sample_index ? 1 : 0;
            break;
        default: break;
        }
    }
    words.resize(static_cast<std::size_t>(code.model == Model::v5_0 ? Statistic::none
                                                                    : Statistic::geometry_instances));
    return {tag("STAT"), std::move(words)};
}

} // namespace southpaw::hlsl::dxbc
