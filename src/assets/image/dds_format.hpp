#pragma once

#include "assets/image/dds_texels.hpp"
#include "assets/image/pixels.hpp"

namespace southpaw::assets {

/// How a DDS file stores its texels, and what they become.
struct DdsFormat {
    enum class Storage : std::uint8_t { as_is, masked, indexed, foreign };

    Format format = Format::rgba8;
    Storage storage = Storage::as_is;
    ChannelMasks masks; ///< If masked or indexed, `bits` is the size of a texel in the file.
    AlphaMode alpha = AlphaMode::straight;
    const ForeignTexels* foreign = nullptr;
};

/// The pixel format in the header of every DDS file.
struct DdsPixelFormat {
    std::uint32_t flags = 0;
    ByteView four_cc;
    ChannelMasks masks;

    /// Whether a second header follows, with a DXGI format.
    bool is_extended() const;
};

// These refuse a format that is not supported.
DdsFormat from_legacy(const DdsPixelFormat& stored);
DdsFormat from_dxgi(std::uint32_t number);

} // namespace southpaw::assets
