#include "assets/model/polygon.hpp"

#include "assets/reading.hpp"

#include <algorithm>

namespace southpaw::assets {

namespace {

/// Cuts a polygon into triangles by clipping ears: corners that turn its way and hide no other corner.
class EarClipper {
public:
    EarClipper(std::span<const Vec3> points, glm::dvec3 facing) : points_(points), facing_(facing) {
        const auto count = static_cast<std::uint32_t>(points.size());
        for (std::uint32_t i = 0; i < count; ++i) {
            ring_.push_back({(i + count - 1) % count, (i + 1) % count});
        }
        for (std::uint32_t i = 0; i < count; ++i) {
            ring_[i].is_ear = is_ear(i);
        }
    }

    void clip(std::uint32_t first_index, std::vector<std::uint32_t>& indices) {
        std::uint32_t tip = 1;
        for (std::size_t left = ring_.size(); left >= 3; --left) {
            // One that crosses itself may have no ear, and then any corner goes.
            for (std::size_t tried = 0; tried < left && !ring_[tip].is_ear; ++tried) {
                tip = ring_[tip].next;
            }
            const Corner cut = ring_[tip];
            indices.insert(indices.end(),
                           {first_index + cut.before, first_index + tip, first_index + cut.next});
            ring_[cut.before].next = cut.next;
            ring_[cut.next].before = cut.before;
            ring_[cut.before].is_ear = is_ear(cut.before);
            ring_[cut.next].is_ear = is_ear(cut.next);
            tip = cut.next;
        }
    }

private:
    struct Corner {
        std::uint32_t before = 0;
        std::uint32_t next = 0;
        bool is_ear = false;
    };

    double turn(glm::dvec3 a, glm::dvec3 b, glm::dvec3 c) const { return dot(cross(b - a, c - a), facing_); }

    bool is_ear(std::uint32_t tip) const {
        const Corner& corner = ring_[tip];
        const Vec3 a = points_[corner.before];
        const Vec3 b = points_[tip];
        const Vec3 c = points_[corner.next];
        if (turn(a, b, c) <= 0) {
            return a == b || b == c;
        }
        for (std::uint32_t i = ring_[corner.next].next; i != corner.before; i = ring_[i].next) {
            // Corners repeat where an edge leads to a hole and back.
            const Vec3 p = points_[i];
            if (p != a && p != b && p != c && turn(c, a, p) >= 0 && turn(a, b, p) >= 0 &&
                turn(b, c, p) >= 0) {
                return false;
            }
        }
        return true;
    }

    std::span<const Vec3> points_;
    glm::dvec3 facing_;
    std::vector<Corner> ring_;
};

} // namespace

void add_polygon(MeshData& mesh, std::size_t corners, ModelBuilder& builder) {
    if (corners > max_polygon_corners) {
        refuse("a face has {} corners; the limit is {}", corners, max_polygon_corners);
    }
    const std::span<const Vec3> points = std::span(mesh.positions).last(corners);
    const auto first = static_cast<std::uint32_t>(mesh.positions.size() - corners);
    const auto fan_area = [&](std::size_t i) {
        return cross(glm::dvec3(points[i - 1] - points[0]), glm::dvec3(points[i] - points[0]));
    };
    glm::dvec3 facing(0);
    for (std::size_t i = 2; i < corners; ++i) {
        facing += fan_area(i);
    }
    for (std::size_t i = 2; i < corners; ++i) {
        if (dot(fan_area(i), facing) < 0) { // A fan would fold over.
            builder.spend(corners * corners / 4);
            EarClipper(points, facing).clip(first, mesh.indices);
            return;
        }
    }
    for (std::uint32_t i = 2; i < corners; ++i) {
        mesh.indices.insert(mesh.indices.end(), {first, first + i - 1, first + i});
    }
}

} // namespace southpaw::assets
