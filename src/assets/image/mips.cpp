#include <southpaw/assets/image_file.hpp>
#include <southpaw/core/vector.hpp>

#include <algorithm>
#include <array>
#include <bit>

namespace southpaw {

namespace {

/// How much of a texel's footprint each of the texels above it covers, along one axis. Halving an odd length
/// gives footprints a little wider than two, so that nothing is dropped and nothing shifts.
struct Footprint {
    int count = 0;
    std::array<float, 3> weights{};
};

Footprint footprint(int index, int source_length) {
    if (source_length == 1) {
        return {1, {1}};
    }
    if (source_length % 2 == 0) {
        return {2, {0.5F, 0.5F}};
    }
    const int length = source_length / 2;
    const auto share = [&](int parts) {
        return static_cast<float>(parts) / static_cast<float>(source_length);
    };
    return {3, {share(length - index), share(length), share(index + 1)}};
}

Rgba8 average(const Rgba8* corner, int stride, const Footprint& across, const Footprint& down,
              bool by_alpha) {
    // Invisible texels count for a trace, which decides the colour only where all are invisible.
    constexpr float trace = 1.0F / 4096;
    Vec4 sum(0);
    float alpha = 0;
    for (int y = 0; y < down.count; ++y) {
        for (int x = 0; x < across.count; ++x) {
            const Rgba8 texel = corner[y * stride + x];
            const float area = across.weights[x] * down.weights[y];
            const auto opacity = static_cast<float>(texel.a);
            sum += Vec4(texel.r, texel.g, texel.b, 1) * (by_alpha ? area * (opacity + trace) : area);
            alpha += area * opacity;
        }
    }
    const glm::ivec4 mean(Vec4(Vec3(sum) / sum.w, alpha) + 0.5F);
    const auto byte = [&](int i) { return static_cast<std::uint8_t>(mean[i]); };
    return {byte(0), byte(1), byte(2), byte(3)};
}

/// The common case, two channels at a time.
Rgba8 plain_average(const std::array<Rgba8, 4>& texels) {
    constexpr std::uint32_t lanes = 0x00FF00FF;
    std::uint32_t even = 0x00020002;
    std::uint32_t odd = even;
    for (const Rgba8 texel : texels) {
        const auto bits = std::bit_cast<std::uint32_t>(texel);
        even += bits & lanes;
        odd += bits >> 8 & lanes;
    }
    return std::bit_cast<Rgba8>((even >> 2 & lanes) | (odd >> 2 & lanes) << 8);
}

void halve(const Rgba8* source, Size from, Rgba8* target, Size to, bool by_alpha) {
    const bool is_even = from.width % 2 == 0 && from.height % 2 == 0;
    std::vector<Footprint> columns(to.width);
    for (int x = 0; x < to.width; ++x) {
        columns[x] = footprint(x, from.width);
    }
    for (int y = 0; y < to.height; ++y) {
        const Footprint row = footprint(y, from.height);
        for (int x = 0; x < to.width; ++x, ++target) {
            const Rgba8* corner = source + 2 * (y * from.width + x);
            if (is_even) {
                const std::array four{corner[0], corner[1], corner[from.width], corner[from.width + 1]};
                if (!by_alpha ||
                    (four[0].a == four[1].a && four[1].a == four[2].a && four[2].a == four[3].a)) {
                    *target = plain_average(four);
                    continue;
                }
            }
            *target = average(corner, from.width, columns[x], row, by_alpha);
        }
    }
}

} // namespace

Image with_mips(Image image) {
    ImageDesc desc = image.desc();
    if (desc.format != Format::rgba8 || desc.kind != ImageKind::flat || desc.layers != 1 || desc.mips != 1) {
        return image;
    }
    desc.mips = desc.full_mip_count();
    if (!desc.fault().empty()) { // The chain would pass the limit of bytes.
        return image;
    }
    Bytes data;
    data.reserve(desc.byte_count());
    data.assign(image.bytes().begin(), image.bytes().end());
    data.resize(desc.byte_count());
    const auto texels = [&](const ImageLevel& level) {
        return reinterpret_cast<Rgba8*>(&data[level.offset]);
    };
    for (int mip = 1; mip < desc.mips; ++mip) {
        const ImageLevel from = desc.level(mip - 1);
        const ImageLevel to = desc.level(mip);
        halve(texels(from), from.size, texels(to), to.size, desc.alpha == AlphaMode::straight);
    }
    return {desc, std::move(data)};
}

} // namespace southpaw
