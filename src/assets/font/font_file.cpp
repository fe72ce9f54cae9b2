#include "assets/font/page.hpp"
#include "assets/font/text_form.hpp"
#include "assets/named_file.hpp"
#include "assets/reading.hpp"

#include <algorithm>

namespace southpaw {

using namespace assets;

namespace {

constexpr std::size_t max_descriptor_size = std::size_t{64} << 20;

enum class Form : std::uint8_t { unknown, text, xml, binary };

Form form_of(ByteView content) {
    std::string_view start = as_chars(content).substr(0, 1024);
    if (start.starts_with("BMF")) {
        return Form::binary;
    }
    start.remove_prefix(std::min(start.find_first_not_of("\xEF\xBB\xBF \t\r\n"), start.size()));
    if (start.starts_with('<') && start.find("<font") != std::string_view::npos) {
        return Form::xml;
    }
    return is_text_form(start) ? Form::text : Form::unknown;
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

template <class Visit>
void for_each_glyph(FontData& font, Visit visit) {
    std::ranges::for_each(font.glyphs, visit);
    if (font.replacement) {
        visit(*font.replacement);
    }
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
    sort_without_repeats(font.glyphs, [](const Glyph& glyph) { return glyph.code; });
    sort_without_repeats(font.kerning,
                         [](const KerningPair& pair) { return std::pair(pair.first, pair.second); });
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

FontData with_pages(FontDescriptor descriptor, const std::filesystem::path& file) {
    if (descriptor.packed) {
        refuse("has glyphs packed into separate channels, which is not supported");
    }
    if (descriptor.distance_field) {
        refuse("is a distance field font, which is not supported");
    }
    FontData& font = descriptor.font;
    std::size_t byte_count = 0;
    for (const std::string& name : descriptor.page_files) {
        const auto found = find_named_file(file, name);
        if (!found) {
            refuse("its page '{}' is missing", name);
        }
        byte_count += font.pages.emplace_back(load_page(*found, descriptor)).bytes().size();
        if (byte_count > max_image_bytes) {
            refuse("its pages take more than the limit of {} bytes", max_image_bytes);
        }
    }
    for_each_glyph(font, [&](const Glyph& glyph) {
        const auto [x, y, width, height] = glyph.source;
        const Size page = font.pages[glyph.page].size();
        if (x < 0 || y < 0 || x + width > page.width || y + height > page.height) {
            refuse("glyph {}, {}x{} at ({}, {}), lies outside its {}x{} page '{}'", std::uint32_t{glyph.code},
                   width, height, x, y, page.width, page.height, descriptor.page_files[glyph.page]);
        }
    });
    return std::move(font);
}

} // namespace

FontDescriptor parse_font_descriptor(std::span<const std::byte> content, const std::filesystem::path& name) {
    const Form form = form_of(content);
    if (form == Form::xml || form == Form::binary) {
        throw FileError(name, fmt::format("is in BMFont's {} form, which is not supported; export it as text",
                                          form == Form::xml ? "XML" : "binary"));
    }
    const std::string_view text = as_text(content, name);
    if (form == Form::unknown) {
        throw FileError(name, "is not a BMFont descriptor: it starts with neither 'info' nor 'common'");
    }
    FontDescriptor descriptor = parse_text_form(text, name);
    naming_file(name, [&] { tidy(descriptor); });
    return descriptor;
}

FontData load_font_data(const std::filesystem::path& file) {
    FontDescriptor descriptor = parse_font_descriptor(read_file(file, max_descriptor_size), file);
    return naming_file(file, [&] { return with_pages(std::move(descriptor), file); });
}

bool is_bitmap_font(std::span<const std::byte> content) {
    return form_of(content) != Form::unknown;
}

} // namespace southpaw
