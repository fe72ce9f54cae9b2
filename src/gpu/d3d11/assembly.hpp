#pragma once

#include "core/dxbc/code.hpp"

#include <bit>

// Short names for operands, for the code that this back end writes itself.
namespace southpaw::gpu::d3d11 {

/// Where the declaration of a texture has its dimension, in Instruction::controls.
inline constexpr std::uint32_t dimension_bits = 0x1F;

inline dxbc::Operand written_to(dxbc::File file, std::uint32_t number, std::uint32_t mask = 0xF) {
    return dxbc::Operand::of(file, number, dxbc::Selection::mask, mask);
}

inline dxbc::Operand read_from(dxbc::File file, std::uint32_t number,
                               std::uint32_t swizzle = dxbc::identity_swizzle) {
    return dxbc::Operand::of(file, number, dxbc::Selection::swizzle, swizzle);
}

/// From four of the letters x, y, z and w.
constexpr std::uint32_t swizzle(std::string_view letters) {
    std::uint32_t bits = 0;
    for (std::size_t i = 0; i < 4; ++i) {
        bits |= static_cast<std::uint32_t>(std::string_view("xyzw").find(letters[i]) << 2 * i);
    }
    return bits;
}

inline dxbc::Operand scalar(std::uint32_t bits) {
    return {.file = dxbc::File::literal, .selection = dxbc::Selection::scalar, .literal = {bits}};
}

inline dxbc::Operand floats(const std::array<float, 4>& values) {
    return dxbc::Operand::literals(std::bit_cast<std::array<std::uint32_t, 4>>(values));
}

} // namespace southpaw::gpu::d3d11
