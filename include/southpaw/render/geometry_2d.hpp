#pragma once

#include <southpaw/core/vector.hpp>

#include <cmath>

namespace southpaw {

/// A rectangle that need not lie on whole pixels.
struct RectF {
    float x = 0;
    float y = 0;
    float width = 0;
    float height = 0;

    Vec2 position() const { return {x, y}; }
    Vec2 size() const { return {width, height}; }
    Vec2 center() const { return position() + size() / 2.0F; }
    /// The top and left edges belong to it, the others do not.
    bool contains(Vec2 point) const {
        return point.x >= x && point.x < x + width && point.y >= y && point.y < y + height;
    }

    bool operator==(const RectF&) const = default;
};

/// An affine map of the plane. As with Matrix, `a * b` does `a` first.
struct Transform2D {
    Vec2 x_axis{1, 0};
    Vec2 y_axis{0, 1};
    Vec2 offset{0, 0};

    static Transform2D translation(Vec2 offset) { return {.offset = offset}; }
    static Transform2D scaling(Vec2 factors) { return {{factors.x, 0}, {0, factors.y}}; }
    static Transform2D scaling(float factor) { return scaling(Vec2(factor)); }
    /// Clockwise on the screen.
    static Transform2D rotation(float angle) {
        return {{std::cos(angle), std::sin(angle)}, {-std::sin(angle), std::cos(angle)}};
    }

    Vec2 direction(Vec2 v) const { return v.x * x_axis + v.y * y_axis; }
    Vec2 point(Vec2 p) const { return direction(p) + offset; }

    Transform2D operator*(const Transform2D& then) const {
        return {then.direction(x_axis), then.direction(y_axis), then.point(offset)};
    }
    bool operator==(const Transform2D&) const = default;
};

/// Looks at a 2D world. `view` is the size of what it is shown on, such as Canvas::size().
struct Camera2D {
    Vec2 center{0, 0}; ///< The point of the world in the middle of the view.
    float zoom = 1;
    float rotation = 0; ///< As the camera turns clockwise, the world seems to turn the other way.

    /// From the world to the view.
    Transform2D transform(Vec2 view) const {
        return Transform2D::translation(-center) * Transform2D::rotation(-rotation) *
               Transform2D::scaling(zoom) * Transform2D::translation(view / 2.0F);
    }
    Vec2 to_screen(Vec2 world, Vec2 view) const { return transform(view).point(world); }
    Vec2 to_world(Vec2 screen, Vec2 view) const {
        return center + Transform2D::rotation(rotation).direction(screen - view / 2.0F) / zoom;
    }
    /// The upright rectangle of the world that holds all that can be seen.
    RectF visible(Vec2 view) const {
        const Vec2 turn = glm::abs(Transform2D::rotation(rotation).x_axis);
        const Vec2 size = Vec2(dot(view, turn), dot(view, Vec2(turn.y, turn.x))) / std::abs(zoom);
        return {center.x - size.x / 2, center.y - size.y / 2, size.x, size.y};
    }
};

} // namespace southpaw
