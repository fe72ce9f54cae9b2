#pragma once

#include "gpu/vulkan/queue.hpp"

namespace southpaw::gpu::vulkan {

class VulkanTimer final : public TimerObject {
public:
    explicit VulkanTimer(const LogicalDevice& device);

    static VulkanTimer& of(TimerObject& object) { return static_cast<VulkanTimer&>(object); }

    void start(const Queue& queue) const;
    void stop(const Queue& queue) const;
    double milliseconds() const;

private:
    const LogicalDevice& device_;
    Owned<VkQueryPool> stamps_;
};

} // namespace southpaw::gpu::vulkan
