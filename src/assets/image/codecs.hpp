#pragma once

#include "assets/reading.hpp"

#include <southpaw/core/image.hpp>

namespace southpaw::assets {

/// As decode_image, but one whose top level has more than `max_pixels` is refused before it takes any memory.
Image decode_image_within(ByteView content, const std::filesystem::path& name, std::size_t max_pixels);

// Each decoder takes content that its `is_` function accepts, and throws BadContent.

bool is_png(ByteView content);
Image decode_png(ByteView content, std::size_t max_pixels);
/// Of the top level of an `rgba8` image.
Bytes encode_png(const Image& image);

bool is_jpeg(ByteView content);
Image decode_jpeg(ByteView content, std::size_t max_pixels);

bool is_dds(ByteView content);
Image decode_dds(ByteView content, std::size_t max_pixels);

bool is_bmp(ByteView content);
Image decode_bmp(ByteView content, std::size_t max_pixels);

bool is_tga(ByteView content);
Image decode_tga(ByteView content, std::size_t max_pixels);

} // namespace southpaw::assets
