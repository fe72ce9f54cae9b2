#include "assets/image/pixels.hpp"

#include "assets/image/block_compression.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

namespace southpaw::assets {

namespace {

/// Takes one channel out of a pixel and scales it to a byte.
class Channel {
public:
    Channel(std::uint32_t mask, std::uint8_t if_absent)
        : mask_(mask), shift_(mask == 0 ? 0 : std::countr_zero(mask)),
          scale_(mask == 0 ? 0 : (255 * one) / (mask >> shift_)),
          bias_(mask == 0 ? if_absent * one : one / 2) {}

    std::uint8_t operator()(std::uint32_t pixel) const {
        return static_cast<std::uint8_t>((((pixel & mask_) >> shift_) * scale_ + bias_) / one);
    }

private:
    static constexpr std::uint64_t one = std::uint64_t{1} << 48; // In fixed point.

    std::uint32_t mask_;
    int shift_;
    std::uint64_t scale_;
    std::uint64_t bias_;
};

template <std::size_t PixelBytes>
void unpack_as(const ChannelMasks& masks, const std::byte* packed, std::span<Rgba8> pixels) {
    const Channel red(masks.red, 0);
    const Channel green(masks.green, 0);
    const Channel blue(masks.blue, 0);
    const Channel alpha(masks.alpha, 255);
    for (Rgba8& pixel : pixels) {
        const auto bits = little_endian<std::uint32_t>(packed, PixelBytes);
        pixel = {red(bits), green(bits), blue(bits), alpha(bits)};
        packed += PixelBytes;
    }
}

bool is_opaque(Image& image) {
    switch (image.desc().format) {
    case Format::rgba8:
        return std::ranges::all_of(all_pixels(image), [](const Rgba8& pixel) { return pixel.a == 255; });
    case Format::bc1: return is_opaque_bc1(image.bytes());
    default: return format_info(image.desc().format).channels < 4;
    }
}

} // namespace

ImageDesc checked(const ImageDesc& desc, std::size_t max_pixels) {
    if (const std::string fault = desc.fault(); !fault.empty()) {
        refuse("cannot be loaded: {}", fault);
    }
    if (static_cast<std::size_t>(desc.size.width) * desc.size.height > max_pixels) {
        refuse("its size is {}x{}; the limit leaves room for {} pixels", desc.size.width, desc.size.height,
               max_pixels);
    }
    return desc;
}

std::span<Rgba8> all_pixels(Image& image) {
    return {image.pixels().data(), image.bytes().size() / sizeof(Rgba8)};
}

std::span<Rgba8> row_of(Image& image, int y) {
    const auto width = static_cast<std::size_t>(image.size().width);
    return image.pixels().subspan(y * width, width);
}

void detect_opacity(Image& image) {
    if (image.desc().alpha != AlphaMode::opaque && is_opaque(image)) {
        image.set_alpha_mode(AlphaMode::opaque);
    }
}

void ignore_unused_alpha(std::span<Rgba8> pixels) {
    if (std::ranges::all_of(pixels, [](const Rgba8& pixel) { return pixel.a == 0; })) {
        for (Rgba8& pixel : pixels) {
            pixel.a = 255;
        }
    }
}

void unpack(const ChannelMasks& masks, ByteView packed, std::span<Rgba8> pixels) {
    if (masks == rgba8888) {
        std::memcpy(std::as_writable_bytes(pixels).data(), packed.data(), pixels.size_bytes());
        return;
    }
    constexpr std::array by_size{unpack_as<1>, unpack_as<2>, unpack_as<3>, unpack_as<4>};
    by_size.at(masks.bits / 8 - 1)(masks, packed.data(), pixels);
}

void unpack(const Palette& palette, unsigned bits, ByteView packed, std::span<Rgba8> pixels) {
    const unsigned mask = (1U << bits) - 1;
    std::size_t bit = 0;
    for (Rgba8& pixel : pixels) {
        pixel = palette[std::to_integer<unsigned>(packed[bit / 8]) >> (8 - bits - bit % 8) & mask];
        bit += bits;
    }
}

} // namespace southpaw::assets
