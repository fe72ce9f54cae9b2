#pragma once

#include "gpu/seam.hpp"
#include "gpu/vulkan/logical_device.hpp"

namespace southpaw::gpu::vulkan {

class VulkanSampler final : public SamplerObject {
public:
    VulkanSampler(const LogicalDevice& device, const SamplerState& state);

    VkSampler handle() const { return handle_; }

private:
    Owned<VkSampler> handle_;
};

} // namespace southpaw::gpu::vulkan
