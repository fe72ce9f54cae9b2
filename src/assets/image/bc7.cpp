#include "assets/image/bptc.hpp"

#include <bit>

namespace southpaw::assets {

namespace {

/// How many bits each field of a block has.
struct Bc7Mode {
    int subsets;
    int partition;
    int rotation;
    int index_choice;
    int color;
    int alpha;
    int ends_per_low_bit; ///< A further, lowest bit of all channels serves one end or two. 0 for none.
    int index;
    int second_index;
};

constexpr std::array<Bc7Mode, 8> bc7_modes{{
    {3, 4, 0, 0, 4, 0, 1, 3, 0},
    {2, 6, 0, 0, 6, 0, 2, 3, 0},
    {3, 6, 0, 0, 5, 0, 0, 2, 0},
    {2, 6, 0, 0, 7, 0, 1, 2, 0},
    {1, 0, 2, 1, 5, 6, 0, 2, 3},
    {1, 0, 2, 0, 7, 8, 0, 2, 2},
    {1, 0, 0, 0, 7, 7, 1, 4, 0},
    {2, 6, 0, 0, 5, 5, 1, 2, 0},
}};

/// By end, and then by channel.
using Bc7Ends = std::array<std::array<int, 4>, 6>;

Bc7Ends read_bc7_ends(BlockBits& bits, const Bc7Mode& mode) {
    const int count = 2 * mode.subsets;
    const std::array widths{mode.color, mode.color, mode.color, mode.alpha};
    Bc7Ends ends{};
    for (int channel = 0; channel < 4; ++channel) {
        for (int end = 0; end < count; ++end) {
            ends[end][channel] = bits.take(widths[channel]);
        }
    }
    const int low_bits = mode.ends_per_low_bit > 0 ? 1 : 0;
    int low_bit = 0;
    for (int end = 0; end < count; ++end) {
        if (low_bits > 0 && end % mode.ends_per_low_bit == 0) {
            low_bit = bits.take(1);
        }
        for (int channel = 0; channel < 4; ++channel) {
            const int width = widths[channel] + low_bits;
            const int high = (ends[end][channel] << low_bits | low_bit) << (8 - width);
            ends[end][channel] = widths[channel] == 0 ? 255 : high | high >> width;
        }
    }
    return ends;
}

} // namespace

std::array<Rgba8, texels_in_block> decode_bc7(const std::byte* block) {
    std::array<Rgba8, texels_in_block> texels;
    const int number = std::countr_zero(std::to_integer<std::uint8_t>(block[0]));
    if (number == std::ssize(bc7_modes)) {
        texels.fill({0, 0, 0, 0});
        return texels;
    }
    const Bc7Mode& mode = bc7_modes[number];
    BlockBits bits(block);
    bits.take(number + 1);
    const Partition partition{mode.subsets, bits.take(mode.partition)};
    const int rotation = bits.take(mode.rotation);
    const bool swaps_indices = bits.take(mode.index_choice) != 0;
    const Bc7Ends ends = read_bc7_ends(bits, mode);
    auto color_weights = partition.read_weights(bits, mode.index);
    auto alpha_weights =
        mode.second_index > 0 ? partition.read_weights(bits, mode.second_index) : color_weights;
    if (swaps_indices) {
        std::swap(color_weights, alpha_weights);
    }

    for (int texel = 0; texel < texels_in_block; ++texel) {
        const int first = 2 * partition.subset_of(texel);
        std::array<std::uint8_t, 4> channels{};
        for (int i = 0; i < 4; ++i) {
            const int weight = i < 3 ? color_weights[texel] : alpha_weights[texel];
            channels[i] = static_cast<std::uint8_t>(blend_ends(ends[first][i], ends[first + 1][i], weight));
        }
        if (rotation > 0) {
            std::swap(channels[rotation - 1], channels[3]);
        }
        texels[texel] = std::bit_cast<Rgba8>(channels);
    }
    return texels;
}

} // namespace southpaw::assets
