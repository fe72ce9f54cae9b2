#include "app/capture.hpp"

#include "core/misuse.hpp"

#include <southpaw/assets/image_file.hpp>
#include <southpaw/core/environment.hpp>
#include <southpaw/core/log.hpp>

#include <charconv>

namespace southpaw::app {

std::optional<Capture> Capture::from_environment() {
    const std::optional<std::string> file = environment_variable("SOUTHPAW_CAPTURE");
    if (!file) {
        return std::nullopt;
    }
    Capture capture{to_path(*file)};
    if (const std::optional<std::string> text = environment_variable("SOUTHPAW_FRAMES")) {
        const char* end = text->data() + text->size();
        const std::from_chars_result result = std::from_chars(text->data(), end, capture.frames);
        if (result.ec != std::errc() || result.ptr != end || capture.frames == 0) {
            misuse("SOUTHPAW_FRAMES is '{}'; it must be a whole number from 1", printable(*text));
        }
    }
    return capture;
}

void Capture::save(const Texture& picture) const {
    Image image = picture.read();
    for (Rgba8& pixel : image.pixels()) {
        pixel.a = 255;
    }
    image.set_alpha_mode(AlphaMode::opaque);
    save_png(image, file);
}

} // namespace southpaw::app
