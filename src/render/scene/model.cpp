#include "core/misuse.hpp"
#include "render/scene/model_parts.hpp"
#include "render/scene/surface_frames.hpp"
#include "render/scene/triangle_tree.hpp"

#include <southpaw/assets/image_file.hpp>
#include <southpaw/gpu/device.hpp>

#include <algorithm>
#include <map>

namespace southpaw {

namespace {

using render::ModelParts;
using render::Placement;
using render::Rig;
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
    const auto map = [&](std::optional<int> index) {
        return index ? item(textures, *index, "image") : Texture();
    };
    return {
        .diffuse = data.transparency == Transparency::blended ? data.diffuse : data.diffuse.with_alpha(1),
        .texture = map(data.texture),
        .specular = data.specular,
        .specular_power = data.specular_power,
        .emissive = data.emissive,
        .lit = data.lit,
        .two_sided = data.two_sided,
        .transparency = data.transparency,
        // A file's diffuse alpha takes part in the cutting, and does not fade.
        .alpha_cutoff = data.alpha_cutoff / std::max(data.diffuse.a, 1e-6F),
        .sampler = {.address_u = data.address_u, .address_v = data.address_v, .max_anisotropy = anisotropy},
        .normal_map = map(data.normal_map),
        .normal_scale = data.normal_scale,
        .specular_map = map(data.specular_map),
        .emissive_map = map(data.emissive_map),
        .name = data.name};
}

std::vector<Texture> make_textures(Device& device, std::vector<Image> images,
                                   const std::filesystem::path& file) {
    std::vector<ImageSource> sources(images.size());
    if (!file.empty()) {
        sources = split_source(images.size(), [whole = absolute(file)] {
            const Log heard_before([](LogLevel /*level*/, std::string_view /*message*/) {});
            std::vector<Image> again = load_model_data(whole, heard_before).images;
            std::ranges::transform(again, again.begin(),
                                   [](Image& image) { return with_mips(std::move(image)); });
            return again;
        });
    }
    std::vector<Texture> textures;
    textures.reserve(images.size());
    for (std::size_t i = 0; i < images.size(); ++i) {
        textures.emplace_back(device, with_mips(std::move(images[i])), TextureOptions{.name = to_utf8(file)},
                              std::move(sources[i]));
    }
    return textures;
}

Rig make_rig(const MeshData& mesh, const Skin& skin, const std::vector<Matrix>& nodes) {
    if (mesh.bone_weights.empty()) {
        misuse("the model's data gives a skin to a mesh that has no bone weights");
    }
    for (const Bone& bone : skin.bones) {
        item(nodes, bone.node, "node");
    }
    std::vector<Box> reach(skin.bones.size());
    for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
        const auto& [bones, weights] = mesh.bone_weights[i];
        for (int j = 0; j < 4; ++j) {
            item(skin.bones, bones[j], "bone");
            if (weights[j] != 0) {
                reach[bones[j]].add(mesh.positions[i]);
            }
        }
    }
    Rig rig{skin};
    for (std::size_t bone = 0; bone < reach.size(); ++bone) {
        if (!reach[bone].empty()) {
            rig.moving_bones.emplace_back(bone, reach[bone]);
        }
    }
    return rig;
}

ModelParts without_placements(const ModelData& data) {
    ModelParts parts{.skeleton = Skeleton(data)};
    Pose(parts.skeleton).nodes_to_model(parts.rest);
    return parts;
}

Box bounds_of(const ModelParts& parts, std::span<const Matrix> nodes) {
    Box box;
    for (const Placement& placement : parts.placements) {
        const Mesh& mesh = placement.surface->mesh;
        if (!placement.rig) {
            box.add(mesh.bounds(), nodes[placement.node]);
            continue;
        }
        for (const Vec3 position : posed_mesh(mesh.data(), placement.rig->skin, nodes).positions) {
            box.add(position);
        }
    }
    return box;
}

std::optional<RayHit> nearest_hit(const ModelParts& parts, std::span<const Matrix> nodes, const Ray& ray,
                                  const Matrix& world) {
    std::optional<RayHit> nearest;
    for (const Placement& placement : parts.placements) {
        const Mesh& mesh = placement.surface->mesh;
        const Matrix to_world = placement.rig ? world : nodes[placement.node] * world;
        const Matrix to_mesh = to_world.inverse();
        const Ray local{to_mesh.transform_point(ray.origin), to_mesh.transform_direction(ray.direction)};
        const std::optional<RayHit> hit =
            placement.rig
                ? render::hit_any_triangle(posed_mesh(mesh.data(), placement.rig->skin, nodes), local)
                : mesh.hit(local);
        if (hit && (!nearest || hit->distance < nearest->distance)) {
            nearest = hit;
            nearest->position = ray.at(hit->distance);
            nearest->normal = render::transform_normal(hit->normal, to_world);
        }
    }
    return nearest;
}

} // namespace

