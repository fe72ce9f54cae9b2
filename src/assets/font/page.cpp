// Descriptors often misstate what the channels hold, so the texels decide wherever they can.

#include "assets/font/page.hpp"

#include "assets/image/codecs.hpp"
#include "assets/image/pixels.hpp"

#include <southpaw/assets/image_file.hpp>

#include <algorithm>

namespace southpaw::assets {

namespace {

bool is_grey(Rgba8 texel) {
    return texel.r == texel.g && texel.r == texel.b;
}

bool is_black(Rgba8 texel) {
    return is_grey(texel) && texel.r == 0;
}

bool repeats_alpha(Rgba8 texel) {
    return is_grey(texel) && texel.r == texel.a;
}

/// The lower half of the range is the outline's coverage, and the upper half the glyph's, over the outline.
Rgba8 outlined(std::uint8_t level) {
    const auto glyph = static_cast<std::uint8_t>(std::max(2 * level - 255, 0));
    return {glyph, glyph, glyph, static_cast<std::uint8_t>(std::min(2 * level, 255))};
}

/// The one channel that holds the glyphs, or null if they have colours of their own.
std::uint8_t Rgba8::* coverage_channel(std::span<const Rgba8> texels, const FontDescriptor& descriptor,
                                       bool black_means_no_color) {
    const bool declares_no_color = descriptor.color_channels >= FontChannel::zero;
    if (std::ranges::all_of(texels, [](Rgba8 texel) { return texel.a == 255; })) {
        if (std::ranges::all_of(texels, is_grey)) {
            return &Rgba8::r;
        }
        if (declares_no_color) {
            refuse("has colours but no alpha, as a multi-channel distance field has, which is not supported");
        }
        return nullptr;
    }
    const bool alpha_alone = descriptor.alpha_channel == FontChannel::glyph_and_outline && declares_no_color;
    const bool blank = (declares_no_color || black_means_no_color) && std::ranges::all_of(texels, is_black);
    return alpha_alone || blank || std::ranges::all_of(texels, repeats_alpha) ? &Rgba8::a : nullptr;
}

} // namespace

Image load_page(const std::filesystem::path& file, const FontDescriptor& descriptor) {
    const Bytes content = read_file(file);
    const Image stored = decode_image(content, file);
    Image page = naming_file(file, [&] { return to_rgba8(stored); });
    if (descriptor.alpha_channel == FontChannel::zero) {
        ignore_unused_alpha(page.pixels());
    }
    // BMFont saves an 8-bit page as a DDS of alpha alone, whose colour reads as black.
    const auto channel =
        naming_file(file, [&] { return coverage_channel(page.pixels(), descriptor, is_dds(content)); });
    if (channel != nullptr) {
        const bool has_outline =
            descriptor.alpha_channel == FontChannel::glyph_and_outline && descriptor.outline > 0;
        for (Rgba8& texel : page.pixels()) {
            texel = has_outline ? outlined(texel.*channel) : Rgba8(255, 255, 255, texel.*channel);
        }
        page.set_alpha_mode(AlphaMode::straight);
    }
    return page;
}

} // namespace southpaw::assets
