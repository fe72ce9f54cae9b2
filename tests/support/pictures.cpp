#include "support/pictures.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace southpaw {

std::ostream& operator<<(std::ostream& stream, Rgba8 color) {
    return stream << fmt::format("({}, {}, {}, {})", color.r, color.g, color.b, color.a);
}

namespace test {

Image paint(Size size, const Painter& color_at) {
    Image image({.size = size});
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            image.at(x, y) = color_at(x, y);
        }
    }
    return image;
}

Image noise(Size size, std::mt19937& random, AlphaMode alpha) {
    const auto byte = [&] { return static_cast<std::uint8_t>(random()); };
    Image image = paint(size, [&](int, int) {
        return Rgba8{byte(), byte(), byte(), alpha == AlphaMode::opaque ? white.a : byte()};
    });
    image.set_alpha_mode(alpha);
    return image;
}

Image four_colors() {
    return paint({2, 2}, [](int x, int y) { return std::array{red, green, blue, white}[y * 2 + x]; });
}

testing::AssertionResult is_near(Rgba8 actual, Rgba8 expected, int tolerance) {
    const int distance = std::max({std::abs(actual.r - expected.r), std::abs(actual.g - expected.g),
                                   std::abs(actual.b - expected.b), std::abs(actual.a - expected.a)});
    if (distance <= tolerance) {
        return testing::AssertionSuccess();
    }
    return testing::AssertionFailure() << "is " << actual << ", not " << expected;
}

testing::AssertionResult matches(const Image& actual, const Painter& expected, int tolerance) {
    for (int y = 0; y < actual.size().height; ++y) {
        for (int x = 0; x < actual.size().width; ++x) {
            if (const auto result = is_near(actual.at(x, y), expected(x, y), tolerance); !result) {
                return testing::AssertionFailure() << "pixel (" << x << ", " << y << ") " << result.message();
            }
        }
    }
    return testing::AssertionSuccess();
}

testing::AssertionResult matches(const Image& actual, const Image& expected, int tolerance) {
    if (actual.size() != expected.size()) {
        return testing::AssertionFailure()
               << "the size is " << actual.size().width << "x" << actual.size().height;
    }
    return matches(actual, [&](int x, int y) { return expected.at(x, y); }, tolerance);
}

int count_pixels(const Image& image, const std::function<bool(Rgba8)>& counts) {
    return static_cast<int>(std::ranges::count_if(image.pixels(), counts));
}

int count_pixels(const Image& image, Rgba8 color) {
    return static_cast<int>(std::ranges::count(image.pixels(), color));
}

Rgba8 over(Rgba8 source, Rgba8 below) {
    const auto mix = [&](int top, int bottom) {
        return static_cast<std::uint8_t>((top * source.a + bottom * (255 - source.a) + 127) / 255);
    };
    return {mix(source.r, below.r), mix(source.g, below.g), mix(source.b, below.b)};
}

} // namespace test

} // namespace southpaw
