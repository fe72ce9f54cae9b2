#pragma once

#include <southpaw/assets/font_file.hpp>

namespace southpaw::assets {

inline constexpr int max_font_pages = 256;

bool is_text_form(std::string_view text);

/// Glyphs and kerning pairs come as the file lists them, repeats and all. Throws FileError.
FontDescriptor parse_text_form(std::string_view text, const std::filesystem::path& file);

} // namespace southpaw::assets
