#pragma once

#include "render/text/glyph_source.hpp"

#include <southpaw/render/text.hpp>

namespace southpaw::render {

struct PlacedGlyph {
    Vec2 pen; ///< On the baseline.
    std::uint32_t id;
    std::uint32_t face; ///< In the font's FaceList.
};

/// Where the glyphs of a text go, at any zoom and whatever the atlases hold.
struct Layout {
    std::vector<PlacedGlyph> glyphs;
    Vec2 size{0, 0};
    float box_width = 0; ///< That the lines are aligned in.
};

/// What a reader takes as one character.
struct CaretCell {
    std::uint32_t begin; ///< In bytes.
    std::uint32_t end;
    float leading; ///< The x of the edge before it in reading order, from the left of its line.
    float trailing;
};

/// Where the characters of a text are.
struct CaretMap {
    std::vector<TextLine> lines;
    std::vector<CaretCell> cells;         ///< Line by line, from left to right.
    std::vector<std::size_t> first_cells; ///< Of each line, and then the count of all.
};

/// Consecutive quads of one page.
struct QuadRun {
    GlyphPage* page;
    std::uint64_t evictions; ///< Of the page, when the run was made.
    float scale;             ///< Pixels of the layout for each texel.
    std::uint32_t count;
};

/// A layout as the canvas takes it, for one zoom.
struct DrawList {
    std::vector<GlyphQuad> quads; ///< There may be spare ones after the last run's.
    std::vector<QuadRun> runs;
    bool is_on_texels = false; ///< Whether every quad's offset is whole.
    float zoom = -1;           ///< Negative until it is made.
};

struct SetText {
    Layout layout;
    DrawList list;
};

} // namespace southpaw::render