void ModelParts::place_nodes(const Pose& pose, std::vector<Matrix>& matrices) const {
    if (const std::size_t count = pose.skeleton().nodes().size(); count == rest.size()) {
        pose.nodes_to_model(matrices);
    } else if (was_replaced) {
        matrices = rest;
    } else {
        misuse("the pose has {} nodes and the model {}; make it with Pose(model.skeleton())", count,
               rest.size());
    }
}

Model::Model(const Mesh& mesh, const Material& material) {
    ModelParts parts = without_placements({.nodes = {ModelNode()}});
    parts.placements.push_back({Surface::of(mesh, material)});
    parts.bounds = mesh.bounds();
    parts_ = std::make_shared<ModelParts>(std::move(parts));
}

Model::Model(Device& device, ModelData data, const std::filesystem::path& file) {
    ModelParts parts = without_placements(data);
    const std::vector<Texture> textures = make_textures(device, std::move(data.images), file);
    std::vector<Mesh> meshes;
    meshes.reserve(data.meshes.size());
    for (MeshData& mesh : data.meshes) {
        meshes.emplace_back(device, std::move(mesh));
    }

    std::map<std::tuple<int, int, std::optional<int>>, Placement> known;
    for (int node = 0; node < std::ssize(data.nodes); ++node) {
        for (const ModelPart& part : data.nodes[node].parts) {
            Placement& placement = known[{part.mesh, part.material, part.skin}];
            if (!placement.surface) {
                const Mesh& mesh = item(meshes, part.mesh, "mesh");
                placement.surface = Surface::of(
                    mesh, make_material(item(data.materials, part.material, "material"), textures),
                    part.skin.has_value());
                if (part.skin) {
                    placement.rig = std::make_shared<Rig>(
                        make_rig(mesh.data(), item(data.skins, *part.skin, "skin"), parts.rest));
                }
            }
            placement.node = node;
            placement.is_plain = !part.skin && parts.rest[node] == Matrix();
            parts.placements.push_back(placement);
        }
    }
    parts.bounds = bounds_of(parts, parts.rest);
    parts_ = std::make_shared<ModelParts>(std::move(parts));
}

Model Model::load(Device& device, const std::filesystem::path& file, const ModelOptions& options) {
    return {device, load_model_data(file, device.log(), options), file};
}

Model Model::with_materials(const std::function<void(Material&)>& change) const {
    auto parts = std::make_shared<ModelParts>(*parts_);
    std::map<const Surface*, std::shared_ptr<const Surface>> changed;
    for (Placement& placement : parts->placements) {
        std::shared_ptr<const Surface>& surface = changed[placement.surface.get()];
        if (!surface) {
            Material material = placement.surface->material;
            change(material);
            surface = Surface::of(placement.surface->mesh, material, placement.rig != nullptr);
        }
        placement.surface = surface;
    }
    return Model(std::move(parts));
}

void Model::replace(const Model& fresh) const {
    *parts_ = *fresh.parts_;
    parts_->was_replaced = true;
}

const Skeleton& Model::skeleton() const {
    return parts_->skeleton;
}

const Box& Model::bounds() const {
    return parts_->bounds;
}

Box Model::bounds(const Pose& pose) const {
    std::vector<Matrix> nodes;
    parts_->place_nodes(pose, nodes);
    return bounds_of(*parts_, nodes);
}

std::optional<RayHit> Model::hit(const Ray& ray, const Matrix& world) const {
    // Most of the objects that a program tries are far from the ray, and need no inverse.
    const render::Extent extent = render::Extent(bounds()).in(render::Rows(world));
    constexpr float slack = 1.01F;
    return ray.hit(Sphere{extent.center.vector(), length(Vec3(extent.half.vector())) * slack})
               ? nearest_hit(*parts_, parts_->rest, ray, world)
               : std::nullopt;
}

std::optional<RayHit> Model::hit(const Ray& ray, const Pose& pose, const Matrix& world) const {
    std::vector<Matrix> nodes;
    parts_->place_nodes(pose, nodes);
    return nearest_hit(*parts_, nodes, ray, world);
}

} // namespace southpaw
