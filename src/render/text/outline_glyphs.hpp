#pragma once

#include "render/text/glyph_atlas.hpp"

namespace southpaw::render {

/// A TrueType or OpenType face, whose glyphs are drawn into an atlas at the size that they have on screen.
class OutlineGlyphs final : public GlyphSource {
public:
    /// Throws FileError.
    OutlineGlyphs(Device& device, Bytes content, const std::filesystem::path& name,
                  assets::FaceChoice choice);

    std::string family() const override { return face_.family(); }
    LineMetrics metrics(float size) const override { return face_.metrics(size); }
    bool has(char32_t code) const override { return face_.glyph_of(code) != 0; }
    void shape(const ShapingRun& run, float size, std::vector<ShapedGlyph>& glyphs) override;
    float picture_size(float size, float zoom) const override;
    PagedQuad picture(std::uint32_t glyph, float picture_size, Vec2 pen) override;
    std::optional<Glyph> glyph(char32_t code, float size) override;
    int kerning(char32_t first, char32_t second, float size) override;
    Texture page(int index) const override { return atlas_.texture(index); }

private:
    /// `phase` is how far into its pixel the glyph starts.
    GlyphAtlas::Cell cell_of(std::uint32_t glyph, float size, int phase);

    assets::Typeface face_;
    GlyphAtlas atlas_;
    std::uint32_t replacement_ = 0;
};

} // namespace southpaw::render
