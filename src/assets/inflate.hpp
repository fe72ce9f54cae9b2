#pragma once

#include "assets/reading.hpp"

namespace southpaw::assets {

enum class DeflateWrapper : std::uint8_t { none, zlib };

/// Returns whether the stream is sound and fills `output` exactly.
bool inflate(DeflateWrapper wrapper, ByteView stream, std::span<std::byte> output);

} // namespace southpaw::assets
