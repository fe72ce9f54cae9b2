#pragma once

#include "assets/reading.hpp"

#include <southpaw/assets/font_file.hpp>

namespace southpaw::assets {

inline constexpr int max_font_pages = 256;
inline constexpr int max_font_distance = 32767;
inline constexpr int max_character_code = 0x10FFFF;

// Each parser gives glyphs and kerning pairs as the file lists them, repeats and all, and throws FileError.

bool is_text_form(std::string_view text);
FontDescriptor parse_text_form(std::string_view text, const std::filesystem::path& file);

FontDescriptor parse_xml_form(std::string_view text, const std::filesystem::path& file);

FontDescriptor parse_binary_form(ByteView content, const std::filesystem::path& file);

/// A glyph with no code stands for every character that the font lacks.
inline void add_glyph(FontData& font, std::optional<char32_t> code, Glyph glyph) {
    glyph.code = code.value_or(U'\uFFFD');
    if (code) {
        font.glyphs.push_back(glyph);
    } else {
        font.replacement = glyph;
    }
}

template <class Data, class Visit>
void for_each_glyph(Data& font, Visit visit) {
    for (auto& glyph : font.glyphs) {
        visit(glyph);
    }
    if (font.replacement) {
        visit(*font.replacement);
    }
}

} // namespace southpaw::assets
