#pragma once

#include "gpu/vulkan/api.hpp"

#include <southpaw/core/format.hpp>
#include <southpaw/core/rect.hpp>
#include <southpaw/core/render_state.hpp>

namespace southpaw::gpu::vulkan {

VkFormat to_vulkan(Format format);
/// The format that reads the same bytes as sRGB, or the format itself if there is none.
VkFormat srgb_twin(VkFormat format);
VkImageAspectFlags aspects_of(Format format);

/// For the enumerations that Vulkan has in Direct3D's order, from 0.
template <class Target, class Source>
Target from_zero(Source value) {
    return static_cast<Target>(static_cast<int>(value) - 1);
}

inline VkImageUsageFlags attachment_usage(Format format) {
    return format_info(format).depth ? VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT
                                     : VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT;
}

inline VkExtent3D extent_of(Size size, int depth = 1) {
    return {static_cast<std::uint32_t>(size.width), static_cast<std::uint32_t>(size.height),
            static_cast<std::uint32_t>(depth)};
}

inline VkRect2D to_vulkan(const Rect& rect) {
    return {{rect.x, rect.y},
            {static_cast<std::uint32_t>(rect.width), static_cast<std::uint32_t>(rect.height)}};
}

} // namespace southpaw::gpu::vulkan
