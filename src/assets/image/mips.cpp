#include "assets/image/edit.hpp"
#include "assets/image/texel_codec.hpp"

#include <southpaw/assets/image_file.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

namespace southpaw {

using namespace assets;

namespace {

/// How much of a texel's footprint each of the texels above it covers, along one axis. Halving an odd length
/// gives footprints a little wider than two, so that nothing is dropped and nothing shifts.
struct Footprint {
    int count = 0;
    std::array<double, 3> weights{};
};

Footprint footprint(int index, int source_length) {
    if (source_length == 1) {
        return {1, {1}};
    }
    if (source_length % 2 == 0) {
        return {2, {0.5, 0.5}};
    }
    const int length = source_length / 2;
    const auto share = [&](double parts) { return parts / source_length; };
    return {3, {share(length - index), share(length), share(index + 1)}};
}

/// Makes one level from the level above it.
class Halver {
public:
    Halver(const ImageDesc& desc, const ImageLevel& from)
        : info_(format_info(desc.format)), codec_(texel_codec(desc.format)), from_(from),
          // In floats and signed formats, the fourth channel is seldom an opacity.
          by_alpha_(desc.alpha == AlphaMode::straight &&
                    (desc.format == Format::rgba8 || desc.format == Format::bgra8 ||
                     desc.format == Format::rgba16 || desc.format == Format::rgb10a2)),
          is_even_rgba8_(desc.format == Format::rgba8 && from.depth == 1 && from.size.width % 2 == 0 &&
                         from.size.height % 2 == 0) {}

    void fill(std::byte* data, const ImageLevel& to) const {
        std::byte* target = data + to.offset;
        for (int z = 0; z < to.depth; ++z) {
            for (int y = 0; y < to.size.height; ++y) {
                const std::byte* corner = data + from_.offset + 2 * (z * slice_bytes() + y * from_.row_bytes);
                for (int x = 0; x < to.size.width; ++x) {
                    if (!is_even_rgba8_ || !average_plainly(corner, target)) {
                        codec_.write(average(corner, x, y, z), target, info_.channels);
                    }
                    corner += std::size_t{2} * info_.block_bytes;
                    target += info_.block_bytes;
                }
            }
        }
    }

private:
    std::size_t slice_bytes() const { return from_.row_bytes * from_.size.height; }

    /// The common case, two channels at a time. It does not serve where the alphas differ.
    bool average_plainly(const std::byte* corner, std::byte* target) const {
        std::array<Rgba8, 4> four;
        std::memcpy(four.data(), corner, 2 * sizeof(Rgba8));
        std::memcpy(&four[2], corner + from_.row_bytes, 2 * sizeof(Rgba8));
        if (by_alpha_ && (four[0].a != four[1].a || four[1].a != four[2].a || four[2].a != four[3].a)) {
            return false;
        }
        constexpr std::uint32_t lanes = 0x00FF00FF;
        std::uint32_t even = 0x00020002;
        std::uint32_t odd = even;
        for (const Rgba8 texel : four) {
            const auto bits = std::bit_cast<std::uint32_t>(texel);
            even += bits & lanes;
            odd += bits >> 8 & lanes;
        }
        const std::uint32_t mean = (even >> 2 & lanes) | (odd >> 2 & lanes) << 8;
        std::memcpy(target, &mean, sizeof(mean));
        return true;
    }

    TexelValue average(const std::byte* corner, int column, int row, int slice) const {
        const Footprint across = footprint(column, from_.size.width);
        const Footprint down = footprint(row, from_.size.height);
        const Footprint deep = footprint(slice, from_.depth);
        TexelValue sum(0);
        double total = 0;
        double alpha = 0;
        for (int z = 0; z < deep.count; ++z) {
            for (int y = 0; y < down.count; ++y) {
                const std::byte* texel = corner + z * slice_bytes() + y * from_.row_bytes;
                for (int x = 0; x < across.count; ++x, texel += info_.block_bytes) {
                    const TexelValue value = read(texel);
                    const double area = across.weights[x] * down.weights[y] * deep.weights[z];
                    const double weight = by_alpha_ ? area * (value.a + trace_of_alpha) : area;
                    sum += value * weight;
                    total += weight;
                    alpha += value.a * area;
                }
            }
        }
        return {sum.r / total, sum.g / total, sum.b / total, alpha};
    }

    /// Photographs are seldom of even size all the way down, so `rgba8` is spared the call.
    TexelValue read(const std::byte* texel) const {
        if (&info_ != &rgba8_) {
            return codec_.read(texel, info_.channels);
        }
        const auto* bytes = reinterpret_cast<const std::uint8_t*>(texel);
        return TexelValue(bytes[0], bytes[1], bytes[2], bytes[3]) * (1.0 / 255);
    }

    const FormatInfo& rgba8_ = format_info(Format::rgba8);
    const FormatInfo& info_;
    TexelCodec codec_;
    ImageLevel from_;
    bool by_alpha_;
    bool is_even_rgba8_;
};

} // namespace

Image with_mips(Image image) {
    ImageDesc desc = image.desc();
    const FormatInfo& info = format_info(desc.format);
    if (info.compressed() || info.depth || desc.mips != 1) {
        return image;
    }
    desc.mips = desc.full_mip_count();
    if (!desc.fault().empty()) { // The chain would pass the limit of bytes.
        return image;
    }
    Image chain(desc);
    for (int layer = 0; layer < desc.layers; ++layer) {
        const ImageLevel top = image.desc().level(0, layer);
        std::ranges::copy(image.bytes().subspan(top.offset, top.byte_count),
                          &chain.bytes()[desc.level(0, layer).offset]);
        for (int mip = 1; mip < desc.mips; ++mip) {
            Halver(desc, desc.level(mip - 1, layer)).fill(chain.bytes().data(), desc.level(mip, layer));
        }
    }
    return chain;
}

} // namespace southpaw
