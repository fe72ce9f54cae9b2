#include "assets/image/block_compression.hpp"
#include "assets/image/pixels.hpp"
#include "assets/image/texel_codec.hpp"
#include "core/misuse.hpp"

#include <southpaw/assets/image_file.hpp>

#include <algorithm>

namespace southpaw {

using namespace assets;

namespace {

void convert_texels(const Image& image, std::span<Rgba8> pixels) {
    const FormatInfo& info = format_info(image.desc().format);
    const TexelCodec codec = texel_codec(image.desc().format);
    const std::byte* texel = image.bytes().data();
    for (Rgba8& pixel : pixels) {
        const glm::vec4 value((codec.read(texel, info.channels) - codec.black) / (codec.white - codec.black));
        pixel = Color{value.r, value.g, value.b, value.a};
        texel += info.block_bytes;
    }
}

Image top_level(const Image& image) {
    const Format format = image.desc().format;
    if (format_info(format).compressed()) {
        Image plain = decompress(image);
        return plain.desc().format == Format::rgba8 ? std::move(plain) : top_level(plain);
    }
    Image result({.size = image.size()});
    if (format == Format::rgba8 || format == Format::bgra8) {
        unpack(format == Format::rgba8 ? rgba8888 : bgra8888, image.bytes(), result.pixels());
    } else {
        convert_texels(image, result.pixels());
    }
    return result;
}

Rgba8 straightened(Rgba8 pixel) {
    const auto divide = [alpha = pixel.a](int value) {
        return static_cast<std::uint8_t>(alpha == 0 ? 0 : std::min((value * 255 + alpha / 2) / alpha, 255));
    };
    return {divide(pixel.r), divide(pixel.g), divide(pixel.b), pixel.a};
}

} // namespace

Image to_rgba8(const Image& image) {
    Image result = top_level(image);
    const std::span<Rgba8> pixels = result.pixels();
    if (format_info(image.desc().format).channels == 1) {
        std::ranges::transform(pixels, pixels.begin(), [](Rgba8 p) { return Rgba8(p.r, p.r, p.r); });
    }
    if (image.desc().alpha == AlphaMode::premultiplied) {
        std::ranges::transform(pixels, pixels.begin(), straightened);
    }
    detect_opacity(result);
    return result;
}

Image all_to_rgba8(Image image) {
    ImageDesc desc = image.desc();
    if (desc.format == Format::rgba8 && desc.alpha != AlphaMode::premultiplied) {
        return image;
    }
    desc.format = Format::rgba8;
    desc.alpha = AlphaMode::straight;
    Image result(desc);
    std::byte* next = result.bytes().data();
    for (int layer = 0; layer < desc.layers; ++layer) {
        for (int mip = 0; mip < desc.mips; ++mip) {
            for (int slice = 0; slice < desc.level(mip).depth; ++slice) {
                const Image part = to_rgba8(image_part(image, mip, layer + slice));
                next = std::ranges::copy(part.bytes(), next).out;
            }
        }
    }
    detect_opacity(result);
    return result;
}

Image image_part(const Image& image, int mip, int layer) {
    const ImageDesc& desc = image.desc();
    if (mip < 0 || mip >= desc.mips || layer < 0 || layer >= desc.layers * desc.level(mip).depth) {
        misuse("the image has no mip level {} in layer or slice {}", mip, layer);
    }
    const bool is_volume = desc.kind == ImageKind::volume;
    const ImageLevel level = desc.level(mip, is_volume ? 0 : layer);
    const std::size_t length = level.byte_count / level.depth;
    const auto texels = image.bytes().subspan(level.offset + (is_volume ? length * layer : 0), length);
    return {{.size = level.size, .format = desc.format, .alpha = desc.alpha}, {texels.begin(), texels.end()}};
}

} // namespace southpaw
