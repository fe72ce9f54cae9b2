#pragma once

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

struct MaterialData {
    std::string name;
    Color diffuse = Color::white(); ///< Multiplies the texture and the vertex colours.
    Color specular = Color::black();
    Color emissive = Color::black();
    float specular_power = 16;
    std::optional<int> texture; ///< Of ModelData::images.
    AddressMode address_u = AddressMode::wrap;
    AddressMode address_v = AddressMode::wrap;
    Transparency transparency = Transparency::opaque;
    float alpha_cutoff = 0.5F;
    bool two_sided = false;
    bool lit = true;
};

/// A mesh and its material, by their indices in ModelData.
struct ModelPart {
    int mesh = 0;
    int material = 0;
};

/// Where the transforms from a node to the model mirror, as glTF's may, its front faces end up anticlockwise.
struct ModelNode {
    std::string name;
    std::optional<int> parent; ///< Always an earlier node.
    Matrix transform;          ///< To the parent's space.
    std::vector<ModelPart> parts;
};

/// A model in Southpaw's conventions, whatever its file's were: left-handed, y up, clockwise front faces.
struct ModelData {
    std::vector<ModelNode> nodes;
    std::vector<MeshData> meshes; ///< All have normals. Skinned ones are in their rest pose.
    std::vector<MaterialData> materials;
    std::vector<Image> images;
};

/// Reads a .x, OBJ or glTF model and its textures. Throws FileError. A texture or material file that is
/// missing or unreadable is reported to `log` and replaced with a placeholder.
ModelData load_model_data(const std::filesystem::path& file, const Log& log = {});

} // namespace southpaw
