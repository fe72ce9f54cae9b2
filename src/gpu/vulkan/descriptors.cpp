#include "gpu/vulkan/descriptors.hpp"

#include "gpu/vulkan/sampler.hpp"
#include "gpu/vulkan/texture.hpp"

namespace southpaw::gpu::vulkan {

VkDescriptorType descriptor_type(const ShaderSlot& slot) {
    if (slot.slot_class == SlotClass::constants) {
        return VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
    }
    if (slot.slot_class == SlotClass::sampler) {
        return VK_DESCRIPTOR_TYPE_SAMPLER;
    }
    const bool written = slot.slot_class == SlotClass::write;
    switch (slot.shape) {
    case ResourceShape::typed_buffer:
        return written ? VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER : VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER;
    case ResourceShape::structured_buffer:
    case ResourceShape::byte_buffer:
    case ResourceShape::counter: return VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
    default: return written ? VK_DESCRIPTOR_TYPE_STORAGE_IMAGE : VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE;
    }
}

VkShaderStageFlagBits to_vulkan(ShaderStage stage) {
    constexpr std::array stages{VK_SHADER_STAGE_VERTEX_BIT, VK_SHADER_STAGE_GEOMETRY_BIT,
                                VK_SHADER_STAGE_FRAGMENT_BIT, VK_SHADER_STAGE_COMPUTE_BIT};
    return stages[static_cast<int>(stage)];
}

DescriptorLayout::DescriptorLayout(const LogicalDevice& device, std::span<const LinkedStage> stages)
    : device_(device),
      bind_point_(stages[0].code->stage == ShaderStage::compute ? VK_PIPELINE_BIND_POINT_COMPUTE
                                                                : VK_PIPELINE_BIND_POINT_GRAPHICS) {
    std::vector<VkDescriptorSetLayoutBinding> bindings;
    for (const LinkedStage& stage : stages) {
        for (const ShaderSlot& slot : stage.code->slots) {
            entries_.push_back({&slot,
                                stage.code->direct3d9,
                                {.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                 .dstBinding = count_of(bindings),
                                 .descriptorCount = 1,
                                 .descriptorType = descriptor_type(slot)}});
            bindings.push_back({count_of(bindings), descriptor_type(slot), 1, to_vulkan(stage.code->stage)});
        }
    }
    for (Entry& entry : entries_) {
        entry.write.pBufferInfo = &entry.buffer;
        entry.write.pImageInfo = &entry.image;
    }
    pushes_ = !bindings.empty() && bindings.size() <= device.physical.max_push_descriptors;

    const VkFlags flags = pushes_ ? VK_DESCRIPTOR_SET_LAYOUT_CREATE_PUSH_DESCRIPTOR_BIT_KHR : 0;
    const VolkDeviceTable& api = device.api;
    set_layout_ = create(device.handle, api.vkCreateDescriptorSetLayout, api.vkDestroyDescriptorSetLayout,
                         {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                          .flags = flags,
                          .bindingCount = count_of(bindings),
                          .pBindings = bindings.data()},
                         "make a descriptor layout");
    pipeline_layout_ = create(device.handle, api.vkCreatePipelineLayout, api.vkDestroyPipelineLayout,
                              {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                               .setLayoutCount = 1,
                               .pSetLayouts = set_layout_.address()},
                              "make a pipeline layout");
}

void DescriptorLayout::bind(Queue& queue, std::span<const Binding> bindings,
                            std::span<const std::uint32_t> changed) {
    const VolkDeviceTable& api = device_.api;
    writes_.clear();
    if (pushes_) {
        for (const std::uint32_t index : changed) {
            writes_.push_back(write_for(entries_[index], bindings[index]));
        }
        api.vkCmdPushDescriptorSetKHR(queue.commands(), bind_point_, pipeline_layout_, 0, count_of(writes_),
                                      writes_.data());
        return;
    }
    VkDescriptorSet set = queue.descriptor_set(set_layout_);
    for (std::uint32_t index = 0; index < bindings.size(); ++index) {
        writes_.emplace_back(write_for(entries_[index], bindings[index])).dstSet = set;
    }
    api.vkUpdateDescriptorSets(device_.handle, count_of(writes_), writes_.data(), 0, nullptr);
    api.vkCmdBindDescriptorSets(queue.commands(), bind_point_, pipeline_layout_, 0, 1, &set, 0, nullptr);
}

const VkWriteDescriptorSet& DescriptorLayout::write_for(Entry& entry, const Binding& binding) {
    if (binding.sampler != nullptr) {
        entry.image = {.sampler = static_cast<const VulkanSampler*>(binding.sampler)->handle()};
    } else if (binding.texture != nullptr) {
        VulkanTexture& texture = VulkanTexture::of(*binding.texture);
        entry.image = {.imageView = texture.shader_view(*entry.slot, binding, entry.direct3d9),
                       .imageLayout = texture.resting_layout()};
    } else if (entry.slot->shape == ResourceShape::typed_buffer) {
        entry.write.pTexelBufferView = VulkanBuffer::of(*binding.range.buffer).view();
    } else {
        entry.buffer = {VulkanBuffer::of(*binding.range.buffer).handle(), binding.range.offset,
                        binding.range.size};
    }
    return entry.write;
}

} // namespace southpaw::gpu::vulkan
