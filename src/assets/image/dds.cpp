#include "assets/image/codecs.hpp"
#include "assets/image/dds_format.hpp"

#include <algorithm>
#include <limits>

namespace southpaw::assets {

namespace {

constexpr std::string_view dds_signature = "DDS ";

struct Dds {
    ImageDesc desc;
    DdsFormat stored;
};

int to_int(std::uint64_t number) {
    return static_cast<int>(std::min<std::uint64_t>(number, std::numeric_limits<int>::max()));
}

void read_extension(ByteReader& reader, Dds& dds) {
    constexpr std::uint32_t three_dimensions = 4;
    constexpr std::uint32_t cube_flag = 0x4;
    constexpr std::uint32_t premultiplied = 2;
    constexpr std::uint32_t opaque = 3;

    dds.stored = from_dxgi(reader.u32());
    const bool is_volume = reader.u32() == three_dimensions;
    const bool is_cube = (reader.u32() & cube_flag) != 0;
    const std::uint64_t elements = std::max(reader.u32(), 1U);
    const std::uint32_t alpha = reader.u32() & 7;
    dds.desc.kind = is_volume ? ImageKind::volume : is_cube ? ImageKind::cube : ImageKind::flat;
    dds.desc.layers = to_int(is_cube ? 6 * elements : elements);
    if (alpha == premultiplied) {
        dds.stored.alpha = AlphaMode::premultiplied;
    } else if (alpha == opaque && dds.stored.format != Format::rgba8) { // There the texels will tell.
        dds.stored.alpha = AlphaMode::opaque;
    }
}

/// Writers get the pitch and most flags wrong, so as few as possible are consulted.
Dds read_dds_headers(ByteReader& reader) {
    constexpr std::uint32_t depth_flag = 0x800000;
    constexpr std::uint32_t cube_cap = 0x200;
    constexpr std::uint32_t face_caps = 0xFC00;
    constexpr std::uint32_t volume_cap = 0x200000;

    Dds dds;
    ImageDesc& desc = dds.desc;
    reader.take(dds_signature.size() + 4); // And the header's length.
    const std::uint32_t flags = reader.u32();
    desc.size.height = to_int(reader.u32());
    desc.size.width = to_int(reader.u32());
    reader.u32(); // Pitch.
    const int depth = std::max(to_int(reader.u32()), 1);
    desc.mips = std::max(to_int(reader.u32()), 1);
    reader.take(48); // Reserved, and the pixel format's length.
    const DdsPixelFormat pixel_format{
        reader.u32(), reader.take(4), {reader.u32(), reader.u32(), reader.u32(), reader.u32(), reader.u32()}};
    reader.u32(); // General capabilities.
    const std::uint32_t caps = reader.u32();
    reader.take(12);

    if (pixel_format.is_extended()) {
        read_extension(reader, dds);
    } else {
        dds.stored = from_legacy(pixel_format);
        if ((caps & cube_cap) != 0) {
            if ((caps & face_caps) != face_caps && (caps & face_caps) != 0) {
                refuse("is a cube map that lacks some faces, which is not supported");
            }
            desc.kind = ImageKind::cube;
            desc.layers = 6;
        } else if ((caps & volume_cap) != 0 || ((flags & depth_flag) != 0 && depth > 1)) {
            desc.kind = ImageKind::volume;
        }
    }
    desc.depth = desc.kind == ImageKind::volume ? depth : 1;
    desc.format = dds.stored.format;
    desc.alpha = dds.stored.alpha;
    return dds;
}

Image read_foreign(ByteReader& reader, const ImageDesc& desc, const ForeignTexels& texels) {
    const FormatInfo& info = format_info(desc.format);
    const TexelCodec codec = texel_codec(desc.format);
    reader.require(desc.byte_count() / info.block_bytes * (texels.bits / 8));
    Image image(desc);
    std::byte* next = image.bytes().data();
    for (int part = 0; part < desc.layers * desc.mips; ++part) {
        const ImageLevel level = desc.level(part % desc.mips);
        const int width = level.size.width;
        const std::size_t stored_width = width + (texels.in_pairs ? width % 2 : 0);
        for (int y = 0; y < level.size.height * level.depth; ++y) {
            const ByteView row = reader.take(stored_width * texels.bits / 8);
            for (int x = 0; x < width; ++x, next += info.block_bytes) {
                codec.write(texels.read(row.data(), x), next, info.channels);
            }
        }
    }
    return image;
}

} // namespace

bool is_dds(ByteView content) {
    return as_chars(content).starts_with(dds_signature);
}

Image decode_dds(ByteView content, std::size_t max_pixels) {
    using Storage = DdsFormat::Storage;
    ByteReader reader(content);
    const auto [desc, stored] = read_dds_headers(reader);
    const std::size_t byte_count = checked(desc, max_pixels).byte_count();
    if (stored.storage == Storage::as_is) {
        const ByteView data = reader.take(byte_count);
        return {desc, Bytes(data.begin(), data.end())};
    }
    if (stored.storage == Storage::foreign) {
        return read_foreign(reader, desc, *stored.foreign);
    }

    Palette palette;
    if (stored.storage == Storage::indexed) {
        unpack(rgba8888, reader.take(sizeof(palette)), palette);
    }
    const std::size_t texel_count = byte_count / format_info(desc.format).block_bytes;
    const ByteView packed = reader.take(texel_count * (stored.masks.bits / 8));
    Image image(desc);
    if (stored.storage == Storage::masked) {
        unpack(stored.masks, packed, all_pixels(image));
    } else {
        unpack(palette, 8, packed, all_pixels(image));
    }
    return image;
}

} // namespace southpaw::assets
