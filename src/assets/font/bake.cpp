#include "assets/font/characters.hpp"
#include "assets/font/forms.hpp"
#include "assets/font/shelf_packer.hpp"
#include "assets/font/typeface.hpp"
#include "core/misuse.hpp"

#include <southpaw/assets/font_bake.hpp>

#include <algorithm>
#include <bit>

namespace southpaw {

using namespace assets;

namespace {

constexpr int max_baked_margin = 64;
constexpr int baked_spacing = 1; ///< So that other programs may filter without bleeding.
constexpr int smallest_baked_page = 16;

void check_option(std::string_view name, int value, int least, int most) {
    if (value < least || value > most) {
        misuse("a baked font's {} is from {} to {}, not {}", name, least, most, value);
    }
}

/// In order, without repeats, line breaks or other controls.
std::u32string wanted_characters(std::string_view text) {
    std::u32string codes = U" ";
    for (char32_t code = '!'; text.empty() && code <= '~'; ++code) {
        codes += code;
    }
    for (std::string_view rest = text; !rest.empty();) {
        const std::size_t place = text.size() - rest.size();
        const char32_t code = take_character(rest);
        if (code == replacement_character && rest.size() + place + 1 == text.size()) {
            misuse("the characters to bake are not UTF-8 at byte {}", place);
        }
        if (!is_control(code) && !is_ignorable(code)) {
            codes += code;
        }
    }
    std::ranges::sort(codes);
    codes.erase(std::ranges::unique(codes).begin(), codes.end());
    return codes;
}

std::string list_codes(std::u32string_view codes) {
    constexpr std::size_t most_listed = 8;
    std::string list;
    for (const char32_t code : codes.substr(0, most_listed)) {
        list += fmt::format("{}U+{:04X}", list.empty() ? "" : ", ", std::uint32_t{code});
    }
    return codes.size() > most_listed ? fmt::format("{} and {} more", list, codes.size() - most_listed)
                                      : list;
}

struct BakedGlyph {
    Glyph glyph;
    Coverage fill;
    Coverage border;
};

BakedGlyph draw_character(Typeface& face, char32_t code, const BakeOptions& options) {
    const auto size = static_cast<float>(options.size);
    const std::uint32_t id = face.glyph_of(code);
    BakedGlyph baked{{.code = code, .advance = static_cast<int>(std::lround(face.advance(id, size)))},
                     face.rasterize(id, size)};
    if (baked.fill.box.empty()) {
        return baked;
    }
    if (options.outline > 0) {
        baked.border = face.rasterize(id, size, 0, static_cast<float>(options.outline));
    }
    const Rect ink = baked.border.box.empty() ? baked.fill.box : baked.border.box;
    baked.glyph.source = {0, 0, ink.width + 2 * options.padding, ink.height + 2 * options.padding};
    baked.glyph.x_offset = ink.x - options.padding;
    baked.glyph.y_offset = ink.y - options.padding + face.metrics(size).base;
    return baked;
}

struct Packing {
    int pages = 1;
    int height = 0; ///< Of the fullest page.
};

/// Gives each glyph its place. Nothing if one is larger than a page.
std::optional<Packing> pack_glyphs(std::span<Glyph* const> glyphs, int side) {
    Packing packing;
    ShelfPacker packer(side + baked_spacing);
    for (Glyph* glyph : glyphs) {
        const Size size{glyph->source.width + baked_spacing, glyph->source.height + baked_spacing};
        std::optional<Rect> place = packer.place(size);
        if (!place) {
            packer = ShelfPacker(side + baked_spacing);
            ++packing.pages;
            place = packer.place(size);
        }
        if (!place) {
            return std::nullopt;
        }
        glyph->source.x = place->x;
        glyph->source.y = place->y;
        glyph->page = packing.pages - 1;
        packing.height = std::max(packing.height, packer.used_height() - baked_spacing);
    }
    return packing;
}

/// Blank pages for the glyphs, with their places on them: one as small as can be, or several of full size.
std::vector<Image> make_pages(std::span<BakedGlyph> baked, int largest_side) {
    std::vector<Glyph*> inked;
    for (BakedGlyph& each : baked) {
        if (!each.glyph.source.empty()) {
            inked.push_back(&each.glyph);
        }
    }
    std::ranges::sort(inked, std::greater(),
                      [](const Glyph* g) { return std::pair(g->source.height, g->code); });
    int side = smallest_baked_page;
    std::optional<Packing> packing = pack_glyphs(inked, side);
    while ((!packing || packing->pages > 1) && side < largest_side) {
        side = std::min(side * 2, largest_side);
        packing = pack_glyphs(inked, side);
    }
    if (!packing) {
        misuse("a glyph is larger than a page of {0}x{0}", side);
    }
    const int height = std::min(side, static_cast<int>(std::bit_ceil<unsigned>(packing->height)));
    if (packing->pages > max_font_pages || sizeof(Rgba8) * side * height * packing->pages > max_image_bytes) {
        misuse("the font needs {} pages of {}x{}; the limits are {} pages and {} bytes", packing->pages, side,
               height, max_font_pages, max_image_bytes);
    }
    return {static_cast<std::size_t>(packing->pages), Image({side, height}, Rgba8(255, 255, 255, 0))};
}

void paint_glyph(const BakedGlyph& baked, FontData& font) {
    const Glyph& glyph = baked.glyph;
    for (int y = 0; y < glyph.source.height; ++y) {
        for (int x = 0; x < glyph.source.width; ++x) {
            const int from_x = x + glyph.x_offset;
            const int from_y = y + glyph.y_offset - font.base;
            const std::uint8_t fill = baked.fill.at(from_x, from_y);
            const std::uint8_t alpha = std::max(fill, baked.border.at(from_x, from_y));
            const auto grey = static_cast<std::uint8_t>(alpha > 0          ? fill * 255 / alpha
                                                        : font.outline > 0 ? 0
                                                                           : 255);
            font.pages[glyph.page].at(glyph.source.x + x, glyph.source.y + y) = {grey, grey, grey, alpha};
        }
    }
}

std::vector<KerningPair> bake_kerning(Typeface& face, std::u32string_view codes, float size) {
    std::vector<KerningPair> pairs;
    const std::u32string kerned = face.kerned_among(codes);
    for (const char32_t first : kerned) {
        for (const char32_t second : kerned) {
            if (const auto amount = static_cast<int>(std::lround(face.kerning(first, second, size)))) {
                pairs.push_back({first, second, amount});
            }
        }
    }
    return pairs;
}

} // namespace

FontData bake_font(const std::filesystem::path& file, const BakeOptions& options, const Log& log) {
    check_option("size", options.size, 1, max_raster_size);
    check_option("outline", options.outline, 0, max_baked_margin);
    check_option("padding", options.padding, 0, max_baked_margin);
    check_option("page side", options.page_side, smallest_baked_page, max_image_side);
    const std::u32string wanted = wanted_characters(options.characters);
    Typeface face(read_file(file), file, {.index = options.face});

    std::u32string codes;
    std::u32string missing;
    for (const char32_t code : wanted) {
        (face.glyph_of(code) != 0 ? codes : missing) += code;
    }
    if (codes.empty() || (codes == U" " && wanted.size() > 1)) {
        throw FileError(file, "has none of the characters to bake: " + list_codes(missing));
    }
    if (!missing.empty()) {
        log.warning(fmt::format("{}: has no {}", printable(to_utf8(file)), list_codes(missing)));
    }

    std::vector<BakedGlyph> baked;
    std::size_t texels = 0;
    for (const char32_t code : codes) {
        const Rect cell = baked.emplace_back(draw_character(face, code, options)).glyph.source;
        texels += static_cast<std::size_t>(cell.width) * cell.height;
        if (texels * sizeof(Rgba8) > max_image_bytes) {
            misuse("the font's pages would take more than the limit of {} bytes", max_image_bytes);
        }
    }
    const auto size = static_cast<float>(options.size);
    FontData font{.face = face.family(),
                  .size = options.size,
                  .line_height = face.metrics(size).height,
                  .base = face.metrics(size).base,
                  .pages = make_pages(baked, options.page_side),
                  .outline = options.outline};
    for (const BakedGlyph& each : baked) {
        font.glyphs.push_back(each.glyph);
        paint_glyph(each, font);
    }
    font.kerning = bake_kerning(face, codes, size);
    return font;
}

} // namespace southpaw
