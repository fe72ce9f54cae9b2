#include "assets/model/fbx_material.hpp"

#include "assets/model/base64.hpp"
#include "assets/text.hpp"

#include <array>

namespace southpaw::assets {

namespace {

/// Beside FBX's own properties are those of the physical materials of 3ds Max and Maya, which start with the
/// program's name and a bar.
std::optional<MapKind> map_of_property(std::string_view property) {
    using enum MapKind;
    constexpr std::array<std::pair<std::string_view, MapKind>, 17> kinds{{{"DiffuseColor", diffuse},
                                                                          {"base_color_map", diffuse},
                                                                          {"baseColor", diffuse},
                                                                          {"TEX_color_map", diffuse},
                                                                          {"NormalMap", normal},
                                                                          {"norm_map", normal},
                                                                          {"TEX_normal_map", normal},
                                                                          {"Bump", bump},
                                                                          {"bump_map", bump},
                                                                          {"normalCamera", bump},
                                                                          {"SpecularColor", specular},
                                                                          {"SpecularFactor", specular},
                                                                          {"specular_map", specular},
                                                                          {"EmissiveColor", emissive},
                                                                          {"emit_color_map", emissive},
                                                                          {"emissionColor", emissive},
                                                                          {"TEX_emissive_map", emissive}}};
    const std::string_view last = property.substr(property.find_last_of('|') + 1);
    const auto found = std::ranges::find(kinds, last, [](const auto& kind) { return kind.first; });
    return found == kinds.end() ? std::nullopt : std::optional(found->second);
}

std::string_view file_named_by(const FbxObject& object) {
    for (const char* key : {"RelativeFilename", "FileName", "Filename"}) {
        if (const std::string_view name = object[key].text(); !name.empty()) {
            return name;
        }
    }
    return "";
}

Color fbx_color(const FbxProperties& properties, const std::string& name, float absent, bool has_map) {
    // A map takes the place of its colour.
    const Vec3 color = has_map ? Vec3(1) : properties.vector(name + "Color", Vec3(absent));
    const Vec3 scaled = color * static_cast<float>(properties.number(name + "Factor", 1));
    return {scaled.r, scaled.g, scaled.b};
}

float fbx_opacity(const FbxProperties& properties) {
    const Vec3 through = properties.vector("TransparentColor", Vec3(1));
    const double transparency =
        properties.number("TransparencyFactor", 0) * (through.r + through.g + through.b) / 3;
    return static_cast<float>(properties.number("Opacity", 1 - transparency));
}

} // namespace

FbxMaterials::FbxMaterials(const FbxDocument& document, ModelBuilder& builder)
    : document_(document), builder_(builder) {
    for (const FbxObject* video : document.objects_of("Video")) {
        if (const FbxRecord& content = (*video)["Content"]; !content.text().empty()) {
            embedded_.try_emplace(file_named_by(*video), &content);
        }
    }
}

const FbxSurface& FbxMaterials::surface_of(const FbxObject* material) {
    const auto [entry, is_new] = surfaces_.try_emplace(material);
    if (is_new) {
        entry->second =
            material != nullptr ? add(*material) : FbxSurface{{builder_.default_material(), 0, flip_v()}};
    }
    return entry->second;
}

void FbxMaterials::set_map(MaterialData& material, MapKind kind, const FbxObject& texture) {
    const std::vector<const FbxObject*> videos = texture.inputs_of("Video");
    builder_.spend(texture.search_cost() + (videos.empty() ? 0 : videos[0]->search_cost()));
    const bool is_in_video = !videos.empty() && embedded_.contains(file_named_by(*videos[0]));
    const std::string_view name = file_named_by(is_in_video ? *videos[0] : texture);
    TextureSource source{builder_.file(), std::string(name)};
    if (const auto found = embedded_.find(name); found != embedded_.end() && document_.is_binary()) {
        source.embedded = bytes_of(found->second->text());
    } else if (found != embedded_.end()) {
        const auto [entry, is_new] = decoded_.try_emplace(name);
        for (std::size_t i = 0; is_new && i < found->second->strings.size(); ++i) {
            const Bytes piece = decode_base64(found->second->strings[i]);
            entry->second.insert(entry->second.end(), piece.begin(), piece.end());
        }
        source.embedded = entry->second;
    }
    builder_.set_map(material, kind, source);
}

FbxSurface FbxMaterials::add(const FbxObject& source) {
    std::map<MapKind, const FbxObject*> maps;
    bool has_mask = false;
    for (auto [texture, property] : source.inputs) {
        if (texture->type == "LayeredTexture") {
            builder_.spend(texture->search_cost());
            const std::vector<const FbxObject*> layers = texture->inputs_of("Texture");
            if (layers.size() > 1) {
                builder_.warn(fmt::format("only the first layer of texture '{}' is used", texture->name));
            }
            texture = layers.empty() ? texture : layers[0];
        }
        if (const std::optional<MapKind> kind = map_of_property(property);
            kind && texture->type == "Texture") {
            maps.try_emplace(*kind, texture);
        }
        has_mask |= property.starts_with("Transparen") && texture->type == "Texture";
    }
    if (maps.contains(MapKind::normal)) {
        maps.erase(MapKind::bump);
    }

    const FbxProperties& properties = source.properties;
    MaterialData material{.name = source.name, .normal_scale = {1, -1}};
    material.diffuse = fbx_color(properties, "Diffuse", 0.8F, maps.contains(MapKind::diffuse));
    material.diffuse.a = fbx_opacity(properties);
    material.emissive = fbx_color(properties, "Emissive", 0, maps.contains(MapKind::emissive));
    if (!same_word(source["ShadingModel"].text(), "lambert")) {
        material.specular = fbx_color(properties, "Specular", 0, maps.contains(MapKind::specular));
        material.specular_power = static_cast<float>(properties.number("ShininessExponent", 20));
    }
    for (const auto& [kind, texture] : maps) {
        set_map(material, kind, *texture);
    }
    if (has_mask && !builder_.use_texture_alpha(material)) {
        builder_.warn(
            fmt::format("the transparency map of material '{}' is ignored: only the alpha of a diffuse "
                        "map is supported",
                        source.name));
    }
    settle_legacy_material(material);

    FbxSurface result{{.texcoord_transform = flip_v()}};
    if (!maps.empty()) {
        const FbxProperties& first = maps.begin()->second->properties;
        const auto address = [&](const char* name) {
            return first.number(name, 0) == 0 ? AddressMode::wrap : AddressMode::clamp;
        };
        material.address_u = address("WrapModeU");
        material.address_v = address("WrapModeV");
        result.texcoord_set = first.text("UVSet");
        result.surface.texcoord_transform = Matrix::scaling(first.vector("Scaling", Vec3(1))) *
                                            Matrix::translation(first.vector("Translation", Vec3(0))) *
                                            flip_v();
    }
    result.surface.material = builder_.add_material(std::move(material));
    return result;
}

} // namespace southpaw::assets
