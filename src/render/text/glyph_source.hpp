#pragma once

#include "assets/font/typeface.hpp"

#include <southpaw/assets/font_file.hpp>
#include <southpaw/render/glyph_run.hpp>

namespace southpaw::render {

using assets::LineMetrics;
using assets::ShapedGlyph;
using assets::ShapingRun;

/// It lives as long as its source, though an atlas may give it another texture.
struct GlyphPage {
    Texture texture;
    GlyphShading shading = GlyphShading::color;
    float distance_range = 0;
    std::uint64_t evictions = 0; ///< Quads that were made at a lower count no longer hold.
    std::uint64_t last_frame = 0;
};

struct PagedQuad {
    GlyphPage* page = nullptr; ///< Null for a glyph with no ink.
    GlyphQuad quad{};
};

/// One face, at any size: all that layout and drawing need to know of either sort of font.
class GlyphSource {
public:
    GlyphSource() = default;
    virtual ~GlyphSource() = default;
    GlyphSource(const GlyphSource&) = delete;
    GlyphSource& operator=(const GlyphSource&) = delete;

    virtual std::string family() const = 0;
    virtual LineMetrics metrics(float size) const = 0;
    virtual bool has(char32_t code) const = 0;

    /// Appends the glyphs from left to right.
    virtual void shape(const ShapingRun& run, float size, std::vector<ShapedGlyph>& glyphs) = 0;

    /// The texels to the em of the pictures that serve best when `size` is magnified by `zoom`.
    virtual float picture_size(float size, float zoom) const = 0;
    /// `pen` is on the baseline, and counts texels as the quad does.
    virtual PagedQuad picture(std::uint32_t glyph, float picture_size, Vec2 pen) = 0;

    // As Font's.
    virtual std::optional<Glyph> glyph(char32_t code, float size) = 0;
    virtual int kerning(char32_t first, char32_t second, float size) = 0;
    virtual Texture page(int index) const = 0;
};

inline std::array<std::uint16_t, 4> to_quad_source(Rect rect) {
    return {static_cast<std::uint16_t>(rect.x), static_cast<std::uint16_t>(rect.y),
            static_cast<std::uint16_t>(rect.width), static_cast<std::uint16_t>(rect.height)};
}

} // namespace southpaw::render
