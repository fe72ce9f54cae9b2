// Descriptors often misstate what the channels hold, so the texels decide wherever they can.

#include "assets/font/pages.hpp"

#include "assets/font/distance_field.hpp"
#include "assets/font/forms.hpp"
#include "assets/image/codecs.hpp"
#include "assets/image/pixels.hpp"
#include "assets/named_file.hpp"

#include <southpaw/assets/image_file.hpp>

#include <algorithm>
#include <map>
#include <utility>

namespace southpaw::assets {

namespace {

/// Null stands for all four.
using PageChannel = std::uint8_t Rgba8::*;

constexpr std::size_t max_page_pixels = std::size_t{8192} * 8192;
constexpr std::size_t max_font_pixels = 2 * max_page_pixels;
constexpr float usual_distance_range = 4;

bool is_grey(Rgba8 texel) {
    return texel.r == texel.g && texel.r == texel.b;
}

bool is_solid(Rgba8 texel) {
    return texel.a == 255;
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

PageChannel packed_channel(std::uint8_t bits) {
    switch (bits) {
    case 1: return &Rgba8::b;
    case 2: return &Rgba8::g;
    case 4: return &Rgba8::r;
    case 8: return &Rgba8::a;
    default: return nullptr;
    }
}

class PageLoader {
public:
    PageLoader(FontDescriptor& descriptor, const std::filesystem::path& file)
        : descriptor_(descriptor), font_(descriptor.font), file_(file) {}

    void load() {
        for (const std::string& name : descriptor_.page_files) {
            font_.pages.push_back(read_page(name));
            spend(font_.pages.back());
        }
        for_each_glyph(font_, [&](const Glyph& glyph) { check_place(glyph); });
        if (descriptor_.packed) {
            unpack_channels();
        }
    }

private:
    void spend(const Image& page) {
        pixel_count_ += page.pixels().size();
        if (pixel_count_ > max_font_pixels) {
            refuse("its pages have more than the limit of {} pixels", max_font_pixels);
        }
    }

    Image read_page(const std::string& name) const {
        const auto found = find_named_file(file_, name);
        if (!found) {
            refuse("its page '{}' is missing", name);
        }
        const Bytes content = read_file(*found);
        const std::size_t room = std::min(max_page_pixels, max_font_pixels - pixel_count_);
        Image page =
            naming_file(*found, [&] { return to_rgba8(decode_image_within(content, *found, room)); });
        if (descriptor_.packed || font_.kind == GlyphKind::multi_distance) {
            return page;
        }
        if (descriptor_.alpha_channel == FontChannel::zero) {
            ignore_unused_alpha(page.pixels());
        }
        // BMFont saves an 8-bit page as a DDS of alpha alone, whose colour reads as black.
        spread(page, coverage_channel(page.pixels(), is_dds(content)));
        return page;
    }

    /// The one channel that holds the glyphs, or null if they have colours of their own.
    PageChannel coverage_channel(std::span<const Rgba8> texels, bool black_means_no_color) const {
        if (std::ranges::all_of(texels, is_solid)) {
            return std::ranges::all_of(texels, is_grey) ? &Rgba8::r : nullptr;
        }
        if (font_.kind == GlyphKind::distance) {
            // Alpha may only mark which texels belong to a glyph.
            const auto is_masked = [](Rgba8 texel) { return texel.a == 0 || is_solid(texel); };
            return std::ranges::all_of(texels, is_masked) ? &Rgba8::r : &Rgba8::a;
        }
        const bool no_color = descriptor_.color_channels >= FontChannel::zero;
        const bool alpha_alone = descriptor_.alpha_channel == FontChannel::glyph_and_outline && no_color;
        const bool blank = (no_color || black_means_no_color) && std::ranges::all_of(texels, is_black);
        return alpha_alone || blank || std::ranges::all_of(texels, repeats_alpha) ? &Rgba8::a : nullptr;
    }

    /// Makes white glyphs of one channel.
    void spread(Image& page, PageChannel channel) const {
        if (channel == nullptr) {
            return;
        }
        const bool has_outline =
            descriptor_.alpha_channel == FontChannel::glyph_and_outline && font_.outline > 0;
        for (Rgba8& texel : page.pixels()) {
            texel = has_outline ? outlined(texel.*channel) : Rgba8(255, 255, 255, texel.*channel);
        }
        page.set_alpha_mode(AlphaMode::straight);
    }

    void check_place(const Glyph& glyph) const {
        const auto [x, y, width, height] = glyph.source;
        const Size page = font_.pages[glyph.page].size();
        if (x < 0 || y < 0 || x + width > page.width || y + height > page.height) {
            refuse("glyph {}, {}x{} at ({}, {}), lies outside its {}x{} page '{}'", std::uint32_t{glyph.code},
                   width, height, x, y, page.width, page.height, descriptor_.page_files[glyph.page]);
        }
    }

    void unpack_channels() {
        const std::vector<Image> packed = std::exchange(font_.pages, {});
        std::map<std::pair<int, std::uint8_t>, int> unpacked;
        for_each_glyph(font_, [&](Glyph& glyph) {
            const auto [place, is_new] =
                unpacked.try_emplace({glyph.page, glyph.channels}, static_cast<int>(font_.pages.size()));
            if (is_new) {
                spend(packed[glyph.page]);
                spread(font_.pages.emplace_back(packed[glyph.page]), packed_channel(glyph.channels));
            }
            glyph.page = place->second;
            glyph.channels = Glyph().channels;
        });
    }

    const FontDescriptor& descriptor_;
    FontData& font_;
    const std::filesystem::path& file_;
    std::size_t pixel_count_ = 0;
};

/// The kind of a font whose descriptor names none.
GlyphKind kind_by_texels(const FontDescriptor& descriptor) {
    const std::span<const Rgba8> texels = descriptor.font.pages.front().pixels();
    if (std::ranges::all_of(texels, [](Rgba8 texel) { return texel.a == 0 || is_grey(texel); })) {
        return measure_distance_range(descriptor.font, GlyphKind::distance) ? GlyphKind::distance
                                                                            : GlyphKind::picture;
    }
    const bool has_stray_colors =
        descriptor.color_channels >= FontChannel::zero && std::ranges::all_of(texels, is_solid);
    return has_stray_colors || measure_distance_range(descriptor.font, GlyphKind::multi_distance)
               ? GlyphKind::multi_distance
               : GlyphKind::picture;
}

} // namespace

FontData with_pages(FontDescriptor descriptor, const std::filesystem::path& file,
                    std::optional<GlyphKind> kind) {
    FontData& font = descriptor.font;
    font.kind = kind.value_or(font.kind);
    PageLoader(descriptor, file).load();
    if (!kind && font.kind == GlyphKind::picture) {
        font.kind = kind_by_texels(descriptor);
    }
    if (font.kind != GlyphKind::picture && font.distance_range == 0) {
        font.distance_range = measure_distance_range(font, font.kind).value_or(usual_distance_range);
    }
    return std::move(font);
}

} // namespace southpaw::assets
