#pragma once

#include "assets/image/texel_codec.hpp"

#include <cstdint>

namespace southpaw::assets {

/// A way of storing texels that `Format` lacks, and the format that holds them without loss.
struct ForeignTexels {
    Format format;
    std::uint32_t bits; ///< Of a texel.
    TexelValue (*read)(const std::byte* row, int x);
    bool in_pairs = false; ///< Two neighbours share some channels, so a row has an even length.
};

// These give null for a format that they do not know.
const ForeignTexels* foreign_by_dxgi_number(std::uint32_t number);
/// By the value of D3DFORMAT, which for some formats is four characters.
const ForeignTexels* foreign_by_d3d9_number(std::uint32_t number);

} // namespace southpaw::assets
