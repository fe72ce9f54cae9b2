#include "assets/image/bptc.hpp"

namespace southpaw::assets {

namespace {

// The tables of the format. Each entry has one or two bits for each texel, the first texel lowest.
// clang-format off
constexpr std::array<std::uint16_t, 64> two_subsets{
    0xCCCC, 0x8888, 0xEEEE, 0xECC8, 0xC880, 0xFEEC, 0xFEC8, 0xEC80, 0xC800, 0xFFEC, 0xFE80, 0xE800, 0xFFE8,
    0xFF00, 0xFFF0, 0xF000, 0xF710, 0x008E, 0x7100, 0x08CE, 0x008C, 0x7310, 0x3100, 0x8CCE, 0x088C, 0x3110,
    0x6666, 0x366C, 0x17E8, 0x0FF0, 0x718E, 0x399C, 0xAAAA, 0xF0F0, 0x5A5A, 0x33CC, 0x3C3C, 0x55AA, 0x9696,
    0xA55A, 0x73CE, 0x13C8, 0x324C, 0x3BDC, 0x6996, 0xC33C, 0x9966, 0x0660, 0x0272, 0x04E4, 0x4E40, 0x2720,
    0xC936, 0x936C, 0x39C6, 0x639C, 0x9336, 0x9CC6, 0x817E, 0xE718, 0xCCF0, 0x0FCC, 0x7744, 0xEE22};

constexpr std::array<std::uint32_t, 64> three_subsets{
    0xAA685050, 0x6A5A5040, 0x5A5A4200, 0x5450A0A8, 0xA5A50000, 0xA0A05050, 0x5555A0A0, 0x5A5A5050,
    0xAA550000, 0xAA555500, 0xAAAA5500, 0x90909090, 0x94949494, 0xA4A4A4A4, 0xA9A59450, 0x2A0A4250,
    0xA5945040, 0x0A425054, 0xA5A5A500, 0x55A0A0A0, 0xA8A85454, 0x6A6A4040, 0xA4A45000, 0x1A1A0500,
    0x0050A4A4, 0xAAA59090, 0x14696914, 0x69691400, 0xA08585A0, 0xAA821414, 0x50A4A450, 0x6A5A0200,
    0xA9A58000, 0x5090A0A8, 0xA8A09050, 0x24242424, 0x00AA5500, 0x24924924, 0x24499224, 0x50A50A50,
    0x500AA550, 0xAAAA4444, 0x66660000, 0xA5A0A5A0, 0x50A050A0, 0x69286928, 0x44AAAA44, 0x66666600,
    0xAA444444, 0x54A854A8, 0x95809580, 0x96969600, 0xA85454A8, 0x80959580, 0xAA141414, 0x96960000,
    0xAAAA1414, 0xA05050A0, 0xA0A5A5A0, 0x96000000, 0x40804080, 0xA9A8A9A8, 0xAAAAAA44, 0x2A4A5254};
// clang-format on

// In each subset one texel, its anchor, has an index whose top bit is 0 and not stored. That of the first
// subset is texel 0. These have a letter for each partition, from 'a' for texel 0.
constexpr std::string_view second_anchor_of_two =
    "pppppppppppppppppcicciipcicciiccppgicippcicccppggcgippccpppppccp";
constexpr std::string_view second_anchor_of_three =
    "ddppidppiigggfddddipddgkfiigifppipdfgkippdpfppppdpfffifkfkinpmdd";
constexpr std::string_view third_anchor_of_three =
    "piidppdipppppppipipdpipidpgkppkipdpkkijkgpipdggipdppppppppppdppi";

bool is_anchor(const Partition& partition, int texel) {
    const auto is_in = [&](std::string_view anchors) { return anchors[partition.number] == 'a' + texel; };
    return texel == 0 || (partition.subsets == 2 && is_in(second_anchor_of_two)) ||
           (partition.subsets == 3 && (is_in(second_anchor_of_three) || is_in(third_anchor_of_three)));
}

} // namespace

int Partition::subset_of(int texel) const {
    switch (subsets) {
    case 2: return two_subsets[number] >> texel & 1;
    case 3: return static_cast<int>(three_subsets[number] >> (2 * texel) & 3);
    default: return 0;
    }
}

std::array<int, texels_in_block> Partition::read_weights(BlockBits& bits, int index_bits) const {
    const int last = (1 << index_bits) - 1;
    std::array<int, texels_in_block> weights{};
    for (int texel = 0; texel < texels_in_block; ++texel) {
        const int index = bits.take(is_anchor(*this, texel) ? index_bits - 1 : index_bits);
        weights[texel] = (index * 64 + last / 2) / last;
    }
    return weights;
}

} // namespace southpaw::assets
