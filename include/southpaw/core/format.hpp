#pragma once

#include <cstdint>
#include <string_view>

namespace southpaw {

/// How texels and vertex attributes are stored. Each has a twin in both DXGI and Vulkan. Channels are named
/// as DXGI names them, lowest bits first, and are unsigned and normalised unless a suffix says otherwise.
enum class Format : std::uint8_t {
    unknown,
    // clang-format off
    r8, rg8, rgba8, bgra8, rgba8_srgb, bgra8_srgb,
    r8_snorm, rg8_snorm, rgba8_snorm, rgba8_uint,
    r16, rg16, rgba16, rg16_snorm, rgba16_snorm, rg16_sint, rgba16_sint,
    r16_float, rg16_float, rgba16_float,
    r32_float, rg32_float, rgb32_float, rgba32_float,
    r32_uint, rg32_uint, rgb32_uint, rgba32_uint,
    r32_sint, rg32_sint, rgb32_sint, rgba32_sint,
    rgb10a2, rg11b10_float,
    bc1, bc2, bc3, bc4, bc4_snorm, bc5, bc5_snorm, bc6h, bc6h_signed, bc7,
    depth16, depth24_stencil8, depth32, depth32_stencil8,
    // clang-format on
};

inline constexpr int format_count = static_cast<int>(Format::depth32_stencil8) + 1;

/// What a shader sees in a texel, an attribute or a signature. Normalised formats are `floating`.
enum class NumberKind : std::uint8_t { floating, signed_integer, unsigned_integer };

/// A block is one texel, unless the format is compressed.
struct FormatInfo {
    std::string_view name;
    std::uint8_t block_bytes = 0;
    std::uint8_t channels = 0;
    NumberKind kind = NumberKind::floating;
    std::uint8_t block_side = 1; ///< In texels: 4 for the compressed formats.
    bool depth = false;
    bool stencil = false;

    bool compressed() const { return block_side > 1; }
};

const FormatInfo& format_info(Format format);

} // namespace southpaw
