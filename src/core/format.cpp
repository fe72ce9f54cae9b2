#include <southpaw/core/format.hpp>

#include <array>

namespace southpaw {

namespace {

using enum NumberKind;

constexpr std::array formats{
    FormatInfo{"unknown"},
    FormatInfo{"r8", 1, 1},
    FormatInfo{"rg8", 2, 2},
    FormatInfo{"rgba8", 4, 4},
    FormatInfo{"bgra8", 4, 4},
    FormatInfo{"rgba8_srgb", 4, 4},
    FormatInfo{"bgra8_srgb", 4, 4},
    FormatInfo{"r8_snorm", 1, 1},
    FormatInfo{"rg8_snorm", 2, 2},
    FormatInfo{"rgba8_snorm", 4, 4},
    FormatInfo{"rgba8_uint", 4, 4, unsigned_integer},
    FormatInfo{"r16", 2, 1},
    FormatInfo{"rg16", 4, 2},
    FormatInfo{"rgba16", 8, 4},
    FormatInfo{"rg16_snorm", 4, 2},
    FormatInfo{"rgba16_snorm", 8, 4},
    FormatInfo{"rg16_sint", 4, 2, signed_integer},
    FormatInfo{"rgba16_sint", 8, 4, signed_integer},
    FormatInfo{"r16_float", 2, 1},
    FormatInfo{"rg16_float", 4, 2},
    FormatInfo{"rgba16_float", 8, 4},
    FormatInfo{"r32_float", 4, 1},
    FormatInfo{"rg32_float", 8, 2},
    FormatInfo{"rgb32_float", 12, 3},
    FormatInfo{"rgba32_float", 16, 4},
    FormatInfo{"r32_uint", 4, 1, unsigned_integer},
    FormatInfo{"rg32_uint", 8, 2, unsigned_integer},
    FormatInfo{"rgb32_uint", 12, 3, unsigned_integer},
    FormatInfo{"rgba32_uint", 16, 4, unsigned_integer},
    FormatInfo{"r32_sint", 4, 1, signed_integer},
    FormatInfo{"rg32_sint", 8, 2, signed_integer},
    FormatInfo{"rgb32_sint", 12, 3, signed_integer},
    FormatInfo{"rgba32_sint", 16, 4, signed_integer},
    FormatInfo{"rgb10a2", 4, 4},
    FormatInfo{"rg11b10_float", 4, 3},
    FormatInfo{"bc1", 8, 4, floating, 4},
    FormatInfo{"bc2", 16, 4, floating, 4},
    FormatInfo{"bc3", 16, 4, floating, 4},
    FormatInfo{"bc4", 8, 1, floating, 4},
    FormatInfo{"bc4_snorm", 8, 1, floating, 4},
    FormatInfo{"bc5", 16, 2, floating, 4},
    FormatInfo{"bc5_snorm", 16, 2, floating, 4},
    FormatInfo{"bc6h", 16, 3, floating, 4},
    FormatInfo{"bc6h_signed", 16, 3, floating, 4},
    FormatInfo{"bc7", 16, 4, floating, 4},
    FormatInfo{"depth16", 2, 1, floating, 1, true},
    FormatInfo{"depth24_stencil8", 4, 1, floating, 1, true, true},
    FormatInfo{"depth32", 4, 1, floating, 1, true},
    FormatInfo{"depth32_stencil8", 8, 1, floating, 1, true, true},
};
static_assert(formats.size() == format_count);

} // namespace

const FormatInfo& format_info(Format format) {
    return formats.at(static_cast<std::size_t>(format));
}

} // namespace southpaw
