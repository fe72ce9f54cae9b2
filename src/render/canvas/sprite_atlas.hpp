#pragma once

#include "assets/font/shelf_packer.hpp"
#include "render/canvas/premultiplier.hpp"

#include <unordered_map>

namespace southpaw::render {

/// Copies of small textures side by side, so that any number of them can share a draw, on any GPU and with
/// the shader for one.
class SpriteAtlas {
public:
    explicit SpriteAtlas(Device& device) : device_(device) {}

    /// Where the texture will be in page() after the next update(), or nothing if it must be drawn from
    /// itself.
    std::optional<Rect> place(const Texture& texture);
    /// A full one is replaced, so this holds until the next place().
    const Texture& page() const { return page_.texture(); }

    /// Makes the copies that are new or out of date.
    void update(Premultiplier& copier);

private:
    struct Resident {
        Rect place;
        std::shared_ptr<const void> token;
        std::uint64_t revision = 0; ///< Of the texture, when it was copied.
    };

    struct Use {
        Texture texture;
        RenderTarget page;
        Rect place;
    };

    std::optional<Rect> make_place(Size size);

    Device& device_;
    RenderTarget page_;
    std::uint64_t page_frame_ = 0;
    assets::ShelfPacker packer_{0};
    std::unordered_map<const void*, Resident> residents_; ///< By token.
    std::vector<Use> uses_;                               ///< Since the last update.
};

} // namespace southpaw::render
