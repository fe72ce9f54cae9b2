#include "assets/model/geometry.hpp"

#include "assets/image/pixels.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <utility>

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

constexpr std::uint32_t no_vertex = 0xFFFFFFFF;

/// For each of `count` vertices, the first that has an equal key. Equal keys must have equal bytes.
template <class KeyOf>
std::vector<std::uint32_t> first_equals(std::size_t count, KeyOf key_of) {
    std::vector<std::uint32_t> table(std::bit_ceil(count + count / 2 + 1), no_vertex);
    std::vector<std::uint32_t> firsts(count);
    for (std::uint32_t i = 0; i < count; ++i) {
        const auto key = key_of(i);
        std::size_t slot = std::hash<std::string_view>()(as_chars(std::as_bytes(std::span(&key, 1))));
        for (slot &= table.size() - 1; table[slot] != no_vertex && key_of(table[slot]) != key;) {
            slot = (slot + 1) & (table.size() - 1);
        }
        firsts[i] = table[slot] = std::min(table[slot], i);
    }
    return firsts;
}

constexpr float plus_zero = 0; // Adding it gives -0 the bits of 0.

struct Facet {
    Vec3 facing;
    Vec3 angles; ///< At its three corners.
};

Facet facet_of(std::span<const Vec3, 3> corners) {
    const Vec3 a = unit(corners[1] - corners[0]);
    const Vec3 b = unit(corners[2] - corners[1]);
    const Vec3 c = unit(corners[0] - corners[2]);
    const auto angle = [](Vec3 in, Vec3 out) { return std::acos(std::clamp(-dot(in, out), -1.0F, 1.0F)); };
    return {unit(cross(c, a)), {angle(c, a), angle(a, b), angle(b, c)}};
}

/// For each corner, the next at the same place, in a ring.
std::vector<std::uint32_t> rings_by_place(std::span<const Vec3> corners) {
    std::vector<std::uint32_t> next =
        first_equals(corners.size(), [&](std::uint32_t i) { return corners[i] + plus_zero; });
    for (std::uint32_t i = 0; i < next.size(); ++i) {
        const std::uint32_t first = next[i];
        next[i] = std::exchange(next[first], i);
    }
    return next;
}

/// Fills in the zero normals of a mesh whose corners each have a vertex of their own, in order.
void generate_normals(MeshData& mesh, Shading shading) {
    constexpr float crease_cosine = 0.45F;    // About 63°: a hexagonal prism is round, and a box is not.
    constexpr std::size_t most_blended = 256; // Blending is quadratic in the corners that meet at a point.

    std::vector<Facet> facets(mesh.positions.size() / 3);
    for (std::size_t i = 0; i < facets.size(); ++i) {
        facets[i] = facet_of(std::span(mesh.positions).subspan(3 * i).first<3>());
    }
    const auto blend = [&](Vec3 facing, std::span<const std::uint32_t> corners) {
        Vec3 sum(0);
        for (const std::uint32_t corner : corners) {
            if (const Facet& other = facets[corner / 3]; dot(facing, other.facing) > crease_cosine) {
                sum += other.facing * other.angles[static_cast<int>(corner % 3)];
            }
        }
        return unit(sum);
    };
    // With flat shading, each corner is a ring by itself.
    std::vector<std::uint32_t> next =
        shading == Shading::smooth ? rings_by_place(mesh.positions) : mesh.indices;
    std::vector<std::uint32_t> ring;
    for (std::uint32_t first = 0; first < next.size(); ++first) {
        ring.clear();
        for (std::uint32_t i = first; next[i] != no_vertex; i = std::exchange(next[i], no_vertex)) {
            ring.push_back(i);
        }
        for (const std::uint32_t corner : ring) {
            if (mesh.normals[corner] == Vec3(0)) {
                const Vec3 facing = facets[corner / 3].facing;
                const Vec3 normal =
                    ring.size() == 1 || ring.size() > most_blended ? facing : blend(facing, ring);
                mesh.normals[corner] = normal != Vec3(0) ? normal : Vec3(0, 1, 0); // Its face has no area.
            }
        }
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
        return Vertex{mesh.positions[i] + plus_zero,
                      mesh.normals[i] + plus_zero,
                      mesh.texcoords.empty() ? Vec2(0) : mesh.texcoords[i] + plus_zero,
                      mesh.colors.empty() ? Rgba8() : mesh.colors[i],
                      mesh.tangents.empty() ? Vec4(0) : mesh.tangents[i] + plus_zero,
                      mesh.bone_weights.empty() ? BoneWeights() : mesh.bone_weights[i]};
    };
    const std::vector<std::uint32_t> firsts = first_equals(mesh.positions.size(), vertex);
    std::vector<std::uint32_t> numbers(firsts.size(), no_vertex);
    std::vector<std::uint32_t> kept;
    for (std::uint32_t& index : mesh.indices) {
        std::uint32_t& number = numbers[firsts[index]];
        if (number == no_vertex) {
            number = static_cast<std::uint32_t>(kept.size());
            kept.push_back(index);
        }
        index = number;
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
