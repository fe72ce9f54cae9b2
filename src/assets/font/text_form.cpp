#include "assets/font/text_form.hpp"

#include "assets/text.hpp"

#include <array>
#include <cmath>

namespace southpaw::assets {

namespace {

constexpr int max_distance = 32767;
constexpr int max_code = 0x10FFFF;

std::string_view take_name(std::string_view& line) {
    take_while(line, is_blank);
    return take_while(line, [](char c) { return !is_blank(c) && c != '='; });
}

/// Nothing is escaped, and `letter="""` occurs, so a quote closes a value only at the end of a word.
std::string_view take_value(std::string_view& line) {
    if (!line.starts_with('"')) {
        return take_while(line, [](char c) { return !is_blank(c); });
    }
    std::size_t end = 1;
    while (end < line.size() && (line[end] != '"' || (end + 1 < line.size() && !is_blank(line[end + 1])))) {
        ++end;
    }
    const std::string_view value = line.substr(1, end - 1);
    line.remove_prefix(std::min(end + 1, line.size()));
    return value;
}

struct Field {
    std::string_view key;
    std::string_view text; ///< Empty if the line lacks it.

    int number(int least = -max_distance, int most = max_distance) const {
        if (text.empty()) {
            refuse("'{}' is missing", key);
        }
        std::optional<double> value = to_number<int>(text);
        if (!value) { // Some generators write fractions of a pixel.
            value = to_number<double>(text);
            if (!value) {
                refuse("{}={:.40} is not a number", key, text);
            }
            value = std::round(*value);
        }
        if (*value >= least && *value <= most) {
            return static_cast<int>(*value);
        }
        refuse("{}={:.40} is outside {} to {}", key, text, least, most);
    }

    int number_or(int absent, int least = -max_distance, int most = max_distance) const {
        return text.empty() ? absent : number(least, most);
    }

    /// Nothing for -1, which stands for every character that the font lacks.
    std::optional<char32_t> code() const {
        const int code = text == "4294967295" ? -1 : number(-1, max_code);
        return code < 0 ? std::nullopt : std::optional<char32_t>(code);
    }

    FontChannel channel() const {
        return static_cast<FontChannel>(number_or(0, 0, static_cast<int>(FontChannel::one)));
    }
};

/// The fields with these keys, in this order. All others are skipped.
template <class... Keys>
std::array<Field, sizeof...(Keys)> fields_of(std::string_view line, const Keys&... keys) {
    std::array fields{Field{keys}...};
    // Files seldom stray from the usual order, and while they keep to it no key needs looking up.
    for (Field& field : fields) {
        take_while(line, is_blank);
        const std::size_t length = field.key.size();
        if (line.size() <= length || line[length] != '=' || !line.starts_with(field.key)) {
            break;
        }
        line.remove_prefix(length + 1);
        field.text = take_value(line);
    }
    while (!line.empty()) {
        const std::string_view key = take_name(line);
        if (!line.starts_with('=')) {
            continue;
        }
        line.remove_prefix(1);
        const std::string_view value = take_value(line);
        for (Field& field : fields) {
            field.text = same_word(field.key, key) ? value : field.text;
        }
    }
    return fields;
}

class Parser {
public:
    void read_line(std::string_view line) {
        const std::string_view tag = take_name(line);
        if (same_word(tag, "char")) {
            read_glyph(line);
            ++list_.found;
        } else if (same_word(tag, "kerning")) {
            read_kerning(line);
            ++list_.found;
        } else if (same_word(tag, "chars") || same_word(tag, "kernings")) {
            list_ = {.promised = fields_of(line, "count")[0].number_or(0, -1, 1 << 30)};
        } else if (same_word(tag, "info")) {
            read_info(line);
        } else if (same_word(tag, "common")) {
            read_common(line);
        } else if (same_word(tag, "page")) {
            read_page(line);
        } else if (same_word(tag, "distanceField")) {
            result_.distance_field = true;
        }
    }

    /// Generators miscount by a few, so a count shows a cut only if the last list is far short of it, or is
    /// short and stops in mid-line.
    FontDescriptor finish(bool ends_in_mid_line) {
        const int tolerance = ends_in_mid_line ? 0 : 4 + list_.promised / 16;
        if (list_.promised - list_.found > tolerance) {
            refuse("is cut short: it ends after {} entries of a list with count={}", list_.found,
                   list_.promised);
        }
        return std::move(result_);
    }

private:
    void read_info(std::string_view line) {
        const auto [face, size, outline] = fields_of(line, "face", "size", "outline");
        result_.font.face = face.text;
        result_.font.size = size.number_or(0);
        result_.outline = outline.number_or(0);
    }

    void read_common(std::string_view line) {
        const auto [line_height, base, packed, alpha, red] =
            fields_of(line, "lineHeight", "base", "packed", "alphaChnl", "redChnl");
        result_.font.line_height = line_height.number(1);
        result_.font.base = base.number_or(result_.font.line_height);
        result_.packed = packed.number_or(0) != 0;
        result_.alpha_channel = alpha.channel();
        result_.color_channels = red.channel();
    }

    void read_page(std::string_view line) {
        const auto [id, file] = fields_of(line, "id", "file");
        const std::size_t index = id.number(0, max_font_pages - 1);
        result_.page_files.resize(std::max(result_.page_files.size(), index + 1));
        result_.page_files[index] = file.text;
    }

    void read_glyph(std::string_view line) {
        const auto [id, x, y, width, height, x_offset, y_offset, advance, page] =
            fields_of(line, "id", "x", "y", "width", "height", "xoffset", "yoffset", "xadvance", "page");
        const std::optional<char32_t> code = id.code();
        const Glyph glyph{.code = code.value_or(U'\uFFFD'),
                          .source = {x.number(), y.number(), width.number(0), height.number(0)},
                          .page = page.number_or(0),
                          .x_offset = x_offset.number(),
                          .y_offset = y_offset.number(),
                          .advance = advance.number()};
        if (code) {
            result_.font.glyphs.push_back(glyph);
        } else {
            result_.font.replacement = glyph;
        }
    }

    void read_kerning(std::string_view line) {
        const auto [first, second, amount] = fields_of(line, "first", "second", "amount");
        const auto left = first.code();
        const auto right = second.code();
        if (left && right) {
            result_.font.kerning.push_back({*left, *right, amount.number()});
        }
    }

    struct List {
        int promised = 0;
        int found = 0;
    };

    FontDescriptor result_;
    List list_;
};

} // namespace

bool is_text_form(std::string_view text) {
    const std::string_view tag = take_name(text);
    take_name(text);
    return (same_word(tag, "info") || same_word(tag, "common")) && text.starts_with('=');
}

FontDescriptor parse_text_form(std::string_view text, const std::filesystem::path& file) {
    Parser parser;
    for_each_line(text, file, [&](std::string_view line) { parser.read_line(line); });
    return naming_file(file, [&] { return parser.finish(ends_in_mid_line(text)); });
}

} // namespace southpaw::assets
