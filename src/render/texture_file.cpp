#include <southpaw/assets/image_file.hpp>
#include <southpaw/core/error.hpp>
#include <southpaw/render/texture_file.hpp>

namespace southpaw {

Texture load_texture(Device& device, const std::filesystem::path& file, const TextureFileOptions& options) {
    Image image = load_image(file);
    return {device, options.mips ? with_mips(std::move(image)) : std::move(image), {.name = to_utf8(file)}};
}

} // namespace southpaw
