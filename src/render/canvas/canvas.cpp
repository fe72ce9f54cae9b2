#include "core/misuse.hpp"
#include "render/canvas/sprite_batcher.hpp"
#include "render/text/glyph_set.hpp"

namespace southpaw {

Canvas::Canvas(Device& device, const RenderTarget& target)
    : batcher_(std::make_unique<render::SpriteBatcher>(device, target, cursor_)) {}

Canvas::~Canvas() = default;

void Canvas::set_target(const RenderTarget& target) {
    batcher_->set_target(target);
}

void Canvas::set_filter(Filter filter) {
    batcher_->set_filter(filter);
}

void Canvas::set_effect(std::optional<Effect> effect) {
    batcher_->set_effect(std::move(effect));
}

void Canvas::text(const Font& font, std::string_view text, Vec2 position, const TextStyle& style) {
    const render::GlyphSet& glyphs = *font.glyphs_;
    const Vec2 scale(style.scale);
    const Rgba8 color = style.color;
    glyphs.lay_out(text, [&](const render::GlyphSet::Entry& glyph, Vec2 pen) {
        if (cursor_.next == cursor_.end || *glyph.page != cursor_.texture) [[unlikely]] {
            make_room(*glyph.page);
        }
        cursor_.has_cells = true;
        *cursor_.next++ = {position + (pen + glyph.offset) * scale, scale, {0, 0}, glyph.source, 0, color};
    });
}

void Canvas::make_room(const Texture& texture) {
    batcher_->start_batch(texture);
}

void Canvas::refuse_source(Rect source) const {
    misuse("the source rectangle, {}x{} at ({}, {}), is not inside the {}x{} texture", source.width,
           source.height, source.x, source.y, cursor_.whole[2], cursor_.whole[3]);
}

} // namespace southpaw
