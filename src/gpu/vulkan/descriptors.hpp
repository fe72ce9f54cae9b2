#pragma once

#include "gpu/vulkan/queue.hpp"

namespace southpaw::gpu::vulkan {

VkShaderStageFlagBits to_vulkan(ShaderStage stage);
VkDescriptorType descriptor_type(const ShaderSlot& slot);

/// The one descriptor set of a pipeline: a binding for each slot of each stage in turn.
class DescriptorLayout {
public:
    DescriptorLayout(const LogicalDevice& device, std::span<const LinkedStage> stages);

    VkPipelineLayout pipeline_layout() const { return pipeline_layout_; }
    VkPipelineBindPoint bind_point() const { return bind_point_; }

    /// Pushes the changed descriptors. If there are too many slots for that, it writes all into a fresh set.
    void bind(Queue& queue, std::span<const Binding> bindings, std::span<const std::uint32_t> changed);

private:
    struct Entry {
        const ShaderSlot* slot;
        bool direct3d9;
        VkWriteDescriptorSet write; ///< Made once. It points to one of the next two.
        VkDescriptorBufferInfo buffer;
        VkDescriptorImageInfo image;
    };

    static const VkWriteDescriptorSet& write_for(Entry& entry, const Binding& binding);

    const LogicalDevice& device_;
    VkPipelineBindPoint bind_point_;
    bool pushes_ = false;
    std::vector<Entry> entries_;
    std::vector<VkWriteDescriptorSet> writes_; ///< Kept for its capacity.
    Owned<VkDescriptorSetLayout> set_layout_;
    Owned<VkPipelineLayout> pipeline_layout_;
};

} // namespace southpaw::gpu::vulkan
