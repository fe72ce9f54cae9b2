#include "gpu/vulkan/timer.hpp"

#include "core/misuse.hpp"

namespace southpaw::gpu::vulkan {

VulkanTimer::VulkanTimer(const LogicalDevice& device) : device_(device) {
    if (device.physical.timestamp_bits == 0) {
        misuse("{} has no timers", device.physical.info.name);
    }
    stamps_ = create(device.handle, device.api.vkCreateQueryPool, device.api.vkDestroyQueryPool,
                     {.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                      .queryType = VK_QUERY_TYPE_TIMESTAMP,
                      .queryCount = 2},
                     "make a timer");
}

void VulkanTimer::start(const Queue& queue) const {
    queue.api().vkCmdResetQueryPool(queue.commands(), stamps_, 0, 2);
    queue.api().vkCmdWriteTimestamp(queue.commands(), VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, stamps_, 0);
}

void VulkanTimer::stop(const Queue& queue) const {
    queue.api().vkCmdWriteTimestamp(queue.commands(), VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, stamps_, 1);
}

double VulkanTimer::milliseconds() const {
    std::array<std::uint64_t, 2> ticks{};
    check(device_.api.vkGetQueryPoolResults(device_.handle, stamps_, 0, 2, sizeof ticks, ticks.data(),
                                            sizeof ticks[0], VK_QUERY_RESULT_64_BIT),
          "read a timer");
    const std::uint64_t elapsed =
        (ticks[1] - ticks[0]) & UINT64_MAX >> (64 - device_.physical.timestamp_bits);
    return static_cast<double>(elapsed) * device_.physical.limits.timestampPeriod / 1e6;
}

} // namespace southpaw::gpu::vulkan
