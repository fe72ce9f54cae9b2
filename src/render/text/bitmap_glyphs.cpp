#include "render/text/bitmap_glyphs.hpp"

#include "assets/font/characters.hpp"
#include "core/misuse.hpp"
#include "render/text/paragraph.hpp"

#include <fribidi.h>

#include <algorithm>

namespace southpaw::render {

namespace {

constexpr std::uint32_t arabic_script = 0x41726162; ///< "Arab"
constexpr char32_t lam_alef_ligature = 0xFEFB;

std::uint64_t pair_key(char32_t first, char32_t second) {
    return std::uint64_t{first} << 32 | second;
}

GlyphShading shading_of(GlyphKind kind) {
    return kind == GlyphKind::picture    ? GlyphShading::color
           : kind == GlyphKind::distance ? GlyphShading::distance
                                         : GlyphShading::multi_distance;
}

/// Marked as premultiplied, so that the canvas makes no twin of it.
Image prepare_page(Image page, GlyphKind kind) {
    if (kind == GlyphKind::picture && page.desc().alpha == AlphaMode::straight) {
        for (Rgba8& texel : page.pixels()) {
            const auto scale = [alpha = texel.a](std::uint8_t channel) {
                return static_cast<std::uint8_t>((channel * alpha + 127) / 255);
            };
            texel = {scale(texel.r), scale(texel.g), scale(texel.b), texel.a};
        }
    }
    page.set_alpha_mode(AlphaMode::premultiplied);
    return page;
}

std::vector<ImageSource> page_sources(const FontData& font, const std::filesystem::path& file) {
    if (file.empty()) {
        return {};
    }
    return split_source(font.pages.size(), [whole = absolute(file), kind = font.kind] {
        std::vector<Image> pages = load_font_data(whole, kind).pages;
        std::ranges::transform(pages, pages.begin(),
                               [&](Image& page) { return prepare_page(std::move(page), kind); });
        return pages;
    });
}

bool is_clear(const Image& page, Rect rect) {
    const std::span<const Rgba8> texels = page.pixels();
    for (int y = rect.y; y < rect.y + rect.height; ++y) {
        const auto row = texels.subspan(static_cast<std::size_t>(y) * page.size().width + rect.x, rect.width);
        if (std::ranges::any_of(row, [](Rgba8 texel) { return texel.a != 0; })) {
            return false;
        }
    }
    return true;
}

/// A hollow box on a page of its own, for a font that has no mark to spare.
Glyph add_box_mark(FontData& font) {
    const int height = std::clamp(font.line_height * 3 / 5, 3, 256);
    const int width = std::max(height * 2 / 3, 3);
    const int stroke = 1 + height / 16;
    Image& page = font.pages.emplace_back(Size{width, height}, Color::white());
    for (int y = stroke; y < height - stroke; ++y) {
        std::fill_n(&page.at(stroke, y), width - 2 * stroke, Color::transparent());
    }
    return {.code = assets::replacement_character,
            .source = {0, 0, width, height},
            .page = static_cast<int>(font.pages.size() - 1),
            .x_offset = stroke,
            .y_offset = std::max(font.base - height, 0),
            .advance = width + 2 * stroke};
}

} // namespace

BitmapGlyphs::BitmapGlyphs(Device& device, FontData data, const std::filesystem::path& file)
    : font_(std::move(data)), own_size_(static_cast<float>(font_.size > 0 ? font_.size : font_.line_height)),
      entries_(ascii_end), ascii_kerning_(std::size_t{ascii_end} * ascii_end) {
    if (font_.line_height <= 0) {
        misuse("a font's line height must be positive, not {}", font_.line_height);
    }
    if (font_.kind != GlyphKind::picture && !(font_.distance_range > 0)) {
        misuse("a font of distances needs a distance range");
    }
    std::vector<ImageSource> sources = page_sources(font_, file);
    pages_.resize(font_.pages.size(),
                  {.shading = shading_of(font_.kind), .distance_range = font_.distance_range});
    if (!std::ranges::is_sorted(font_.glyphs, {}, &Glyph::code)) {
        std::ranges::stable_sort(font_.glyphs, {}, &Glyph::code);
    }
    entries_.reserve(ascii_end + font_.glyphs.size() + 2);
    for (const Glyph& glyph : font_.glyphs) {
        add(glyph);
    }
    if (!has(' ')) {
        add({.code = ' ', .advance = (font_.line_height + 2) / 4});
    }
    for (const auto [first, second, amount] : font_.kerning) {
        if ((first | second) >= ascii_end) {
            wide_kerning_[pair_key(first, second)] = amount;
        } else if (first != 0) { // 0 stands for the start of a line.
            ascii_kerning_[first * ascii_end + second] = static_cast<std::int16_t>(amount);
        }
    }

    const Entry* mark = has(assets::replacement_character) ? find(assets::replacement_character) : find('?');
    Entry replacement = font_.replacement ? make_entry(*font_.replacement) : Entry();
    replacement = replacement.page == nullptr && mark != nullptr ? *mark : replacement;
    if (replacement.page == nullptr) {
        pages_.emplace_back();
        replacement = make_entry(add_box_mark(font_));
    }
    replacement_id_ = static_cast<std::uint32_t>(entries_.size());
    nothing_id_ = replacement_id_ + 1;
    entries_.insert(entries_.end(), {replacement, Entry()});

    sources.resize(pages_.size()); // The page of a box mark is in no file.
    for (std::size_t index = 0; index < pages_.size(); ++index) {
        pages_[index].texture = Texture(device, prepare_page(std::move(font_.pages[index]), font_.kind),
                                        {.name = "font page"}, std::move(sources[index]));
    }
    font_.pages.clear();
}

BitmapGlyphs::Entry BitmapGlyphs::make_entry(const Glyph& glyph) {
    Entry entry{.quad = {{glyph.x_offset, glyph.y_offset}, to_quad_source(glyph.source)},
                .advance = static_cast<float>(glyph.advance),
                .exists = true,
                .is_plain = stands_alone(glyph.code)};
    if (glyph.source.empty()) {
        return entry;
    }
    const auto [x, y, width, height] = glyph.source;
    const bool has_page = glyph.page >= 0 && glyph.page < std::ssize(font_.pages);
    const Size page = has_page ? font_.pages[glyph.page].size() : Size{};
    if (x < 0 || y < 0 || width > page.width - x || height > page.height - y) {
        misuse("the glyph U+{:04X} lies outside page {} of its font", std::uint32_t{glyph.code}, glyph.page);
    }
    // Generators give spaces a few clear texels, which are not worth drawing.
    if (font_.kind != GlyphKind::picture || !is_clear(font_.pages[glyph.page], glyph.source)) {
        entry.page = &pages_[glyph.page];
    }
    return entry;
}

void BitmapGlyphs::add(const Glyph& glyph) {
    if (glyph.code < ascii_end) {
        entries_[glyph.code] = make_entry(glyph);
    } else if (glyph.code > CodeTable::last_code) {
        misuse("the glyph U+{:04X} lies beyond Unicode", std::uint32_t{glyph.code});
    } else {
        wide_ids_.set(glyph.code, static_cast<std::uint32_t>(entries_.size()));
        entries_.push_back(make_entry(glyph));
    }
}

const BitmapGlyphs::Entry* BitmapGlyphs::find(char32_t code) const {
    if (code < ascii_end) {
        return entries_[code].exists ? &entries_[code] : nullptr;
    }
    const std::uint32_t id = wide_ids_[code];
    return id != 0 ? &entries_[id] : nullptr;
}

std::uint32_t BitmapGlyphs::id_of(char32_t code) const {
    if (assets::is_ignorable(code)) {
        return nothing_id_;
    }
    if (const Entry* entry = find(code)) {
        return static_cast<std::uint32_t>(entry - entries_.data());
    }
    return assets::is_space(code) ? ' ' : replacement_id_;
}

int BitmapGlyphs::wide_kerning(char32_t first, char32_t second) const {
    const auto pair = wide_kerning_.find(pair_key(first, second));
    return pair != wide_kerning_.end() ? pair->second : 0;
}

LineMetrics BitmapGlyphs::metrics(float size) const {
    const auto scaled = [&](int texels) {
        return static_cast<int>(std::lround(static_cast<float>(texels) * size / own_size_));
    };
    return {.height = std::max(scaled(font_.line_height), 1), .base = scaled(font_.base)};
}

bool BitmapGlyphs::set_plainly(std::string_view text, float size, LineMetrics line, SetText& set) const {
    DrawList& list = set.list;
    if (list.quads.size() < text.size()) {
        list.quads.resize(text.size());
    }
    list.runs.clear();
    const float scale = size / own_size_;
    list.is_on_texels = scale == 1;
    GlyphQuad* next = list.quads.data();
    GlyphQuad* run_start = next;
    GlyphPage* page = nullptr;
    const auto end_run = [&] {
        if (next != run_start) {
            list.runs.push_back({page, 0, scale, static_cast<std::uint32_t>(next - run_start)});
        }
    };

    const Entry* const ascii = entries_.data();
    float top = 0;
    const auto line_start = [&] {
        return Vec2(0, (top + static_cast<float>(line.base)) / scale - static_cast<float>(font_.base));
    };
    Vec2 pen = line_start();
    float widest = 0;
    char32_t previous = 0;
    while (!text.empty()) {
        const char32_t code = assets::take_character(text);
        const Entry* entry = code < ascii_end ? &ascii[code] : find(code);
        if (entry == nullptr || !entry->is_plain) [[unlikely]] {
            if (code != '\n') {
                return false;
            }
            widest = std::max(widest, pen.x);
            top += static_cast<float>(line.height);
            pen = line_start();
            previous = 0;
            continue;
        }
        if (entry->page != page && entry->page != nullptr) [[unlikely]] {
            end_run();
            run_start = next;
            page = entry->page;
        }
        const auto kern = static_cast<float>(kerning(previous, code));
        if (entry->page != nullptr) [[likely]] {
            *next++ = {entry->quad.offset + Vec2(pen.x + kern, pen.y), entry->quad.source};
        }
        pen.x += kern + entry->advance;
        previous = code;
    }
    end_run();
    set.layout.size = {std::max(widest, pen.x) * scale, top + static_cast<float>(line.height)};
    set.layout.box_width = set.layout.size.x;
    return true;
}

/// A bitmap font can join Arabic letters only through Unicode's presentation forms.
void BitmapGlyphs::join_arabic() {
    const auto length = static_cast<FriBidiStrIndex>(shown_.size());
    std::vector<FriBidiChar> forms(shown_.begin(), shown_.end());
    std::vector<FriBidiCharType> types(length);
    std::vector<FriBidiArabicProp> joins(length);
    const std::vector<FriBidiLevel> levels(length, 1);
    fribidi_get_bidi_types(forms.data(), length, types.data());
    fribidi_get_joining_types(forms.data(), length, joins.data());
    fribidi_join_arabic(types.data(), length, levels.data(), joins.data());
    const FriBidiFlags ligatures = has(lam_alef_ligature) ? FRIBIDI_FLAG_SHAPE_ARAB_LIGA : 0;
    fribidi_shape_arabic(FRIBIDI_FLAG_SHAPE_ARAB_PRES | ligatures, levels.data(), length, joins.data(),
                         forms.data());
    std::ranges::transform(forms, shown_, shown_.begin(), [&](char32_t form, char32_t letter) {
        return form == FRIBIDI_CHAR_FILL || has(form) ? form : letter;
    });
}

void BitmapGlyphs::shape(const ShapingRun& run, float size, std::vector<ShapedGlyph>& glyphs) {
    shown_ = run.line.substr(run.begin, run.end - run.begin);
    if (run.right_to_left && run.script == arabic_script) {
        join_arabic();
    }
    const float scale = size / own_size_;
    const std::size_t first = glyphs.size();
    for (std::size_t at = run.begin; at < run.end; ++at) {
        char32_t& code = shown_[at - run.begin];
        if (FriBidiChar mirrored = 0; run.right_to_left && fribidi_get_mirror_char(code, &mirrored) != 0) {
            code = has(mirrored) ? mirrored : code;
        }
        const std::uint32_t id = id_of(code);
        const bool is_joined = at > run.begin && assets::are_joined(run.line[at - 1], run.line[at]);
        glyphs.push_back({.id = id,
                          .cluster = is_joined ? glyphs.back().cluster : static_cast<std::uint32_t>(at),
                          .advance = entries_[id].advance * scale});
    }
    const std::span added = std::span(glyphs).subspan(first);
    if (run.right_to_left) {
        std::ranges::reverse(added);
        std::ranges::reverse(shown_);
    }
    for (std::size_t at = 1; at < added.size(); ++at) {
        added[at - 1].advance += static_cast<float>(kerning(shown_[at - 1], shown_[at])) * scale;
    }
}

PagedQuad BitmapGlyphs::picture(std::uint32_t glyph, float /*picture_size*/, Vec2 pen) {
    const Entry& entry = entries_[glyph];
    // Outline glyphs before it may have left the pen between texels.
    const Vec2 top(std::round(pen.x), pen.y - static_cast<float>(font_.base));
    return {entry.page, {top + entry.quad.offset, entry.quad.source}};
}

std::optional<Glyph> BitmapGlyphs::glyph(char32_t code, float /*size*/) {
    const auto found = std::ranges::equal_range(font_.glyphs, code, {}, &Glyph::code);
    return found.empty() ? std::nullopt : std::optional(found.back());
}

Texture BitmapGlyphs::page(int index) const {
    return index >= 0 && index < std::ssize(pages_) ? pages_[index].texture : Texture();
}

} // namespace southpaw::render
