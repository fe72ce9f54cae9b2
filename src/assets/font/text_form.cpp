#include "assets/font/entries.hpp"

#include <utility>

namespace southpaw::assets {

namespace {

std::string_view take_name(std::string_view& line) {
    take_while(line, is_blank);
    return take_while(line, [](char c) { return !is_blank(c) && c != '='; });
}

/// Nothing is escaped, and `letter="""` occurs, so a quote closes a value only at the end of a word.
std::string_view take_quoted(std::string_view& line) {
    std::size_t end = 1;
    while (end < line.size() && (line[end] != '"' || (end + 1 < line.size() && !is_blank(line[end + 1])))) {
        ++end;
    }
    const std::string_view value = line.substr(1, end - 1);
    line.remove_prefix(std::min(end + 1, line.size()));
    return value;
}

std::string_view take_value(std::string_view& line) {
    return line.starts_with('"') ? take_quoted(line) : take_while(line, [](char c) { return !is_blank(c); });
}

/// What follows the tag.
struct LineEntry {
    std::string_view rest;

    template <class... Keys>
    std::array<FontField, sizeof...(Keys)> fields(const Keys&... keys) const {
        std::array found{FontField{keys}...};
        std::string_view line = rest;
        // Files seldom stray from the usual order, and while they keep to it no key needs looking up.
        FontField* next = found.data();
        static_cast<void>((take_if_next(line, keys, next++->text) && ...));
        look_up(line, found);
        return found;
    }

    static bool take_if_next(std::string_view& line, std::string_view key, std::string_view& value) {
        take_while(line, [](char c) { return is_blank(c); });
        if (line.size() <= key.size() || line[key.size()] != '=' || !line.starts_with(key)) {
            return false;
        }
        line.remove_prefix(key.size() + 1);
        value = take_value(line);
        return true;
    }

    static void look_up(std::string_view line, std::span<FontField> wanted) {
        while (!line.empty()) {
            const std::string_view key = take_name(line);
            if (!line.starts_with('=')) {
                continue;
            }
            line.remove_prefix(1);
            const std::string_view value = take_value(line);
            for (FontField& field : wanted) {
                field.text = same_word(field.key, key) ? value : field.text;
            }
        }
    }
};

struct CountedList {
    int promised = 0;
    int found = 0;

    /// Generators miscount by a few, so a count shows a cut only if the last list is far short of it, or is
    /// short and stops in mid-line.
    bool is_cut(bool in_mid_line) const { return promised - found > (in_mid_line ? 0 : 4 + promised / 16); }
};

/// Whether a line stops before a value, or before a field that may be left out and that the line before has.
bool is_unfinished(std::string_view line, std::string_view line_before) {
    const auto lacks = [&](std::string_view field) {
        return line_before.find(field) != std::string_view::npos &&
               line.find(field) == std::string_view::npos;
    };
    const bool is_glyph = same_word(take_name(line), "char");
    return line.find('=') == std::string_view::npos || line.ends_with('=') ||
           (is_glyph && (lacks("page=") || lacks("chnl=")));
}

} // namespace

bool is_text_form(std::string_view text) {
    const std::string_view tag = take_name(text);
    take_name(text);
    return (same_word(tag, "info") || same_word(tag, "common")) && text.starts_with('=');
}

FontDescriptor parse_text_form(std::string_view text, const std::filesystem::path& file) {
    constexpr std::size_t shortest_glyph_line = 64;
    FontDescriptor descriptor;
    EntryReader<LineEntry> reader(descriptor);
    CountedList list;
    std::string_view last_line;
    std::string_view line_before;
    for_each_line(text, file, [&](std::string_view line) {
        line_before = std::exchange(last_line, line);
        const std::string_view tag = take_name(line);
        if (reader.read(tag, {line})) {
            ++list.found;
        } else if (const bool of_glyphs = same_word(tag, "chars"); of_glyphs || same_word(tag, "kernings")) {
            list = {.promised = LineEntry{line}.fields("count")[0].number_or(0, -1, 1 << 30)};
            if (of_glyphs && descriptor.font.glyphs.empty()) {
                descriptor.font.glyphs.reserve(
                    std::min<std::size_t>(list.promised + 2, text.size() / shortest_glyph_line));
            }
        }
    });
    if (list.is_cut(ends_in_mid_line(text))) {
        throw FileError(file, fmt::format("is cut short: it ends after {} entries of a list with count={}",
                                          list.found, list.promised));
    }
    if (ends_in_mid_line(text) && !trimmed(last_line).empty() && is_unfinished(last_line, line_before)) {
        throw FileError(file, "is cut short: its last line is unfinished");
    }
    return descriptor;
}

} // namespace southpaw::assets
