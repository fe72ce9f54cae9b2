#pragma once

#include "subject/content.hpp"

namespace southpaw::tool {

/// Which part of an image is shown, and how.
struct ImageChoice {
    int mip = 0;
    int layer = 0;         ///< Or face, or slice.
    bool unfolded = false; ///< Shows all six faces of the cube that `layer` is in, as a cross.
    /// Red, green, blue and alpha. One that is alone shows as grey.
    std::array<bool, 4> channels{true, true, true, true};
    bool sharp = false;     ///< Whether much magnified texels show as squares.
    bool chequered = false; ///< Whether what is transparent shows a chequerboard.

    bool operator==(const ImageChoice&) const = default;
};

struct Texel {
    int x = 0;
    int y = 0;
    int layer = 0;
    Rgba8 color; ///< With all its channels.
};

/// An image, as large as fits and in the middle, with the colours that `southpaw convert` gives.
class ImageContent final : public Content {
public:
    explicit ImageContent(Device& device, Image image) : device_(device.borrow()), image_(std::move(image)) {}

    const ImageDesc& desc() const { return image_.desc(); }
    const ImageChoice& choice() const { return choice_; }
    /// What is out of range becomes the nearest that the image has.
    void choose(ImageChoice choice);
    /// The layers, faces or slices of the chosen mip.
    int layer_count() const;

    /// These two tell of the last draw: the pixels that a texel covered, and what lay under a pixel.
    float magnification() const { return scale_; }
    std::optional<Texel> texel_at(Vec2 pixel) const;

    Size natural_size() const override { return image_.size(); }
    void draw(Frame& frame, const Shot& shot) override;

private:
    struct Tile {
        int layer;
        Vec2 cell; ///< Its place in the cross.
        Image texels;
        Texture texture;
    };

    void make_tiles();
    Vec2 tile_size() const;

    Device device_;
    Image image_;
    ImageChoice choice_;
    std::vector<Tile> tiles_; ///< Made by the first draw after a choice.
    Vec2 corner_{0, 0};
    float scale_ = 1;
};

} // namespace southpaw::tool
