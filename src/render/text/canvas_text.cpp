#include "render/text/glyph_set.hpp"

#include <southpaw/render/canvas.hpp>

namespace southpaw {

void Canvas::text(const Font& font, std::string_view text, Vec2 position, const TextStyle& style) {
    font.glyphs_->lay_out(text, [&](const render::GlyphSet::Entry& glyph, Vec2 pen) {
        const render::GlyphQuad quad{pen + glyph.offset, glyph.source};
        glyphs({.page = glyph.page, .quads = {&quad, 1}}, position, style.scale, style.rotation, style.color,
               style.layer);
    });
}

} // namespace southpaw
