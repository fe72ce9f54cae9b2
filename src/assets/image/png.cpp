// PNG on libdeflate, which inflates several times as fast as the zlib that PNG libraries stream through.

#include "assets/image/codecs.hpp"
#include "assets/image/pixels.hpp"
#include "assets/image/png_filter.hpp"
#include "assets/inflate.hpp"

#include <libdeflate.h>

#include <algorithm>
#include <bit>
#include <memory>

namespace southpaw::assets {

namespace {

constexpr std::string_view signature = "\x89PNG\r\n\x1A\n";
constexpr std::size_t best_deflate_ratio = 1032;

enum class ColorType : std::uint8_t { grey = 0, rgb = 2, indexed = 3, grey_alpha = 4, rgba = 6 };

/// The chunks that decide the pixels.
struct Png {
    Size size;
    unsigned depth = 0;
    ColorType type = ColorType::grey;
    bool interlaced = false;
    ByteView colors;
    ByteView transparency;
    Bytes compressed;

    unsigned channels() const {
        constexpr std::array<unsigned, 7> by_type{1, 0, 3, 1, 2, 0, 4};
        return static_cast<std::size_t>(type) < by_type.size() ? by_type[static_cast<std::size_t>(type)] : 0;
    }
    std::size_t row_bytes(int width) const {
        return (static_cast<std::size_t>(width) * channels() * depth + 7) / 8;
    }
    /// Grey levels that fit in a byte are decoded as indices too.
    bool has_palette() const { return channels() == 1 && depth <= 8; }
};

/// A grid of pixels that is stored as a picture of its own.
struct Pass {
    int x = 0;
    int y = 0;
    int x_step = 1;
    int y_step = 1;

