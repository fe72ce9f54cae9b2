#include "assets/image/bptc.hpp"

#include <algorithm>

namespace southpaw::assets {

namespace {

/// A channel of one of the four ends.
enum Field : std::uint8_t { r0, g0, b0, r1, g1, b1, r2, g2, b2, r3, g3, b3 };

/// Consecutive bits of a block, and where in a field they belong.
struct BitRun {
    Field field = r0;
    std::uint8_t lowest = 0;
    std::uint8_t count = 0;
};

struct Bc6hMode {
    int code;
    std::array<BitRun, 24> runs;
};

// clang-format off
constexpr std::array<Bc6hMode, 14> bc6h_modes{{
    {0, {{{g2,4,1}, {b2,4,1}, {b3,4,1}, {r0,0,10}, {g0,0,10}, {b0,0,10}, {r1,0,5}, {g3,4,1}, {g2,0,4}, {g1,0,5},
          {b3,0,1}, {g3,0,4}, {b1,0,5}, {b3,1,1}, {b2,0,4}, {r2,0,5}, {b3,2,1}, {r3,0,5}, {b3,3,1}}}},
    {1, {{{g2,5,1}, {g3,4,2}, {r0,0,7}, {b3,0,2}, {b2,4,1}, {g0,0,7}, {b2,5,1}, {b3,2,1}, {g2,4,1}, {b0,0,7},
          {b3,3,1}, {b3,5,1}, {b3,4,1}, {r1,0,6}, {g2,0,4}, {g1,0,6}, {g3,0,4}, {b1,0,6}, {b2,0,4}, {r2,0,6},
          {r3,0,6}}}},
    {2, {{{r0,0,10}, {g0,0,10}, {b0,0,10}, {r1,0,5}, {r0,10,1}, {g2,0,4}, {g1,0,4}, {g0,10,1}, {b3,0,1},
          {g3,0,4}, {b1,0,4}, {b0,10,1}, {b3,1,1}, {b2,0,4}, {r2,0,5}, {b3,2,1}, {r3,0,5}, {b3,3,1}}}},
    {6, {{{r0,0,10}, {g0,0,10}, {b0,0,10}, {r1,0,4}, {r0,10,1}, {g3,4,1}, {g2,0,4}, {g1,0,5}, {g0,10,1},
          {g3,0,4}, {b1,0,4}, {b0,10,1}, {b3,1,1}, {b2,0,4}, {r2,0,4}, {b3,0,1}, {b3,2,1}, {r3,0,4}, {g2,4,1},
          {b3,3,1}}}},
    {10, {{{r0,0,10}, {g0,0,10}, {b0,0,10}, {r1,0,4}, {r0,10,1}, {b2,4,1}, {g2,0,4}, {g1,0,4}, {g0,10,1},
           {b3,0,1}, {g3,0,4}, {b1,0,5}, {b0,10,1}, {b2,0,4}, {r2,0,4}, {b3,1,2}, {r3,0,4}, {b3,4,1}, {b3,3,1}}}},
    {14, {{{r0,0,9}, {b2,4,1}, {g0,0,9}, {g2,4,1}, {b0,0,9}, {b3,4,1}, {r1,0,5}, {g3,4,1}, {g2,0,4}, {g1,0,5},
           {b3,0,1}, {g3,0,4}, {b1,0,5}, {b3,1,1}, {b2,0,4}, {r2,0,5}, {b3,2,1}, {r3,0,5}, {b3,3,1}}}},
    {18, {{{r0,0,8}, {g3,4,1}, {b2,4,1}, {g0,0,8}, {b3,2,1}, {g2,4,1}, {b0,0,8}, {b3,3,2}, {r1,0,6}, {g2,0,4},
           {g1,0,5}, {b3,0,1}, {g3,0,4}, {b1,0,5}, {b3,1,1}, {b2,0,4}, {r2,0,6}, {r3,0,6}}}},
    {22, {{{r0,0,8}, {b3,0,1}, {b2,4,1}, {g0,0,8}, {g2,5,1}, {g2,4,1}, {b0,0,8}, {g3,5,1}, {b3,4,1}, {r1,0,5},
           {g3,4,1}, {g2,0,4}, {g1,0,6}, {g3,0,4}, {b1,0,5}, {b3,1,1}, {b2,0,4}, {r2,0,5}, {b3,2,1}, {r3,0,5},
           {b3,3,1}}}},
    {26, {{{r0,0,8}, {b3,1,1}, {b2,4,1}, {g0,0,8}, {b2,5,1}, {g2,4,1}, {b0,0,8}, {b3,5,1}, {b3,4,1}, {r1,0,5},
           {g3,4,1}, {g2,0,4}, {g1,0,5}, {b3,0,1}, {g3,0,4}, {b1,0,6}, {b2,0,4}, {r2,0,5}, {b3,2,1}, {r3,0,5},
           {b3,3,1}}}},
    {30, {{{r0,0,6}, {g3,4,1}, {b3,0,2}, {b2,4,1}, {g0,0,6}, {g2,5,1}, {b2,5,1}, {b3,2,1}, {g2,4,1}, {b0,0,6},
           {g3,5,1}, {b3,3,1}, {b3,5,1}, {b3,4,1}, {r1,0,6}, {g2,0,4}, {g1,0,6}, {g3,0,4}, {b1,0,6}, {b2,0,4},
           {r2,0,6}, {r3,0,6}}}},
    {3, {{{r0,0,10}, {g0,0,10}, {b0,0,10}, {r1,0,10}, {g1,0,10}, {b1,0,10}}}},
    {7, {{{r0,0,10}, {g0,0,10}, {b0,0,10}, {r1,0,9}, {r0,10,1}, {g1,0,9}, {g0,10,1}, {b1,0,9}, {b0,10,1}}}},
    {11, {{{r0,0,10}, {g0,0,10}, {b0,0,10}, {r1,0,8}, {r0,11,1}, {r0,10,1}, {g1,0,8}, {g0,11,1}, {g0,10,1},
           {b1,0,8}, {b0,11,1}, {b0,10,1}}}},
    {15, {{{r0,0,10}, {g0,0,10}, {b0,0,10},
           {r1,0,4}, {r0,15,1}, {r0,14,1}, {r0,13,1}, {r0,12,1}, {r0,11,1}, {r0,10,1},
           {g1,0,4}, {g0,15,1}, {g0,14,1}, {g0,13,1}, {g0,12,1}, {g0,11,1}, {g0,10,1},
           {b1,0,4}, {b0,15,1}, {b0,14,1}, {b0,13,1}, {b0,12,1}, {b0,11,1}, {b0,10,1}}}},
}};
// clang-format on

constexpr std::uint16_t half_one = 0x3C00;

int sign_extended(int value, int width) {
    return value << (32 - width) >> (32 - width);
}

/// Spreads a value of `width` bits over 16.
int unquantized(int value, int width, bool is_signed) {
    if (width == 16 || value == 0) {
        return value;
    }
    const int spare = is_signed ? 1 : 0;
    const int magnitude = std::abs(value);
    const bool is_largest = magnitude >= (1 << (width - spare)) - 1;
    const int spread = is_largest ? 0xFFFF >> spare : ((magnitude << 16) + 0x8000) >> width;
    return value < 0 ? -spread : spread;
}

/// The factor of 31 keeps every result short of infinity.
std::uint16_t half_from_spread(int value, bool is_signed) {
    const int magnitude = std::abs(value) * 31 >> (is_signed ? 5 : 6);
    return static_cast<std::uint16_t>(value < 0 ? magnitude | 0x8000 : magnitude);
}

/// In the order of Field.
std::array<int, 12> read_bc6h_ends(BlockBits& bits, const Bc6hMode& mode, bool is_signed) {
    std::array<int, 12> stored{};
    std::array<int, 12> widths{};
    for (const BitRun& run : mode.runs) {
        stored[run.field] |= bits.take(run.count) << run.lowest;
        widths[run.field] += run.count;
    }
    const int width = widths[r0];
    std::array<int, 12> ends{};
    for (std::size_t field = 0; field < ends.size() && widths[field] > 0; ++field) {
        // An end with fewer bits than the first is a difference from it.
        const int value =
            widths[field] == width
                ? stored[field]
                : (stored[field % 3] + sign_extended(stored[field], widths[field])) & ((1 << width) - 1);
        ends[field] = unquantized(is_signed ? sign_extended(value, width) : value, width, is_signed);
    }
    return ends;
}

} // namespace

std::array<HalfTexel, texels_in_block> decode_bc6h(const std::byte* block, bool is_signed) {
    std::array<HalfTexel, texels_in_block> texels{};
    texels.fill({0, 0, 0, half_one});
    BlockBits bits(block);
    int code = bits.take(2);
    code |= bits.take(code < 2 ? 0 : 3) << 2;
    const auto mode = std::ranges::find(bc6h_modes, code, &Bc6hMode::code);
    if (mode == bc6h_modes.end()) {
        return texels;
    }
    const std::array<int, 12> ends = read_bc6h_ends(bits, *mode, is_signed);
    const Partition partition = code % 4 == 3 ? Partition{} : Partition{2, bits.take(5)};
    const auto weights = partition.read_weights(bits, partition.subsets == 1 ? 4 : 3);
    for (int texel = 0; texel < texels_in_block; ++texel) {
        const int first = 6 * partition.subset_of(texel);
        for (int i = 0; i < 3; ++i) {
            texels[texel][i] =
                half_from_spread(blend_ends(ends[first + i], ends[first + 3 + i], weights[texel]), is_signed);
        }
    }
    return texels;
}

} // namespace southpaw::assets
