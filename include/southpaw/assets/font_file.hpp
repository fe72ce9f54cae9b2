#pragma once

#include <southpaw/core/image.hpp>

#include <string>
#include <vector>

namespace southpaw {

/// Distances are pixels at the font's own size.
struct Glyph {
    char32_t code = 0;
    Rect source; ///< Inside its page. Empty for a glyph with no ink.
    int page = 0;
    int x_offset = 0; ///< From the pen to the left of `source`.
    int y_offset = 0; ///< From the top of the line to the top of `source`.
    int advance = 0;
};

struct KerningPair {
    char32_t first = 0;
    char32_t second = 0;
    int amount = 0;
};

/// A bitmap font, ready to draw.
struct FontData {
    std::string face;
    int size = 0; ///< Positive.
    int line_height = 0;
    int base = 0;                     ///< From the top of the line to the baseline.
    std::vector<Glyph> glyphs;        ///< In order of code, without repeats.
    std::optional<Glyph> replacement; ///< The font's own mark for characters that it lacks.
    std::vector<KerningPair> kerning; ///< In order, without repeats.
    /// `rgba8` with straight alpha, whichever channels the file kept its glyphs in: multiplied by a colour
    /// and blended, they give the text.
    std::vector<Image> pages;
};

/// What a descriptor says that a channel of its pages holds, in BMFont's numbering. Many say it wrongly.
enum class FontChannel : std::uint8_t { glyph, outline, glyph_and_outline, zero, one };

/// All that a BMFont descriptor tells without its pages.
struct FontDescriptor {
    FontData font;                       ///< With no `pages`.
    std::vector<std::string> page_files; ///< As the descriptor spells them.
    FontChannel alpha_channel = FontChannel::glyph;
    FontChannel color_channels = FontChannel::glyph;
    int outline = 0;             ///< Its thickness.
    bool packed = false;         ///< Each channel holds other glyphs.
    bool distance_field = false; ///< If it says so: not all do.
};

/// Reads the text form of a BMFont descriptor; `name` stands for the file in errors. Throws FileError.
FontDescriptor parse_font_descriptor(std::span<const std::byte> content,
                                     const std::filesystem::path& name = "<memory>");

/// Reads a BMFont descriptor and the pages beside it. Throws FileError.
FontData load_font_data(const std::filesystem::path& file);

/// Whether the content starts as a BMFont descriptor, in any of its three forms.
bool is_bitmap_font(std::span<const std::byte> content);

} // namespace southpaw
