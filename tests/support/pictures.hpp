#pragma once

#include "support/printing.hpp"

#include <southpaw/core/image.hpp>

#include <gtest/gtest.h>

#include <functional>
#include <random>

namespace southpaw::test {

inline constexpr Rgba8 black{0, 0, 0};
inline constexpr Rgba8 white{255, 255, 255};
inline constexpr Rgba8 red{255, 0, 0};
inline constexpr Rgba8 green{0, 255, 0};
inline constexpr Rgba8 blue{0, 0, 255};

using Painter = std::function<Rgba8(int x, int y)>;

Image paint(Size size, const Painter& color_at);
/// With random alpha too, unless it is `opaque`.
Image noise(Size size, std::mt19937& random, AlphaMode alpha = AlphaMode::opaque);
/// 2×2: red and green above, blue and white below.
Image four_colors();

/// No channel differs by more than `tolerance`.
testing::AssertionResult is_near(Rgba8 actual, Rgba8 expected, int tolerance = 1);
testing::AssertionResult matches(const Image& actual, const Painter& expected, int tolerance = 0);
testing::AssertionResult matches(const Image& actual, const Image& expected, int tolerance = 0);

int count_pixels(const Image& image, const std::function<bool(Rgba8)>& counts);
int count_pixels(const Image& image, Rgba8 color);

/// `source`, with straight alpha, over an opaque `below`.
Rgba8 over(Rgba8 source, Rgba8 below);

} // namespace southpaw::test
