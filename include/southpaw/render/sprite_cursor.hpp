#pragma once

#include <southpaw/core/vector.hpp>
#include <southpaw/gpu/texture.hpp>

#include <array>

// The part of the canvas that must be inline to be fast. Programs do not use it.
namespace southpaw::render {

/// How shaders/canvas.fx reads a record. Later kinds need dearer shaders.
enum class SpriteKind : std::uint8_t {
    whole,
    cell,
    corners,        ///< Four corners in place of `position`, `scale`, `origin` and `source`.
    rounded,        ///< A box about `position`. `scale` is half its size, `origin` its radius and outline.
    distance,       ///< A cell. `scale.x` serves for both axes, and `scale.y` is the field's range.
    multi_distance, ///< Likewise.
};

using SpriteSource = std::array<std::uint16_t, 4>;

/// All that the GPU is told of a sprite, a shape or a glyph. shaders/canvas.fx declares the same.
struct SpriteRecord {
    static constexpr int slot_shift = 3;
    static constexpr int transform_shift = 8;

    Vec2 position;
    Vec2 scale;
    Vec2 origin;
    SpriteSource source;
    float rotation;
    Rgba8 tint;
    std::uint32_t bits; ///< From the lowest: the kind, the texture's slot and the transform's index.
};

/// Where the next record goes, and the textures of its batch. While there is room, a sprite is a few stores.
struct SpriteCursor {
    struct Slot {
        std::uintptr_t texture = 0; ///< Its identity, or 0 for a free place.
        std::uint16_t width = 0;
        std::uint16_t height = 0;
        std::uint32_t bits = 0;
    };

    SpriteRecord* next = nullptr;
    SpriteRecord* end = nullptr;
    std::uint32_t transform_bits = 0;
    SpriteKind dearest_kind = SpriteKind::whole;
    /// A hash table, so sparse that textures in random order cost no mispredicted branches.
    std::array<Slot, 512> slots{};

    /// The texture's slot, or the free place for it.
    Slot& find(std::uintptr_t texture) {
        std::size_t place = static_cast<std::uint64_t>(texture) * 0x9E3779B97F4A7C15 >> 55;
        while (slots[place].texture != texture && slots[place].texture != 0) [[unlikely]] {
            place = (place + 1) % slots.size();
        }
        return slots[place];
    }

    void write(const SpriteRecord& record, SpriteKind kind) {
        dearest_kind = kind > dearest_kind ? kind : dearest_kind;
        *next++ = record;
    }
};

} // namespace southpaw::render
