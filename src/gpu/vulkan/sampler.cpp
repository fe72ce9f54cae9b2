#include "gpu/vulkan/sampler.hpp"

#include "core/misuse.hpp"
#include "gpu/vulkan/formats.hpp"

#include <algorithm>

namespace southpaw::gpu::vulkan {

namespace {

VkSamplerAddressMode address_mode(AddressMode mode, const PhysicalDevice& physical) {
    if (mode == AddressMode::mirror_once && !physical.has_mirror_once) {
        misuse("{} does not have the address mode mirror_once", physical.info.name);
    }
    return from_zero<VkSamplerAddressMode>(mode);
}

VkBorderColor border_of(const SamplerState& state, const PhysicalDevice& physical) {
    const auto is_border = [](AddressMode mode) { return mode == AddressMode::border; };
    const bool is_seen =
        is_border(state.address_u) || is_border(state.address_v) || is_border(state.address_w);
    if (!is_seen || state.border_color == Color::transparent()) {
        return VK_BORDER_COLOR_FLOAT_TRANSPARENT_BLACK;
    }
    if (state.border_color == Color::black()) {
        return VK_BORDER_COLOR_FLOAT_OPAQUE_BLACK;
    }
    if (state.border_color == Color::white()) {
        return VK_BORDER_COLOR_FLOAT_OPAQUE_WHITE;
    }
    if (!physical.has_custom_border_color) {
        misuse("{} has only transparent, black and white borders", physical.info.name);
    }
    return VK_BORDER_COLOR_FLOAT_CUSTOM_EXT;
}

VkFilter filter_of(Filter filter) {
    return filter == Filter::linear ? VK_FILTER_LINEAR : VK_FILTER_NEAREST;
}

} // namespace

VulkanSampler::VulkanSampler(const LogicalDevice& device, const SamplerState& state) {
    const PhysicalDevice& physical = device.physical;
    const int anisotropy = std::min(state.max_anisotropy, physical.info.limits.anisotropy);
    const float most_bias = physical.limits.maxSamplerLodBias;
    const VkBorderColor border = border_of(state, physical);
    const auto [r, g, b, a] = state.border_color;
    const VkSamplerCustomBorderColorCreateInfoEXT custom{
        .sType = VK_STRUCTURE_TYPE_SAMPLER_CUSTOM_BORDER_COLOR_CREATE_INFO_EXT,
        .customBorderColor = {{r, g, b, a}}};
    // With a greatest level of exactly 0, Vulkan would never choose the minifying filter.
    const float max_lod = std::max(
        state.max_lod == 0 && state.mip_filter == Filter::point ? 0.25F : state.max_lod, state.min_lod);

    handle_ = create(device.handle, device.api.vkCreateSampler, device.api.vkDestroySampler,
                     {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                      .pNext = border == VK_BORDER_COLOR_FLOAT_CUSTOM_EXT ? &custom : nullptr,
                      .magFilter = filter_of(state.mag_filter),
                      .minFilter = filter_of(state.min_filter),
                      .mipmapMode = state.mip_filter == Filter::linear ? VK_SAMPLER_MIPMAP_MODE_LINEAR
                                                                       : VK_SAMPLER_MIPMAP_MODE_NEAREST,
                      .addressModeU = address_mode(state.address_u, physical),
                      .addressModeV = address_mode(state.address_v, physical),
                      .addressModeW = address_mode(state.address_w, physical),
                      .mipLodBias = std::clamp(state.mip_bias, -most_bias, most_bias),
                      .anisotropyEnable = flag(anisotropy > 1),
                      .maxAnisotropy = static_cast<float>(anisotropy),
                      .compareEnable = flag(state.compare.has_value()),
                      .compareOp = from_zero<VkCompareOp>(state.compare.value_or(Compare::never)),
                      .minLod = state.min_lod,
                      .maxLod = max_lod,
                      .borderColor = border},
                     "make a sampler");
}

} // namespace southpaw::gpu::vulkan
