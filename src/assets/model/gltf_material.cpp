#include "assets/model/gltf_material.hpp"

#include <algorithm>

namespace southpaw::assets {

namespace {

Json object_in(const Json& object, const char* key) {
    return object.value(key, Json::object());
}

AddressMode address_mode(const Json& sampler, const char* key) {
    constexpr std::size_t clamp_to_edge = 33071;
    constexpr std::size_t mirrored_repeat = 33648;
    switch (whole_number(sampler, key, 0)) {
    case clamp_to_edge: return AddressMode::clamp;
    case mirrored_repeat: return AddressMode::mirror;
    default: return AddressMode::wrap;
    }
}

/// glTF's v runs downwards, and a Surface's upwards.
Matrix texcoord_transform(const Json& transform) {
    const auto [scale_u, scale_v] = transform.value("scale", std::array{1.0F, 1.0F});
    const auto [offset_u, offset_v] = transform.value("offset", std::array{0.0F, 0.0F});
    const Matrix flip = Matrix::scaling({1, -1, 1}) * Matrix::translation({0, 1, 0});
    return flip * Matrix::scaling({scale_u, scale_v, 1}) *
           Matrix::rotation_z(-transform.value("rotation", 0.0F)) *
           Matrix::translation({offset_u, offset_v, 0}) * flip;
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

int add_image(const GltfData& data, const Json& index, ModelBuilder& builder) {
    const Json& image = data.item("images", index);
    if (!image.contains("uri")) {
        return builder.embedded_image(whole_number(index), data.view(image.at("bufferView")));
    }
    const auto uri = image.at("uri").get<std::string>();
    const std::optional<Bytes> content = data_in_uri(uri);
    return content ? builder.embedded_image(whole_number(index), *content)
                   : builder.image_from_file(builder.file(), file_in_uri(uri));
}

} // namespace

Surface add_gltf_surface(const GltfData& data, const Json& source, ModelBuilder& builder) {
    const Json extensions = object_in(source, "extensions");
    const Json glossy = object_in(extensions, "KHR_materials_pbrSpecularGlossiness");
    const bool is_glossy = !glossy.empty();
    const Json shading = is_glossy ? glossy : object_in(source, "pbrMetallicRoughness");

    MaterialData material{.name = source.value("name", "")};
    const auto [r, g, b, a] =
        shading.value(is_glossy ? "diffuseFactor" : "baseColorFactor", std::array{1.0F, 1.0F, 1.0F, 1.0F});
    material.diffuse = {r, g, b, a};
    if (!source.contains("emissiveTexture")) { // Without its map, everything would glow.
        const auto glow = source.value("emissiveFactor", std::array<float, 3>{});
        material.emissive = {glow[0], glow[1], glow[2]};
    }
    set_highlight(is_glossy ? 1 - shading.value("glossinessFactor", 1.0F)
                            : shading.value("roughnessFactor", 1.0F),
                  material);
    material.transparency = transparency_of(source.value("alphaMode", "OPAQUE"));
    material.alpha_cutoff = source.value("alphaCutoff", material.alpha_cutoff);
    material.two_sided = source.value("doubleSided", false);
    material.lit = !extensions.contains("KHR_materials_unlit");

    Surface surface;
    if (const Json use = object_in(shading, is_glossy ? "diffuseTexture" : "baseColorTexture");
        !use.empty()) {
        const Json& texture = data.item("textures", use.at("index"));
        if (texture.contains("source")) {
            material.texture = add_image(data, texture.at("source"), builder);
        }
        if (texture.contains("sampler")) {
            const Json& sampler = data.item("samplers", texture.at("sampler"));
            material.address_u = address_mode(sampler, "wrapS");
            material.address_v = address_mode(sampler, "wrapT");
        }
        const Json transform = object_in(object_in(use, "extensions"), "KHR_texture_transform");
        surface.texcoord_set =
            static_cast<unsigned>(whole_number(transform, "texCoord", whole_number(use, "texCoord", 0)));
        surface.texcoord_transform = texcoord_transform(transform);
    }
    surface.material = builder.add_material(std::move(material));
    return surface;
}

} // namespace southpaw::assets
