#include <southpaw/assets/image_edit.hpp>
#include <southpaw/render/texture_file.hpp>

namespace southpaw {

Texture load_texture(Device& device, const std::filesystem::path& file, const TextureFileOptions& options) {
    return {device,
            prepare_image(load_image(file), options),
            {.name = to_utf8(file)},
            texture_source(file, options)};
}

ImageSource texture_source(const std::filesystem::path& file, const TextureFileOptions& options) {
    std::error_code error; // A bad name is for the reading to report.
    return [whole = std::filesystem::absolute(file, error), options] {
        return prepare_image(load_image(whole), options);
    };
}

Texture decode_texture(Device& device, std::span<const std::byte> content, const TextureFileOptions& options,
                       const std::filesystem::path& name) {
    return {device, prepare_image(decode_image(content, name), options), {.name = to_utf8(name)}};
}

Image prepare_image(Image image, const TextureFileOptions& options) {
    if (options.color_key) {
        image = with_color_key(std::move(image), *options.color_key);
    }
    return options.mips ? with_mips(std::move(image)) : std::move(image);
}

} // namespace southpaw
