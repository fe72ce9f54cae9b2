#include "engine.hpp"

#include <southpaw/core/error.hpp>

// A private copy, because raylib exports one that it has built without JPEG.
#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#include <stb/stb_image.h>

namespace southpaw::bench {

namespace {

class StbImages final : public ImageLoader {
public:
    explicit StbImages(const FileScene& input) : file_(to_utf8(input.file())) {}

    std::string adapter() const override { return "no GPU"; }
    void draw_frame(int /*frame*/) override { load(); }

    std::optional<Image> picture() override {
        const Pixels pixels = load();
        const ImageDesc desc{.size = size_};
        const auto* bytes = reinterpret_cast<const std::byte*>(pixels.get());
        return Image(desc, Bytes(bytes, bytes + desc.byte_count()));
    }

private:
    using Pixels = std::unique_ptr<stbi_uc, void (*)(void*)>;

    Pixels load() {
        Pixels pixels(stbi_load(file_.c_str(), &size_.width, &size_.height, nullptr, STBI_rgb_alpha),
                      stbi_image_free);
        if (!pixels) {
            throw Error(stbi_failure_reason());
        }
        return pixels;
    }

    std::string file_;
    Size size_;
};

std::unique_ptr<Engine> stb_file(const FileScene& scene) {
    return scene.sort() == FileSort::image ? start<StbImages>(scene) : nullptr;
}

} // namespace

Player stb_player() {
    return {.name = "stb_image", .file = stb_file};
}

} // namespace southpaw::bench
