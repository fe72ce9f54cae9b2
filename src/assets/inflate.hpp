#pragma once

#include "assets/reading.hpp"

namespace southpaw::assets {

enum class DeflateWrapper : std::uint8_t { none, zlib };

/// Returns whether the stream is sound and fills `output` exactly.
bool inflate(DeflateWrapper wrapper, ByteView stream, std::span<std::byte> output);

/// Whether a zlib stream is sound and holds exactly `length` bytes. It is slower, and takes no memory.
bool inflates_to(ByteView stream, std::size_t length);

} // namespace southpaw::assets
