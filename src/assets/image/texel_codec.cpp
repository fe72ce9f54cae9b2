#include "assets/image/texel_codec.hpp"

#include "assets/reading.hpp"

#include <glm/gtc/packing.hpp>

#include <algorithm>
#include <array>
#include <cstring>
#include <limits>

namespace southpaw::assets {

namespace {

template <class T>
T load_unaligned(const std::byte* bytes) {
    T value{};
    std::memcpy(&value, bytes, sizeof(T));
    return value;
}

template <class T>
void store_unaligned(T value, std::byte* bytes) {
    std::memcpy(bytes, &value, sizeof(T));
}

// Each kind of channel turns what is stored into a number, and back.

template <class T>
struct IntegerChannel {
    using Stored = T;
    static constexpr double black = 0;
    static constexpr double white = 255;
    static double decode(T stored) { return stored; }
    static T encode(double value) {
        using Limits = std::numeric_limits<T>;
        return static_cast<T>(std::clamp<double>(std::round(value), Limits::min(), Limits::max()));
    }
};

template <class T>
struct NormalisedChannel {
    using Stored = T;
    static constexpr double black = std::is_signed_v<T> ? -1 : 0;
    static constexpr double white = 1;
    static constexpr double scale = std::numeric_limits<T>::max();
    static double decode(T stored) { return std::max(stored / scale, -1.0); }
    static T encode(double value) { return IntegerChannel<T>::encode(value * scale); }
};

struct FloatChannel {
    using Stored = float;
    static constexpr double black = 0;
    static constexpr double white = 1;
    static double decode(float stored) { return stored; }
    static float encode(double value) { return static_cast<float>(value); }
};

struct HalfChannel : FloatChannel {
    using Stored = std::uint16_t;
    static double decode(Stored stored) { return glm::unpackHalf1x16(stored); }
    static Stored encode(double value) { return glm::packHalf1x16(static_cast<float>(value)); }
};

template <class Kind>
constexpr TexelCodec by_channel{
    [](const std::byte* texel, int channels) {
        TexelValue value(Kind::black, Kind::black, Kind::black, Kind::white);
        for (int i = 0; i < channels; ++i) {
            value[i] = Kind::decode(
                load_unaligned<typename Kind::Stored>(texel + i * sizeof(typename Kind::Stored)));
        }
        return value;
    },
    [](TexelValue value, std::byte* texel, int channels) {
        for (int i = 0; i < channels; ++i) {
            store_unaligned(Kind::encode(value[i]), texel + i * sizeof(typename Kind::Stored));
        }
    },
    Kind::black, Kind::white};

constexpr TexelCodec bytes_codec = by_channel<NormalisedChannel<std::uint8_t>>;

TexelValue red_for_blue(TexelValue value) {
    return {value.b, value.g, value.r, value.a};
}

constexpr TexelCodec bgra8_codec{
    [](const std::byte* texel, int channels) { return red_for_blue(bytes_codec.read(texel, channels)); },
    [](TexelValue value, std::byte* texel, int channels) {
        bytes_codec.write(red_for_blue(value), texel, channels);
    }};

constexpr TexelCodec rgb10a2_codec{[](const std::byte* texel, int) {
                                       return TexelValue(
                                           glm::unpackUnorm3x10_1x2(load_unaligned<std::uint32_t>(texel)));
                                   },
                                   [](TexelValue value, std::byte* texel, int) {
                                       store_unaligned(glm::packUnorm3x10_1x2(glm::vec4(value)), texel);
                                   }};

/// These floats are halves without their sign and their lowest bits.
constexpr TexelCodec rg11b10_codec{
    [](const std::byte* texel, int) {
        const auto bits = load_unaligned<std::uint32_t>(texel);
        const auto decode = [](std::uint32_t half) {
            return HalfChannel::decode(static_cast<std::uint16_t>(half));
        };
        return TexelValue(decode(bits << 4 & 0x7FF0), decode(bits >> 7 & 0x7FF0), decode(bits >> 17 & 0x7FE0),
                          1);
    },
    [](TexelValue value, std::byte* texel, int) {
        const auto encode = [&](int channel, int dropped) -> std::uint32_t {
            const std::uint32_t half =
                HalfChannel::encode(std::clamp(value[channel], 0.0, 64512.0)) & 0x7FFFU;
            return std::min(half + (1U << (dropped - 1)), 0x7FFFU) >> dropped;
        };
        store_unaligned(encode(0, 4) | encode(1, 4) << 11 | encode(2, 5) << 22, texel);
    }};

constexpr double depth24_scale = 0xFFFFFF;
constexpr TexelCodec depth24_codec{
    [](const std::byte* texel, int) {
        return TexelValue(little_endian<std::uint32_t>(texel, 3) / depth24_scale, 0, 0, 1);
    },
    [](TexelValue value, std::byte* texel, int) {
        store_unaligned(IntegerChannel<std::uint32_t>::encode(std::min(value.r, 1.0) * depth24_scale), texel);
    }};

} // namespace

TexelCodec texel_codec(Format format) {
    using enum Format;
    // clang-format off
    switch (format) {
    case r8: case rg8: case rgba8: case rgba8_srgb: return bytes_codec;
    case bgra8: case bgra8_srgb: return bgra8_codec;
    case rgba8_uint: return by_channel<IntegerChannel<std::uint8_t>>;
    case r8_snorm: case rg8_snorm: case rgba8_snorm: return by_channel<NormalisedChannel<std::int8_t>>;
    case r16: case rg16: case rgba16: case depth16: return by_channel<NormalisedChannel<std::uint16_t>>;
    case rg16_snorm: case rgba16_snorm: return by_channel<NormalisedChannel<std::int16_t>>;
    case rg16_sint: case rgba16_sint: return by_channel<IntegerChannel<std::int16_t>>;
    case r32_uint: case rg32_uint: case rgb32_uint: case rgba32_uint: return by_channel<IntegerChannel<std::uint32_t>>;
    case r32_sint: case rg32_sint: case rgb32_sint: case rgba32_sint: return by_channel<IntegerChannel<std::int32_t>>;
    case r16_float: case rg16_float: case rgba16_float: return by_channel<HalfChannel>;
    case r32_float: case rg32_float: case rgb32_float: case rgba32_float:
    case depth32: case depth32_stencil8: return by_channel<FloatChannel>;
    case rgb10a2: return rgb10a2_codec;
    case rg11b10_float: return rg11b10_codec;
    case depth24_stencil8: return depth24_codec;
    default: throw UsageError(fmt::format("{} has no texels of its own", format_info(format).name));
    }
    // clang-format on
}

} // namespace southpaw::assets
