#pragma once

#include "gpu/vulkan/api.hpp"

#include <southpaw/gpu/adapter.hpp>

namespace southpaw::gpu::vulkan {

/// What an adapter offers, asked once.
struct PhysicalDevice {
    explicit PhysicalDevice(VkPhysicalDevice physical);

    VkPhysicalDeviceFeatures features_to_enable() const;
    /// Where the adapter has no 24-bit depth, 32-bit depth stands in for it.
    VkFormat format_for(Format format) const;

    VkPhysicalDevice handle;
    AdapterInfo info;
    VkPhysicalDeviceLimits limits{};
    VkPhysicalDeviceMemoryProperties memory{};
    VkPhysicalDeviceFeatures features{};
    std::uint32_t queue_family = 0;
    std::uint32_t timestamp_bits = 0;
    std::uint32_t max_push_descriptors = 0; ///< 0 without the extension.
    bool has_swap_chain = false;
    bool has_custom_border_color = false;
    bool has_mirror_once = false;
    bool has_depth24 = false;
};

} // namespace southpaw::gpu::vulkan
