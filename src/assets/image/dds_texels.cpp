#include "assets/image/dds_texels.hpp"

#include "assets/reading.hpp"

#include <algorithm>
#include <array>

namespace southpaw::assets {

namespace {

template <class T, int Channels>
TexelValue read_integers(const std::byte* row, int x) {
    TexelValue value(0);
    for (int i = 0; i < Channels; ++i) {
        value[i] = little_endian<T>(row + (x * Channels + i) * sizeof(T));
    }
    return value;
}

template <class T, int Channels>
constexpr ForeignTexels widened_to(Format format) {
    return {format, 8 * sizeof(T) * Channels, read_integers<T, Channels>};
}

/// The channels of one texel, from its lowest bits up.
class TexelBits {
public:
    TexelBits(const std::byte* row, int x, std::size_t bytes)
        : bits_(little_endian<std::uint32_t>(row + x * bytes, bytes)) {}

    double integer(int width) {
        const std::uint32_t value = bits_ % (1U << width);
        bits_ >>= width;
        return value;
    }
    double unit(int width) { return integer(width) / ((1 << width) - 1); }
    double signed_unit(int width) {
        const double half = 1 << (width - 1);
        const double value = integer(width);
        return std::max((value < half ? value : value - 2 * half) / (half - 1), -1.0);
    }

private:
    std::uint32_t bits_;
};

TexelValue read_l16(const std::byte* row, int x) {
    const double level = TexelBits(row, x, 2).unit(16);
    return {level, level, level, 1};
}

TexelValue read_r16_snorm(const std::byte* row, int x) {
    const double level = TexelBits(row, x, 2).signed_unit(16);
    return {level, level, level, 1};
}

TexelValue read_rgb10a2_uint(const std::byte* row, int x) {
    TexelBits bits(row, x, 4);
    return {bits.integer(10), bits.integer(10), bits.integer(10), bits.integer(2)};
}

TexelValue read_shared_exponent(const std::byte* row, int x) {
    TexelBits bits(row, x, 4);
    const glm::dvec4 parts{bits.integer(9), bits.integer(9), bits.integer(9), bits.integer(5)};
    const double scale = std::exp2(parts.a - 24);
    return {parts.r * scale, parts.g * scale, parts.b * scale, 1};
}

/// Two signed offsets of a bump map, and a luminance.
template <std::size_t Bytes, int OffsetBits, int LuminanceBits>
TexelValue read_bump_and_luminance(const std::byte* row, int x) {
    TexelBits bits(row, x, Bytes);
    return {bits.signed_unit(OffsetBits), bits.signed_unit(OffsetBits), bits.unit(LuminanceBits), 1};
}

TexelValue read_a2w10v10u10(const std::byte* row, int x) {
    TexelBits bits(row, x, 4);
    return {bits.signed_unit(10), bits.signed_unit(10), bits.signed_unit(10), bits.unit(2)};
}

/// Two components of a unit vector.
TexelValue read_cxv8u8(const std::byte* row, int x) {
    TexelBits bits(row, x, 2);
    const double u = bits.signed_unit(8);
    const double v = bits.signed_unit(8);
    return {u, v, std::sqrt(std::max(1 - u * u - v * v, 0.0)), 1};
}

/// Of four bytes for two texels: this texel's own, and the two that they share. `Own` is 0 or 1.
template <int Own>
std::array<double, 3> read_pair(const std::byte* row, int x) {
    const auto byte = [pair = row + x / 2 * 4](int i) { return std::to_integer<int>(pair[i]) / 255.0; };
    return {byte(Own + x % 2 * 2), byte(1 - Own), byte(3 - Own)};
}

template <int Own>
TexelValue read_green_pair(const std::byte* row, int x) {
    const auto [green, red, blue] = read_pair<Own>(row, x);
    return {red, green, blue, 1};
}

/// By BT.601, with luma from 16 to 235.
template <int Own>
TexelValue read_yuv_pair(const std::byte* row, int x) {
    const auto [luma, blueness, redness] = read_pair<Own>(row, x);
    const double y = (luma * 255 - 16) / 219;
    const double u = (blueness * 255 - 128) / 224;
    const double v = (redness * 255 - 128) / 224;
    return {y + 1.402 * v, y - 0.344136 * u - 0.714136 * v, y + 1.772 * u, 1};
}

constexpr std::uint32_t four_cc_number(std::string_view name) {
    return static_cast<std::uint32_t>(name[0] | name[1] << 8 | name[2] << 16 | name[3] << 24);
}

struct NumberedTexels {
    std::uint32_t number;
    ForeignTexels texels;
};

constexpr ForeignTexels rgbg{Format::rgba8, 16, read_green_pair<1>, true};
constexpr ForeignTexels grgb{Format::rgba8, 16, read_green_pair<0>, true};
constexpr ForeignTexels yuy2{Format::rgba8, 16, read_yuv_pair<0>, true};

constexpr auto dxgi_texels = std::to_array<NumberedTexels>({
    {12, widened_to<std::uint16_t, 4>(Format::rgba32_uint)},
    {25, {Format::rgba32_uint, 32, read_rgb10a2_uint}},
    {32, widened_to<std::int8_t, 4>(Format::rgba16_sint)},
    {36, widened_to<std::uint16_t, 2>(Format::rg32_uint)},
    {50, widened_to<std::uint8_t, 2>(Format::rg32_uint)},
    {52, widened_to<std::int8_t, 2>(Format::rg16_sint)},
    {57, widened_to<std::uint16_t, 1>(Format::r32_uint)},
    {58, {Format::rgba16_snorm, 16, read_r16_snorm}},
    {59, widened_to<std::int16_t, 1>(Format::r32_sint)},
    {62, widened_to<std::uint8_t, 1>(Format::r32_uint)},
    {64, widened_to<std::int8_t, 1>(Format::r32_sint)},
    {67, {Format::rgba16_float, 32, read_shared_exponent}},
    {68, rgbg},
    {69, grgb},
    {107, yuy2},
});

constexpr auto d3d9_texels = std::to_array<NumberedTexels>({
    {61, {Format::rgba16_snorm, 16, read_bump_and_luminance<2, 5, 6>}},
    {62, {Format::rgba16_snorm, 32, read_bump_and_luminance<4, 8, 8>}},
    {67, {Format::rgba16_snorm, 32, read_a2w10v10u10}},
    {81, {Format::rgba16, 16, read_l16}},
    {117, {Format::rgba8_snorm, 16, read_cxv8u8}},
    {four_cc_number("RGBG"), rgbg},
    {four_cc_number("GRGB"), grgb},
    {four_cc_number("YUY2"), yuy2},
    {four_cc_number("UYVY"), {Format::rgba8, 16, read_yuv_pair<1>, true}},
});

const ForeignTexels* texels_numbered(std::span<const NumberedTexels> table, std::uint32_t number) {
    const auto found = std::ranges::find(table, number, &NumberedTexels::number);
    return found == table.end() ? nullptr : &found->texels;
}

} // namespace

const ForeignTexels* foreign_by_dxgi_number(std::uint32_t number) {
    return texels_numbered(dxgi_texels, number);
}

const ForeignTexels* foreign_by_d3d9_number(std::uint32_t number) {
    return texels_numbered(d3d9_texels, number);
}

} // namespace southpaw::assets
