#pragma once

#include "assets/reading.hpp"

#include <southpaw/core/image.hpp>

namespace southpaw::assets {

/// The top level of the first layer or slice as `rgba8`. Throws Error for BC6H and BC7.
Image decompress(const Image& image);

/// Whether none of these BC1 blocks has a transparent texel.
bool is_opaque_bc1(ByteView blocks);

} // namespace southpaw::assets
