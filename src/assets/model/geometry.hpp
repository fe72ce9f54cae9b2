#pragma once

#include <southpaw/core/matrix.hpp>
#include <southpaw/core/mesh_data.hpp>

#include <span>

namespace southpaw::assets {

/// How missing normals are made: one to a face, or smooth except across sharp edges.
enum class Shading : std::uint8_t { flat, smooth };

/// Checks a mesh that came from a file, gives every vertex a unit normal, and merges equal vertices. A zero
/// normal counts as missing. Throws BadContent.
MeshData finish_mesh(MeshData mesh, Shading shading);

/// Moves a vertex and turns its normal, if the mesh has normals.
void transform_vertex(MeshData& mesh, std::size_t vertex, const Matrix& transform);

/// Adds up how bones move the vertices of a skinned mesh.
class SkinSums {
public:
    /// `unweighted` moves the vertices that no bone does.
    SkinSums(std::size_t vertex_count, const Matrix& unweighted);

    /// `bone` leads from the mesh's space to the model's. Throws BadContent if there is no such vertex.
    void add(std::size_t vertex, float weight, const Matrix& bone);
    Matrix transform_of(std::size_t vertex) const;

private:
    struct Sum {
        Matrix transform{Vec4(0), Vec4(0), Vec4(0), Vec4(0)};
        float weight = 0;
    };

    std::vector<Sum> sums_;
    Matrix unweighted_;
};

bool is_finite(Vec4 vector);

} // namespace southpaw::assets
