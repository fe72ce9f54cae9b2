#include "core/misuse.hpp"
#include "render/canvas/canvas_impl.hpp"

#include <algorithm>
#include <bit>

namespace southpaw {

const Texture& Canvas::Impl::white() {
    if (!white_texel) {
        Image texel({1, 1}, Color::white());
        texel.set_alpha_mode(AlphaMode::opaque);
        white_texel = Texture(device, std::move(texel), {.name = "white"});
    }
    return white_texel;
}

void Canvas::rectangle(const RectF& area, const ShapeStyle& style) {
    if (!(area.width > 0 && area.height > 0)) {
        return;
    }
    if (style.radius > 0) {
        rounded(area, style.radius, style);
        return;
    }
    const auto fill = [&](Vec2 position, Vec2 size) {
        sprite(impl_->white(), position, {.scale = size, .tint = style.color, .layer = style.layer});
    };
    const float border = style.outline;
    const Vec2 inside = area.size() - 2 * border;
    if (border > 0 && inside.x > 0 && inside.y > 0) {
        fill(area.position(), {area.width, border});
        fill(area.position() + Vec2(0, border), {border, inside.y});
        fill(area.position() + Vec2(area.width - border, border), {border, inside.y});
        fill(area.position() + Vec2(0, area.height - border), {area.width, border});
    } else {
        fill(area.position(), area.size());
    }
}

void Canvas::circle(Vec2 center, float radius, const ShapeStyle& style) {
    if (radius > 0) {
        rounded({center.x - radius, center.y - radius, 2 * radius, 2 * radius}, radius, style);
    }
}

void Canvas::polygon(std::span<const Vec2> corners, const ShapeStyle& style) {
    if (style.radius != 0) {
        misuse("a polygon cannot have rounded corners");
    }
    render::Tessellator& tessellator = impl_->tessellator;
    for (const render::Quad& part : style.outline > 0
                                        ? tessellator.stroke(corners, style.outline, render::PathEnds::closed)
                                        : tessellator.fill(corners)) {
        quad(part, style.color, style.layer);
    }
}

void Canvas::line(Vec2 from, Vec2 to, const LineStyle& style) {
    if (from != to && style.width > 0) {
        const Vec2 side = render::side_of(from, to) * (style.width / 2);
        quad({from + side, to + side, from - side, to - side}, style.color, style.layer);
    }
}

void Canvas::lines(std::span<const Vec2> points, const LineStyle& style) {
    for (const render::Quad& part : impl_->tessellator.stroke(points, style.width, render::PathEnds::open)) {
        quad(part, style.color, style.layer);
    }
}

void Canvas::quad(const render::Quad& corners, Rgba8 color, int layer) {
    constexpr auto kind = render::SpriteKind::corners;
    const std::uint32_t bits = cursor_.bits_for(slot_for(impl_->white()), kind);
    render::SpriteRecord& record = next_record(kind, layer);
    record.place(corners[0], corners[1], corners[2]);
    record.shade(std::bit_cast<std::uint32_t>(corners[3].x), std::bit_cast<std::uint32_t>(corners[3].y), 0,
                 color, bits);
}

void Canvas::rounded(const RectF& area, float radius, const ShapeStyle& style) {
    if (impl_->state().mode.effect) {
        misuse("circles and rounded corners cannot be drawn with an effect; use a polygon or a sprite");
    }
    const Vec2 half = area.size() / 2.0F;
    const float reach = std::min(half.x, half.y);
    const Vec2 shape(std::min(radius, reach), style.outline < reach ? style.outline : 0);
    constexpr auto kind = render::SpriteKind::rounded;
    const std::uint32_t bits = cursor_.bits_for(slot_for(impl_->white()), kind);
    render::SpriteRecord& record = next_record(kind, style.layer);
    record.place(area.center(), half, shape);
    record.shade(0, 0, 0, style.color, bits);
}

} // namespace southpaw
