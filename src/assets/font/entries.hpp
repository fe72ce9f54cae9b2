// The text and XML forms spell the same entries: a tag, and fields with keys.
#pragma once

#include "assets/font/forms.hpp"
#include "assets/text.hpp"

#include <array>
#include <cmath>

namespace southpaw::assets {

struct FontField {
    std::string_view key;
    std::string_view text; ///< Empty if the entry lacks it.

    int number(int least = -max_font_distance, int most = max_font_distance) const {
        // Nearly every number is a few plain digits, and from_chars would take a third of the parser's time.
        constexpr std::size_t most_digits = 9;
        const bool is_negative = text.starts_with('-');
        const std::string_view digits = text.substr(is_negative ? 1 : 0);
        bool is_plain = !digits.empty() && digits.size() <= most_digits;
        int value = 0;
        for (std::size_t at = 0; is_plain && at < digits.size(); ++at) {
            is_plain = digits[at] >= '0' && digits[at] <= '9';
            value = value * 10 + (digits[at] - '0');
        }
        value = is_negative ? -value : value;
        return is_plain && value >= least && value <= most ? value : rounded(least, most);
    }

    int number_or(int absent, int least = -max_font_distance, int most = max_font_distance) const {
        return text.empty() ? absent : number(least, most);
    }

    double real(int least, int most) const {
        if (text.empty()) {
            refuse("'{}' is missing", key);
        }
        const std::optional<double> value = to_number<double>(trimmed(text));
        if (!value) {
            refuse("{}={:.40} is not a number", key, text);
        }
        if (*value >= least && *value <= most) {
            return *value;
        }
        refuse("{}={:.40} is outside {} to {}", key, text, least, most);
    }

    /// Nothing for -1.
    std::optional<char32_t> code() const {
        const int code = text == "4294967295" ? -1 : number(-1, max_character_code);
        return code < 0 ? std::nullopt : std::optional<char32_t>(code);
    }

    FontChannel channel() const {
        return static_cast<FontChannel>(number_or(0, 0, static_cast<int>(FontChannel::one)));
    }

private:
    /// Some generators write fractions of a pixel.
    int rounded(int least, int most) const { return static_cast<int>(std::lround(real(least, most))); }
};

/// An `Entry` has `fields(keys...)`, which gives an array of the fields with those keys, in that order.
template <class Entry>
class EntryReader {
public:
    explicit EntryReader(FontDescriptor& result) : result_(result) {}

    /// Skips an entry of an unknown kind. Returns whether it is one of a counted list.
    bool read(std::string_view tag, const Entry& entry) {
        if (same_word(tag, "char")) {
            read_glyph(entry);
            return true;
        }
        if (same_word(tag, "kerning")) {
            read_kerning(entry);
            return true;
        }
        if (same_word(tag, "info")) {
            read_info(entry);
        } else if (same_word(tag, "common")) {
            read_common(entry);
        } else if (same_word(tag, "page")) {
            read_page(entry);
        } else if (same_word(tag, "distanceField")) {
            read_distance_field(entry);
        }
        return false;
    }

private:
    void read_info(const Entry& entry) {
        const auto [face, size, charset, unicode, outline] =
            entry.fields("face", "size", "charset", "unicode", "outline");
        result_.font.face = face.text;
        result_.font.size = size.number_or(0);
        result_.font.outline = outline.number_or(0);
        result_.windows_1252 = unicode.text == "0" && same_word(charset.text, "ANSI");
    }

    void read_common(const Entry& entry) {
        const auto [line_height, base, packed, alpha, red] =
            entry.fields("lineHeight", "base", "packed", "alphaChnl", "redChnl");
        result_.font.line_height = line_height.number(1);
        result_.font.base = base.number_or(0);
        result_.states_base = !base.text.empty();
        result_.packed = packed.number_or(0) != 0;
        result_.alpha_channel = alpha.channel();
        result_.color_channels = red.channel();
    }

    void read_page(const Entry& entry) {
        const auto [id, file] = entry.fields("id", "file");
        const std::size_t index = id.number(0, max_font_pages - 1);
        result_.page_files.resize(std::max(result_.page_files.size(), index + 1));
        result_.page_files[index] = file.text;
    }

    void read_distance_field(const Entry& entry) {
        const auto [type, range] = entry.fields("fieldType", "distanceRange");
        if (same_word(type.text, "sdf") || same_word(type.text, "psdf")) {
            result_.font.kind = GlyphKind::distance;
        } else if (same_word(type.text, "msdf") || same_word(type.text, "mtsdf")) {
            result_.font.kind = GlyphKind::multi_distance;
        } else {
            refuse("fieldType={:.40} is none of sdf, psdf, msdf and mtsdf", type.text);
        }
        result_.font.distance_range =
            range.text.empty() ? 0 : static_cast<float>(range.real(0, max_font_distance));
    }

    void read_glyph(const Entry& entry) {
        const auto [id, x, y, width, height, x_offset, y_offset, advance, page, channels] =
            entry.fields("id", "x", "y", "width", "height", "xoffset", "yoffset", "xadvance", "page", "chnl");
        const std::optional<char32_t> code = id.code();
        add_glyph(result_.font, code,
                  {.source = {x.number(), y.number(), width.number(0), height.number(0)},
                   .page = page.number_or(0),
                   .x_offset = x_offset.number(),
                   .y_offset = y_offset.number(),
                   .advance = advance.number(),
                   .channels = static_cast<std::uint8_t>(channels.number_or(0) & 15)});
    }

    void read_kerning(const Entry& entry) {
        const auto [first, second, amount] = entry.fields("first", "second", "amount");
        const auto left = first.code();
        const auto right = second.code();
        if (left && right) {
            result_.font.kerning.push_back({*left, *right, amount.number()});
        }
    }

    FontDescriptor& result_;
};

} // namespace southpaw::assets
