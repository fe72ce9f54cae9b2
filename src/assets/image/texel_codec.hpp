#pragma once

#include <southpaw/core/format.hpp>

#include <glm/vec4.hpp>

#include <cstddef>

namespace southpaw::assets {

/// The numbers that a shader would see. Doubles hold 32-bit integers exactly.
using TexelValue = glm::dvec4;

/// Reads and writes the texels of an uncompressed format, one at a time.
struct TexelCodec {
    /// Colours that the format lacks are `black`, and alpha `white`.
    TexelValue (*read)(const std::byte* texel, int channels);
    /// Rounds, and clamps to what the format holds.
    void (*write)(TexelValue value, std::byte* texel, int channels);
    /// The values that a picture shows as black and as white.
    double black = 0;
    double white = 1;
};

/// Throws UsageError for a compressed format.
TexelCodec texel_codec(Format format);

} // namespace southpaw::assets
