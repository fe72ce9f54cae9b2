#pragma once

#include <southpaw/render/effect.hpp>
#include <southpaw/render/font.hpp>

namespace southpaw {

struct SpriteStyle {
    Rect source;        ///< The part of the texture to draw. If it has no size, all of it.
    Vec2 origin{0, 0};  ///< The point that lands on the position, in texels from the top left of the source.
    Vec2 scale{1, 1};   ///< A negative one flips.
    float rotation = 0; ///< Clockwise about the origin.
    Rgba8 tint = Color::white();
};

struct TextStyle {
    Rgba8 color = Color::white();
    float scale = 1;
};

namespace render {

/// All that the GPU is told of a sprite or a glyph. shaders/canvas.fx declares the same.
struct SpriteRecord {
    Vec2 position;
    Vec2 scale;
    Vec2 origin;
    std::array<std::uint16_t, 4> source;
    float rotation;
    Rgba8 tint;
};

/// Where the next record goes. While it has room and the texture stays, a sprite is a few stores.
struct SpriteCursor {
    SpriteRecord* next = nullptr;
    SpriteRecord* end = nullptr;
    Texture texture;
    std::array<std::uint16_t, 4> whole{}; ///< The texture as a source.
    bool has_cells = false;               ///< Whether any sprite of the batch shows only a part of it.
};

class SpriteBatcher;

} // namespace render

/// Draws sprites and text in pixels from the top left, in the order of the calls. Textures and colours have
/// ordinary, straight alpha. Consecutive sprites of one texture become one draw.
class Canvas {
public:
    Canvas(Device& device, const RenderTarget& target);
    ~Canvas();
    Canvas(const Canvas&) = delete;
    Canvas& operator=(const Canvas&) = delete;

    /// Each holds for the draws that follow it.
    void set_target(const RenderTarget& target);
    void set_filter(Filter filter);
    /// Its passes replace the pixel shader, which finds the tint in COLOR0, the texture coordinates in
    /// TEXCOORD0, and the texture, as it is stored, in the first slot. A pass with a vertex shader is
    /// refused.
    void set_effect(std::optional<Effect> effect);

    /// Throws UsageError if the source is not inside the texture.
    void sprite(const Texture& texture, Vec2 position, const SpriteStyle& style = {}) {
        if (cursor_.next == cursor_.end || texture != cursor_.texture) [[unlikely]] {
            make_room(texture);
        }
        const bool is_whole = style.source.width == 0 && style.source.height == 0;
        const std::array<std::uint16_t, 4> source = is_whole ? cursor_.whole : cell(style.source);
        *cursor_.next++ = {position, style.scale, style.origin, source, style.rotation, style.tint};
    }

    /// `position` is the top left of the first line.
    void text(const Font& font, std::string_view text, Vec2 position, const TextStyle& style = {});

private:
    std::array<std::uint16_t, 4> cell(const Rect& source) {
        if (source.empty() || source.x < 0 || source.y < 0 || source.width > cursor_.whole[2] - source.x ||
            source.height > cursor_.whole[3] - source.y) [[unlikely]] {
            refuse_source(source);
        }
        cursor_.has_cells = true;
        return {static_cast<std::uint16_t>(source.x), static_cast<std::uint16_t>(source.y),
                static_cast<std::uint16_t>(source.width), static_cast<std::uint16_t>(source.height)};
    }

    void make_room(const Texture& texture);
    [[noreturn]] void refuse_source(Rect source) const;

    render::SpriteCursor cursor_;
    std::unique_ptr<render::SpriteBatcher> batcher_;
};

} // namespace southpaw
