#include <southpaw/core/geometry.hpp>

#include <glm/vector_relational.hpp>

#include <algorithm>
#include <cmath>

namespace southpaw {

namespace {

Plane plane_from(Vec4 coefficients) {
    return Plane{coefficients, coefficients.w}.normalized();
}

std::optional<float> if_ahead(float t) {
    return t >= 0 && std::isfinite(t) ? std::optional(t) : std::nullopt;
}

} // namespace

Plane Plane::at(Vec3 point, Vec3 facing) {
    return Plane{facing, -dot(facing, point)}.normalized();
}

Plane Plane::normalized() const {
    const float size = length(normal);
    return {normal / size, offset / size};
}

Plane Plane::transformed(const Matrix& matrix) const {
    return plane_from(Vec4(normal, offset) * matrix.inverse().transposed());
}

std::optional<float> Ray::hit(const Plane& plane) const {
    const float distance = plane.distance_to(origin);
    return if_ahead(distance == 0 ? 0 : -distance / dot(plane.normal, direction));
}

std::optional<float> Ray::hit(const Sphere& sphere) const {
    const float radius_squared = sphere.radius * sphere.radius;
    const Vec3 to_center = sphere.center - origin;
    if (dot(to_center, to_center) <= radius_squared) {
        return 0;
    }
    // Measured from the nearest approach, which keeps its precision far from a small sphere.
    const float speed_squared = dot(direction, direction);
    const float nearest = dot(to_center, direction) / speed_squared;
    const Vec3 miss = to_center - direction * nearest;
    const float half_chord_squared = radius_squared - dot(miss, miss);
    return half_chord_squared >= 0 ? if_ahead(nearest - std::sqrt(half_chord_squared / speed_squared))
                                   : std::nullopt;
}

std::optional<float> Ray::hit(const Box& box) const {
    float enter = 0;
    float leave = INFINITY;
    for (int axis = 0; axis < 3; ++axis) {
        if (direction[axis] != 0) {
            const float to_min = (box.min[axis] - origin[axis]) / direction[axis];
            const float to_max = (box.max[axis] - origin[axis]) / direction[axis];
            enter = std::max(enter, direction[axis] > 0 ? to_min : to_max);
            leave = std::min(leave, direction[axis] > 0 ? to_max : to_min);
        } else if (origin[axis] < box.min[axis] || origin[axis] > box.max[axis]) {
            return std::nullopt;
        }
    }
    return enter <= leave ? if_ahead(enter) : std::nullopt;
}

std::optional<float> Ray::hit(const Triangle& triangle) const {
    // Cramer's rule for origin + t direction = a + u (b - a) + v (c - a).
    const Vec3 ab = triangle.b - triangle.a;
    const Vec3 ac = triangle.c - triangle.a;
    const Vec3 from_a = origin - triangle.a;
    const Vec3 normal = cross(ab, ac);
    const Vec3 side = cross(from_a, direction);
    const float determinant = -dot(direction, normal);
    const float u = dot(ac, side) / determinant;
    const float v = -dot(ab, side) / determinant;
    return u >= 0 && v >= 0 && u + v <= 1 ? if_ahead(dot(from_a, normal) / determinant) : std::nullopt;
}

Frustum::Frustum(const Matrix& view_projection) {
    const Matrix columns = view_projection.transposed();
    const auto [x, y, z, w] = std::array{columns[0], columns[1], columns[2], columns[3]};
    std::ranges::transform(std::array{w + x, w - x, w + y, w - y, z, w - z}, planes.begin(), plane_from);
}

bool Frustum::contains(Vec3 point) const {
    return intersects(*this, Sphere{point, 0});
}

bool intersects(const Box& a, const Box& b) {
    return all(lessThanEqual(glm::max(a.min, b.min), glm::min(a.max, b.max)));
}

bool intersects(const Sphere& a, const Sphere& b) {
    return length(a.center - b.center) <= a.radius + b.radius;
}

bool intersects(const Sphere& sphere, const Box& box) {
    return !box.empty() &&
           length(glm::clamp(sphere.center, box.min, box.max) - sphere.center) <= sphere.radius;
}

bool intersects(const Frustum& frustum, const Sphere& sphere) {
    return std::ranges::all_of(frustum.planes, [&](const Plane& plane) {
        return plane.distance_to(sphere.center) >= -sphere.radius;
    });
}

bool intersects(const Frustum& frustum, const Box& box) {
    return !box.empty() && std::ranges::all_of(frustum.planes, [&](const Plane& plane) {
        return plane.distance_to(glm::mix(box.min, box.max, greaterThan(plane.normal, Vec3(0)))) >= 0;
    });
}

} // namespace southpaw
