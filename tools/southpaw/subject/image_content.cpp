#include "subject/image_content.hpp"

#include <southpaw/assets/image_file.hpp>

#include <algorithm>
#include <utility>

namespace southpaw::tool {

namespace {

constexpr int cube_faces = 6;

Image with_channels(Image image, std::array<bool, 4> shown) {
    const auto count = std::ranges::count(shown, true);
    for (Rgba8& pixel : count == 4 ? std::span<Rgba8>() : image.pixels()) {
        const auto kept = [&](int channel, std::uint8_t value, std::uint8_t otherwise) {
            return shown[channel] ? value : otherwise;
        };
        pixel = {kept(0, pixel.r, 0), kept(1, pixel.g, 0), kept(2, pixel.b, 0), kept(3, pixel.a, 255)};
        if (count == 1) {
            const std::uint8_t lone = shown[3] ? pixel.a : std::max({pixel.r, pixel.g, pixel.b});
            pixel = {lone, lone, lone};
        }
    }
    return image;
}

void draw_chequers(Canvas& canvas, const RectF& area) {
    constexpr int side = 12;
    canvas.push_clip(area);
    canvas.rectangle({0, 0, canvas.size().x, canvas.size().y}, {.color = Rgba8(70, 70, 70)});
    const glm::ivec2 end(canvas.size());
    for (int y = 0; y < end.y; y += side) {
        for (int x = y % (2 * side); x < end.x; x += 2 * side) {
            canvas.rectangle({static_cast<float>(x), static_cast<float>(y), side, side},
                             {.color = Rgba8(100, 100, 100)});
        }
    }
    canvas.pop();
}

} // namespace

void ImageContent::choose(ImageChoice choice) {
    const ImageChoice old = std::exchange(choice_, choice);
    choice_.mip = std::clamp(choice.mip, 0, desc().mips - 1);
    choice_.layer = std::clamp(choice.layer, 0, layer_count() - 1);
    choice_.unfolded = choice.unfolded && desc().kind == ImageKind::cube;
    if (choice_ != old) {
        tiles_.clear();
    }
}

int ImageContent::layer_count() const {
    return desc().layers * desc().level(choice_.mip).depth;
}

Vec2 ImageContent::tile_size() const {
    const Size size = desc().level(choice_.mip).size;
    return {size.width, size.height};
}

void ImageContent::make_tiles() {
    const auto add = [&](int layer, Vec2 cell) {
        Image texels = to_rgba8(image_part(image_, choice_.mip, layer));
        Texture texture(device_, with_mips(with_channels(texels, choice_.channels)));
        tiles_.push_back({layer, cell, std::move(texels), std::move(texture)});
    };
    if (!choice_.unfolded) {
        add(choice_.layer, {0, 0});
        return;
    }
    const std::array<Vec2, cube_faces> cross{{{2, 1}, {0, 1}, {1, 0}, {1, 2}, {1, 1}, {3, 1}}};
    for (int face = 0; face < cube_faces; ++face) {
        add(choice_.layer / cube_faces * cube_faces + face, cross[face]);
    }
}

void ImageContent::draw(Frame& frame, const Shot& shot) {
    if (tiles_.empty()) {
        make_tiles();
    }
    Canvas& canvas = frame.canvas();
    const Vec2 room = canvas.size();
    const Vec2 size = tile_size() * (choice_.unfolded ? Vec2(4, 3) : Vec2(1));
    scale_ = std::min(room.x / size.x, room.y / size.y) * shot.zoom;
    corner_ = glm::floor((room - size * scale_) / 2.0F + shot.pan + 0.5F);

    canvas.set_filter(choice_.sharp && scale_ >= 3 ? Filter::point : Filter::linear);
    for (const Tile& tile : tiles_) {
        const Vec2 place = corner_ + tile.cell * tile_size() * scale_;
        if (choice_.chequered && tile.texels.desc().alpha != AlphaMode::opaque) {
            draw_chequers(canvas, {place.x, place.y, tile_size().x * scale_, tile_size().y * scale_});
        }
        canvas.sprite(tile.texture, place, {.scale = Vec2(scale_)});
    }
}

std::optional<Texel> ImageContent::texel_at(Vec2 pixel) const {
    for (const Tile& tile : tiles_) {
        const Vec2 at = (pixel - corner_) / scale_ - tile.cell * tile_size();
        if (at.x >= 0 && at.y >= 0 && at.x < tile_size().x && at.y < tile_size().y) {
            const glm::ivec2 whole(at);
            return Texel{whole.x, whole.y, tile.layer, tile.texels.at(whole.x, whole.y)};
        }
    }
    return std::nullopt;
}

} // namespace southpaw::tool
