#pragma once

#include "hlsl/dxbc/schedule.hpp"

namespace southpaw::hlsl::dxbc {

/// Of a shader's temporaries and arrays together, and again of its table.
inline constexpr std::uint32_t most_registers = 4096;

/// A shader's instructions, and what its declarations must cover.
struct Body {
    std::vector<Instruction> instructions;
    std::uint32_t temporaries = 0;
    /// The components that it reads of inputs and constants. Inputs have one index, whatever their vertex.
    std::map<Register, std::uint32_t> reads;

    std::uint32_t read_of(const Register& where) const {
        const auto found = reads.find(where);
        return found != reads.end() ? found->second : 0;
    }
};

/// Drops the lanes that nothing reads, writes results straight into outputs where it can, and packs the
/// temporaries into few registers. It gives up when those are more than `most_registers`.
Body allocate_registers(std::vector<Step> steps, std::uint32_t temporaries);

} // namespace southpaw::hlsl::dxbc
