#include "assets/model/builder.hpp"

#include "assets/model/handedness.hpp"

#include <algorithm>

namespace southpaw::assets {

namespace {

template <class T>
int append(std::vector<T>& items, T item) {
    items.push_back(std::move(item));
    return static_cast<int>(items.size()) - 1;
}

bool is_finite_value(Color color) {
    return is_finite({color.r, color.g, color.b, color.a});
}

bool is_finite_value(Vec3 vector) {
    return is_finite({vector, 0});
}

bool is_finite_value(Quaternion q) {
    return is_finite({q.x, q.y, q.z, q.w});
}

bool is_finite_value(const Matrix& matrix) {
    return is_finite(matrix[0] + matrix[1] + matrix[2] + matrix[3]);
}

template <class T>
void finish_track(Track<T>& track, Clip& clip) {
    if (!std::ranges::all_of(track.times, [](float time) { return std::isfinite(time); }) ||
        !std::ranges::all_of(track.values, [](T value) { return is_finite_value(value); })) {
        refuse("is damaged: a key of clip '{}' is not finite", clip.name);
    }
    if (!std::ranges::is_sorted(track.times)) {
        refuse("is damaged: the keys of clip '{}' are out of order", clip.name);
    }
    if (track.times.empty()) {
        return;
    }
    clip.duration = std::max(clip.duration, track.times.back());
    const bool is_cubic = track.interpolation == Interpolation::cubic;
    if constexpr (std::is_same_v<T, Quaternion>) {
        for (std::size_t i = is_cubic ? 1 : 0; i < track.values.size(); i += is_cubic ? 3 : 1) {
            track.values[i] = track.values[i].normalized();
        }
    }
    // Exporters key every part of every bone, and most of them never move.
    if (!is_cubic && std::ranges::count(track.values, track.values[0]) == std::ssize(track.values)) {
        track = {{0}, {track.values[0]}};
    }
}

} // namespace

void ModelBuilder::warn(const std::string& message) {
    constexpr std::size_t max_warnings = 100;
    spend(message.size());
    if (warnings_.size() <= max_warnings && warnings_.insert(message).second) {
        log_.warning(printable(
            fmt::format("{}: {}", to_utf8(file_),
                        warnings_.size() > max_warnings ? "further warnings are left out" : message)));
    }
}

void ModelBuilder::spend(std::size_t numbers) {
    if (numbers > max_numbers_ - numbers_) {
        refuse(
            "its meshes, nodes and clips come to more than {} numbers, the limit for a model of its length",
            max_numbers_);
    }
    numbers_ += numbers;
}

int ModelBuilder::add_node(std::string name, std::optional<int> parent, const Matrix& transform) {
    spend(4 * object_cost);
    const Matrix to_model = parent ? transform * node_to_model(*parent) : transform;
    if (!is_finite_value(to_model)) {
        refuse("is damaged: the transform of node '{}' is not finite", name);
    }
    nodes_by_name_.try_emplace(name, append(node_to_model_, to_model));
    return append(model_.nodes, {std::move(name), parent, transform});
}

int ModelBuilder::add_node(std::string name, std::optional<int> parent, const Transform& transform) {
    const int node = add_node(std::move(name), parent, transform.matrix());
    model_.nodes[node].rest = transform;
    return node;
}

std::optional<int> ModelBuilder::find_node(const std::string& name) const {
    const auto found = nodes_by_name_.find(name);
    return found == nodes_by_name_.end() ? std::nullopt : std::optional(found->second);
}

int ModelBuilder::add_mesh(MeshData mesh, Shading shading) {
    spend(4 * object_cost);
    return append(model_.meshes, finish_mesh(std::move(mesh), shading));
}

int ModelBuilder::add_material(MaterialData material) {
    spend(4 * object_cost);
    if (!is_finite_value(material.diffuse) || !is_finite_value(material.specular) ||
        !is_finite_value(material.emissive) ||
        !is_finite({material.specular_power, material.alpha_cutoff, material.normal_scale})) {
        refuse("is damaged: material '{}' has a number that is not finite", material.name);
    }
    if (material.specular_power <= 0) { // It means no highlight, not one that covers everything.
        material.specular = Color::black();
    }
    material.specular_power = std::max(material.specular_power, 1.0F);
    if (material.transparency == Transparency::opaque) {
        material.diffuse.a = 1;
    }
    return append(model_.materials, std::move(material));
}

int ModelBuilder::default_material() {
    if (!default_material_) {
        default_material_ = add_material({});
    }
    return *default_material_;
}

int ModelBuilder::add_skin(Skin skin) {
    for (const Bone& bone : skin.bones) {
        if (!is_finite_value(bone.inverse_bind)) {
            refuse("is damaged: the matrix of bone '{}' is not finite", model_.nodes[bone.node].name);
        }
    }
    return append(model_.skins, std::move(skin));
}

void ModelBuilder::add_part(int node, ModelPart part) {
    constexpr std::size_t max_meshes = std::size_t{1} << 20;
    constexpr std::size_t max_triangles = std::size_t{1} << 30;
    placed_triangles_ += model_.meshes[part.mesh].indices.size() / 3;
    if (++placed_meshes_ > max_meshes || placed_triangles_ > max_triangles) {
        refuse("its nodes show more than the limit of {} meshes or {} triangles", max_meshes, max_triangles);
    }
    model_.nodes[node].parts.push_back(part);
}

void ModelBuilder::add_clip(Clip clip) {
    spend(4 * object_cost * (1 + clip.channels.size()));
    for (Channel& channel : clip.channels) {
        finish_track(channel.scale, clip);
        finish_track(channel.rotation, clip);
        finish_track(channel.translation, clip);
    }
    append(model_.clips, std::move(clip));
}

void ModelBuilder::set_map(MaterialData& material, MapKind kind, const TextureSource& source) {
    spend(lookup_cost + source.name.size());
    const auto [image, problem] = textures_.load(source);
    if (!image) {
        warn(problem +
             (kind == MapKind::diffuse ? "; a placeholder stands in" : "; its material goes without"));
    }
    switch (kind) {
    case MapKind::diffuse: material.texture = image ? *image : textures_.placeholder(); break;
    case MapKind::bump:
        if (image && textures_.is_grey(*image)) {
            warn(fmt::format("height map '{}' is ignored: only normal maps are supported", source.name));
            break;
        }
        [[fallthrough]];
    case MapKind::normal: material.normal_map = image; break;
    case MapKind::specular: material.specular_map = image; break;
    case MapKind::emissive:
        material.emissive_map = image;
        material.emissive = image ? material.emissive : Color::black(); // Or all of it would glow.
        break;
    }
}

bool ModelBuilder::use_texture_alpha(MaterialData& material) {
    if (!material.texture || textures_.image(*material.texture).desc().alpha == AlphaMode::opaque) {
        return false;
    }
    material.transparency = textures_.transparency_of(*material.texture);
    return true;
}

void ModelBuilder::convert_from_right_handed() {
    make_left_handed(model_, node_to_model_);
}

ModelData ModelBuilder::finish() {
    if (std::ranges::all_of(model_.nodes, [](const ModelNode& node) { return node.parts.empty(); })) {
        refuse("has no triangles");
    }
    model_.images = textures_.take_used(model_.materials);
    return std::move(model_);
}

void settle_legacy_material(MaterialData& material) {
    const auto whiten = [](Color& color, std::optional<int> map) {
        if (map && color.with_alpha(1) == Color::black()) {
            color = Color::white().with_alpha(color.a);
        }
    };
    whiten(material.diffuse, material.texture);
    whiten(material.specular, material.specular_map);
    whiten(material.emissive, material.emissive_map);
    if (material.diffuse.a > 0 && material.diffuse.a < 1) {
        material.transparency = Transparency::blended;
    } else {
        material.diffuse.a = 1;
    }
}

} // namespace southpaw::assets