    Size size_in(Size whole) const {
        const Size size{(whole.width - x + x_step - 1) / x_step, (whole.height - y + y_step - 1) / y_step};
        return size.empty() ? Size{} : size;
    }
};

std::span<const Pass> passes_of(const Png& png) {
    static constexpr std::array<Pass, 1> whole{};
    static constexpr std::array<Pass, 7> adam7{
        {{0, 0, 8, 8}, {4, 0, 8, 8}, {0, 4, 4, 8}, {2, 0, 4, 4}, {0, 2, 2, 4}, {1, 0, 2, 2}, {0, 1, 1, 2}}};
    return png.interlaced ? std::span<const Pass>(adam7) : whole;
}

void read_header(ByteReader header, Png& png) {
    png.size = {static_cast<int>(header.big_u32()), static_cast<int>(header.big_u32())};
    png.depth = header.u8();
    png.type = ColorType{header.u8()};
    const unsigned least = png.channels() == 1 ? 1 : 8;
    const unsigned most = png.type == ColorType::indexed ? 8 : 16;
    if (png.channels() == 0 || !std::has_single_bit(png.depth) || png.depth < least || png.depth > most) {
        refuse("PNG has no colour type {} of {} bits", static_cast<int>(png.type), png.depth);
    }
    const unsigned methods = header.u16();
    const unsigned interlace = header.u8();
    if (methods != 0 || interlace > 1) {
        refuse("its compression, filter or interlace method is not one of PNG's");
    }
    png.interlaced = interlace == 1;
}

Png read_chunks(ByteView content) {
    ByteReader reader(content);
    reader.take(signature.size());
    Png png;
    png.compressed.reserve(content.size());
    for (std::string_view name; name != "IEND";) {
        const std::size_t start = reader.position();
        const ByteView chunk = reader.take(std::size_t{reader.big_u32()} + 4);
        const std::uint32_t checksum = reader.big_u32();
        const ByteView data = chunk.subspan(4);
        name = as_chars(chunk.first(4));
        const bool may_be_skipped = name[0] >= 'a' && name != "tRNS";
        if (may_be_skipped) {
            continue;
        }
        if (libdeflate_crc32(0, chunk.data(), chunk.size()) != checksum) {
            refuse("is damaged: the chunk at byte {} fails its checksum", start);
        }
        if (name == "IHDR") {
            read_header(ByteReader(data), png);
        } else if (name == "PLTE") {
            png.colors = data;
        } else if (name == "tRNS") {
            png.transparency = data;
        } else if (name == "IDAT") {
            png.compressed.insert(png.compressed.end(), data.begin(), data.end());
        } else if (name != "IEND") {
            refuse("has a PNG chunk '{}', which is not supported", name);
        }
    }
    return png;
}

/// Of all rows of all passes, each after a byte that names its filter.
std::size_t filtered_length(const Png& png) {
    std::size_t length = 0;
    for (const Pass& pass : passes_of(png)) {
        const Size size = pass.size_in(png.size);
        length += (png.row_bytes(size.width) + 1) * size.height;
    }
    if (length / best_deflate_ratio >= png.compressed.size()) {
        refuse("is cut short: {} bytes cannot hold {}x{} pixels", png.compressed.size(), png.size.width,
               png.size.height);
    }
    return length;
}

Palette palette_of(const Png& png) {
    Palette palette;
    if (png.type == ColorType::indexed) {
        if (png.colors.size() < 3) {
            refuse("is damaged: it has no palette");
        }
        const std::size_t count = std::min(png.colors.size() / 3, palette.size());
        unpack({24, 0xFF, 0xFF00, 0xFF0000}, png.colors, std::span(palette).first(count));
        for (std::size_t i = 0; i < std::min(png.transparency.size(), count); ++i) {
            palette[i].a = std::to_integer<std::uint8_t>(png.transparency[i]);
        }
    } else if (png.has_palette()) {
        const unsigned white = (1U << png.depth) - 1;
        for (unsigned i = 0; i <= white; ++i) {
            const auto level = static_cast<std::uint8_t>(i * 255 / white);
            palette[i] = {level, level, level};
        }
        if (png.transparency.size() == 2) {
            palette[std::to_integer<unsigned>(png.transparency[1]) & white].a = 0;
        }
    }
    return palette;
}

/// For every layout with no palette. Here the transparency chunk names one colour that is invisible.
template <class Sample>
void unpack_samples(const Png& png, const std::byte* packed, std::span<Rgba8> pixels) {
    const std::size_t channels = png.channels();
    const bool has_key = channels % 2 == 1 && png.transparency.size() == 2 * channels;
    for (Rgba8& pixel : pixels) {
        std::array<std::uint8_t, 4> values{};
        bool is_key = has_key;
        for (std::size_t i = 0; i < channels; ++i, packed += sizeof(Sample)) {
            const unsigned sample = big_endian<Sample>(packed);
            is_key = is_key && sample == big_endian<std::uint16_t>(&png.transparency[2 * i]);
            values[i] = static_cast<std::uint8_t>(sizeof(Sample) == 1 ? sample : (sample + 128) / 257);
        }
        pixel =
            channels < 3 ? Rgba8(values[0], values[0], values[0]) : Rgba8(values[0], values[1], values[2]);
        pixel.a = channels % 2 == 0 ? values[channels - 1] : is_key ? 0 : 255;
    }
}

void unpack_row(const Png& png, const Palette& palette, std::span<const std::uint8_t> row,
                std::span<Rgba8> pixels) {
    const ByteView packed = std::as_bytes(row);
    if (png.has_palette()) {
        unpack(palette, png.depth, packed, pixels);
    } else if (png.depth == 16) {
        unpack_samples<std::uint16_t>(png, packed.data(), pixels);
    } else if (png.type == ColorType::rgba) {
        unpack(rgba8888, packed, pixels);
    } else if (png.type == ColorType::rgb && png.transparency.empty()) {
        for (std::size_t x = 0; x < pixels.size(); ++x) {
            pixels[x] = {row[3 * x], row[3 * x + 1], row[3 * x + 2]};
        }
    } else {
        unpack_samples<std::uint8_t>(png, packed.data(), pixels);
    }
}

void append(Bytes& file, ByteView bytes) {
    std::ranges::copy(bytes, std::back_inserter(file));
}

void append_big_u32(Bytes& file, std::size_t value) {
    for (const int shift : {24, 16, 8, 0}) {
        file.push_back(static_cast<std::byte>(value >> shift));
    }
}

void append_chunk(Bytes& file, std::string_view name, ByteView data) {
    append_big_u32(file, data.size());
    const std::size_t start = file.size();
    append(file, bytes_of(name));
    append(file, data);
    append_big_u32(file, libdeflate_crc32(0, &file[start], file.size() - start));
}

} // namespace

bool is_png(ByteView content) {
    return as_chars(content).starts_with(signature);
}

Image decode_png(ByteView content, std::size_t max_pixels) {
    const Png png = read_chunks(content);
    const bool has_alpha = png.channels() % 2 == 0 || !png.transparency.empty();
    const ImageDesc desc =
        checked({.size = png.size, .alpha = has_alpha ? AlphaMode::straight : AlphaMode::opaque}, max_pixels);
    const Palette palette = palette_of(png);

    // The rows are inflated into the far end of the image's own memory, which the pixels then overwrite from
    // the front without ever catching up. Interlaced pixels land anywhere, so their rows lie past the end.
    const std::size_t length = filtered_length(png);
    const std::size_t start = desc.byte_count() - (png.interlaced ? 0 : std::min(length, desc.byte_count()));
    const auto require_rows = [&](bool inflates) {
        if (!inflates) {
            refuse("is damaged: its data does not inflate to {}x{} pixels", png.size.width, png.size.height);
        }
    };
    require_rows(start + length <= max_unproven_bytes || inflates_to(png.compressed, length));
    Bytes data(start + length);
    require_rows(inflate(DeflateWrapper::zlib, png.compressed, std::span(data).subspan(start)));

    const std::size_t width = png.size.width;
    std::vector<Rgba8> sparse(width);
    const auto* next = reinterpret_cast<const std::uint8_t*>(&data[start]);
    for (const Pass& pass : passes_of(png)) {
        const Size size = pass.size_in(png.size);
        Unfilter unfilter(png.row_bytes(size.width), png.row_bytes(1));
        for (int y = 0; y < size.height; ++y) {
            const std::span<const std::uint8_t> row = unfilter(RowFilter{*next}, next + 1);
            next += row.size() + 1;
            Rgba8* target = reinterpret_cast<Rgba8*>(data.data()) + (pass.y + y * pass.y_step) * width;
            if (pass.x_step == 1) {
                unpack_row(png, palette, row, {target, width});
                continue;
            }
            unpack_row(png, palette, row, std::span(sparse).first(size.width));
            for (int x = 0; x < size.width; ++x) {
                target[pass.x + x * pass.x_step] = sparse[x];
            }
        }
    }
    data.resize(desc.byte_count());
    if (png.interlaced || png.depth == 16) {
        data.shrink_to_fit();
    }
    return {desc, std::move(data)};
}

Bytes encode_png(const Image& image) {
    // One cheap filter and the fastest level: a screenshot is waited for, and seldom kept.
    const auto [width, height] = image.size();
    const std::size_t row_bytes = image.desc().level(0).row_bytes;
    const std::vector<std::uint8_t> zeros(row_bytes);
    std::vector<std::uint8_t> rows((row_bytes + 1) * height, static_cast<std::uint8_t>(RowFilter::above));
    const std::uint8_t* previous = zeros.data();
    for (int y = 0; y < height; ++y) {
        const auto* row = reinterpret_cast<const std::uint8_t*>(&image.bytes()[y * row_bytes]);
        std::transform(row, row + row_bytes, previous, &rows[y * (row_bytes + 1) + 1], std::minus());
        previous = row;
    }

    const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> deflater(
        libdeflate_alloc_compressor(1), libdeflate_free_compressor);
    if (!deflater) {
        throw std::bad_alloc();
    }
    Bytes compressed(libdeflate_zlib_compress_bound(deflater.get(), rows.size()));
    compressed.resize(libdeflate_zlib_compress(deflater.get(), rows.data(), rows.size(), compressed.data(),
                                               compressed.size()));

    Bytes header;
    append_big_u32(header, width);
    append_big_u32(header, height);
    append(header, std::array{std::byte{8}, static_cast<std::byte>(ColorType::rgba)});
    header.resize(header.size() + 3); // The standard methods, and no interlacing.

    Bytes file;
    append(file, bytes_of(signature));
    append_chunk(file, "IHDR", header);
    append_chunk(file, "IDAT", compressed);
    append_chunk(file, "IEND", {});
    return file;
}

} // namespace southpaw::assets
