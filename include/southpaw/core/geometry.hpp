#pragma once

#include <southpaw/core/box.hpp>

#include <array>
#include <optional>

// Simple shapes, and where they meet. Shapes that only touch do intersect.
namespace southpaw {

/// The points where `dot(normal, point) + offset` is 0, laid out as D3DXPLANE.
struct Plane {
    Vec3 normal{0, 1, 0};
    float offset = 0;

    /// Through a point. `facing` may have any length but 0.
    static Plane at(Vec3 point, Vec3 facing);
    /// It faces the side from which the points are clockwise.
    static Plane through(Vec3 a, Vec3 b, Vec3 c) { return at(a, cross(b - a, c - a)); }

    /// Positive on the side that it faces. It is a true distance if the normal has length 1.
    float distance_to(Vec3 point) const { return dot(normal, point) + offset; }
    Plane normalized() const;
    /// The plane that holds the transformed points, normalised.
    Plane transformed(const Matrix& matrix) const;

    bool operator==(const Plane&) const = default;
};

struct Sphere {
    Vec3 center{0, 0, 0};
    float radius = 0;

    static Sphere around(const Box& box) { return {box.center(), length(box.size()) / 2}; }
};

struct Triangle {
    Vec3 a;
    Vec3 b;
    Vec3 c;
};

/// `direction` may have any length; with length 1, `t` is a distance.
struct Ray {
    Vec3 origin{0, 0, 0};
    Vec3 direction{0, 0, 1};

    Vec3 at(float t) const { return origin + direction * t; }

    /// The least `t` from 0 for which `at(t)` is on or in the shape. Planes and triangles are hit from both
    /// sides.
    std::optional<float> hit(const Plane& plane) const;
    std::optional<float> hit(const Sphere& sphere) const;
    std::optional<float> hit(const Box& box) const;
    std::optional<float> hit(const Triangle& triangle) const;
};

/// What a camera sees.
struct Frustum {
    /// In the space that the matrix starts from.
    explicit Frustum(const Matrix& view_projection);

    bool contains(Vec3 point) const;

    std::array<Plane, 6> planes; ///< Facing inwards: left, right, bottom, top, near, far.
};

bool intersects(const Box& a, const Box& b);
bool intersects(const Sphere& a, const Sphere& b);
bool intersects(const Sphere& sphere, const Box& box);
/// These are for culling: near an edge of the frustum, a shape just outside may count as inside.
bool intersects(const Frustum& frustum, const Sphere& sphere);
bool intersects(const Frustum& frustum, const Box& box);

} // namespace southpaw
