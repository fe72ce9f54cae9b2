#pragma once

#include "assets/reading.hpp"

#include <southpaw/core/color.hpp>

#include <array>

// BC6H and BC7, which share their partitions and their way of mixing two ends.
namespace southpaw::assets {

inline constexpr int texels_in_block = 16;

/// Red, green, blue and alpha as the bits of 16-bit floats.
using HalfTexel = std::array<std::uint16_t, 4>;

// A block in a reserved mode is black, as Direct3D specifies.
std::array<Rgba8, texels_in_block> decode_bc7(const std::byte* block);
std::array<HalfTexel, texels_in_block> decode_bc6h(const std::byte* block, bool is_signed);

/// Hands out the 128 bits of a block, the lowest first.
class BlockBits {
public:
    explicit BlockBits(const std::byte* block)
        : low_(little_endian<std::uint64_t>(block)), high_(little_endian<std::uint64_t>(block + 8)) {}

    int take(int count) {
        if (count == 0) {
            return 0;
        }
        const auto value = static_cast<int>(low_ & ((1U << count) - 1));
        low_ = low_ >> count | high_ << (64 - count);
        high_ >>= count;
        return value;
    }

private:
    std::uint64_t low_;
    std::uint64_t high_;
};

/// One of the fixed ways to divide a block into subsets, each of which has two end colours of its own.
struct Partition {
    int subsets = 1;
    int number = 0;

    int subset_of(int texel) const;
    /// Reads an index for each texel, and turns it into the share of the second end, in 64ths.
    std::array<int, texels_in_block> read_weights(BlockBits& bits, int index_bits) const;
};

inline int blend_ends(int first, int second, int weight) {
    return (first * (64 - weight) + second * weight + 32) >> 6;
}

} // namespace southpaw::assets
