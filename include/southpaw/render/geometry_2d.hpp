#pragma once

#include <southpaw/core/vector.hpp>

#include <glm/common.hpp>

#include <cmath>

namespace southpaw {

/// A rectangle that need not lie on whole pixels.
struct RectF {
    float x = 0;
    float y = 0;
    float width = 0;
    float height = 0;

    static RectF at(Vec2 top_left, Vec2 size) { return {top_left.x, top_left.y, size.x, size.y}; }
    static RectF around(Vec2 center, Vec2 size) { return at(center - size / 2.0F, size); }

    Vec2 position() const { return {x, y}; }
    Vec2 size() const { return {width, height}; }
    Vec2 center() const { return position() + size() / 2.0F; }
    /// The top and left edges belong to it, the others do not.
    bool contains(Vec2 point) const {
        return point.x >= x && point.x < x + width && point.y >= y && point.y < y + height;
    }

    bool operator==(const RectF&) const = default;
};

/// Whether they share any area, so neighbouring tiles do not.
inline bool overlaps(const RectF& a, const RectF& b) {
    const Vec2 start = glm::max(a.position(), b.position());
    const Vec2 end = glm::min(a.position() + a.size(), b.position() + b.size());
    return start.x < end.x && start.y < end.y;
}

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

    Vec2 transform_direction(Vec2 v) const { return v.x * x_axis + v.y * y_axis; }
    Vec2 transform_point(Vec2 p) const { return transform_direction(p) + offset; }

    Transform2D operator*(const Transform2D& then) const {
        return {then.transform_direction(x_axis), then.transform_direction(y_axis),
                then.transform_point(offset)};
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
    Vec2 to_screen(Vec2 world, Vec2 view) const { return transform(view).transform_point(world); }
    Vec2 to_world(Vec2 screen, Vec2 view) const {
        return center + Transform2D::rotation(rotation).transform_direction(screen - view / 2.0F) / zoom;
    }
    /// The upright rectangle of the world that holds all that can be seen.
    RectF visible(Vec2 view) const {
        const Vec2 turn = glm::abs(Transform2D::rotation(rotation).x_axis);
        const Vec2 size = Vec2(dot(view, turn), dot(view, Vec2(turn.y, turn.x))) / std::abs(zoom);
        return RectF::around(center, size);
    }
};

} // namespace southpaw
