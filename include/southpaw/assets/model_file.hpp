#pragma once

#include <southpaw/assets/animation.hpp>
#include <southpaw/core/image.hpp>
#include <southpaw/core/log.hpp>
#include <southpaw/core/matrix.hpp>
#include <southpaw/core/mesh_data.hpp>
#include <southpaw/core/sampler_state.hpp>

#include <string>
#include <vector>

namespace southpaw {

/// What a surface does with its alpha. An opaque one ignores that of its texture and vertex colours.
enum class Transparency : std::uint8_t { opaque, cut_out, blended };

/// As Material, with its maps as indices.
struct MaterialData {
    std::string name;
    Color diffuse = Color::white(); ///< Multiplies the texture and the vertex colours.
    Color specular = Color::black();
    Color emissive = Color::black();
    float specular_power = 16;
    /// The diffuse map. All maps are of ModelData::images, and share coordinates and address modes.
    std::optional<int> texture;
    std::optional<int> normal_map;   ///< In tangent space.
    std::optional<int> specular_map; ///< Multiplies `specular`.
    std::optional<int> emissive_map; ///< Multiplies `emissive`.
    /// Multiplies the normal map's x and y, which then point the way that u and v grow. So y is negative for
    /// a map whose green points up, as glTF's does.
    Vec2 normal_scale{1, 1};
    AddressMode address_u = AddressMode::wrap;
    AddressMode address_v = AddressMode::wrap;
    Transparency transparency = Transparency::opaque;
    float alpha_cutoff = 0.5F;
    bool two_sided = false;
    bool lit = true;
};

struct Bone {
    int node = 0;
    Matrix inverse_bind; ///< From the mesh's space to the node's.
};

/// What a mesh's BoneWeights refer to. A bone takes a vertex to the model's space by its `inverse_bind` and
/// then by the transforms from its node to the model.
struct Skin {
    std::vector<Bone> bones;
};

/// A mesh, its material and its skin, by their indices in ModelData.
struct ModelPart {
    int mesh = 0;
    int material = 0;
    /// With a skin, the bones alone place the mesh, whichever node holds the part, and its front faces are
    /// clockwise once they have.
    std::optional<int> skin;
};

/// Where the transforms from a node to the model mirror, as glTF's may, its front faces end up anticlockwise.
struct ModelNode {
    std::string name;
    std::optional<int> parent; ///< Always an earlier node.
    Matrix transform;          ///< To the parent's space.
    std::vector<ModelPart> parts;
    /// `transform` in its parts, where the file has them: a matrix does not tell which of its axes mirror.
    std::optional<Transform> rest;
};

/// A model in Southpaw's conventions, whatever its file's were: left-handed, y up, clockwise front faces.
struct ModelData {
    std::vector<ModelNode> nodes;
    std::vector<MeshData> meshes; ///< All have normals.
    std::vector<MaterialData> materials;
    std::vector<Image> images;
    std::vector<Skin> skins;
    std::vector<Clip> clips;
};

struct ModelCounts {
    std::size_t meshes = 0;
    std::size_t triangles = 0; ///< Those of a mesh count once, however many nodes show it.
    std::size_t materials = 0;
    std::size_t bones = 0; ///< The nodes that are in any skin.
    std::size_t animations = 0;
};

ModelCounts counts_of(const ModelData& model);

/// What the numbers of an OBJ file mean, which the file itself does not tell.
enum class ObjAxes : std::uint8_t {
    standard, ///< Right-handed, with v upwards.
    direct3d, ///< Left-handed, with v downwards: for a loader that took them as they stand.
};

struct ModelOptions {
    ObjAxes obj_axes = ObjAxes::standard; ///< A file of another format is refused with `direct3d`.

    bool operator==(const ModelOptions&) const = default;
};

/// Reads a .x, OBJ, glTF or FBX model and its textures. Throws FileError. A texture or material file that is
/// missing or unreadable is reported to `log` and replaced with a placeholder. What is left out for want of
/// support is reported too.
ModelData load_model_data(const std::filesystem::path& file, const Log& log = {},
                          const ModelOptions& options = {});

} // namespace southpaw
