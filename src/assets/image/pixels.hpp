#pragma once

#include "assets/reading.hpp"

#include <southpaw/core/image.hpp>

#include <array>

namespace southpaw::assets {

/// Refuses a shape that no image can have. A decoder calls it before it computes any size from its header.
ImageDesc checked(const ImageDesc& desc, std::size_t max_pixels);

/// Compressed data shows only at its end that it is cut short. Before a decoder takes more memory than this,
/// it goes through the data once without keeping it.
inline constexpr std::size_t max_unproven_bytes = std::size_t{256} << 20;

/// Every level and layer of an `rgba8` image.
std::span<Rgba8> all_pixels(Image& image);
std::span<Rgba8> row_of(Image& image, int y);

/// Sets AlphaMode::opaque if the format or a quick look at the texels shows that it holds.
void detect_opacity(Image& image);

/// Many programs write an alpha channel and leave it zero: nobody means a wholly invisible picture.
void ignore_unused_alpha(std::span<Rgba8> pixels);

/// Where the channels lie in a little-endian pixel. A colour with no bits is 0, and alpha with none is 1.
struct ChannelMasks {
    std::uint32_t bits = 0; ///< Of the whole pixel: 8, 16, 24 or 32.
    std::uint32_t red = 0;
    std::uint32_t green = 0;
    std::uint32_t blue = 0;
    std::uint32_t alpha = 0;

    bool operator==(const ChannelMasks&) const = default;
};

inline constexpr ChannelMasks bgr555{16, 0x7C00, 0x3E0, 0x1F};
inline constexpr ChannelMasks bgra5551{16, 0x7C00, 0x3E0, 0x1F, 0x8000};
inline constexpr ChannelMasks bgr888{24, 0xFF0000, 0xFF00, 0xFF};
inline constexpr ChannelMasks bgrx8888{32, 0xFF0000, 0xFF00, 0xFF};
inline constexpr ChannelMasks bgra8888{32, 0xFF0000, 0xFF00, 0xFF, 0xFF000000};
inline constexpr ChannelMasks rgba8888{32, 0xFF, 0xFF00, 0xFF0000, 0xFF000000};
inline constexpr ChannelMasks grey8{8, 0xFF, 0xFF, 0xFF};
inline constexpr ChannelMasks grey_alpha88{16, 0xFF, 0xFF, 0xFF, 0xFF00};

/// Fills `pixels` from the start of `packed`, which must be long enough.
void unpack(const ChannelMasks& masks, ByteView packed, std::span<Rgba8> pixels);

/// Entries that a file leaves out are opaque black.
using Palette = std::array<Rgba8, 256>;

/// The same for indices of 1, 2, 4 or 8 bits, the first in the highest bits of a byte.
void unpack(const Palette& palette, unsigned bits, ByteView packed, std::span<Rgba8> pixels);

} // namespace southpaw::assets
