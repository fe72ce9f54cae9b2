#pragma once

#include <southpaw/render/canvas_styles.hpp>
#include <southpaw/render/effect.hpp>
#include <southpaw/render/geometry_2d.hpp>
#include <southpaw/render/glyph_run.hpp>
#include <southpaw/render/sprite_cursor.hpp>
#include <southpaw/render/text.hpp>

namespace southpaw {

/// A polygon that is not convex may have this many corners.
inline constexpr int max_concave_corners = 10'000;

/// Draws sprites, shapes and text, in pixels from the top left and in the order of the calls. Textures and
/// colours have ordinary, straight alpha. Calls are gathered into few draws, across changes of texture and
/// transform.
///
/// Layers reorder what has been gathered: all since the target changed, something else was drawn or cleared,
/// a texture or buffer was written, or a parameter of the canvas's effect was set.
///
/// It keeps the shaders that it has compiled, so make it once and not in each frame. What is drawn may be
/// dropped straight after the call. It belongs to its device's thread.
class Canvas {
public:
    Canvas(Device& device, const RenderTarget& target);
    ~Canvas();
    Canvas(const Canvas&) = delete;
    Canvas& operator=(const Canvas&) = delete;

    /// Starts afresh: nothing is pushed, and all settings have their defaults. Positions count in units of
    /// `pixels_per_unit` pixels.
    void set_target(const RenderTarget& target, float pixels_per_unit = 1);
    /// Of the target, in those units.
    Vec2 size() const;

    /// Each holds for the draws that follow it.
    void set_blend(Blend blend);
    void set_filter(Filter filter);
    /// Its passes replace the pixel shader, which finds the tint in COLOR0, the texture coordinates in
    /// TEXCOORD0, and the texture, as it is stored, in the first slot. A pass with a vertex shader is
    /// refused, and so are circles and rounded corners.
    void set_effect(std::optional<Effect> effect);

    /// Each push lasts until its pop(), which also takes back any setting made in between. A transform is
    /// done before those that were pushed earlier.
    void push(const Transform2D& transform);
    void push(const Camera2D& camera) { push(camera.transform(size())); }
    /// Keeps drawing inside `area`, and inside any earlier clip. Throws UsageError if the transform leaves it
    /// at a slant.
    void push_clip(const RectF& area);
    /// Draws into another target, in its pixels, with no transform or clip.
    void push_target(const RenderTarget& target);
    /// Throws UsageError if nothing is pushed.
    void pop();

    /// All of the target, whatever the clip.
    void clear(Color color);

    /// Throws UsageError if the texture is not flat, or the source is not inside it.
    void sprite(const Texture& texture, Vec2 position, const SpriteStyle& style = {}) {
        const Slot slot = slot_for(texture);
        const Rect source = source_in(slot, style.source);
        Vec2 scale = style.scale;
        Vec2 origin = style.origin;
        Rgba8 tint = style.tint;
        if (style.flip == Flip::horizontal || style.flip == Flip::both) {
            scale.x = -scale.x;
            origin.x = static_cast<float>(source.width) - origin.x;
        }
        if (style.flip == Flip::vertical || style.flip == Flip::both) {
            scale.y = -scale.y;
            origin.y = static_cast<float>(source.height) - origin.y;
        }
        if (style.opacity != 1) {
            tint.a = Rgba8(Color{.a = static_cast<float>(tint.a) / 255 * style.opacity}).a;
        }
        const bool is_whole = source.width == slot.width && source.height == slot.height;
        const render::SpriteKind kind = is_whole ? slot.kind_of_whole : render::SpriteKind::cell;
        const std::uint32_t bits = cursor_.bits_for(slot, kind);
        render::SpriteRecord& record = next_record(kind, style.layer);
        record.place(position, scale, origin);
        record.shade(slot.start + render::texel_pair(source.x, source.y),
                     render::texel_pair(source.width, source.height), style.rotation, tint, bits);
    }

    /// Stretches a texture over `area`, all but its border. Throws UsageError if the source is not inside the
    /// texture, or the border leaves nothing of it.
    void nine_slice(const Texture& texture, const RectF& area, const NineSliceStyle& style);

    /// An outline lies inside the shape. Circles and rounded corners have smooth edges.
    void rectangle(const RectF& area, const ShapeStyle& style = {});
    void circle(Vec2 center, float radius, const ShapeStyle& style = {});
    /// Convex or not, wound either way; an outline is centred on the edges. Throws UsageError for a filled
    /// one whose edges cross, and for a radius.
    void polygon(std::span<const Vec2> corners, const ShapeStyle& style = {});
    void line(Vec2 from, Vec2 to, const LineStyle& style = {});
    /// Joins each point to the next.
    void lines(std::span<const Vec2> points, const LineStyle& style = {});

    /// `position` is the top left of the first line.
    void text(const Font& font, std::string_view text, Vec2 position, const TextStyle& style = {});
    /// In the default font.
    void text(std::string_view text, Vec2 position, const TextStyle& style = {});
    /// Throws UsageError if the style has a layout: a Text keeps its own.
    void text(const Text& text, Vec2 position, const TextStyle& style = {});

private:
    struct Impl;
    using Slot = render::SpriteCursor::Slot;

    /// Leaves room for at least one record.
    const Slot& slot_for(const Texture& texture) {
        const Slot& slot = cursor_.find(texture.identity());
        if (slot.texture == 0 || cursor_.next == cursor_.end) [[unlikely]] {
            return make_room(texture);
        }
        return slot;
    }

    static Rect source_in(const Slot& slot, Rect source) {
        if (source.width == 0 && source.height == 0) {
            return {0, 0, slot.width, slot.height};
        }
        if (source.empty() || source.x < 0 || source.y < 0 || source.width > slot.width - source.x ||
            source.height > slot.height - source.y) [[unlikely]] {
            refuse_source({slot.width, slot.height}, source);
        }
        return source;
    }

    render::SpriteRecord& next_record(render::SpriteKind kind, int layer) {
        return layer == 0 ? cursor_.take(kind) : hold(layer);
    }

    const Slot& make_room(const Texture& texture);
    render::SpriteRecord& hold(int layer);
    [[noreturn]] static void refuse_source(Size texture, Rect source);

    void quad(const std::array<Vec2, 4>& corners, Rgba8 color, int layer);
    void rounded(const RectF& area, float radius, const ShapeStyle& style);
    void set_text(render::FontState& font, render::SetText& text, Vec2 position, const TextStyle& style);
    void glyphs(const render::GlyphRun& run, Vec2 position, float scale, float rotation, Rgba8 color,
                int layer);
    /// Pixels of the target for each unit, under the present transform.
    float zoom() const;
    Device& device();

    render::SpriteCursor cursor_;
    std::unique_ptr<Impl> impl_;
    std::optional<Font> default_font_;
};

} // namespace southpaw
