#include "assets/model/geometry.hpp"

#include "assets/image/pixels.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

namespace southpaw::assets {

namespace {

/// Zero if the vector has no direction.
Vec3 unit(Vec3 vector) {
    const glm::dvec3 wide(vector);
    const double size = length(wide);
    return size > 0 && std::isfinite(size) ? Vec3(wide / size) : Vec3(0);
}

template <class T>
void gather(std::vector<T>& values, std::span<const std::uint32_t> sources) {
    std::vector<T> gathered(values.empty() ? 0 : sources.size());
    for (std::size_t i = 0; i < gathered.size(); ++i) {
        gathered[i] = values[sources[i]];
    }
    values = std::move(gathered);
}

/// Vertex i becomes a copy of vertex sources[i].
void gather_vertices(MeshData& mesh, std::span<const std::uint32_t> sources) {
    gather(mesh.positions, sources);
    gather(mesh.normals, sources);
    gather(mesh.texcoords, sources);
    gather(mesh.colors, sources);
    gather(mesh.tangents, sources);
    gather(mesh.bone_weights, sources);
}

/// Fills in the zero normals of a mesh whose corners each have a vertex of their own, in order.
void generate_normals(MeshData& mesh, Shading shading) {
    constexpr float crease_cosine = 0.45F;       // About 63°: a hexagonal prism is round, and a box is not.
    constexpr std::ptrdiff_t most_blended = 256; // Blending is quadratic in the corners that meet at a point.

    const std::size_t count = mesh.positions.size();
    std::vector<Vec3> facing(count);
    std::vector<float> angles(count);
    for (std::size_t i = 0; i < count; ++i) {
        const auto edge = [&](std::size_t step) {
            return unit(mesh.positions[i - i % 3 + (i + step) % 3] - mesh.positions[i]);
        };
        facing[i] = unit(cross(edge(1), edge(2)));
        angles[i] = std::acos(std::clamp(dot(edge(1), edge(2)), -1.0F, 1.0F));
    }

    const auto place = [&](std::uint32_t i) {
        return std::tie(mesh.positions[i].x, mesh.positions[i].y, mesh.positions[i].z);
    };
    std::vector<std::uint32_t> by_place = mesh.indices;
    std::ranges::sort(by_place, {}, [&](std::uint32_t i) { return std::pair(place(i), i); });
    for (auto first = by_place.begin(); first != by_place.end();) {
        const auto last =
            std::find_if(first, by_place.end(), [&](auto i) { return place(i) != place(*first); });
        const bool blends = shading == Shading::smooth && last - first <= most_blended;
        for (const std::uint32_t corner : std::span(first, last)) {
            if (mesh.normals[corner] != Vec3(0)) {
                continue;
            }
            Vec3 sum(0);
            for (const std::uint32_t other : blends ? std::span(first, last) : std::span(first, first)) {
                sum += dot(facing[corner], facing[other]) > crease_cosine ? facing[other] * angles[other]
                                                                          : Vec3(0);
            }
            const Vec3 normal = blends ? unit(sum) : facing[corner];
            mesh.normals[corner] = normal != Vec3(0) ? normal : Vec3(0, 1, 0); // Its face has no area.
        }
        first = last;
    }
}

struct Vertex {
    Vec3 position;
    Vec3 normal;
    Vec2 texcoord;
    Rgba8 color;
    Vec4 tangent;
    BoneWeights pull;

    bool operator==(const Vertex&) const = default;
};

/// Also drops unused vertices, and puts the rest in the order of their first use.
void merge_equal_vertices(MeshData& mesh) {
    const auto vertex = [&](std::uint32_t i) {
        const float plus_zero = 0; // Adding it gives -0 the bits of 0.
        return Vertex{mesh.positions[i] + plus_zero,
                      mesh.normals[i] + plus_zero,
                      mesh.texcoords.empty() ? Vec2(0) : mesh.texcoords[i] + plus_zero,
                      mesh.colors.empty() ? Rgba8() : mesh.colors[i],
                      mesh.tangents.empty() ? Vec4(0) : mesh.tangents[i] + plus_zero,
                      mesh.bone_weights.empty() ? BoneWeights() : mesh.bone_weights[i]};
    };
    constexpr std::uint32_t vacant = 0xFFFFFFFF;
    std::vector<std::uint32_t> table(std::bit_ceil(2 * mesh.positions.size()), vacant);
    std::vector<std::uint32_t> kept;
    for (std::uint32_t& index : mesh.indices) {
        const Vertex wanted = vertex(index);
        std::size_t slot = std::hash<std::string_view>()(as_chars(std::as_bytes(std::span(&wanted, 1))));
        for (slot &= table.size() - 1; table[slot] != vacant && vertex(kept[table[slot]]) != wanted;) {
            slot = (slot + 1) & (table.size() - 1);
        }
        if (table[slot] == vacant) {
            table[slot] = static_cast<std::uint32_t>(kept.size());
            kept.push_back(index);
        }
        index = table[slot];
    }
    gather_vertices(mesh, kept);
}

} // namespace

bool is_finite(Vec4 vector) {
    return std::isfinite(vector.x) && std::isfinite(vector.y) && std::isfinite(vector.z) &&
           std::isfinite(vector.w);
}

MeshData finish_mesh(MeshData mesh, Shading shading) {
    const std::size_t count = mesh.positions.size();
    if (std::ranges::any_of(mesh.indices, [&](std::uint32_t index) { return index >= count; })) {
        refuse("is damaged: a face uses a vertex that its mesh does not have");
    }
    if (!std::ranges::all_of(mesh.positions, [](Vec3 position) { return is_finite({position, 0}); })) {
        refuse("is damaged: the position of a vertex is not a finite number");
    }
    // Exporters do write these as NaN where a face has no area.
    std::ranges::replace_if(mesh.texcoords, [](Vec2 uv) { return !is_finite({uv, 0, 0}); }, Vec2(0));
    mesh.normals.resize(count, Vec3(0));
    std::ranges::transform(mesh.normals, mesh.normals.begin(), unit);
    ignore_unused_alpha(mesh.colors);
    for (Vec4& tangent : mesh.tangents) {
        tangent = {unit(tangent), tangent.w < 0 ? -1 : 1};
    }
    if (std::ranges::any_of(mesh.tangents, [](Vec3 tangent) { return tangent == Vec3(0); })) {
        mesh.tangents.clear(); // Whoever needs them makes better ones.
    }

    if (std::ranges::find(mesh.normals, Vec3(0)) != mesh.normals.end()) {
        gather_vertices(mesh, mesh.indices);
        std::iota(mesh.indices.begin(), mesh.indices.end(), 0);
        generate_normals(mesh, shading);
    }
    merge_equal_vertices(mesh);
    return mesh;
}

void transform_vertex(MeshData& mesh, std::size_t vertex, const Matrix& transform) {
    mesh.positions[vertex] = transform.transform_point(mesh.positions[vertex]);
    const float handedness = transform.mirrors() ? -1 : 1;
    if (!mesh.normals.empty()) {
        // By the cofactors, which a flattened matrix has too.
        const Vec3 x = transform[0];
        const Vec3 y = transform[1];
        const Vec3 z = transform[2];
        Vec3& normal = mesh.normals[vertex];
        normal = handedness * unit(cross(y, z) * normal.x + cross(z, x) * normal.y + cross(x, y) * normal.z);
    }
    if (!mesh.tangents.empty()) {
        Vec4& tangent = mesh.tangents[vertex];
        tangent = {unit(transform.transform_direction(tangent)), tangent.w * handedness};
    }
}

} // namespace southpaw::assets
