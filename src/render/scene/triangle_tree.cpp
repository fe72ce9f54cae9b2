#include "render/scene/triangle_tree.hpp"

#include "render/scene/surface_frames.hpp"

#include <algorithm>
#include <cmath>

namespace southpaw::render {

namespace {

constexpr std::uint32_t leaf_size = 8;

/// The nearest of the triangles that it is shown.
class NearestHit {
public:
    NearestHit(const MeshData& mesh, const Ray& ray) : mesh_(mesh), ray_(ray) {}

    float distance() const { return distance_; }

    void consider(std::uint32_t triangle) {
        const std::optional<float> t = ray_.hit(triangle_at(mesh_, triangle));
        if (t && std::pair(*t, triangle) < std::pair(distance_, triangle_)) {
            distance_ = *t;
            triangle_ = triangle;
        }
    }

    std::optional<RayHit> result() const {
        if (std::isinf(distance_)) {
            return std::nullopt;
        }
        const auto [a, b, c] = triangle_at(mesh_, triangle_);
        const Vec3 point = ray_.at(distance_);
        const Vec3 normal = cross(b - a, c - a);
        const auto uv_times_area = [&](int corner, Vec3 from, Vec3 to) {
            return mesh_.texcoords[mesh_.indices[3 * triangle_ + corner]] *
                   dot(cross(from - point, to - point), normal);
        };
        const Vec2 uv = uv_times_area(0, b, c) + uv_times_area(1, c, a) + uv_times_area(2, a, b);
        return RayHit{distance_, point, normalize(normal), uv / dot(normal, normal),
                      static_cast<int>(triangle_)};
    }

private:
    const MeshData& mesh_;
    Ray ray_;
    float distance_ = INFINITY;
    std::uint32_t triangle_ = 0;
};

} // namespace

TriangleTree::TriangleTree(const MeshData& mesh) {
    const auto count = static_cast<std::uint32_t>(mesh.indices.size() / 3);
    entries_.reserve(count);
    for (std::uint32_t i = 0; i < count; ++i) {
        const auto [a, b, c] = triangle_at(mesh, i);
        // One that is not finite can be neither hit nor sorted.
        if (const Vec3 center = (a + b + c) / 3.0F; std::isfinite(center.x + center.y + center.z)) {
            entries_.push_back({center, i});
        }
    }
    add_node(mesh, 0, static_cast<std::uint32_t>(entries_.size()));
}

void TriangleTree::add_node(const MeshData& mesh, std::uint32_t first, std::uint32_t count) {
    const std::span entries = std::span(entries_).subspan(first, count);
    Box box;
    for (const Entry& entry : entries) {
        const auto [a, b, c] = triangle_at(mesh, entry.triangle);
        for (const Vec3 corner : {a, b, c}) {
            box.add(corner);
        }
    }
    // Rounding must not let a ray slip past a box whose triangle it touches.
    const Vec3 size = box.size();
    const float slack = 1e-5F * std::max({size.x, size.y, size.z});
    const std::size_t index = nodes_.size();
    nodes_.push_back({{box.min - slack, box.max + slack}, first, count});
    if (count > leaf_size) {
        const int axis = size.x >= std::max(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
        const std::uint32_t half = count / 2;
        std::ranges::nth_element(entries, entries.begin() + half, {},
                                 [axis](const Entry& entry) { return entry.center[axis]; });
        add_node(mesh, first, half);
        add_node(mesh, first + half, count - half);
    }
    nodes_[index].after = static_cast<std::uint32_t>(nodes_.size());
}

std::optional<RayHit> TriangleTree::hit(const MeshData& mesh, const Ray& ray) const {
    NearestHit nearest(mesh, ray);
    for (std::size_t i = 0; i < nodes_.size();) {
        const Node& node = nodes_[i];
        const std::optional<float> entered = ray.hit(node.box);
        if (!entered || *entered > nearest.distance()) {
            i = node.after;
            continue;
        }
        for (std::uint32_t j = 0; node.count <= leaf_size && j < node.count; ++j) {
            nearest.consider(entries_[node.first + j].triangle);
        }
        ++i;
    }
    return nearest.result();
}

std::optional<RayHit> hit_any_triangle(const MeshData& mesh, const Ray& ray) {
    NearestHit nearest(mesh, ray);
    for (std::uint32_t i = 0; i < mesh.indices.size() / 3; ++i) {
        nearest.consider(i);
    }
    return nearest.result();
}

} // namespace southpaw::render
