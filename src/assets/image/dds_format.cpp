#include "assets/image/dds_format.hpp"

#include <algorithm>

namespace southpaw::assets {

namespace {

using enum Format;
using Storage = DdsFormat::Storage;

// DdsPixelFormat::flags
constexpr std::uint32_t has_alpha = 0x1;
constexpr std::uint32_t alpha_only = 0x2;
constexpr std::uint32_t has_four_cc = 0x4;
constexpr std::uint32_t indexed = 0x20;
constexpr std::uint32_t yuv = 0x200;
constexpr std::uint32_t luminance = 0x20000;
constexpr std::uint32_t bump_and_luminance = 0x40000;
constexpr std::uint32_t bump = 0x80000;

template <class Key, class Value, std::size_t Count>
using Table = std::array<std::pair<Key, Value>, Count>;

template <class Key, class Value, std::size_t Count>
const Value* look_up(const Table<Key, Value, Count>& table, const Key& key) {
    const auto found = std::ranges::find(table, key, &std::pair<Key, Value>::first);
    return found == table.end() ? nullptr : &found->second;
}

// clang-format off
constexpr auto by_four_cc = std::to_array<std::pair<std::string_view, Format>>({
    {"DXT1", bc1}, {"DXT2", bc2}, {"DXT3", bc2}, {"DXT4", bc3}, {"DXT5", bc3},
    {"ATI1", bc4}, {"BC4U", bc4}, {"BC4S", bc4_snorm}, {"ATI2", bc5}, {"BC5U", bc5}, {"BC5S", bc5_snorm}});

/// Formats that masks cannot describe have their D3DFORMAT number in place of the four characters.
constexpr auto by_d3d9_number = std::to_array<std::pair<std::uint32_t, Format>>({
    {34, rg16}, {36, rgba16}, {60, rg8_snorm}, {63, rgba8_snorm}, {64, rg16_snorm}, {110, rgba16_snorm},
    {111, r16_float}, {112, rg16_float}, {113, rgba16_float},
    {114, r32_float}, {115, rg32_float}, {116, rgba32_float}});

constexpr auto by_unsigned_masks = std::to_array<std::pair<ChannelMasks, Format>>({
    {{16, 0xFFFF}, r16}, {{32, 0xFFFF, 0xFFFF0000}, rg16}, {{32, 0x3FF, 0xFFC00, 0x3FF00000, 0xC0000000}, rgb10a2}});

constexpr auto by_signed_masks = std::to_array<std::pair<ChannelMasks, Format>>({
    {{16, 0xFF, 0xFF00}, rg8_snorm}, {rgba8888, rgba8_snorm}, {{32, 0xFFFF, 0xFFFF0000}, rg16_snorm}});

/// The signed formats that `Format` lacks, with their D3DFORMAT numbers.
constexpr auto d3d9_number_by_signed_masks = std::to_array<std::pair<ChannelMasks, std::uint32_t>>({
    {{16, 0x1F, 0x3E0, 0xFC00}, 61}, {{32, 0xFF, 0xFF00, 0xFF0000}, 62},
    {{32, 0x3FF, 0xFFC00, 0x3FF00000, 0xC0000000}, 67}, {{32, 0x3FF00000, 0xFFC00, 0x3FF, 0xC0000000}, 67}});
constexpr std::uint32_t d3d9_luminance16 = 81;

/// Typeless and sRGB formats are their plain twins.
constexpr auto by_dxgi_number = std::to_array<std::pair<std::uint32_t, Format>>({
    {1, rgba32_float}, {2, rgba32_float}, {3, rgba32_uint}, {4, rgba32_sint},
    {5, rgb32_float}, {6, rgb32_float}, {7, rgb32_uint}, {8, rgb32_sint},
    {9, rgba16_float}, {10, rgba16_float}, {11, rgba16}, {13, rgba16_snorm}, {14, rgba16_sint}, {15, rg32_float},
    {16, rg32_float}, {17, rg32_uint}, {18, rg32_sint}, {23, rgb10a2}, {24, rgb10a2}, {26, rg11b10_float},
    {27, rgba8}, {28, rgba8}, {29, rgba8}, {30, rgba8_uint}, {31, rgba8_snorm},
    {33, rg16_float}, {34, rg16_float}, {35, rg16}, {37, rg16_snorm}, {38, rg16_sint},
    {39, r32_float}, {40, r32_float}, {41, r32_float}, {42, r32_uint}, {43, r32_sint}, {53, r16},
    {48, rg8}, {49, rg8}, {51, rg8_snorm}, {54, r16_float}, {55, r16}, {56, r16}, {60, r8}, {61, r8}, {63, r8_snorm},
    {70, bc1}, {71, bc1}, {72, bc1}, {73, bc2}, {74, bc2}, {75, bc2}, {76, bc3}, {77, bc3}, {78, bc3},
    {79, bc4}, {80, bc4}, {81, bc4_snorm}, {82, bc5}, {83, bc5}, {84, bc5_snorm},
    {94, bc6h}, {95, bc6h}, {96, bc6h_signed}, {97, bc7}, {98, bc7}, {99, bc7}});

constexpr auto masks_by_dxgi_number = std::to_array<std::pair<std::uint32_t, ChannelMasks>>({
    {65, {8, 0, 0, 0, 0xFF}}, {85, {16, 0xF800, 0x7E0, 0x1F}}, {86, bgra5551},
    {87, bgra8888}, {90, bgra8888}, {91, bgra8888}, {88, bgrx8888}, {92, bgrx8888}, {93, bgrx8888},
    {115, {16, 0xF00, 0xF0, 0xF, 0xF000}}, {191, {16, 0xF000, 0xF00, 0xF0, 0xF}}});
// clang-format on

DdsFormat converted(const ForeignTexels* texels, AlphaMode alpha = AlphaMode::straight) {
    return {.format = texels->format, .storage = Storage::foreign, .alpha = alpha, .foreign = texels};
}

DdsFormat from_signed(const ChannelMasks& masks) {
    if (const Format* format = look_up(by_signed_masks, masks)) {
        return {*format};
    }
    if (const std::uint32_t* number = look_up(d3d9_number_by_signed_masks, masks)) {
        return converted(foreign_by_d3d9_number(*number));
    }
    refuse("has signed channels in a layout that Direct3D does not have");
}

DdsFormat from_four_cc(ByteView four_cc) {
    const std::string_view name = as_chars(four_cc);
    if (const Format* format = look_up(by_four_cc, name)) {
        const bool premultiplied = name == "DXT2" || name == "DXT4";
        return {.format = *format, .alpha = premultiplied ? AlphaMode::premultiplied : AlphaMode::straight};
    }
    const auto number = little_endian<std::uint32_t>(four_cc.data());
    if (const Format* format = look_up(by_d3d9_number, number)) {
        return {*format};
    }
    if (const ForeignTexels* texels = foreign_by_d3d9_number(number)) {
        return converted(texels);
    }
    if (std::ranges::all_of(name, [](char c) { return c >= ' ' && c <= '~'; })) {
        refuse("has the DDS format '{}', which is not supported", name);
    }
    refuse("has Direct3D 9 format {}, which is not supported", number);
}

DdsFormat from_luminance(ChannelMasks masks, bool with_alpha) {
    const std::uint64_t whole_texel = (std::uint64_t{1} << masks.bits) - 1;
    if ((masks.red & whole_texel) == 0) { // Some writers fill the masks with nonsense.
        masks.red = static_cast<std::uint32_t>(with_alpha ? whole_texel >> masks.bits / 2 : whole_texel);
        masks.alpha = static_cast<std::uint32_t>(whole_texel - masks.red);
    }
    if (masks.bits == 16 && masks.red == 0xFFFF) {
        return converted(foreign_by_d3d9_number(d3d9_luminance16), AlphaMode::opaque);
    }
    masks.green = masks.blue = masks.red;
    return {rgba8, Storage::masked, masks};
}

} // namespace

bool DdsPixelFormat::is_extended() const {
    return as_chars(four_cc) == "DX10";
}

DdsFormat from_legacy(const DdsPixelFormat& stored) {
    const auto flagged = [&](std::uint32_t flags) { return (stored.flags & flags) != 0; };
    ChannelMasks masks = stored.masks;
    if (flagged(has_four_cc) || masks.bits == 0) {
        return from_four_cc(stored.four_cc);
    }
    if (masks.bits > 32 || masks.bits % 8 != 0 || (flagged(indexed) && masks.bits != 8)) {
        refuse("has {} bits to a texel, which is not supported", masks.bits);
    }
    if (flagged(yuv)) {
        refuse("has YUV texels that are described by masks, which is not supported");
    }
    if (flagged(bump | bump_and_luminance)) {
        return from_signed(masks);
    }
    if (flagged(indexed)) {
        return {rgba8, Storage::indexed, masks};
    }
    if (!flagged(has_alpha | alpha_only)) {
        masks.alpha = 0;
    }
    if (flagged(luminance)) {
        return from_luminance(masks, flagged(has_alpha));
    }
    if ((masks.red | masks.green | masks.blue | masks.alpha) == 0) {
        refuse("is damaged: its pixel format has no channels");
    }
    const Format* format = look_up(by_unsigned_masks, masks);
    return format != nullptr ? DdsFormat{*format} : DdsFormat{rgba8, Storage::masked, masks};
}

DdsFormat from_dxgi(std::uint32_t number) {
    if (const Format* format = look_up(by_dxgi_number, number)) {
        return {*format};
    }
    if (const ChannelMasks* masks = look_up(masks_by_dxgi_number, number)) {
        return {rgba8, Storage::masked, *masks};
    }
    if (const ForeignTexels* texels = foreign_by_dxgi_number(number)) {
        return converted(texels);
    }
    refuse("has DXGI format {}, which is not supported", number);
}

} // namespace southpaw::assets
