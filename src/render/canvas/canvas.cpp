#include "core/misuse.hpp"
#include "render/canvas/canvas_impl.hpp"

#include <algorithm>

namespace southpaw {

namespace {

/// The pixels of `within` whose centres lie between two opposite corners: those that a rectangle would fill.
Rect pixels_between(Vec2 a, Vec2 b, const Rect& within) {
    const Vec2 low(within.x, within.y);
    const Vec2 high = low + Vec2(within.width, within.height);
    const auto edge = [&](Vec2 point) { return glm::ivec2(glm::clamp(glm::ceil(point - 0.5F), low, high)); };
    const glm::ivec2 start = edge(glm::min(a, b));
    const glm::ivec2 size = edge(glm::max(a, b)) - start;
    return {start.x, start.y, size.x, size.y};
}

bool is_upright(Vec2 axis) {
    const Vec2 parts = glm::abs(axis);
    return std::min(parts.x, parts.y) <= std::max(parts.x, parts.y) * 1e-5F;
}

/// The four cuts across one axis of a nine-slice, in the texture and on the canvas.
struct Cuts {
    std::array<int, 4> source;
    std::array<float, 4> place;

    Cuts(int start, int length, std::array<int, 2> border, Vec2 span, float scale) {
        const Vec2 widths(border[0], border[1]);
        const float total = (widths.x + widths.y) * scale;
        const Vec2 fitted = widths * scale * (total > span.y ? span.y / total : 1);
        source = {start, start + border[0], start + length - border[1], start + length};
        place = {span.x, span.x + fitted.x, span.x + span.y - fitted.y, span.x + span.y};
    }
};

} // namespace

void Canvas::Impl::apply() {
    queue.set_target(state().target);
    queue.set_mode(state().mode);
    queue.set_transform(state().transform);
}

Canvas::Canvas(Device& device, const RenderTarget& target) : impl_(std::make_unique<Impl>(device, cursor_)) {
    set_target(target);
}

Canvas::~Canvas() = default;

void Canvas::set_target(const RenderTarget& target, float pixels_per_unit) {
    if (!(pixels_per_unit > 0)) {
        misuse("a canvas needs more than 0 pixels for each unit, not {}", pixels_per_unit);
    }
    const Vec2 pixels(target.size().width, target.size().height);
    impl_->queue.set_target(target);
    impl_->states.assign(1, {target, pixels / pixels_per_unit, Transform2D::scaling(pixels_per_unit)});
    impl_->apply();
}

Vec2 Canvas::size() const {
    return impl_->state().size;
}

void Canvas::set_blend(Blend blend) {
    impl_->state().mode.blend = blend;
    impl_->apply();
}

void Canvas::set_filter(Filter filter) {
    impl_->state().mode.filter = filter;
    impl_->apply();
}

void Canvas::set_effect(std::optional<Effect> effect) {
    impl_->state().mode.effect = std::move(effect);
    impl_->apply();
}

void Canvas::push(const Transform2D& transform) {
    Impl::State& state = impl_->states.emplace_back(impl_->state());
    state.transform = transform * state.transform;
    impl_->queue.set_transform(state.transform);
}

void Canvas::push_clip(const RectF& area) {
    Impl::State state = impl_->state();
    if (!is_upright(state.transform.x_axis) || !is_upright(state.transform.y_axis)) {
        misuse("a clip rectangle must be upright on the target; push it before the rotation");
    }
    const Vec2 start = state.transform.transform_point(area.position());
    const Vec2 end = state.transform.transform_point(area.position() + glm::max(area.size(), Vec2(0)));
    if (std::isnan(start.x + start.y) || std::isnan(end.x + end.y)) {
        misuse("the clip rectangle is not a number");
    }
    const Size size = state.target.size();
    state.mode.scissor =
        pixels_between(start, end, state.mode.scissor.value_or(Rect{0, 0, size.width, size.height}));
    impl_->states.push_back(std::move(state));
    impl_->apply();
}

void Canvas::push_target(const RenderTarget& target) {
    Impl::State state{target, {target.size().width, target.size().height}, {}, impl_->state().mode};
    state.mode.scissor.reset();
    impl_->queue.set_target(target);
    impl_->states.push_back(std::move(state));
    impl_->apply();
}

void Canvas::pop() {
    if (impl_->states.size() == 1) {
        misuse("the canvas has nothing to pop");
    }
    impl_->states.pop_back();
    impl_->apply();
}

void Canvas::clear(Color color) {
    const RenderTarget& target = impl_->state().target;
    impl_->queue.clear(target.texture().desc().alpha == AlphaMode::premultiplied ? color.premultiplied()
                                                                                 : color);
}

void Canvas::nine_slice(const Texture& texture, const RectF& area, const NineSliceStyle& style) {
    const auto [x, y, width, height] = source_in(slot_for(texture), style.source);
    const auto [left, top, right, bottom] = style.border;
    if (std::min({left, top, right, bottom}) < 0 || left >= width - right || top >= height - bottom) {
        misuse("a border of {}, {}, {} and {} texels leaves nothing of a {}x{} source to stretch", left, top,
               right, bottom, width, height);
    }
    const Cuts across(x, width, {left, right}, {area.x, area.width}, style.scale);
    const Cuts down(y, height, {top, bottom}, {area.y, area.height}, style.scale);
    for (int row = 0; row < 3; ++row) {
        for (int column = 0; column < 3; ++column) {
            const Rect part{across.source[column], down.source[row],
                            across.source[column + 1] - across.source[column],
                            down.source[row + 1] - down.source[row]};
            const Vec2 start(across.place[column], down.place[row]);
            const Vec2 size = Vec2(across.place[column + 1], down.place[row + 1]) - start;
            if (!part.empty() && size.x > 0 && size.y > 0) {
                sprite(texture, start,
                       {.source = part,
                        .scale = size / Vec2(part.width, part.height),
                        .tint = style.tint,
                        .layer = style.layer});
            }
        }
    }
}

void Canvas::glyphs(const render::GlyphRun& run, Vec2 position, float scale, float rotation, Rgba8 color,
                    int layer) {
    using render::GlyphShading, render::SpriteKind;
    const bool is_field = run.shading != GlyphShading::color;
    const SpriteKind kind = !is_field                               ? SpriteKind::cell
                            : run.shading == GlyphShading::distance ? SpriteKind::distance
                                                                    : SpriteKind::multi_distance;
    const SpriteKind needs = run.is_texel_for_pixel && !is_field ? SpriteKind::whole : kind;
    const Vec2 scales(scale, is_field ? run.distance_range : scale);
    for (std::span<const render::GlyphQuad> rest = run.quads; !rest.empty();) {
        const Slot slot = slot_for(*run.page);
        const std::size_t count = std::min<std::size_t>(rest.size(), cursor_.end - cursor_.next);
        const std::uint32_t bits = cursor_.bits_for(slot, kind);
        for (const auto& [offset, source] : rest.first(count)) {
            render::SpriteRecord& record = next_record(needs, layer);
            record.place(position, scales, -offset);
            record.shade(slot.start + render::texel_pair(source[0], source[1]),
                         render::texel_pair(source[2], source[3]), rotation, color, bits);
        }
        rest = rest.subspan(count);
    }
}

float Canvas::zoom() const {
    const Transform2D& transform = impl_->state().transform;
    return std::max(length(transform.x_axis), length(transform.y_axis));
}

Device& Canvas::device() {
    return impl_->device;
}

const Canvas::Slot& Canvas::make_room(const Texture& texture) {
    return impl_->queue.make_room(texture);
}

render::SpriteRecord& Canvas::hold(int layer) {
    return impl_->queue.hold(layer);
}

void Canvas::refuse_source(Size texture, Rect source) {
    misuse("the source rectangle, {}x{} at ({}, {}), is not inside the {}x{} texture", source.width,
           source.height, source.x, source.y, texture.width, texture.height);
}

} // namespace southpaw
