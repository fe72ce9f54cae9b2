#include "assets/image/codecs.hpp"
#include "assets/image/pixels.hpp"

#include <algorithm>

namespace southpaw::assets {

namespace {

constexpr std::size_t header_bytes = 18;

enum class Kind : std::uint8_t { indexed = 1, color, grey };

struct Header {
    explicit Header(ByteReader& reader)
        : id_bytes(reader.u8()), palette_type(reader.u8()), type(reader.u8()), first_entry(reader.u16()),
          entries(reader.u16()), entry_bits(reader.u8()), screen_position(reader.u32()),
          size{reader.u16(), reader.u16()}, bits(reader.u8()), flags(reader.u8()) {}

    Kind kind() const { return static_cast<Kind>(type & ~8U); }
    bool has_runs() const { return (type & 8) != 0; }
    bool declares_alpha() const { return (flags & 15) != 0; }
    bool right_to_left() const { return (flags & 16) != 0; }
    bool top_down() const { return (flags & 32) != 0; }
    bool interleaved() const { return flags >= 64; }

    // In the order of the file.
    unsigned id_bytes;
    unsigned palette_type;
    unsigned type;
    unsigned first_entry;
    unsigned entries;
    unsigned entry_bits;
    std::uint32_t screen_position;
    Size size;
    unsigned bits;
    unsigned flags;
};

bool is_color_depth(unsigned bits) {
    return bits == 15 || bits == 16 || bits == 24 || bits == 32;
}

ChannelMasks color_masks(unsigned bits, const Header& header) {
    if (bits <= 16) {
        return bits == 16 && header.declares_alpha() ? bgra5551 : bgr555;
    }
    return bits == 24 ? bgr888 : bgra8888;
}

std::size_t bytes_for(unsigned bits) {
    return (bits + 7) / 8;
}

/// Calls `put(bytes, times)` for each run. Runs may cross from one row to the next.
template <class Put>
void for_each_run(ByteReader reader, std::size_t pixel_count, std::size_t pixel_bytes, Put put) {
    constexpr std::size_t longest_run = 128;
    for (std::size_t left = pixel_count; left > 0;) {
        const std::size_t code = reader.u8();
        const std::size_t count = std::min(code % longest_run + 1, left);
        const bool repeats = code >= longest_run;
        put(reader.take(repeats ? pixel_bytes : count * pixel_bytes), repeats ? count : 1);
        left -= count;
    }
}

Bytes expand_runs(const ByteReader& reader, std::size_t pixel_count, std::size_t pixel_bytes) {
    // Finds a cut before the pixels are allocated.
    for_each_run(reader, pixel_count, pixel_bytes, [](ByteView /*bytes*/, std::size_t /*times*/) {});
    Bytes packed(pixel_count * pixel_bytes);
    auto out = packed.begin();
    for_each_run(reader, pixel_count, pixel_bytes, [&](ByteView bytes, std::size_t times) {
        for (std::size_t i = 0; i < times; ++i) {
            out = std::ranges::copy(bytes, out).out;
        }
    });
    return packed;
}

void look_up(const Header& header, std::span<const Rgba8> palette, ByteView packed, std::span<Rgba8> pixels) {
    const std::size_t index_bytes = bytes_for(header.bits);
    for (std::size_t x = 0; x < pixels.size(); ++x) {
        const auto index = little_endian<unsigned>(&packed[x * index_bytes], index_bytes);
        if (index - header.first_entry >= palette.size()) {
            refuse("is damaged: colour {} is not in its palette", index);
        }
        pixels[x] = palette[index - header.first_entry];
    }
}

} // namespace

bool is_tga(ByteView content) {
    if (content.size() < header_bytes) {
        return false;
    }
    ByteReader reader(content);
    const Header header(reader);
    if (header.palette_type > 1 || header.size.empty()) {
        return false;
    }
    const bool one_or_two_bytes = header.bits == 8 || header.bits == 16;
    switch (header.kind()) {
    case Kind::indexed:
        return one_or_two_bytes && header.palette_type == 1 && is_color_depth(header.entry_bits);
    case Kind::color: return is_color_depth(header.bits);
    case Kind::grey: return one_or_two_bytes;
    }
    return false;
}

Image decode_tga(ByteView content, std::size_t max_pixels) {
    ByteReader reader(content);
    const Header header(reader);
    const ImageDesc desc = checked({.size = header.size}, max_pixels);
    if (header.interleaved()) {
        refuse("is a TGA with interleaved rows, which is not supported");
    }
    reader.take(header.id_bytes);
    const ByteView table = reader.take(header.entries * bytes_for(header.entry_bits) * header.palette_type);
    std::vector<Rgba8> palette;
    if (header.kind() == Kind::indexed) {
        palette.resize(header.entries);
        unpack(color_masks(header.entry_bits, header), table, palette);
    }
    const ChannelMasks grey = header.bits == 8 ? grey8 : grey_alpha88;
    const ChannelMasks masks = header.kind() == Kind::grey ? grey : color_masks(header.bits, header);

    const auto [width, height] = header.size;
    const std::size_t pixel_bytes = bytes_for(header.bits);
    const std::size_t pixel_count = static_cast<std::size_t>(width) * height;
    const Bytes expanded = header.has_runs() ? expand_runs(reader, pixel_count, pixel_bytes) : Bytes();
    ByteReader rows(header.has_runs() ? expanded : reader.take(pixel_count * pixel_bytes));

    Image image(desc);
    for (int row = 0; row < height; ++row) {
        const std::span<Rgba8> pixels = row_of(image, header.top_down() ? row : height - 1 - row);
        const ByteView packed = rows.take(width * pixel_bytes);
        if (header.kind() == Kind::indexed) {
            look_up(header, palette, packed, pixels);
        } else {
            unpack(masks, packed, pixels);
        }
        if (header.right_to_left()) {
            std::ranges::reverse(pixels);
        }
    }
    ignore_unused_alpha(image.pixels());
    return image;
}

} // namespace southpaw::assets
