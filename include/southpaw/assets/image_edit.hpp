#pragma once

#include <southpaw/assets/image_file.hpp>
#include <southpaw/core/sampler_state.hpp>

// These take an `rgba8` image with straight alpha, one level and one layer, and throw UsageError for any
// other. load_image gives one for every file but a DDS, and to_rgba8 makes one from anything.
namespace southpaw {

/// Throws UsageError outside the image. `Image::at` reads a pixel.
void set_pixel(Image& image, int x, int y, Rgba8 color);

void fill(Image& image, Rgba8 color);
/// Whatever of `rect` lies outside the image is left out.
void fill(Image& image, Rect rect, Rgba8 color);

/// Puts the top left of `rect` at (x, y) of `to`, which may be the same image. Whatever lies outside either
/// is left out.
void copy_region(const Image& from, Rect rect, Image& to, int x, int y);
/// The same, laid over what is there by its alpha.
void blend_region(const Image& from, Rect rect, Image& to, int x, int y);

/// Throws UsageError unless all of `rect` is inside the image.
[[nodiscard]] Image cropped(const Image& image, Rect rect);
[[nodiscard]] Image flipped_horizontally(Image image);
[[nodiscard]] Image flipped_vertically(Image image);
/// By a quarter turn.
[[nodiscard]] Image rotated_clockwise(const Image& image);
/// Linear filtering counts every pixel however far it shrinks, and weights colours by their alpha.
[[nodiscard]] Image resized(const Image& image, Size size, Filter filter = Filter::linear);

/// Makes each texel that has the key's red, green and blue transparent black, as D3DX did. This one takes any
/// image, and converts it with all_to_rgba8.
[[nodiscard]] Image with_color_key(Image image, Rgba8 key);

} // namespace southpaw
