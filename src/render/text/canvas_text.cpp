#include "core/misuse.hpp"
#include "render/canvas/canvas_impl.hpp"
#include "render/text/font_state.hpp"

namespace southpaw {

namespace {

bool snaps(const TextStyle& style, const Transform2D& to_pixels) {
    return style.snap && style.rotation == 0 && to_pixels.x_axis.y == 0 && to_pixels.y_axis.x == 0 &&
           to_pixels.x_axis.x * to_pixels.y_axis.y != 0;
}

/// Where the top left of the text goes.
Vec2 text_origin(const render::Layout& layout, Vec2 position, const TextStyle& style,
                 const Transform2D& to_pixels) {
    const Vec2 anchor = style.anchor * Vec2(layout.box_width, layout.size.y) * style.scale;
    if (style.rotation != 0) {
        return position - Transform2D::rotation(style.rotation).transform_direction(anchor);
    }
    const Vec2 origin = position - anchor;
    const Vec2 zoom(to_pixels.x_axis.x, to_pixels.y_axis.y);
    if (!snaps(style, to_pixels)) {
        return origin;
    }
    const Vec2 pixel = origin * zoom + to_pixels.offset;
    return origin + (glm::floor(pixel + 0.5F) - pixel) / zoom;
}

} // namespace

void Canvas::text(const Font& font, std::string_view text, Vec2 position, const TextStyle& style) {
    set_text(font.state(), font.state().set(text, style.layout), position, style);
}

void Canvas::text(std::string_view text, Vec2 position, const TextStyle& style) {
    if (!default_font_) {
        default_font_ = Font::built_in(device());
    }
    this->text(*default_font_, text, position, style);
}

void Canvas::text(const Text& text, Vec2 position, const TextStyle& style) {
    if (style.layout != TextLayout()) {
        misuse("a Text keeps the layout that it was made with, so its style can have none");
    }
    set_text(*text.kept_->font, text.kept_->set, position, style);
}

void Canvas::set_text(render::FontState& font, render::SetText& text, Vec2 position, const TextStyle& style) {
    if (!font.is_ready(text)) {
        font.prepare(text, zoom() * std::abs(style.scale));
    }
    const Transform2D to_pixels = impl_->state().transform;
    const Vec2 origin = text_origin(text.layout, position, style, to_pixels);
    const bool is_on_pixels =
        text.list.is_on_texels && snaps(style, to_pixels) && to_pixels.x_axis.x == to_pixels.y_axis.y;
    const render::GlyphQuad* quads = text.list.quads.data();
    for (const render::QuadRun& run : text.list.runs) {
        const render::GlyphPage& page = *run.page;
        const float scale = style.scale * run.scale;
        const bool is_texel_for_pixel = is_on_pixels && scale * to_pixels.x_axis.x == 1;
        glyphs({&page.texture, page.shading, page.distance_range, {quads, run.count}, is_texel_for_pixel},
               origin, scale, style.rotation, style.color, style.layer);
        quads += run.count;
    }
}

} // namespace southpaw
