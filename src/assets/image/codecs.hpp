#pragma once

#include "assets/reading.hpp"

#include <southpaw/core/image.hpp>

namespace southpaw::assets {

// Each decoder takes content that its `is_` function accepts, and throws BadContent.

bool is_png(ByteView content);
Image decode_png(ByteView content);
/// Of the top level of an `rgba8` image.
Bytes encode_png(const Image& image);

bool is_jpeg(ByteView content);
Image decode_jpeg(ByteView content);

bool is_dds(ByteView content);
Image decode_dds(ByteView content);

bool is_bmp(ByteView content);
Image decode_bmp(ByteView content);

bool is_tga(ByteView content);
Image decode_tga(ByteView content);

} // namespace southpaw::assets
