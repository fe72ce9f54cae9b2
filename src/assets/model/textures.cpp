#include "assets/model/textures.hpp"

#include "assets/named_file.hpp"
#include "core/platform.hpp"

#include <southpaw/assets/image_file.hpp>

#include <algorithm>

namespace southpaw::assets {

namespace {

constexpr std::size_t max_texture_bytes = 4 * std::uint64_t{max_image_bytes} - 1;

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

bool has_only_greys(const Image& image) {
    constexpr int tolerance = 16; // For JPEG's noise.
    return image.desc().format == Format::rgba8 && std::ranges::all_of(image.pixels(), [](Rgba8 texel) {
               return std::abs(texel.r - texel.b) < tolerance && std::abs(texel.g - texel.b) < tolerance;
           });
}

Transparency transparency_of_mask(const Image& mask) {
    if (mask.desc().format != Format::rgba8) {
        return mask.desc().format == Format::bc1 ? Transparency::cut_out : Transparency::blended;
    }
    const auto partial =
        std::ranges::count_if(mask.pixels(), [](Rgba8 texel) { return texel.a > 15 && texel.a < 240; });
    return partial * 10 < std::ssize(mask.pixels()) ? Transparency::cut_out : Transparency::blended;
}

} // namespace

ModelTextures::Loaded ModelTextures::load(const TextureSource& source) {
    const bool is_embedded = !source.embedded.empty();
    const auto file =
        is_embedded ? to_path(source.name) : find_named_file(source.owner, source.name, finder_);
    if (!file) {
        return {.problem = fmt::format("texture '{}' is missing", source.name)};
    }
    Loaded& loaded = is_embedded ? embedded_[source.embedded.data()] : files_[platform::file_identity(*file)];
    if (!loaded.image && loaded.problem.empty()) {
        try {
            Image image = is_embedded ? decode_image(source.embedded, *file) : load_image(*file);
            if (image.desc().layers == 1 && image.desc().kind == ImageKind::flat) {
                loaded.image = add(std::move(image));
            } else {
                loaded.problem = fmt::format("texture '{}' is a cube, an array or a volume", source.name);
            }
        } catch (const FileError& error) {
            loaded.problem = fmt::format("{}texture {}", is_embedded ? "embedded " : "", error.what());
        }
    }
    return loaded;
}

int ModelTextures::add(Image image) {
    if (image.bytes().size() > max_texture_bytes - bytes_) {
        refuse("its textures take more than the limit of {} bytes", max_texture_bytes);
    }
    bytes_ += image.bytes().size();
    images_.push_back(std::move(image));
    return static_cast<int>(images_.size()) - 1;
}

int ModelTextures::placeholder() {
    if (!placeholder_) {
        placeholder_ = add(chequerboard());
    }
    return *placeholder_;
}

std::vector<Image> ModelTextures::take_used(std::span<MaterialData> materials) {
    std::vector<Image> used;
    std::map<int, int> numbers;
    for (MaterialData& material : materials) {
        for (auto* map :
             {&material.texture, &material.normal_map, &material.specular_map, &material.emissive_map}) {
            if (*map) {
                const auto [entry, is_new] = numbers.try_emplace(**map, static_cast<int>(used.size()));
                if (is_new) {
                    used.push_back(std::move(images_[**map]));
                }
                *map = entry->second;
            }
        }
    }
    return used;
}

bool ModelTextures::is_grey(int index) {
    if (!greys_.contains(index)) {
        greys_[index] = has_only_greys(images_[index]);
    }
    return greys_[index];
}

Transparency ModelTextures::transparency_of(int mask) {
    if (!masks_.contains(mask)) {
        masks_[mask] = transparency_of_mask(images_[mask]);
    }
    return masks_[mask];
}

} // namespace southpaw::assets
