#include "render/text/glyph_atlas.hpp"

#include <algorithm>
#include <bit>

namespace southpaw::render {

namespace {

constexpr std::size_t atlas_budget = std::size_t{32} << 20;
constexpr int first_atlas_side = 256;
constexpr int full_atlas_side = 1024;
constexpr int clear_margin = 1; ///< Gives a glyph smooth edges when it is turned or scaled.

} // namespace

Texture GlyphAtlas::texture(int index) const {
    return index >= 0 && index < std::ssize(pages_) ? pages_[index].texture : Texture();
}

GlyphAtlas::Cell GlyphAtlas::add(std::uint64_t key, const assets::Coverage& coverage) {
    if (coverage.box.empty()) {
        return cells_[key] = {};
    }
    const Rect box{coverage.box.x - clear_margin, coverage.box.y - clear_margin,
                   coverage.box.width + 2 * clear_margin, coverage.box.height + 2 * clear_margin};
    std::vector<Rgba8> texels;
    texels.reserve(static_cast<std::size_t>(box.width) * box.height);
    for (int y = box.y; y < box.y + box.height; ++y) {
        for (int x = box.x; x < box.x + box.width; ++x) {
            const std::uint8_t level = coverage.at(x, y);
            texels.emplace_back(level, level, level, level);
        }
    }
    Cell cell = make_room({box.width, box.height});
    cell.offset = {box.x, box.y};
    pages_[cell.page].texture.write({.rect = cell.source, .unused = true}, std::as_bytes(std::span(texels)));
    return cells_[key] = cell;
}

GlyphAtlas::Cell GlyphAtlas::make_room(Size size) {
    const int longest = std::max(size.width, size.height);
    if (longest > full_atlas_side) {
        return {add_page(size), {0, 0, size.width, size.height}};
    }
    std::optional<Rect> place = packer_.place(size);
    if (!place) {
        open_side_ = std::clamp(std::max(2 * open_side_, static_cast<int>(std::bit_ceil<unsigned>(longest))),
                                first_atlas_side, full_atlas_side);
        open_page_ = add_page({open_side_, open_side_});
        packer_ = assets::ShelfPacker(open_side_);
        place = packer_.place(size);
    }
    return {open_page_, *place};
}

int GlyphAtlas::add_page(Size size) {
    const ImageDesc desc{.size = size, .alpha = AlphaMode::premultiplied};
    while (byte_count_ + desc.byte_count() > atlas_budget && evict_idlest_page()) {
    }
    const auto index = std::ranges::find(pages_, Texture(), &GlyphPage::texture) - pages_.begin();
    GlyphPage& page = index < std::ssize(pages_) ? pages_[index] : pages_.emplace_back();
    page.texture = Texture(device_, desc, {.name = "glyph atlas"});
    byte_count_ += desc.byte_count();
    return static_cast<int>(index);
}

bool GlyphAtlas::evict_idlest_page() {
    const std::uint64_t now = device_.frame_number();
    const auto last_use = [now](const GlyphPage& page) { return page.texture ? page.last_frame : now; };
    const auto idlest = std::ranges::min_element(pages_, {}, last_use);
    if (idlest == pages_.end() || last_use(*idlest) == now) {
        return false;
    }
    const auto index = idlest - pages_.begin();
    std::erase_if(cells_,
                  [index](const auto& cell) { return cell.second.page == index || cell.second.page < 0; });
    byte_count_ -= idlest->texture.desc().byte_count();
    idlest->texture = {};
    ++idlest->evictions;
    if (index == open_page_) {
        packer_ = assets::ShelfPacker(0);
    }
    return true;
}

} // namespace southpaw::render
