#include "render/text/glyph_set.hpp"

#include "core/misuse.hpp"

#include <utf8.h>

namespace southpaw::render {

namespace {

constexpr char32_t replacement_character = 0xFFFD;
constexpr char32_t no_break_space = 0xA0;
constexpr char32_t byte_order_mark = 0xFEFF;
constexpr float spaces_per_tab = 4;

Texture make_page(Device& device, Image page) {
    for (Rgba8& texel : page.pixels()) {
        const auto scale = [alpha = texel.a](std::uint8_t channel) {
            return static_cast<std::uint8_t>((channel * alpha + 127) / 255);
        };
        texel = {scale(texel.r), scale(texel.g), scale(texel.b), texel.a};
    }
    page.set_alpha_mode(AlphaMode::premultiplied);
    return {device, std::move(page), {.name = "font page"}};
}

} // namespace

GlyphSet::GlyphSet(Device& device, FontData data) : line_height_(data.line_height) {
    pages_.reserve(data.pages.size());
    for (Image& page : data.pages) {
        pages_.push_back(make_page(device, std::move(page)));
    }
    for (const Glyph& glyph : data.glyphs) {
        entries_[glyph.code] = make_entry(glyph);
    }
    // What has no ink must not show as a replacement mark, even if the font leaves it out.
    const Entry& space =
        entries_
            .try_emplace(' ', Entry{.code = ' ', .advance = std::round(static_cast<float>(line_height_) / 4)})
            .first->second;
    entries_.try_emplace(no_break_space, Entry{.code = no_break_space, .advance = space.advance});
    entries_.try_emplace(byte_order_mark, Entry{.code = byte_order_mark});
    attach_kerning(std::move(data.kerning));

    if (data.replacement) {
        replacement_ = make_entry(*data.replacement);
    } else {
        const auto mark =
            entries_.find(entries_.contains(replacement_character) ? replacement_character : U'?');
        replacement_ = mark != entries_.end() ? mark->second : space;
    }
    for (char32_t code = 0; code < latin_.size(); ++code) {
        latin_[code] = &find(code);
    }
}

GlyphSet::Entry GlyphSet::make_entry(const Glyph& glyph) const {
    Entry entry{.code = glyph.code,
                .offset = {glyph.x_offset, glyph.y_offset},
                .advance = static_cast<float>(glyph.advance)};
    const auto [x, y, width, height] = glyph.source;
    if (glyph.source.empty()) {
        return entry;
    }
    const Size page = glyph.page >= 0 && glyph.page < std::ssize(pages_) ? pages_[glyph.page].size() : Size{};
    if (x < 0 || y < 0 || width > page.width - x || height > page.height - y) {
        misuse("the glyph U+{:04X} lies outside page {} of its font", static_cast<std::uint32_t>(glyph.code),
               glyph.page);
    }
    std::ranges::transform(std::array{x, y, width, height}, entry.source.begin(),
                           [](int texels) { return static_cast<std::uint16_t>(texels); });
    entry.page = &pages_[glyph.page];
    return entry;
}

void GlyphSet::attach_kerning(std::vector<KerningPair> pairs) {
    std::ranges::sort(pairs, {}, [](const KerningPair& pair) { return std::pair(pair.first, pair.second); });
    kerns_.reserve(pairs.size()); // The entries point into it.
    for (const KerningPair& pair : pairs) {
        if (const auto first = entries_.find(pair.first); first != entries_.end()) {
            Entry& entry = first->second;
            kerns_.push_back({pair.second, static_cast<float>(pair.amount)});
            entry.kerns = std::span(kerns_).last(entry.kerns.size() + 1);
            entry.kern_filter |= std::uint64_t{1} << pair.second % 64;
        }
    }
}

char32_t GlyphSet::take_wide_character(std::string_view& text) {
    constexpr std::size_t longest_sequence = 4;
    const std::string_view front = text.substr(0, longest_sequence);
    const char* next = front.data();
    if (utf8::find_invalid(next, next + front.size()) == next) {
        text.remove_prefix(1);
        return replacement_character;
    }
    const char32_t code = utf8::unchecked::next(next);
    text.remove_prefix(next - front.data());
    return code;
}

const GlyphSet::Entry& GlyphSet::find(char32_t code) const {
    const auto entry = entries_.find(code);
    return entry != entries_.end() ? entry->second : replacement_;
}

Vec2 GlyphSet::after_control(char32_t code, Vec2 pen) const {
    if (code == '\n') {
        return {0, pen.y + static_cast<float>(line_height_)};
    }
    if (code == '\t') {
        const float stop = std::max(1.0F, latin_[' ']->advance * spaces_per_tab);
        return {(std::floor(pen.x / stop) + 1) * stop, pen.y};
    }
    return pen;
}

} // namespace southpaw::render
