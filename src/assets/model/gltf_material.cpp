#include "assets/model/gltf_material.hpp"

#include <algorithm>

namespace southpaw::assets {

namespace {

AddressMode address_mode(const Json& sampler, const char* key) {
    constexpr std::size_t clamp_to_edge = 33071;
    constexpr std::size_t mirrored_repeat = 33648;
    switch (whole_number(sampler, key, 0)) {
    case clamp_to_edge: return AddressMode::clamp;
    case mirrored_repeat: return AddressMode::mirror;
    default: return AddressMode::wrap;
    }
}

Matrix texcoord_transform(const Json& transform) {
    const auto [scale_u, scale_v] = transform.value("scale", std::array{1.0F, 1.0F});
    const auto [offset_u, offset_v] = transform.value("offset", std::array{0.0F, 0.0F});
    return Matrix::scaling({scale_u, scale_v, 1}) * Matrix::rotation_z(-transform.value("rotation", 0.0F)) *
           Matrix::translation({offset_u, offset_v, 0});
}

/// A dielectric's highlight stands in for physically based shading: the smoother, the brighter and tighter.
void set_highlight(float roughness, MaterialData& material) {
    const float width = std::clamp(roughness * roughness, 0.06F, 1.0F);
    const float strength = std::clamp(1 - roughness, 0.0F, 1.0F) / 2;
    material.specular = {strength, strength, strength};
    material.specular_power = 2 / (width * width) - 2;
}

Transparency transparency_of(const std::string& mode) {
    if (mode != "OPAQUE" && mode != "MASK" && mode != "BLEND") {
        refuse("is damaged: glTF has no alphaMode '{:.40}'", mode);
    }
    return mode == "OPAQUE" ? Transparency::opaque
           : mode == "MASK" ? Transparency::cut_out
                            : Transparency::blended;
}

/// Gives a material its maps. A mesh keeps one set of coordinates, and the first map chooses it.
class GltfMaps {
public:
    GltfMaps(const GltfData& data, ModelBuilder& builder, MaterialData& material)
        : data_(data), builder_(builder), material_(material) {}

    void add(MapKind kind, const Json& use) {
        if (use.empty()) {
            return;
        }
        const Json& texture = data_.item("textures", use.at("index"));
        const Json& transform = object_in(object_in(use, "extensions"), "KHR_texture_transform");
        const Surface wanted{0, whole_number(transform, "texCoord", whole_number(use, "texCoord", 0)),
                             texcoord_transform(transform)};
        if (!surface_) {
            surface_ = wanted;
            if (texture.contains("sampler")) {
                const Json& sampler = data_.item("samplers", texture.at("sampler"));
                material_.address_u = address_mode(sampler, "wrapS");
                material_.address_v = address_mode(sampler, "wrapT");
            }
        }
        if (wanted.texcoord_set != surface_->texcoord_set ||
            wanted.texcoord_transform != surface_->texcoord_transform) {
            builder_.warn(fmt::format("a map of material '{}' is left out: all must use the same coordinates",
                                      material_.name));
        } else if (texture.contains("source")) {
            builder_.set_map(material_, kind, data_.image(texture.at("source")));
        } else {
            builder_.warn("a texture that only an extension gives is not supported, and is left out");
        }
    }

    Surface surface() const { return surface_.value_or(Surface()); }

private:
    const GltfData& data_;
    ModelBuilder& builder_;
    MaterialData& material_;
    std::optional<Surface> surface_;
};

} // namespace

Surface add_gltf_surface(const GltfData& data, const Json& source, ModelBuilder& builder) {
    const Json& extensions = object_in(source, "extensions");
    const Json& glossy = object_in(extensions, "KHR_materials_pbrSpecularGlossiness");
    const bool is_glossy = !glossy.empty();
    const Json& shading = is_glossy ? glossy : object_in(source, "pbrMetallicRoughness");

    MaterialData material{.name = source.value("name", "")};
    const auto [r, g, b, a] =
        shading.value(is_glossy ? "diffuseFactor" : "baseColorFactor", std::array{1.0F, 1.0F, 1.0F, 1.0F});
    material.diffuse = {r, g, b, a};
    const auto glow = source.value("emissiveFactor", std::array<float, 3>{});
    const float strength =
        object_in(extensions, "KHR_materials_emissive_strength").value("emissiveStrength", 1.0F);
    material.emissive = {glow[0] * strength, glow[1] * strength, glow[2] * strength};
    set_highlight(is_glossy ? 1 - shading.value("glossinessFactor", 1.0F)
                            : shading.value("roughnessFactor", 1.0F),
                  material);
    material.transparency = transparency_of(source.value("alphaMode", "OPAQUE"));
    material.alpha_cutoff = source.value("alphaCutoff", material.alpha_cutoff);
    material.two_sided = source.value("doubleSided", false);
    material.lit = !extensions.contains("KHR_materials_unlit");
    material.normal_scale = Vec2(1, -1) * object_in(source, "normalTexture").value("scale", 1.0F);

    GltfMaps maps(data, builder, material);
    maps.add(MapKind::diffuse, object_in(shading, is_glossy ? "diffuseTexture" : "baseColorTexture"));
    maps.add(MapKind::normal, object_in(source, "normalTexture"));
    maps.add(MapKind::specular,
             is_glossy ? object_in(glossy, "specularGlossinessTexture")
                       : object_in(object_in(extensions, "KHR_materials_specular"), "specularColorTexture"));
    maps.add(MapKind::emissive, object_in(source, "emissiveTexture"));
    if (source.contains("emissiveTexture") && !material.emissive_map) {
        material.emissive = Color::black();
    }
    Surface surface = maps.surface();
    surface.material = builder.add_material(std::move(material));
    return surface;
}

} // namespace southpaw::assets
