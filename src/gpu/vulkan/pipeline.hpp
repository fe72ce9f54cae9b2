#pragma once

#include "gpu/vulkan/descriptors.hpp"

namespace southpaw::gpu::vulkan {

class VulkanPipeline final : public PipelineObject {
public:
    VulkanPipeline(const LogicalDevice& device, VkPipelineCache cache, const PipelineDesc& desc);

    VkPipeline handle() const { return handle_; }
    DescriptorLayout& descriptors() { return descriptors_; }

private:
    DescriptorLayout descriptors_;
    Owned<VkPipeline> handle_;
};

} // namespace southpaw::gpu::vulkan
