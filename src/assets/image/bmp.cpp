#include "assets/image/codecs.hpp"
#include "assets/image/pixels.hpp"

#include <algorithm>
#include <limits>

namespace southpaw::assets {

namespace {

constexpr std::size_t file_header_bytes = 14;

// The length of the second header tells its version.
constexpr std::uint32_t os2_v1 = 12;
constexpr std::uint32_t os2_v2_short = 16;
constexpr std::uint32_t windows_v3 = 40;
constexpr std::uint32_t with_alpha_mask = 56;
constexpr std::uint32_t os2_v2 = 64;
constexpr std::uint32_t windows_v5 = 124;

enum class Compression : std::uint8_t { none, rle8, rle4, masks, jpeg, png, masks_with_alpha };

struct Bmp {
    Size size;
    bool top_down = false;
    unsigned bits = 0;
    Compression compression = Compression::none;
    ChannelMasks masks;
    Palette palette;
    std::size_t data_offset = 0;

    int y_of(int row) const { return top_down ? row : size.height - 1 - row; }
    bool wraps_a_file() const { return compression == Compression::jpeg || compression == Compression::png; }
};

Compression compression_of(std::uint32_t number, std::uint32_t version, unsigned bits) {
    const auto compression = static_cast<Compression>(std::min(number, 255U));
    if (version == os2_v2 && compression > Compression::rle4) {
        refuse("uses OS/2's Huffman or 24-bit RLE compression, which is not supported");
    }
    bool fits = false;
    switch (compression) {
    case Compression::none:
        fits = bits == 1 || bits == 2 || bits == 4 || (bits > 0 && bits <= 32 && bits % 8 == 0);
        break;
    case Compression::rle8: fits = bits == 8; break;
    case Compression::rle4: fits = bits == 4; break;
    case Compression::masks:
    case Compression::masks_with_alpha: fits = bits == 16 || bits == 24 || bits == 32; break;
    case Compression::jpeg:
    case Compression::png: fits = true; break;
    }
    if (!fits) {
        refuse("is a BMP of {} bits with compression {}, which is not supported", bits, number);
    }
    return compression;
}

Bmp read_bmp_headers(ByteReader reader) {
    Bmp bmp;
    reader.seek(file_header_bytes - 4);
    bmp.data_offset = reader.u32();
    const std::uint32_t version = reader.u32();
    bmp.size = version == os2_v1 ? Size{reader.u16(), reader.u16()} : Size{reader.i32(), reader.i32()};
    bmp.top_down = bmp.size.height < 0 && bmp.size.height != std::numeric_limits<int>::min();
    bmp.size.height *= bmp.top_down ? -1 : 1;
    reader.u16(); // Planes.
    bmp.bits = reader.u16();
    bmp.compression = compression_of(version > os2_v2_short ? reader.u32() : 0, version, bmp.bits);

    if (bmp.wraps_a_file()) {
        return bmp;
    }
    if (bmp.compression >= Compression::masks) {
        reader.seek(file_header_bytes + windows_v3);
        bmp.masks = {bmp.bits, reader.u32(), reader.u32(), reader.u32()};
        if (version >= with_alpha_mask || bmp.compression == Compression::masks_with_alpha) {
            bmp.masks.alpha = reader.u32();
        }
    } else {
        bmp.masks = bmp.bits == 16 ? bgr555 : bmp.bits == 24 ? bgr888 : bgra8888;
    }

    reader.seek(file_header_bytes + version);
    if (bmp.data_offset < reader.position()) {
        refuse("is damaged: its pixels start at byte {}, inside its header", bmp.data_offset);
    }
    if (bmp.bits <= 8) {
        // The room before the pixels is a better guide than the header's count of colours.
        const ChannelMasks entry = version == os2_v1 ? bgr888 : bgrx8888;
        const ByteView table = reader.take(bmp.data_offset - reader.position());
        const std::size_t count = std::min(table.size() * 8 / entry.bits, bmp.palette.size());
        if (count == 0) {
            refuse("is damaged: it has no palette");
        }
        unpack(entry, table, std::span(bmp.palette).first(count));
    }
    return bmp;
}

/// Calls `put(x, row, count, byte)` for each run inside the picture. In a run of 4-bit indices, the halves of
/// the byte take turns.
template <class Put>
void follow_runs(const Bmp& bmp, ByteReader reader, Put put) {
    constexpr unsigned end_of_row = 0;
    constexpr unsigned end_of_picture = 1;
    constexpr unsigned jump = 2;
    int x = 0;
    int row = 0;
    const auto emit = [&](unsigned repeats, unsigned byte) {
        const int count = std::min(static_cast<int>(repeats), bmp.size.width - x);
        put(x, row, count, byte);
        x += count;
    };
    while (row < bmp.size.height) {
        const unsigned repeats = reader.u8();
        const unsigned value = reader.u8();
        if (repeats > 0) {
            emit(repeats, value);
        } else if (value == end_of_row) {
            x = 0;
            ++row;
        } else if (value == end_of_picture) {
            return;
        } else if (value == jump) {
            x = std::min(x + reader.u8(), bmp.size.width);
            row += reader.u8();
        } else {
            const ByteView literal = reader.take((value * bmp.bits + 15) / 16 * std::size_t{2});
            const unsigned per_byte = 8 / bmp.bits;
            for (unsigned i = 0; i < value; i += per_byte) {
                emit(std::min(per_byte, value - i), std::to_integer<unsigned>(literal[i / per_byte]));
            }
        }
    }
}

/// Finds a cut before the pixels are allocated. Runs may skip pixels, so a few bytes could ask for a
/// gigabyte.
void check_runs(const Bmp& bmp, const ByteReader& reader) {
    constexpr std::int64_t max_skipped_pixels = 4096 * 4096;
    std::int64_t skipped = std::int64_t{bmp.size.width} * bmp.size.height;
    follow_runs(bmp, reader, [&](int /*x*/, int /*row*/, int count, unsigned /*byte*/) { skipped -= count; });
    if (skipped > max_skipped_pixels) {
        refuse("its runs leave out {} pixels; the limit is {}", skipped, max_skipped_pixels);
    }
}

Image decode_runs(const Bmp& bmp, const ByteReader& reader) {
    check_runs(bmp, reader);
    Image image(bmp.size, bmp.palette[0]);
    follow_runs(bmp, reader, [&](int x, int row, int count, unsigned byte) {
        const std::span<Rgba8> pixels = row_of(image, bmp.y_of(row)).subspan(x, count);
        for (int i = 0; i < count; ++i) {
            pixels[i] = bmp.palette[bmp.bits == 8 ? byte : i % 2 == 0 ? byte >> 4 : byte & 15];
        }
    });
    return image;
}

} // namespace

bool is_bmp(ByteView content) {
    if (content.size() < file_header_bytes + 4 || !as_chars(content).starts_with("BM")) {
        return false;
    }
    const auto version = little_endian<std::uint32_t>(&content[file_header_bytes]);
    return version >= os2_v1 && version <= windows_v5;
}

Image decode_bmp(ByteView content, std::size_t max_pixels) {
    ByteReader reader(content);
    const Bmp bmp = read_bmp_headers(reader);
    const ImageDesc desc = checked({.size = bmp.size}, max_pixels);
    reader.seek(bmp.data_offset);

    if (bmp.wraps_a_file()) {
        if (!is_png(reader.rest()) && !is_jpeg(reader.rest())) {
            refuse("is damaged: it holds no JPEG or PNG, although its header says so");
        }
        return (is_png(reader.rest()) ? decode_png : decode_jpeg)(reader.rest(), max_pixels);
    }
    if (bmp.compression == Compression::rle8 || bmp.compression == Compression::rle4) {
        return decode_runs(bmp, reader);
    }

    const std::size_t row_bytes = (static_cast<std::size_t>(bmp.size.width) * bmp.bits + 31) / 32 * 4;
    reader.require(row_bytes * bmp.size.height);
    Image image(desc);
    for (int row = 0; row < bmp.size.height; ++row) {
        if (bmp.bits <= 8) {
            unpack(bmp.palette, bmp.bits, reader.take(row_bytes), row_of(image, bmp.y_of(row)));
        } else {
            unpack(bmp.masks, reader.take(row_bytes), row_of(image, bmp.y_of(row)));
        }
    }
    ignore_unused_alpha(image.pixels());
    return image;
}

} // namespace southpaw::assets
