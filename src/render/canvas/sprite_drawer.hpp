#pragma once

#include "render/canvas/sprite_atlas.hpp"

#include <southpaw/render/canvas_styles.hpp>
#include <southpaw/render/geometry_2d.hpp>
#include <southpaw/render/sprite_cursor.hpp>

#include <map>

namespace southpaw::render {

/// Its corners have 16-bit indices, and four such blocks fill a chunk of transient memory.
inline constexpr std::size_t largest_sprite_block = 11904;
inline constexpr std::size_t most_batch_textures = 8;

/// The settings whose change ends a batch.
struct SpriteMode {
    Blend blend = Blend::alpha;
    Filter filter = Filter::linear;
    std::optional<Effect> effect;
    std::optional<Rect> scissor;

    bool operator==(const SpriteMode&) const = default;
};

/// Consecutive records of one block.
struct SpriteRange {
    BufferSlice block;
    int first = 0;
    int count = 0;
    SpriteKind dearest_kind = SpriteKind::whole;
};

/// Draws batches of records, each with the cheapest shaders that serve it.
class SpriteDrawer {
public:
    explicit SpriteDrawer(Device& device);

    void set_target(const RenderTarget& target) { context_.set_target(target); }
    const RenderTarget& target() const { return context_.target(); }
    void clear(Color color) { context_.clear(color); }

    /// Throws UsageError unless sprites can be drawn from it.
    void check(const Texture& texture);

    SpriteAtlas& atlas() { return atlas_; }

    void begin(std::span<const Transform2D> transforms);
    void draw(const SpriteRange& range, const SpriteMode& mode, std::span<const Texture> textures);
    /// Lets go of the textures.
    void end();

private:
    enum class Shading : std::uint8_t { whole, cells, anything };

    struct Variant {
        Shading shading;
        int slots;
        bool has_mips;

        auto operator<=>(const Variant&) const = default;
    };

    struct Shaders {
        Shader vertex;
        Shader pixel;
    };

    const Shaders& shaders(const Variant& variant);
    void draw_with_effect(const Effect& effect, const Draw& draw);

    Device& device_;
    Context context_;
    Premultiplier premultiplier_{device_};
    SpriteAtlas atlas_{device_};
    std::map<Variant, Shaders> shaders_;
    int slots_in_use_ = 0;
};

} // namespace southpaw::render
