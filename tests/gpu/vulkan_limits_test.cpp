#include "gpu/vulkan/pipeline_limits.hpp"
#include "gpu/vulkan/queue.hpp"
#include "gpu/vulkan/texture.hpp"
#include "support/gpu_test.hpp"

#include <southpaw/hlsl/compiler.hpp>

#include <algorithm>

namespace southpaw::test {
namespace {

using namespace gpu::vulkan;

TEST(VulkanLimits, AListThatGrowsIsAskedForAgainAndAFailureIsReported) {
    std::uint32_t length = 1;
    const auto growing = [&](std::uint32_t* count, int* items) {
        if (items == nullptr) {
            *count = std::exchange(length, 2);
            return VK_SUCCESS;
        }
        std::fill_n(items, *count, 7);
        return *count < length ? VK_INCOMPLETE : VK_SUCCESS;
    };
    EXPECT_THAT(enumerate<int>("count", growing), testing::ElementsAre(7, 7));
    const auto failing = [](std::uint32_t* /*count*/, int* /*items*/) { return VK_ERROR_SURFACE_LOST_KHR; };
    EXPECT_ERROR(DeviceError, "cannot count: the window is gone", enumerate<int>("count", failing));
}

TEST(VulkanLimits, MemoryComesFromOrdinaryTypesWhoseHeapCanHoldIt) {
    constexpr VkFlags local = VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT;
    constexpr VkFlags visible = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT;
    constexpr VkFlags coherent = visible | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
    const VkPhysicalDeviceMemoryProperties card{5,
                                                {{coherent, 1},
                                                 {local, 0},
                                                 {local | coherent, 2},
                                                 {local | VK_MEMORY_PROPERTY_DEVICE_COHERENT_BIT_AMD, 0},
                                                 {visible | VK_MEMORY_PROPERTY_HOST_CACHED_BIT, 1}},
                                                3,
                                                {{4000}, {8000}, {256}}};
    const auto types = [&](VkDeviceSize size, MemoryUse use) {
        return memory_types_for(card, {size, 1, ~0U}, use);
    };
    EXPECT_THAT(types(16, MemoryUse::image), testing::ElementsAre(1, 2, 0, 4));
    EXPECT_THAT(types(16, MemoryUse::transient), testing::ElementsAre(2, 0));
    EXPECT_THAT(types(300, MemoryUse::transient), testing::ElementsAre(0));
    EXPECT_THAT(types(9000, MemoryUse::image), testing::IsEmpty());
}

/// Real adapters are far from most limits, so this one is made to believe otherwise.
class VulkanAdapter : public testing::Test {
protected:
    std::shared_ptr<Instance> instance =
        std::make_shared<Instance>(strict_device().validation, strict_device().log);
    PhysicalDevice physical{
        enumerate<VkPhysicalDevice>("list", vkEnumeratePhysicalDevices, VkInstance{*instance}).at(0)};
};

TEST_F(VulkanAdapter, AShaderPastItsLimitsIsRefused) {
    const std::string text = R"(
        ByteAddressBuffer a, b; RWByteAddressBuffer sum;
        [numthreads(16, 16, 1)] void main() { sum.Store(0, a.Load(0) + b.Load(0)); })";
    const ShaderCode code = hlsl::compile_shader({text, "sum.hlsl"}, {.profile = "cs_5_0"});
    const gpu::PipelineDesc desc{.stages = {{.code = &code}}};
    physical.limits.maxComputeWorkGroupInvocations = 256;
    physical.limits.maxPerStageDescriptorStorageBuffers = 3;
    EXPECT_NO_THROW(within_limits(desc, physical));
    physical.limits.maxComputeWorkGroupInvocations = 128;
    EXPECT_ERROR(UsageError, "has 256 threads in a group", within_limits(desc, physical));
    physical.limits.maxPerStageDescriptorStorageBuffers = 2;
    EXPECT_ERROR(UsageError, "has 3 structured buffers", within_limits(desc, physical));
}

TEST_F(VulkanAdapter, CommandsThatCannotBeSentAreALoss) {
    LogicalDevice logical(instance, physical);
    MemoryPool pool(logical);
    Queue queue(logical, pool);
    EXPECT_EQ(queue.submit(), 1U);
    logical.api.vkQueueSubmit = [](VkQueue, std::uint32_t, const VkSubmitInfo*, VkFence) {
        return VK_ERROR_OUT_OF_DEVICE_MEMORY;
    };
    EXPECT_ERROR(DeviceLost, "cannot submit commands: out of GPU memory", queue.submit());
    EXPECT_EQ(queue.finished(2), 1U);
}

TEST_F(VulkanAdapter, AResourcePastItsLimitsIsRefused) {
    physical.limits.maxTexelBufferElements = 16;
    physical.limits.maxFramebufferLayers = 2;
    const LogicalDevice logical(instance, physical);
    MemoryPool pool(logical);
    const auto make_buffer = [&](std::size_t size) {
        const VulkanBuffer made(logical, pool, size, MemoryUse::buffer, {.format = Format::rgba8});
    };
    EXPECT_NO_THROW(make_buffer(64));
    EXPECT_ERROR(UsageError, "cannot have 17 elements", make_buffer(68));
    const auto make_layers = [&](bool target) {
        const VulkanTexture made(logical, pool, {.size = {4, 4}, .layers = 3}, {.target = target});
    };
    EXPECT_NO_THROW(make_layers(false));
    EXPECT_ERROR(UsageError, "with 2 layers", make_layers(true));
}

} // namespace
} // namespace southpaw::test
