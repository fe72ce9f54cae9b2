#include <southpaw/core/error.hpp>
#include <southpaw/core/image.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <bit>

namespace southpaw {

namespace {

ImageDesc checked(const ImageDesc& desc) {
    if (const std::string fault = desc.fault(); !fault.empty()) {
        throw UsageError("cannot make the image: " + fault);
    }
    return desc;
}

ImageLevel level_shape(const ImageDesc& desc, int mip) {
    const FormatInfo& info = format_info(desc.format);
    const auto shrink = [mip](int side) { return std::max(1, side >> mip); };
    const auto blocks = [&](int side) { return static_cast<std::size_t>(side - 1) / info.block_side + 1; };
    ImageLevel level{.size = {shrink(desc.size.width), shrink(desc.size.height)},
                     .depth = shrink(desc.depth)};
    level.row_bytes = blocks(level.size.width) * info.block_bytes;
    level.byte_count = level.row_bytes * blocks(level.size.height) * level.depth;
    return level;
}

std::size_t bytes_above(const ImageDesc& desc, int mip) {
    std::size_t total = 0;
    for (int above = 0; above < mip; ++above) {
        total += level_shape(desc, above).byte_count;
    }
    return total;
}

} // namespace

std::string ImageDesc::fault() const {
    if (format == Format::unknown) {
        return "it has no format";
    }
    if (size.empty() || size.width > max_image_side || size.height > max_image_side) {
        return fmt::format("its size is {}x{}; each side must be 1 to {}", size.width, size.height,
                           max_image_side);
    }
    if (std::min(depth, layers) < 1 || std::max(depth, layers) > max_image_layers) {
        return fmt::format("it has {} slices and {} layers; each must be 1 to {}", depth, layers,
                           max_image_layers);
    }
    if (kind == ImageKind::volume ? layers != 1 : depth != 1) {
        return "only a volume has slices, and a volume has no layers";
    }
    if (kind == ImageKind::cube && (size.width != size.height || layers % 6 != 0)) {
        return "a cube needs square faces, in sets of six";
    }
    if (mips < 1 || mips > full_mip_count()) {
        return fmt::format("it has {} mip levels; its size allows 1 to {}", mips, full_mip_count());
    }
    if (byte_count() > max_image_bytes) {
        return fmt::format("it takes {} bytes; the limit is {}", byte_count(), max_image_bytes);
    }
    return {};
}

int ImageDesc::full_mip_count() const {
    return static_cast<int>(
        std::bit_width(static_cast<unsigned>(std::max({size.width, size.height, depth}))));
}

ImageLevel ImageDesc::level(int mip, int layer) const {
    ImageLevel result = level_shape(*this, mip);
    result.offset = bytes_above(*this, mips) * layer + bytes_above(*this, mip);
    return result;
}

std::size_t ImageDesc::byte_count() const {
    return bytes_above(*this, mips) * layers;
}

Image::Image(const ImageDesc& desc) : desc_(checked(desc)), data_(desc.byte_count()) {}

Image::Image(const ImageDesc& desc, Bytes data) : desc_(checked(desc)), data_(std::move(data)) {
    if (data_.size() != desc.byte_count()) {
        throw UsageError(fmt::format("the image needs {} bytes, not {}", desc.byte_count(), data_.size()));
    }
}

Image::Image(Size size, Rgba8 fill) : Image(ImageDesc{.size = size}) {
    std::ranges::fill(pixels(), fill);
}

std::span<Rgba8> Image::pixels() {
    return {reinterpret_cast<Rgba8*>(data_.data()), pixel_count()};
}

std::span<const Rgba8> Image::pixels() const {
    return {reinterpret_cast<const Rgba8*>(data_.data()), pixel_count()};
}

std::size_t Image::pixel_count() const {
    if (desc_.format != Format::rgba8) {
        throw UsageError(fmt::format("the image is {}, not rgba8", format_info(desc_.format).name));
    }
    return static_cast<std::size_t>(desc_.size.width) * desc_.size.height;
}

std::size_t Image::pixel_index(int x, int y) const {
    const auto [width, height] = desc_.size;
    if (x < 0 || y < 0 || x >= width || y >= height) {
        throw UsageError(fmt::format("pixel ({}, {}) is outside the {}x{} image", x, y, width, height));
    }
    return static_cast<std::size_t>(y) * width + x;
}

} // namespace southpaw
