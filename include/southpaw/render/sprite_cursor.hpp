#pragma once

#include <southpaw/core/vector.hpp>
#include <southpaw/gpu/texture.hpp>

#include <bit>
#include <vector>

// The part of the canvas that must be inline to be fast. Programs do not use it.
namespace southpaw::render {

/// How shaders/canvas.fx reads a record. Later kinds need dearer shaders.
enum class SpriteKind : std::uint8_t {
    whole,
    cell,
    corners,        ///< Four corners in place of `position`, `scale`, `origin` and the source.
    rounded,        ///< A box about `position`. `scale` is half its size, `origin` its radius and outline.
    distance,       ///< A cell. `scale.x` serves for both axes, and `scale.y` is the field's range.
    multi_distance, ///< Likewise.
};

/// Two numbers of 16 bits, x in the lower half. Pairs add as one number.
using TexelPair = std::uint32_t;

constexpr TexelPair texel_pair(int x, int y) {
    return static_cast<TexelPair>(x) | static_cast<TexelPair>(y) << 16;
}

/// All that the GPU is told of a sprite, a shape or a glyph. shaders/canvas.fx declares the same.
struct SpriteRecord {
    static constexpr int slot_shift = 3;
    static constexpr int transform_shift = 6;

    Vec2 position;
    Vec2 scale;
    Vec2 origin;
    TexelPair source_start;
    TexelPair source_size;
    float rotation;
    std::uint32_t tint;
    std::uint32_t bits; ///< From the lowest: the kind, the texture's slot and the transform's index.

    /// Member by member, in order. A record built elsewhere and copied here is loaded in wider pieces than it
    /// was stored in, and each such load waits for all earlier stores to cross the bus.
    void place(Vec2 new_position, Vec2 new_scale, Vec2 new_origin) {
        position = new_position;
        scale = new_scale;
        origin = new_origin;
    }
    void shade(TexelPair start, TexelPair size, float new_rotation, Rgba8 color, std::uint32_t new_bits) {
        source_start = start;
        source_size = size;
        rotation = new_rotation;
        tint = std::bit_cast<std::uint32_t>(color);
        bits = new_bits;
    }
};

/// Where the next record goes, and the textures of its batch. While there is room, a sprite is a few stores.
struct SpriteCursor {
    /// Where the batch finds a texture.
    struct Slot {
        std::uintptr_t texture = 0; ///< Its identity, or 0 for a free place.
        int width = 0;
        int height = 0;
        TexelPair start = 0; ///< Of its copy in an atlas.
        std::uint16_t bits = 0;
        SpriteKind kind_of_whole = SpriteKind::whole;
    };

    SpriteRecord* next = nullptr;
    SpriteRecord* end = nullptr;
    std::uint32_t transform_bits = 0;
    SpriteKind dearest_kind = SpriteKind::whole;
    /// A hash table, so sparse that textures in random order cost few mispredicted branches.
    int slot_bits = 8;
    std::vector<Slot> slots = std::vector<Slot>(std::size_t{1} << slot_bits);

    /// The texture's slot, or the free place for it.
    Slot& find(std::uintptr_t texture) {
        std::size_t place = static_cast<std::uint64_t>(texture) * 0x9E3779B97F4A7C15 >> (64 - slot_bits);
        while (slots[place].texture != texture && slots[place].texture != 0) [[unlikely]] {
            place = place + 1 == slots.size() ? 0 : place + 1;
        }
        return slots[place];
    }

    std::uint32_t bits_for(const Slot& slot, SpriteKind kind) const {
        return static_cast<std::uint32_t>(kind) | slot.bits | transform_bits;
    }

    SpriteRecord& take(SpriteKind kind) {
        if (kind > dearest_kind) [[unlikely]] {
            dearest_kind = kind;
        }
        return *next++;
    }
};

} // namespace southpaw::render
