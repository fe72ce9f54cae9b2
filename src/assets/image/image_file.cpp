#include "assets/image/codecs.hpp"
#include "assets/image/pixels.hpp"

#include <southpaw/assets/image_file.hpp>

#include <algorithm>

namespace southpaw {

using namespace assets;

namespace {

struct Codec {
    bool (*recognises)(ByteView);
    Image (*decode)(ByteView, std::size_t);
};

const Codec* codec_for(ByteView content) {
    // TGA is last, as it has no signature.
    static constexpr std::array codecs{Codec{is_png, decode_png}, Codec{is_jpeg, decode_jpeg},
                                       Codec{is_dds, decode_dds}, Codec{is_bmp, decode_bmp},
                                       Codec{is_tga, decode_tga}};
    const auto found = std::ranges::find_if(codecs, [&](const Codec& c) { return c.recognises(content); });
    return found == codecs.end() ? nullptr : &*found;
}

} // namespace

Image load_image(const std::filesystem::path& file) {
    return decode_image(read_file(file), file);
}

Image decode_image(std::span<const std::byte> content, const std::filesystem::path& name) {
    return decode_image_within(content, name, std::size_t{max_image_side} * max_image_side);
}

Image assets::decode_image_within(ByteView content, const std::filesystem::path& name,
                                  std::size_t max_pixels) {
    const Codec* codec = codec_for(content);
    if (codec == nullptr) {
        throw FileError(name, content.empty() ? "is empty" : "is not a PNG, JPEG, BMP, TGA or DDS image");
    }
    Image image = naming_file(name, [&] { return codec->decode(content, max_pixels); });
    detect_opacity(image);
    return image;
}

bool is_image(std::span<const std::byte> content) {
    return codec_for(content) != nullptr;
}

void save_png(const Image& image, const std::filesystem::path& file) {
    const bool is_ready =
        image.desc().format == Format::rgba8 && image.desc().alpha != AlphaMode::premultiplied;
    write_file(file, is_ready ? encode_png(image) : encode_png(to_rgba8(image)));
}

} // namespace southpaw
