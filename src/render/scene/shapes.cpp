#include "core/misuse.hpp"

#include <southpaw/render/shapes.hpp>

#include <cmath>

namespace southpaw::shapes {

namespace {

struct SurfacePoint {
    Vec3 position;
    Vec3 normal;
};

/// Adds a grid over the texture. Seen from its front, u runs to the right and v downwards.
template <class Surface>
void add_grid(MeshData& mesh, int columns, int rows, Surface point_at) {
    const auto first = static_cast<std::uint32_t>(mesh.positions.size());
    for (int row = 0; row <= rows; ++row) {
        for (int column = 0; column <= columns; ++column) {
            const Vec2 uv = Vec2(column, row) / Vec2(columns, rows);
            const SurfacePoint point = point_at(uv);
            mesh.positions.push_back(point.position);
            mesh.normals.push_back(point.normal);
            mesh.texcoords.push_back(uv);
            if (row < rows && column < columns) {
                const std::uint32_t top = first + row * (columns + 1) + column;
                const std::uint32_t bottom = top + columns + 1;
                mesh.indices.insert(mesh.indices.end(), {top, top + 1, bottom, bottom, top + 1, bottom + 1});
            }
        }
    }
}

/// `right` and `up` span the whole quad.
void add_quad(MeshData& mesh, Vec3 center, Vec3 right, Vec3 up, Vec3 normal) {
    add_grid(mesh, 1, 1, [&](Vec2 uv) {
        return SurfacePoint{center + right * (uv.x - 0.5F) + up * (0.5F - uv.y), normal};
    });
}

/// Turns a curve in the half plane x > 0 round the y axis. The seam is at +z, behind the shape.
template <class Curve>
MeshData revolve(int segments, int rows, Curve point_at) {
    constexpr int most_segments = 4096;
    if (segments < 3 || segments > most_segments) {
        misuse("a shape needs 3 to {} segments, not {}", most_segments, segments);
    }
    MeshData mesh;
    add_grid(mesh, segments, rows, [&](Vec2 uv) {
        const float angle = uv.x < 1 ? 2 * pi * uv.x : 0; // Both sides of the seam must agree exactly.
        const auto turn = [&](Vec3 v) { return Vec3(-v.x * std::sin(angle), v.y, v.x * std::cos(angle)); };
        const SurfacePoint point = point_at(uv.y);
        return SurfacePoint{turn(point.position), turn(point.normal)};
    });
    return mesh;
}

} // namespace

MeshData box(Vec3 size) {
    MeshData mesh;
    for (const Vec3 normal :
         {Vec3(0, 0, -1), Vec3(1, 0, 0), Vec3(0, 0, 1), Vec3(-1, 0, 0), Vec3(0, 1, 0), Vec3(0, -1, 0)}) {
        const Vec3 up = normal.y == 0 ? Vec3(0, 1, 0) : Vec3(0, 0, normal.y);
        add_quad(mesh, normal * size * 0.5F, cross(normal, up) * size, up * size, normal);
    }
    return mesh;
}

MeshData sphere(float radius, int segments) {
    return revolve(segments, (segments + 1) / 2, [radius](float v) {
        const Vec3 normal(v < 1 ? std::sin(pi * v) : 0, std::cos(pi * v), 0);
        return SurfacePoint{normal * radius, normal};
    });
}

MeshData torus(float radius, float tube_radius, int segments) {
    return revolve(segments, segments / 2 + 2, [=](float v) {
        const float angle = v < 1 ? 2 * pi * v : 0;
        const Vec3 normal(-std::cos(angle), std::sin(angle), 0);
        return SurfacePoint{Vec3(radius, 0, 0) + normal * tube_radius, normal};
    });
}

MeshData plane(Vec2 size) {
    MeshData mesh;
    add_quad(mesh, {0, 0, 0}, {size.x, 0, 0}, {0, 0, size.y}, {0, 1, 0});
    return mesh;
}

MeshData screen() {
    MeshData mesh;
    add_quad(mesh, {0, 0, 0.5F}, {2, 0, 0}, {0, 2, 0}, {0, 0, -1});
    return mesh;
}

} // namespace southpaw::shapes
