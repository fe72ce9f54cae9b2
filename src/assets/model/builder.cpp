#include "assets/model/builder.hpp"

#include "assets/named_file.hpp"

#include <southpaw/assets/image_file.hpp>

#include <algorithm>

namespace southpaw::assets {

namespace {

constexpr std::size_t max_texture_bytes = 4 * std::uint64_t{max_image_bytes} - 1;

template <class T>
int append(std::vector<T>& items, T item) {
    items.push_back(std::move(item));
    return static_cast<int>(items.size()) - 1;
}

Image chequerboard() {
    constexpr int side = 64;
    constexpr int square = 8;
    Image image({.size = {side, side}, .alpha = AlphaMode::opaque});
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            image.at(x, y) = (x / square + y / square) % 2 == 0 ? Rgba8(255, 0, 255) : Rgba8(255, 255, 255);
        }
    }
    return image;
}

bool is_finite_color(Color color) {
    return is_finite({color.r, color.g, color.b, color.a});
}

} // namespace

void ModelBuilder::warn(const std::string& message) {
    if (warnings_.insert(message).second) {
        log_.warning(printable(fmt::format("{}: {}", to_utf8(file_), message)));
    }
}

int ModelBuilder::add_node(std::string name, std::optional<int> parent, const Matrix& transform) {
    const Matrix to_model = parent ? transform * node_to_model(*parent) : transform;
    if (!is_finite(to_model[0] + to_model[1] + to_model[2] + to_model[3])) {
        refuse("is damaged: the transform of node '{}' is not finite", name);
    }
    nodes_by_name_.try_emplace(name, append(node_to_model_, to_model));
    return append(model_.nodes, {std::move(name), parent, transform});
}

std::optional<int> ModelBuilder::find_node(const std::string& name) const {
    const auto found = nodes_by_name_.find(name);
    return found == nodes_by_name_.end() ? std::nullopt : std::optional(found->second);
}

int ModelBuilder::node_for_skins() {
    if (!node_for_skins_) {
        node_for_skins_ = add_node("", std::nullopt, {});
    }
    return *node_for_skins_;
}

int ModelBuilder::add_mesh(MeshData mesh, Shading shading) {
    return append(model_.meshes, finish_mesh(std::move(mesh), shading));
}

int ModelBuilder::add_material(MaterialData material) {
    if (!std::ranges::all_of(std::array{material.diffuse, material.specular, material.emissive},
                             is_finite_color) ||
        !is_finite({material.specular_power, material.alpha_cutoff, 0, 0})) {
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

int ModelBuilder::image_from_file(const std::filesystem::path& owner, std::string_view name) {
    const auto found = find_named_file(owner, name);
    if (!found) {
        return placeholder(fmt::format("texture '{}' is missing", name));
    }
    std::error_code ignored;
    const auto [entry, is_new] = images_by_file_.try_emplace(weakly_canonical(*found, ignored));
    if (is_new) {
        try {
            Image image = load_image(*found);
            entry->second =
                image.desc().layers == 1 && image.desc().kind == ImageKind::flat
                    ? add_image(std::move(image))
                    : placeholder(fmt::format("texture '{}' is a cube, an array or a volume", name));
        } catch (const FileError& error) {
            entry->second = placeholder(fmt::format("texture {}", error.what()));
        }
    }
    return entry->second;
}

int ModelBuilder::embedded_image(std::size_t number, ByteView content) {
    const auto [entry, is_new] = embedded_images_.try_emplace(number);
    if (is_new) {
        entry->second = add_image(
            decode_image(content, to_path(fmt::format("{}: embedded image {}", to_utf8(file_), number))));
    }
    return entry->second;
}

int ModelBuilder::add_image(Image image) {
    if (image.bytes().size() > max_texture_bytes - image_bytes_) {
        refuse("its textures take more than the limit of {} bytes", max_texture_bytes);
    }
    image_bytes_ += image.bytes().size();
    return append(model_.images, std::move(image));
}

int ModelBuilder::placeholder(const std::string& reason) {
    warn(reason + "; a placeholder stands in");
    if (!placeholder_) {
        placeholder_ = add_image(chequerboard());
    }
    return *placeholder_;
}

ModelData ModelBuilder::finish() {
    if (std::ranges::all_of(model_.nodes, [](const ModelNode& node) { return node.parts.empty(); })) {
        refuse("has no triangles");
    }
    return std::move(model_);
}

void settle_legacy_material(MaterialData& material) {
    Color& diffuse = material.diffuse;
    if (material.texture && diffuse.with_alpha(1) == Color::black()) {
        diffuse = Color::white().with_alpha(diffuse.a);
    }
    if (diffuse.a > 0 && diffuse.a < 1) {
        material.transparency = Transparency::blended;
    } else {
        diffuse.a = 1;
    }
}

} // namespace southpaw::assets
