#pragma once

#include <southpaw/render/mesh.hpp>

namespace southpaw::render {

/// Nested boxes round a mesh's triangles, so that a ray is tested against few of them.
class TriangleTree {
public:
    explicit TriangleTree(const MeshData& mesh);

    /// `mesh` is the one that it was made from.
    std::optional<RayHit> hit(const MeshData& mesh, const Ray& ray) const;

private:
    struct Entry {
        Vec3 center;
        std::uint32_t triangle;
    };

    /// Its first child follows it.
    struct Node {
        Box box;
        std::uint32_t first = 0; ///< Of the entries.
        std::uint32_t count = 0;
        std::uint32_t after = 0; ///< The next node that is not inside it.
    };

    void add_node(const MeshData& mesh, std::uint32_t first, std::uint32_t count);

    std::vector<Entry> entries_;
    std::vector<Node> nodes_;
};

/// Tries every triangle, which is quicker for a mesh that meets only one ray.
std::optional<RayHit> hit_any_triangle(const MeshData& mesh, const Ray& ray);

} // namespace southpaw::render
