#pragma once

#include <southpaw/assets/font_file.hpp>
#include <southpaw/core/vector.hpp>
#include <southpaw/gpu/device.hpp>

namespace southpaw {

namespace render {
class GlyphSet;
}

/// A bitmap font, ready for Canvas::text. Copies share it.
///
/// Text is UTF-8, and is kerned. A newline starts the next line, and a tab goes to the next multiple of four
/// spaces. A character that the font lacks, or a byte that is not UTF-8, shows as the font's replacement
/// mark.
class Font {
public:
    /// Throws UsageError if a glyph lies outside its page.
    Font(Device& device, FontData data);

    /// Reads a BMFont descriptor and its pages. Throws FileError.
    static Font load(Device& device, const std::filesystem::path& file);
    /// A plain face of printable ASCII that needs no file, with lines `size` pixels apart, from 8 to 256.
    static Font built_in(Device& device, int size = 20);

    int line_height() const;
    /// The advance of the longest line, and the height of all the lines, in pixels at the font's own size.
    Vec2 measure(std::string_view text) const;

private:
    friend class Canvas;

    std::shared_ptr<const render::GlyphSet> glyphs_;
};

} // namespace southpaw
