#include "gpu/vulkan/pipeline_limits.hpp"

#include "core/misuse.hpp"
#include "gpu/vulkan/descriptors.hpp"

#include <algorithm>

namespace southpaw::gpu::vulkan {

namespace {

struct StageCheck {
    const ShaderCode& shader;
    const PhysicalDevice& physical;
    const VkPhysicalDeviceLimits& limits = physical.limits;

    void at_most(std::uint32_t limit, std::int64_t count, std::string_view what) const {
        if (count > limit) {
            misuse("{} has {} {}; {} allows {}", shader.name, count, what, physical.info.name, limit);
        }
    }

    std::int64_t slots_of(std::initializer_list<VkDescriptorType> types) const {
        return std::ranges::count_if(shader.slots, [&](const ShaderSlot& slot) {
            return std::ranges::count(types, descriptor_type(slot)) > 0;
        });
    }

    void slots() const {
        at_most(limits.maxPerStageDescriptorUniformBuffers, slots_of({VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER}),
                "constant buffers");
        at_most(limits.maxPerStageDescriptorStorageBuffers, slots_of({VK_DESCRIPTOR_TYPE_STORAGE_BUFFER}),
                "structured buffers, byte buffers and counters");
        at_most(limits.maxPerStageDescriptorSampledImages,
                slots_of({VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER}),
                "textures and typed buffers to read");
        at_most(limits.maxPerStageDescriptorStorageImages,
                slots_of({VK_DESCRIPTOR_TYPE_STORAGE_IMAGE, VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER}),
                "textures and typed buffers to write");
        at_most(limits.maxPerStageResources,
                std::ssize(shader.slots) - slots_of({VK_DESCRIPTOR_TYPE_SAMPLER}), "buffers and textures");
    }

    void registers(std::uint32_t components, std::int64_t count, std::string_view what) const {
        at_most(components / 4, count, what);
    }

    void threads() const {
        const auto [x, y, z] = shader.thread_group;
        at_most(limits.maxComputeWorkGroupInvocations, std::int64_t{x} * y * z, "threads in a group");
        for (std::size_t axis = 0; axis < shader.thread_group.size(); ++axis) {
            at_most(limits.maxComputeWorkGroupSize[axis], shader.thread_group[axis],
                    "threads along a side of a group");
        }
    }
};

} // namespace

const PipelineDesc& within_limits(const PipelineDesc& desc, const PhysicalDevice& physical) {
    const VkPhysicalDeviceLimits& limits = physical.limits;
    for (const LinkedStage& stage : desc.stages) {
        const StageCheck test{*stage.code, physical};
        const std::int64_t inputs = std::ssize(stage.code->inputs);
        const std::int64_t outputs = std::ranges::count(stage.output_is_read, true);
        test.slots();
        switch (stage.code->stage) {
        case ShaderStage::vertex: test.registers(limits.maxVertexOutputComponents, outputs, "outputs"); break;
        case ShaderStage::geometry:
            test.registers(limits.maxGeometryInputComponents, inputs, "inputs");
            test.registers(limits.maxGeometryOutputComponents, outputs, "outputs");
            break;
        case ShaderStage::pixel: test.registers(limits.maxFragmentInputComponents, inputs, "inputs"); break;
        case ShaderStage::compute: test.threads(); break;
        }
    }
    return desc;
}

} // namespace southpaw::gpu::vulkan
