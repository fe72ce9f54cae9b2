#include "core/misuse.hpp"
#include "render/scene/surface_frames.hpp"

#include <southpaw/render/shapes.hpp>

#include <cmath>

namespace southpaw::shapes {

namespace {

struct SurfacePoint {
    Vec3 position;
    Vec3 normal;
};

MeshData with_tangents(MeshData mesh) {
    mesh.tangents = render::derive_tangents(mesh);
    return mesh;
}

void check_segments(int segments, int least) {
    constexpr int most = 4096;
    if (segments < least || segments > most) {
        misuse("this shape needs {} to {} segments, not {}", least, most, segments);
    }
}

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
void add_quad(MeshData& mesh, Vec3 center, Vec3 right, Vec3 up, Vec3 normal, int segments = 1) {
    add_grid(mesh, segments, segments, [&](Vec2 uv) {
        return SurfacePoint{center + right * (uv.x - 0.5F) + up * (0.5F - uv.y), normal};
    });
}

/// Turns a curve in the half plane x > 0 round the y axis. The seam is at +z, behind the shape.
template <class Curve>
void revolve(MeshData& mesh, int segments, int rows, Curve point_at) {
    check_segments(segments, 3);
    add_grid(mesh, segments, rows, [&](Vec2 uv) {
        const float angle = uv.x < 1 ? 2 * pi * uv.x : 0; // Both sides of the seam must agree exactly.
        const auto turn = [&](Vec3 v) { return Vec3(-v.x * std::sin(angle), v.y, v.x * std::cos(angle)); };
        const SurfacePoint point = point_at(uv.y);
        return SurfacePoint{turn(point.position), turn(point.normal)};
    });
}

/// A disc at height `y` that faces up if `side` is 1, and down if it is -1.
void add_cap(MeshData& mesh, float radius, float y, float side, int segments) {
    const std::size_t first = mesh.positions.size();
    revolve(mesh, segments, 1,
            [=](float v) { return SurfacePoint{{radius * (side > 0 ? v : 1 - v), y, 0}, {0, side, 0}}; });
    for (std::size_t i = first; i < mesh.positions.size(); ++i) {
        mesh.texcoords[i] = 0.5F + Vec2(mesh.positions[i].x, -side * mesh.positions[i].z) / (2 * radius);
    }
}

/// Drops the triangles that a pole, a tip or the middle of a cap has squeezed to nothing.
MeshData finished(MeshData mesh) {
    std::vector<std::uint32_t> kept;
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
        const auto [a, b, c] = render::triangle_at(mesh, i / 3);
        if (a != b && b != c && c != a) {
            kept.insert(kept.end(), &mesh.indices[i], &mesh.indices[i] + 3);
        }
    }
    mesh.indices = std::move(kept);
    return with_tangents(std::move(mesh));
}

} // namespace

MeshData box(Vec3 size) {
    MeshData mesh;
    for (const Vec3 normal :
         {Vec3(0, 0, -1), Vec3(1, 0, 0), Vec3(0, 0, 1), Vec3(-1, 0, 0), Vec3(0, 1, 0), Vec3(0, -1, 0)}) {
        const Vec3 up = normal.y == 0 ? Vec3(0, 1, 0) : Vec3(0, 0, normal.y);
        add_quad(mesh, normal * size * 0.5F, cross(normal, up) * size, up * size, normal);
    }
    return with_tangents(std::move(mesh));
}

MeshData sphere(float radius, int segments) {
    MeshData mesh;
    revolve(mesh, segments, (segments + 1) / 2, [radius](float v) {
        const Vec3 normal(v < 1 ? std::sin(pi * v) : 0, std::cos(pi * v), 0);
        return SurfacePoint{normal * radius, normal};
    });
    return finished(std::move(mesh));
}

MeshData cylinder(float radius, float height, int segments) {
    MeshData mesh;
    revolve(mesh, segments, 1,
            [=](float v) { return SurfacePoint{{radius, (0.5F - v) * height, 0}, {1, 0, 0}}; });
    add_cap(mesh, radius, height / 2, 1, segments);
    add_cap(mesh, radius, -height / 2, -1, segments);
    return finished(std::move(mesh));
}

MeshData cone(float radius, float height, int segments) {
    // Rings crowd towards the tip, where normals turn fastest and long triangles would show as facets.
    constexpr int rings = 4;
    MeshData mesh;
    revolve(mesh, segments, rings, [=](float v) {
        return SurfacePoint{{radius * v * v, (0.5F - v * v) * height, 0}, normalize(Vec3(height, radius, 0))};
    });
    for (Vec2& uv : mesh.texcoords) {
        uv.y *= uv.y;
    }
    add_cap(mesh, radius, -height / 2, -1, segments);
    return finished(std::move(mesh));
}

MeshData torus(float radius, float tube_radius, int segments) {
    MeshData mesh;
    revolve(mesh, segments, segments / 2 + 2, [=](float v) {
        const float angle = v < 1 ? 2 * pi * v : 0;
        const Vec3 normal(-std::cos(angle), std::sin(angle), 0);
        return SurfacePoint{Vec3(radius, 0, 0) + normal * tube_radius, normal};
    });
    return with_tangents(std::move(mesh));
}

MeshData plane(Vec2 size, Vec2 tiles, int segments) {
    check_segments(segments, 1);
    MeshData mesh;
    add_quad(mesh, {0, 0, 0}, {size.x, 0, 0}, {0, 0, size.y}, {0, 1, 0}, segments);
    for (Vec2& uv : mesh.texcoords) {
        uv *= tiles;
    }
    return with_tangents(std::move(mesh));
}

MeshData screen() {
    MeshData mesh;
    add_quad(mesh, {0, 0, 0.5F}, {2, 0, 0}, {0, 2, 0}, {0, 0, -1});
    return with_tangents(std::move(mesh));
}

} // namespace southpaw::shapes
