#include "core/hash.hpp"
#include "core/misuse.hpp"
#include "render/scene/mesh_buffers.hpp"
#include "render/scene/model_parts.hpp"

#include <algorithm>

namespace southpaw::render {

namespace {

bool is_black(Color color) {
    return color.with_alpha(1) == Color::black();
}

void check_maps(const Material& material) {
    for (const auto& [map, name] : {std::pair(&material.texture, "texture"),
                                    {&material.normal_map, "normal_map"},
                                    {&material.specular_map, "specular_map"},
                                    {&material.emissive_map, "emissive_map"}}) {
        if (*map && map->desc().kind != ImageKind::flat) {
            misuse("a material's {} must be a flat texture, not a cube or a volume", name);
        }
    }
    if (material.environment_map && material.environment_map.desc().kind != ImageKind::cube) {
        misuse("a material's environment_map must be a cube");
    }
}

Features lighting_features(const Material& material) {
    using namespace feature;
    const bool shines = !is_black(material.specular);
    const bool mirrors = !is_black(material.reflection);
    const bool glows = !is_black(material.emissive);
    return lit | when(shines, specular) | when(mirrors, reflection) | when(glows, emissive) |
           when(static_cast<bool>(material.normal_map), normal_map) |
           when((shines || mirrors) && material.specular_map, specular_map) |
           when(glows && material.emissive_map, emissive_map) |
           when(mirrors && material.environment_map, environment_map) | when(material.two_sided, two_sided);
}

Features material_features(const Material& material) {
    using namespace feature;
    const bool cuts = material.transparency == Transparency::cut_out;
    const bool reads_alpha = material.transparency != Transparency::opaque || material.additive;
    const bool is_premultiplied =
        material.texture && material.texture.desc().alpha == AlphaMode::premultiplied;
    return when(static_cast<bool>(material.texture), texture) |
           when(material.lit, lighting_features(material)) | when(cuts, cut_out) |
           when(reads_alpha && !cuts, texture_alpha) | when(reads_alpha && is_premultiplied, premultiplied) |
           when(material.additive, additive);
}

std::size_t hash_of_material(const Material& material) {
    const auto of_color = [](Color color) { return hash_of(color.r, color.g, color.b, color.a); };
    return hash_of(of_color(material.diffuse), of_color(material.specular), of_color(material.emissive),
                   of_color(material.reflection), material.specular_power, material.alpha_cutoff,
                   material.normal_scale.x, material.texture.identity(), material.normal_map.identity(),
                   material.specular_map.identity(), material.emissive_map.identity(),
                   material.environment_map.identity(), material.name);
}

} // namespace

std::shared_ptr<const Surface> Surface::of(const Mesh& mesh, const Material& material, bool skinned) {
    const Features features = material_features(material) | feature::when(skinned, feature::skinned);
    const auto [first, last] = MeshBuffers::of(mesh).surfaces.equal_range(hash_of_material(material));
    const auto found = std::find_if(first, last, [&](const auto& entry) {
        return entry.second->material == material &&
               (entry.second->features & ~feature::vertex_colors) == features;
    });
    return found != last ? found->second->shared_from_this()
                         : std::make_shared<const Surface>(mesh, material, skinned);
}

Surface::Surface(Mesh shape, Material look, bool skinned)
    : mesh(std::move(shape)),
      blends(look.diffuse.a < 1 || look.transparency == Transparency::blended || look.additive),
      casts_shadow(look.casts_shadow && !blends),
      features(material_features(look) | feature::when(skinned, feature::skinned) |
               feature::when(MeshBuffers::of(mesh).was_given_colors(), feature::vertex_colors)),
      material_hash(hash_of_material(look)), material(std::move(look)) {
    check_maps(material);
    MeshBuffers::of(mesh).surfaces.emplace(material_hash, this);
}

Surface::~Surface() {
    auto& surfaces = MeshBuffers::of(mesh).surfaces;
    const auto [first, last] = surfaces.equal_range(material_hash);
    surfaces.erase(std::find_if(first, last, [this](const auto& entry) { return entry.second == this; }));
}

} // namespace southpaw::render
