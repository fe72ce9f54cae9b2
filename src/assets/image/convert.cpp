#include "assets/image/block_compression.hpp"
#include "assets/image/pixels.hpp"

#include <southpaw/assets/image_file.hpp>

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

namespace southpaw {

using namespace assets;

namespace {

// These read one channel of a texel, and place it on a scale from 0 to 1.
using ReadChannel = float (*)(const std::byte* texel, int channel);

template <class T>
T stored(const std::byte* texel, int channel) {
    return little_endian<T>(texel + channel * sizeof(T));
}

template <class T>
float normalised(const std::byte* texel, int channel) {
    const float value = static_cast<float>(stored<T>(texel, channel)) / std::numeric_limits<T>::max();
    return std::is_signed_v<T> ? (value + 1) / 2 : value;
}

template <class T>
float integer(const std::byte* texel, int channel) {
    return static_cast<float>(stored<T>(texel, channel)) / 255;
}

/// A number with no sign, five bits of exponent, and then its fraction.
float small_float(std::uint32_t bits, int fraction_bits) {
    const auto exponent = static_cast<int>(bits >> fraction_bits & 31);
    const std::uint32_t one = 1U << fraction_bits;
    const std::uint32_t significand = bits % one + (exponent > 0 ? one : 0);
    return std::ldexp(static_cast<float>(significand), std::max(exponent, 1) - 15 - fraction_bits);
}

float float16(const std::byte* texel, int channel) {
    const auto bits = stored<std::uint16_t>(texel, channel);
    return bits >= 0x8000 ? 0 : small_float(bits, 10);
}

float float32(const std::byte* texel, int channel) {
    return std::bit_cast<float>(stored<std::uint32_t>(texel, channel));
}

float packed_float(const std::byte* texel, int channel) {
    return small_float(stored<std::uint32_t>(texel, 0) >> (11 * channel), channel < 2 ? 6 : 5);
}

void convert_channels(const Image& image, ReadChannel read, std::span<Rgba8> pixels) {
    const FormatInfo& info = format_info(image.desc().format);
    const std::byte* texel = image.bytes().data();
    for (Rgba8& pixel : pixels) {
        std::array<float, 4> values{0, 0, 0, 1};
        for (int channel = 0; channel < info.channels; ++channel) {
            values[channel] = read(texel, channel);
        }
        pixel = Color{values[0], values[1], values[2], values[3]};
        texel += info.block_bytes;
    }
}

void convert(const Image& image, std::span<Rgba8> pixels) {
    const auto by_masks = [&](const ChannelMasks& masks) { unpack(masks, image.bytes(), pixels); };
    const auto by_channel = [&](ReadChannel read) { convert_channels(image, read, pixels); };
    using enum Format;
    // clang-format off
    switch (image.desc().format) {
    case rgba8: case rgba8_srgb: case rgba8_uint: return by_masks(rgba8888);
    case bgra8: case bgra8_srgb: return by_masks(bgra8888);
    case rgb10a2: return by_masks({32, 0x3FF, 0xFFC00, 0x3FF00000, 0xC0000000});
    case depth24_stencil8: return by_masks({32, 0xFFFFFF});
    case r8: case rg8: return by_channel(normalised<std::uint8_t>);
    case r8_snorm: case rg8_snorm: case rgba8_snorm: return by_channel(normalised<std::int8_t>);
    case r16: case rg16: case rgba16: case depth16: return by_channel(normalised<std::uint16_t>);
    case rg16_snorm: case rgba16_snorm: return by_channel(normalised<std::int16_t>);
    case rg16_sint: case rgba16_sint: return by_channel(integer<std::int16_t>);
    case r32_uint: case rg32_uint: case rgb32_uint: case rgba32_uint: return by_channel(integer<std::uint32_t>);
    case r32_sint: case rg32_sint: case rgb32_sint: case rgba32_sint: return by_channel(integer<std::int32_t>);
    case r16_float: case rg16_float: case rgba16_float: return by_channel(float16);
    case r32_float: case rg32_float: case rgb32_float: case rgba32_float:
    case depth32: case depth32_stencil8: return by_channel(float32);
    case rg11b10_float: return by_channel(packed_float);
    default: throw Error(fmt::format("{} images cannot be converted", format_info(image.desc().format).name));
    }
    // clang-format on
}

Image top_level(const Image& image) {
    if (format_info(image.desc().format).compressed()) {
        return decompress(image);
    }
    Image result({.size = image.size()});
    convert(image, result.pixels());
    return result;
}

Rgba8 straightened(Rgba8 pixel) {
    const auto divide = [alpha = pixel.a](int value) {
        return static_cast<std::uint8_t>(alpha == 0 ? 0 : std::min((value * 255 + alpha / 2) / alpha, 255));
    };
    return {divide(pixel.r), divide(pixel.g), divide(pixel.b), pixel.a};
}

} // namespace

Image to_rgba8(const Image& image) {
    Image result = top_level(image);
    const std::span<Rgba8> pixels = result.pixels();
    if (format_info(image.desc().format).channels == 1) {
        std::ranges::transform(pixels, pixels.begin(), [](Rgba8 p) { return Rgba8(p.r, p.r, p.r); });
    }
    if (image.desc().alpha == AlphaMode::premultiplied) {
        std::ranges::transform(pixels, pixels.begin(), straightened);
    }
    detect_opacity(result);
    return result;
}

} // namespace southpaw
