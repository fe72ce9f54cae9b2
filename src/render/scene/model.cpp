#include "core/misuse.hpp"
#include "render/scene/model_parts.hpp"

#include <southpaw/assets/image_file.hpp>
#include <southpaw/gpu/device.hpp>

#include <algorithm>
#include <map>

namespace southpaw {

namespace {

using render::ModelParts;
using render::Surface;

template <class T>
const T& item(const std::vector<T>& items, int index, std::string_view what) {
    if (index < 0 || index >= std::ssize(items)) {
        misuse("the model's data refers to {} {}, which it does not have", what, index);
    }
    return items[index];
}

Material make_material(const MaterialData& data, const std::vector<Texture>& textures) {
    constexpr int anisotropy = 8;
    return {
        .diffuse = data.transparency == Transparency::blended ? data.diffuse : data.diffuse.with_alpha(1),
        .texture = data.texture ? item(textures, *data.texture, "image") : Texture(),
        .specular = data.specular,
        .specular_power = data.specular_power,
        .emissive = data.emissive,
        .lit = data.lit,
        .two_sided = data.two_sided,
        .transparency = data.transparency,
        // A file's diffuse alpha takes part in the cutting, and does not fade.
        .alpha_cutoff = data.alpha_cutoff / std::max(data.diffuse.a, 1e-6F),
        .sampler = {.address_u = data.address_u, .address_v = data.address_v, .max_anisotropy = anisotropy}};
}

void place(ModelParts& parts, std::shared_ptr<const Surface> surface, const Matrix& transform) {
    parts.bounds.add(surface->mesh.bounds(), transform);
    parts.placements.push_back(
        {std::move(surface), transform == Matrix() ? std::nullopt : std::optional(transform)});
}

} // namespace

Model::Model(const Mesh& mesh, const Material& material) {
    ModelParts parts;
    place(parts, std::make_shared<Surface>(mesh, material), {});
    parts_ = std::make_shared<const ModelParts>(std::move(parts));
}

Model::Model(Device& device, ModelData data) {
    std::vector<Texture> textures;
    textures.reserve(data.images.size());
    for (Image& image : data.images) {
        textures.emplace_back(device, with_mips(std::move(image)));
    }
    std::vector<Mesh> meshes;
    meshes.reserve(data.meshes.size());
    for (MeshData& mesh : data.meshes) {
        meshes.emplace_back(device, std::move(mesh));
    }

    ModelParts parts;
    std::vector<Matrix> to_model;
    std::map<std::pair<int, int>, std::shared_ptr<const Surface>> surfaces;
    for (const ModelNode& node : data.nodes) {
        to_model.push_back(node.parent ? node.transform * item(to_model, *node.parent, "the earlier node")
                                       : node.transform);
        for (const ModelPart& part : node.parts) {
            std::shared_ptr<const Surface>& surface = surfaces[{part.mesh, part.material}];
            if (!surface) {
                surface = std::make_shared<Surface>(
                    item(meshes, part.mesh, "mesh"),
                    make_material(item(data.materials, part.material, "material"), textures));
            }
            place(parts, surface, to_model.back());
        }
    }
    parts_ = std::make_shared<const ModelParts>(std::move(parts));
}

Model Model::load(Device& device, const std::filesystem::path& file) {
    return {device, load_model_data(file, device.log())};
}

const Box& Model::bounds() const {
    return parts_->bounds;
}

} // namespace southpaw
