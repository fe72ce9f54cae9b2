#pragma once

#include <cstdint>

namespace southpaw {

/// A colour with straight alpha and channels from 0 to 1. No colour-space conversion is ever applied to it.
struct Color {
    float r = 0;
    float g = 0;
    float b = 0;
    float a = 1;

    /// From channels of 0 to 255.
    static constexpr Color rgb(int red, int green, int blue, int alpha = 255) {
        const auto unit = [](int channel) { return static_cast<float>(channel) / 255; };
        return {unit(red), unit(green), unit(blue), unit(alpha)};
    }
    /// From 0xRRGGBB.
    static constexpr Color hex(int rrggbb) {
        return rgb(rrggbb >> 16 & 255, rrggbb >> 8 & 255, rrggbb & 255);
    }

    static constexpr Color white() { return {1, 1, 1}; }
    static constexpr Color black() { return {0, 0, 0}; }
    static constexpr Color transparent() { return {0, 0, 0, 0}; }

    constexpr Color with_alpha(float alpha) const { return {r, g, b, alpha}; }
    constexpr Color premultiplied() const { return {r * a, g * a, b * a, a}; }

    bool operator==(const Color&) const = default;
};

/// A colour in four bytes from 0 to 255, as `Format::rgba8` stores it. A Color converts by itself, clamped
/// and rounded.
struct Rgba8 {
    std::uint8_t r = 0;
    std::uint8_t g = 0;
    std::uint8_t b = 0;
    std::uint8_t a = 255;

    constexpr Rgba8() = default;
    constexpr Rgba8(std::uint8_t red, std::uint8_t green, std::uint8_t blue, std::uint8_t alpha = 255)
        : r(red), g(green), b(blue), a(alpha) {}
    constexpr Rgba8(Color color)
        : Rgba8(to_byte(color.r), to_byte(color.g), to_byte(color.b), to_byte(color.a)) {}

    bool operator==(const Rgba8&) const = default;

private:
    static constexpr std::uint8_t to_byte(float unit) {
        const float clamped = unit > 0 ? (unit < 1 ? unit : 1) : 0; // NaN becomes 0
        return static_cast<std::uint8_t>(static_cast<int>(clamped * 510 + 1) / 2);
    }
};

/// A colour as D3DCOLOR and `Format::bgra8` store it.
struct Bgra8 {
    std::uint32_t argb = 0xFF000000;

    constexpr Bgra8() = default;
    constexpr Bgra8(std::uint32_t aarrggbb) : argb(aarrggbb) {}
    constexpr Bgra8(Rgba8 color)
        : argb(std::uint32_t{color.a} << 24 | color.r << 16 | color.g << 8 | color.b) {}
    constexpr Bgra8(Color color) : Bgra8(Rgba8(color)) {}
};

} // namespace southpaw
