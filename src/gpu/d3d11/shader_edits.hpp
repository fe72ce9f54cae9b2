#pragma once

#include "core/dxbc/container.hpp"

// Fits any compiler's code to the rules of the seam, where Direct3D 11 has others. These throw Error for code
// that is damaged.
namespace southpaw::gpu::d3d11 {

/// A u slot, or its counter, and the slot that it is moved to.
struct WrittenSlot {
    std::uint32_t slot = 0;
    bool is_counter = false;
    std::uint32_t moved_to = 0;
};

/// Makes each structured buffer a buffer of bytes, and each counter one of its own, and moves the u slots.
/// Direct3D fixes a structure's size when its buffer is made, and then allows that buffer no other use. This
/// way any range of any buffer serves, transient memory included, without a copy.
dxbc::Words with_plain_buffers(dxbc::WordSpan shader, std::span<const WrittenSlot> written);

/// Reads each one-dimensional texture as a flat one of height 1, which is all that Southpaw makes.
dxbc::Words with_flat_textures(dxbc::WordSpan shader);

/// Makes a pixel shader take SV_Position.w from an ordinary input, which has the same value. Wine 8 gives its
/// reciprocal, and fog depends on it.
dxbc::Words with_passed_w(dxbc::WordSpan pixel_shader);

/// A t slot whose texture has fewer than three channels.
struct NarrowTexture {
    std::uint32_t slot = 0;
    std::uint32_t channels = 0;

    bool operator==(const NarrowTexture&) const = default;
};

/// Reads the channels that those lack as 1, as Direct3D 9 does.
dxbc::Words with_missing_channels_as_one(dxbc::WordSpan shader, std::span<const NarrowTexture> textures);

} // namespace southpaw::gpu::d3d11
