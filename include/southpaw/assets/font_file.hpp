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
    /// Those that hold it, in a packed descriptor: 1 is blue, 2 green, 4 red and 8 alpha.
    std::uint8_t channels = 15;

    bool operator==(const Glyph&) const = default;
};

struct KerningPair {
    char32_t first = 0;
    char32_t second = 0;
    int amount = 0;

    bool operator==(const KerningPair&) const = default;
};

/// What the texels of a font's pages mean.
enum class GlyphKind : std::uint8_t {
    picture,       ///< Multiplied by a colour and blended, they give the text.
    distance,      ///< SDF: alpha is the distance to the edge, which lies at a half.
    multi_distance ///< MSDF: the median of red, green and blue is.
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
    /// `rgba8` with straight alpha, whichever channels the file kept its glyphs in. Each channel in use of a
    /// packed page is a page here.
    std::vector<Image> pages;
    int outline = 0; ///< The thickness of the one that the glyphs have.
    GlyphKind kind = GlyphKind::picture;
    float distance_range = 0; ///< Over how many texels a distance runs from 0 to 1.
};

/// What a descriptor says that a channel of its pages holds, in BMFont's numbering. Many say it wrongly.
enum class FontChannel : std::uint8_t { glyph, outline, glyph_and_outline, zero, one };

/// All that a BMFont descriptor tells without its pages.
struct FontDescriptor {
    FontData font; ///< With no `pages`. Its kind is `picture` unless the descriptor names another.
    std::vector<std::string> page_files; ///< As the descriptor spells them.
    FontChannel alpha_channel = FontChannel::glyph;
    FontChannel color_channels = FontChannel::glyph;
    bool packed = false;       ///< Each channel holds other glyphs.
    bool states_base = false;  ///< If not, the font's base is the foot of its H, or else its line height.
    bool windows_1252 = false; ///< Whether the file's ids were in that code page. The font's are Unicode.
};

enum class FontForm : std::uint8_t { text, xml, binary };

/// Reads a BMFont descriptor in any of its forms; `name` stands for the file in errors. Throws FileError.
FontDescriptor decode_font_descriptor(std::span<const std::byte> content,
                                      const std::filesystem::path& name = "<memory>");

/// Reads a BMFont descriptor and the pages beside it. Few descriptors say that they are distance fields, so
/// the pages decide, unless `kind` does. Throws FileError.
FontData load_font_data(const std::filesystem::path& file, std::optional<GlyphKind> kind = {});

/// Writes a BMFont descriptor, and beside `NAME.fnt` the pages `NAME_0.png` and so on: all of them or none.
/// Throws FileError, or UsageError if the form cannot hold the font.
void save_font(const FontData& font, const std::filesystem::path& file, FontForm form = FontForm::text);

/// Whether the content starts as a BMFont descriptor, in any of its three forms.
bool is_bitmap_font(std::span<const std::byte> content);

/// Whether the content starts as a TrueType or OpenType font, or a collection of them.
bool is_outline_font(std::span<const std::byte> content);

} // namespace southpaw
