#pragma once

#include <cstddef>
#include <cstdint>

namespace southpaw::assets {

inline constexpr std::uint8_t binary_font_version = 3;

enum class FontBlock : std::uint8_t { info = 1, common, pages, glyphs, kerning };

inline constexpr std::size_t binary_glyph_bytes = 20;
inline constexpr std::size_t binary_kerning_bytes = 10;

// BMFont numbers the bits of its flags from the highest.
inline constexpr std::uint8_t smooth_font_flag = 0x80;
inline constexpr std::uint8_t unicode_font_flag = 0x40;

/// The id of the replacement glyph.
inline constexpr std::uint32_t no_character_id = 0xFFFFFFFF;

} // namespace southpaw::assets
