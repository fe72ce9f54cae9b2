#pragma once

#include "gpu/vulkan/instance.hpp"
#include "gpu/vulkan/physical_device.hpp"

namespace southpaw::gpu::vulkan {

/// A VkDevice with its functions and its one queue.
struct LogicalDevice {
    LogicalDevice(std::shared_ptr<const Instance> parent, PhysicalDevice adapter);
    ~LogicalDevice();
    LogicalDevice(const LogicalDevice&) = delete;
    LogicalDevice& operator=(const LogicalDevice&) = delete;

    /// For debuggers and the validation layers.
    void name_object(VkObjectType type, std::uint64_t object, const std::string& name) const;

    std::shared_ptr<const Instance> instance;
    PhysicalDevice physical;
    VkDevice handle{};
    VolkDeviceTable api{};
    VkQueue queue{};
};

} // namespace southpaw::gpu::vulkan
