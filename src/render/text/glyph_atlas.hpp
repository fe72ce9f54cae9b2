#pragma once

#include "assets/font/shelf_packer.hpp"
#include "render/text/glyph_source.hpp"

#include <southpaw/gpu/device.hpp>

#include <deque>
#include <unordered_map>

namespace southpaw::render {

/// Pictures of glyphs, on pages that are added as they fill. Past a budget, the page that has been idle
/// longest is dropped whole. No texel is ever overwritten, and no page of the present frame is dropped, so
/// what has been drawn stays right.
class GlyphAtlas {
public:
    struct Cell {
        int page = -1; ///< Negative for a glyph with no ink.
        Rect source;
        Vec2 offset{0, 0}; ///< From the pen.
    };

    explicit GlyphAtlas(Device& device) : device_(device.borrow()) {}

    /// Calls `rasterize` for a Coverage if the atlas has nothing under that key.
    template <class Rasterize>
    Cell find(std::uint64_t key, Rasterize rasterize) {
        const auto known = cells_.find(key);
        const Cell cell = known != cells_.end() ? known->second : add(key, rasterize());
        if (cell.page >= 0) {
            pages_[cell.page].last_frame = device_.frame_number();
        }
        return cell;
    }

    GlyphPage& page(int index) { return pages_[index]; }
    /// Empty if there is no such page.
    Texture texture(int index) const;

private:
    Cell add(std::uint64_t key, const assets::Coverage& coverage);
    Cell make_room(Size size);
    int add_page(Size size);
    bool evict_idlest_page();

    Device device_;
    std::deque<GlyphPage> pages_; ///< One with no texture is free.
    std::size_t byte_count_ = 0;
    int open_page_ = -1; ///< The one that is being filled.
    int open_side_ = 0;
    assets::ShelfPacker packer_{0};
    std::unordered_map<std::uint64_t, Cell> cells_;
};

} // namespace southpaw::render
