#include "assets/font/forms.hpp"
#include "assets/font/pages.hpp"
#include "core/windows_1252.hpp"

#include <southpaw/core/encoding.hpp>

#include <algorithm>
#include <bit>

namespace southpaw {

using namespace assets;

namespace {

constexpr std::size_t max_descriptor_size = std::size_t{64} << 20;

std::optional<FontForm> form_of(ByteView content) {
    std::string_view start = as_chars(content).substr(0, 4096);
    if (start.starts_with("BMF")) {
        return FontForm::binary;
    }
    start.remove_prefix(std::min(start.find_first_not_of("\xEF\xBB\xBF \t\r\n"), start.size()));
    if (start.starts_with('<') && start.find("<font") != std::string_view::npos) {
        return FontForm::xml;
    }
    return is_text_form(start) ? std::optional(FontForm::text) : std::nullopt;
}

FontDescriptor parse_form(ByteView content, const std::filesystem::path& name) {
    if (content.size() > max_descriptor_size) {
        throw FileError(
            name, fmt::format("is {} bytes long; the limit is {}", content.size(), max_descriptor_size));
    }
    const std::optional<FontForm> form = form_of(content);
    if (form == FontForm::binary) {
        return parse_binary_form(content, name);
    }
    if (is_outline_font(content)) {
        throw FileError(name, "is not a BMFont descriptor, but a TrueType or OpenType font");
    }
    const std::string_view text = as_text(content, name);
    if (!form) {
        throw FileError(name,
                        "is not a BMFont descriptor: it starts with none of 'info', '<font>' and 'BMF'");
    }
    return form == FontForm::xml ? parse_xml_form(text, name) : parse_text_form(text, name);
}

void translate_windows_1252(FontData& font) {
    for (Glyph& glyph : font.glyphs) {
        glyph.code = from_windows_1252(glyph.code);
    }
    for (KerningPair& pair : font.kerning) {
        pair.first = from_windows_1252(pair.first);
        pair.second = from_windows_1252(pair.second);
    }
}

/// Only in a packed font does `chnl` mean anything; the others have all sorts of values there.
void settle_channels(FontDescriptor& descriptor) {
    unsigned lone_channels = 0;
    for_each_glyph(descriptor.font, [&](const Glyph& glyph) {
        lone_channels |= std::has_single_bit(glyph.channels) ? glyph.channels : 0U;
    });
    descriptor.packed = std::popcount(lone_channels) >= (descriptor.packed ? 1 : 2);
    for_each_glyph(descriptor.font, [&](Glyph& glyph) {
        if (!descriptor.packed || !std::has_single_bit(glyph.channels)) {
            glyph.channels = Glyph().channels;
        }
    });
}

int estimate_base(const FontData& font) {
    const auto letter = std::ranges::find(font.glyphs, U'H', &Glyph::code);
    return letter != font.glyphs.end() ? letter->y_offset + letter->source.height : font.line_height;
}

/// Of entries with the same key, the last stands.
template <class Entry, class Key>
void sort_without_repeats(std::vector<Entry>& entries, Key key) {
    if (std::ranges::adjacent_find(entries, std::greater_equal(), key) == entries.end()) {
        return;
    }
    std::vector<const Entry*> order(entries.size());
    std::ranges::transform(entries, order.begin(), [](const Entry& entry) { return &entry; });
    std::ranges::sort(order, {}, [&](const Entry* entry) { return std::pair(key(*entry), entry); });
    std::vector<Entry> sorted;
    sorted.reserve(entries.size());
    for (const Entry* entry : order) {
        if (!sorted.empty() && key(sorted.back()) == key(*entry)) {
            sorted.pop_back();
        }
        sorted.push_back(*entry);
    }
    entries = std::move(sorted);
}

/// What every form needs after it has been read.
void tidy(FontDescriptor& descriptor) {
    FontData& font = descriptor.font;
    if (font.line_height <= 0) {
        refuse("has no 'common' entry with a lineHeight");
    }
    if (font.glyphs.empty()) {
        refuse("has no glyphs");
    }
    const auto& files = descriptor.page_files;
    if (const auto gap = std::ranges::find(files, ""); files.empty() || gap != files.end()) {
        refuse("names no file for page {}", gap - files.begin());
    }
    font.size = font.size == 0 ? font.line_height : std::abs(font.size);
    // Some writers claim the code page for Unicode ids.
    descriptor.windows_1252 =
        descriptor.windows_1252 && std::ranges::max(font.glyphs, {}, &Glyph::code).code <= 0xFF;
    if (descriptor.windows_1252) {
        translate_windows_1252(font);
    }
    sort_without_repeats(font.glyphs, [](const Glyph& glyph) { return glyph.code; });
    sort_without_repeats(font.kerning,
                         [](const KerningPair& pair) { return std::pair(pair.first, pair.second); });
    font.base = descriptor.states_base ? font.base : estimate_base(font);
    settle_channels(descriptor);
    for_each_glyph(font, [&](Glyph& glyph) {
        if (glyph.source.empty()) {
            glyph.source = {};
            glyph.page = 0;
        } else if (glyph.page < 0 || glyph.page >= std::ssize(files)) {
            refuse("glyph {} is on page {}, for which no file is named", std::uint32_t{glyph.code},
                   glyph.page);
        }
    });
}

} // namespace

FontDescriptor decode_font_descriptor(std::span<const std::byte> content, const std::filesystem::path& name) {
    FontDescriptor descriptor = parse_form(content, name);
    naming_file(name, [&] { tidy(descriptor); });
    return descriptor;
}

FontData load_font_data(const std::filesystem::path& file, std::optional<GlyphKind> kind) {
    FontDescriptor descriptor = decode_font_descriptor(read_as_utf8(file, max_descriptor_size), file);
    return naming_file(file, [&] { return with_pages(std::move(descriptor), file, kind); });
}

bool is_bitmap_font(std::span<const std::byte> content) {
    return form_of(content).has_value();
}

bool is_outline_font(std::span<const std::byte> content) {
    using namespace std::string_view_literals;
    const std::string_view tag = as_chars(content).substr(0, 4);
    // A zero follows in all of them, which sets them apart from text that starts with "true".
    return content.size() > 4 && content[4] == std::byte{0} &&
           (tag == "\0\1\0\0"sv || tag == "OTTO" || tag == "ttcf" || tag == "true");
}

} // namespace southpaw
