#include "assets/image/edit.hpp"

#include "assets/image/pixels.hpp"
#include "core/misuse.hpp"

#include <southpaw/assets/image_edit.hpp>

#include <algorithm>

namespace southpaw {

using namespace assets;

namespace {

/// The part of `rect` that lies in an image of that size once it has been moved.
Rect part_inside(Rect rect, Size size, std::int64_t right = 0, std::int64_t down = 0) {
    const auto clip = [](std::int64_t start, std::int64_t length, std::int64_t shift, std::int64_t side) {
        const std::int64_t first = std::max(start, -shift);
        const std::int64_t end = std::min(start + length, side - shift);
        return first < end ? std::pair(static_cast<int>(first), static_cast<int>(end - first))
                           : std::pair(0, 0);
    };
    const auto [x, width] = clip(rect.x, rect.width, right, size.width);
    const auto [y, height] = clip(rect.y, rect.height, down, size.height);
    return width > 0 && height > 0 ? Rect{x, y, width, height} : Rect{};
}

Rect whole(const Image& image) {
    return {0, 0, image.size().width, image.size().height};
}

/// Calls `combine(source, target)` for each pair of pixels.
template <class Combine>
void transfer(const Image& from, Rect rect, Image& to, int x, int y, Combine combine) {
    check_editable(from);
    check_editable(to);
    if (&from == &to) {
        return transfer(Image(from), rect, to, x, y, combine);
    }
    const std::int64_t right = std::int64_t{x} - rect.x;
    const std::int64_t down = std::int64_t{y} - rect.y;
    const Rect part = part_inside(part_inside(rect, from.size()), to.size(), right, down);
    for (int row = part.y; row < part.y + part.height; ++row) {
        const auto source =
            from.pixels().subspan(static_cast<std::size_t>(row) * from.size().width + part.x, part.width);
        const auto target = row_of(to, static_cast<int>(row + down)).subspan(part.x + right, part.width);
        std::ranges::transform(source, target, target.begin(), combine);
    }
}

Rgba8 laid_over(Rgba8 above, Rgba8 below) {
    const int own = above.a * 255;
    const int through = below.a * (255 - above.a);
    const int total = own + through;
    if (total == 0) {
        return below;
    }
    const auto channel = [&](int a, int b) {
        return static_cast<std::uint8_t>((a * own + b * through + total / 2) / total);
    };
    return {channel(above.r, below.r), channel(above.g, below.g), channel(above.b, below.b),
            static_cast<std::uint8_t>((total + 127) / 255)};
}

} // namespace

void assets::check_editable(const Image& image) {
    const ImageDesc& desc = image.desc();
    if (desc.format != Format::rgba8 || desc.alpha == AlphaMode::premultiplied ||
        desc.mips * desc.layers * desc.depth != 1) {
        misuse("only an rgba8 image with straight alpha, one level and one layer can be edited; to_rgba8 "
               "makes one");
    }
}

void set_pixel(Image& image, int x, int y, Rgba8 color) {
    image.at(x, y); // Throws outside the image, where fill would not.
    fill(image, {x, y, 1, 1}, color);
}

void fill(Image& image, Rgba8 color) {
    fill(image, whole(image), color);
}

void fill(Image& image, Rect rect, Rgba8 color) {
    check_editable(image);
    const Rect part = part_inside(rect, image.size());
    for (int y = part.y; y < part.y + part.height; ++y) {
        std::ranges::fill(row_of(image, y).subspan(part.x, part.width), color);
    }
    if (color.a < 255) {
        image.set_alpha_mode(AlphaMode::straight);
    }
}

void copy_region(const Image& from, Rect rect, Image& to, int x, int y) {
    transfer(from, rect, to, x, y, [](Rgba8 source, Rgba8 /*target*/) { return source; });
    if (from.desc().alpha != AlphaMode::opaque) {
        to.set_alpha_mode(AlphaMode::straight);
    }
}

void blend_region(const Image& from, Rect rect, Image& to, int x, int y) {
    transfer(from, rect, to, x, y, laid_over);
}

Image cropped(const Image& image, Rect rect) {
    if (rect.empty() || part_inside(rect, image.size()) != rect) {
        misuse("{}x{} at ({}, {}) is not a part of the {}x{} image", rect.width, rect.height, rect.x, rect.y,
               image.size().width, image.size().height);
    }
    Image result({.size = {rect.width, rect.height}, .alpha = image.desc().alpha});
    copy_region(image, rect, result, 0, 0);
    return result;
}

Image flipped_horizontally(Image image) {
    check_editable(image);
    for (int y = 0; y < image.size().height; ++y) {
        std::ranges::reverse(row_of(image, y));
    }
    return image;
}

Image flipped_vertically(Image image) {
    check_editable(image);
    for (int top = 0, bottom = image.size().height - 1; top < bottom; ++top, --bottom) {
        std::ranges::swap_ranges(row_of(image, top), row_of(image, bottom));
    }
    return image;
}

Image rotated_clockwise(const Image& image) {
    check_editable(image);
    const auto [width, height] = image.size();
    Image result({.size = {height, width}, .alpha = image.desc().alpha});
    const std::span<const Rgba8> source = image.pixels();
    auto target = result.pixels().begin();
    for (int x = 0; x < width; ++x) {
        for (int y = height - 1; y >= 0; --y) {
            *target++ = source[static_cast<std::size_t>(y) * width + x];
        }
    }
    return result;
}

Image with_color_key(Image image, Rgba8 key) {
    image = all_to_rgba8(std::move(image));
    for (Rgba8& pixel : all_pixels(image)) {
        if (pixel.r == key.r && pixel.g == key.g && pixel.b == key.b) {
            pixel = {0, 0, 0, 0};
            image.set_alpha_mode(AlphaMode::straight);
        }
    }
    return image;
}

} // namespace southpaw
