#pragma once

#include "core/dxbc/opcode.hpp"

#include <string_view>

namespace southpaw::hlsl::dxbc {

/// The words of the STAT chunk.
enum class Statistic : std::uint8_t {
    instructions,
    temporaries,
    definitions,
    declarations,
    floating,
    signed_integer,
    unsigned_integer,
    static_flow,
    dynamic_flow,
    array_registers = 10,
    array_instructions,
    cuts,
    emits,
    samples,
    loads,
    comparisons,
    biases,
    gradients,
    moves,
    conditional_moves,
    conversions,
    input_primitive = 23,
    output_topology,
    max_vertices,
    gathers,
    lods,
    runs_per_sample,
    geometry_instances,
    barriers = 34,
    atomics,
    stores,
    none,
};

struct OpcodeInfo {
    southpaw::dxbc::Opcode opcode{};
    std::string_view name; ///< As Microsoft's disassembler has it.
    Statistic statistic = Statistic::none;
};

/// Of one that the writer uses.
const OpcodeInfo& opcode_info(southpaw::dxbc::Opcode opcode);

} // namespace southpaw::hlsl::dxbc
