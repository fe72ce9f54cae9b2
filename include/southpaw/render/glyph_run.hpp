#pragma once

#include <southpaw/core/vector.hpp>
#include <southpaw/gpu/texture.hpp>

#include <array>

// What text hands to the canvas. Programs do not use it.
namespace southpaw::render {

enum class GlyphShading : std::uint8_t {
    color,
    distance,       ///< Alpha holds a signed distance field.
    multi_distance, ///< The median of red, green and blue does.
};

struct GlyphQuad {
    Vec2 offset;                         ///< Of its top left from the text's origin, in texels of the page.
    std::array<std::uint16_t, 4> source; ///< x, y, width and height.
};

/// Consecutive glyphs of one page.
struct GlyphRun {
    const Texture* page = nullptr;
    GlyphShading shading = GlyphShading::color;
    float distance_range = 0; ///< How many texels a distance field takes from 0 to 1.
    std::span<const GlyphQuad> quads;
    bool is_texel_for_pixel = false; ///< Then the filter cannot leave a glyph's cell.
};

} // namespace southpaw::render
