#pragma once

#include <southpaw/core/rect.hpp>

#include <optional>
#include <vector>

namespace southpaw::assets {

/// Places rectangles on a square page, in rows of like height.
class ShelfPacker {
public:
    explicit ShelfPacker(int side) : side_(side) {}

    /// Nothing if the page has no room.
    std::optional<Rect> place(Size size) {
        Shelf* best = nullptr;
        for (Shelf& shelf : shelves_) {
            if (size.height <= shelf.height && size.width <= side_ - shelf.used &&
                (best == nullptr || shelf.height < best->height)) {
                best = &shelf;
            }
        }
        const bool is_snug = best != nullptr && best->height <= size.height + size.height / 4 + 2;
        if (!is_snug && size.width <= side_ && size.height <= side_ - height_) {
            best = &shelves_.emplace_back(Shelf{.top = height_, .height = size.height});
            height_ += size.height;
        }
        if (best == nullptr) {
            return std::nullopt;
        }
        best->used += size.width;
        return Rect{best->used - size.width, best->top, size.width, size.height};
    }

    int used_height() const { return height_; }

private:
    struct Shelf {
        int top = 0;
        int height = 0;
        int used = 0;
    };

    int side_;
    int height_ = 0;
    std::vector<Shelf> shelves_;
};

} // namespace southpaw::assets
