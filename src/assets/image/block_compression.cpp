#include "assets/image/block_compression.hpp"

#include "assets/image/bptc.hpp"
#include "assets/image/pixels.hpp"

#include <algorithm>

namespace southpaw::assets {

namespace {

constexpr int side = 4;
constexpr std::size_t half_block = 8; ///< In bytes. Each half holds either colours or one channel.

using Block = std::array<Rgba8, texels_in_block>;

std::uint8_t mix(int a, int b, int parts_of_b, int parts) {
    return static_cast<std::uint8_t>((a * (parts - parts_of_b) + b * parts_of_b + parts / 2) / parts);
}

Rgba8 mix(Rgba8 a, Rgba8 b, int parts_of_b, int parts) {
    return {mix(a.r, b.r, parts_of_b, parts), mix(a.g, b.g, parts_of_b, parts),
            mix(a.b, b.b, parts_of_b, parts)};
}

/// A narrow channel is widened by repeating its high bits, as GPUs do it.
Rgba8 from_565(unsigned color) {
    const auto widen = [](unsigned value, int bits) {
        return static_cast<std::uint8_t>(value << (8 - bits) | value >> (2 * bits - 8));
    };
    return {widen(color >> 11, 5), widen(color >> 5 & 63, 6), widen(color & 31, 5)};
}

struct ColorHalf {
    explicit ColorHalf(const std::byte* bytes)
        : first(little_endian<std::uint16_t>(bytes)), last(little_endian<std::uint16_t>(bytes + 2)),
          indices(little_endian<std::uint32_t>(bytes + 4)) {}

    /// In BC1 alone, this order of the ends makes index 3 transparent.
    bool has_three_colors() const { return first <= last; }

    unsigned first;
    unsigned last;
    std::uint32_t indices;
};

void decode_colors(const ColorHalf& half, bool is_bc1, Block& block) {
    const Rgba8 a = from_565(half.first);
    const Rgba8 b = from_565(half.last);
    const auto colors = is_bc1 && half.has_three_colors()
                            ? std::array{a, b, mix(a, b, 1, 2), Rgba8(0, 0, 0, 0)}
                            : std::array{a, b, mix(a, b, 1, 3), mix(a, b, 2, 3)};
    for (std::size_t i = 0; i < block.size(); ++i) {
        block[i] = colors[half.indices >> (2 * i) & 3];
    }
}

void decode_explicit_alpha(const std::byte* bytes, Block& block) {
    const auto levels = little_endian<std::uint64_t>(bytes);
    for (std::size_t i = 0; i < block.size(); ++i) {
        block[i].a = static_cast<std::uint8_t>((levels >> (4 * i) & 15) * 17);
    }
}

void decode_channel(const std::byte* bytes, bool is_signed, std::uint8_t Rgba8::* channel, Block& block) {
    const auto stored = [&](int i) -> int {
        return is_signed ? little_endian<std::int8_t>(bytes + i) : little_endian<std::uint8_t>(bytes + i);
    };
    const auto end = [&](int i) {
        return is_signed ? mix(0, 255, std::max(stored(i) + 127, 0), 254) : stored(i);
    };
    const int steps = stored(0) > stored(1) ? 7 : 5;
    std::array<int, 8> levels{end(0), end(1), 0, 0, 0, 0, 0, 255};
    for (int step = 1; step < steps; ++step) {
        levels[step + 1] = mix(levels[0], levels[1], step, steps);
    }
    const auto indices = little_endian<std::uint64_t>(bytes + 2, 6);
    for (std::size_t i = 0; i < block.size(); ++i) {
        block[i].*channel = static_cast<std::uint8_t>(levels[indices >> (3 * i) & 7]);
    }
}

Block decode_block(Format format, const std::byte* bytes) {
    const bool is_signed = format == Format::bc4_snorm || format == Format::bc5_snorm;
    Block block;
    switch (format) {
    case Format::bc1: decode_colors(ColorHalf(bytes), true, block); break;
    case Format::bc2:
        decode_colors(ColorHalf(bytes + half_block), false, block);
        decode_explicit_alpha(bytes, block);
        break;
    case Format::bc3:
        decode_colors(ColorHalf(bytes + half_block), false, block);
        decode_channel(bytes, false, &Rgba8::a, block);
        break;
    case Format::bc4:
    case Format::bc4_snorm: decode_channel(bytes, is_signed, &Rgba8::r, block); break;
    case Format::bc5:
    case Format::bc5_snorm:
        decode_channel(bytes, is_signed, &Rgba8::r, block);
        decode_channel(bytes + half_block, is_signed, &Rgba8::g, block);
        break;
    default: block = decode_bc7(bytes);
    }
    return block;
}

template <class Decode>
Image decode_blocks(const Image& image, Format plain_format, Decode decode) {
    const std::size_t block_bytes = format_info(image.desc().format).block_bytes;
    const auto [width, height] = image.size();
    Image result({.size = image.size(), .format = plain_format});
    const std::byte* next = image.bytes().data();
    for (int top = 0; top < height; top += side) {
        for (int left = 0; left < width; left += side, next += block_bytes) {
            const auto block = decode(next);
            for (int y = 0; y < std::min(side, height - top); ++y) {
                const auto row = std::span(block).subspan(y * side, std::min(side, width - left));
                std::ranges::copy(std::as_bytes(row),
                                  &result.bytes()[((top + y) * width + left) * sizeof(row[0])]);
            }
        }
    }
    return result;
}

} // namespace

Image decompress(const Image& image) {
    const Format format = image.desc().format;
    if (format == Format::bc6h || format == Format::bc6h_signed) {
        return decode_blocks(image, Format::rgba16_float, [&](const std::byte* block) {
            return decode_bc6h(block, format == Format::bc6h_signed);
        });
    }
    return decode_blocks(image, Format::rgba8,
                         [&](const std::byte* block) { return decode_block(format, block); });
}

bool is_opaque_bc1(ByteView blocks) {
    for (std::size_t at = 0; at < blocks.size(); at += half_block) {
        const ColorHalf half(&blocks[at]);
        const bool uses_index_3 = (half.indices & half.indices >> 1 & 0x55555555) != 0;
        if (half.has_three_colors() && uses_index_3) {
            return false;
        }
    }
    return true;
}

} // namespace southpaw::assets
