#pragma once

#include <southpaw/core/color.hpp>
#include <southpaw/core/rect.hpp>
#include <southpaw/core/vector.hpp>

namespace southpaw {

/// Mirrors a sprite's picture where it stands.
enum class Flip : std::uint8_t { none, horizontal, vertical, both };

/// How what is drawn joins what is there. With all but `replace`, alpha sets the strength.
enum class Blend : std::uint8_t { alpha, add, subtract, multiply, screen, lighten, darken, replace };

struct SpriteStyle {
    Rect source;        ///< The part of the texture to draw. If it has no size, all of it.
    Vec2 origin{0, 0};  ///< The point that lands on the position, in texels from the top left of the source.
    Vec2 scale{1, 1};   ///< A negative one mirrors about the origin.
    float rotation = 0; ///< Clockwise about the origin.
    Flip flip = Flip::none;
    Rgba8 tint = Color::white();
    float opacity = 1; ///< Multiplies the tint's alpha.
    int layer = 0;     ///< Higher layers cover lower ones, whatever the order of the calls.
};

/// In texels, from each edge inwards.
struct Insets {
    int left = 0;
    int top = 0;
    int right = 0;
    int bottom = 0;

    static constexpr Insets all(int width) { return {width, width, width, width}; }
};

struct NineSliceStyle {
    Rect source;     ///< If it has no size, all of the texture.
    Insets border;   ///< The part that keeps its thickness. It shrinks if the area is too small for it.
    float scale = 1; ///< Of the border.
    Rgba8 tint = Color::white();
    int layer = 0;
};

struct ShapeStyle {
    Rgba8 color = Color::white();
    float outline = 0; ///< If above 0, only a border of this width is drawn.
    float radius = 0;  ///< Of a rectangle's corners.
    int layer = 0;
};

struct LineStyle {
    Rgba8 color = Color::white();
    float width = 1;
    int layer = 0;
};

} // namespace southpaw
