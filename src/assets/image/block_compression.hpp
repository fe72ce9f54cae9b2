#pragma once

#include "assets/reading.hpp"

#include <southpaw/core/image.hpp>

namespace southpaw::assets {

/// The top level of the first layer or slice as `rgba8`, or for BC6H as `rgba16_float`.
Image decompress(const Image& image);

/// Whether none of these BC1 blocks has a transparent texel.
bool is_opaque_bc1(ByteView blocks);

} // namespace southpaw::assets
