#include "gpu/vulkan/logical_device.hpp"

namespace southpaw::gpu::vulkan {

LogicalDevice::LogicalDevice(std::shared_ptr<const Instance> parent, PhysicalDevice adapter)
    : instance(std::move(parent)), physical(std::move(adapter)) {
    physical.has_swap_chain &= instance->can_present();
    std::vector<const char*> extensions;
    if (physical.has_swap_chain) {
        extensions.push_back(VK_KHR_SWAPCHAIN_EXTENSION_NAME);
    }
    if (physical.max_push_descriptors > 0) {
        extensions.push_back(VK_KHR_PUSH_DESCRIPTOR_EXTENSION_NAME);
    }
    if (physical.has_custom_border_color) {
        extensions.push_back(VK_EXT_CUSTOM_BORDER_COLOR_EXTENSION_NAME);
    }

    VkPhysicalDeviceCustomBorderColorFeaturesEXT border{
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_CUSTOM_BORDER_COLOR_FEATURES_EXT,
        .customBorderColors = VK_TRUE,
        .customBorderColorWithoutFormat = VK_TRUE};
    VkPhysicalDeviceVulkan13Features version13{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES,
                                               .pNext = physical.has_custom_border_color ? &border : nullptr,
                                               .robustImageAccess = VK_TRUE,
                                               .shaderDemoteToHelperInvocation = VK_TRUE,
                                               .synchronization2 = VK_TRUE,
                                               .dynamicRendering = VK_TRUE,
                                               .maintenance4 = VK_TRUE};
    VkPhysicalDeviceVulkan12Features version12{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES,
                                               .pNext = &version13,
                                               .samplerMirrorClampToEdge = flag(physical.has_mirror_once),
                                               .scalarBlockLayout = VK_TRUE};
    const VkPhysicalDeviceVulkan11Features version11{
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES,
        .pNext = &version12,
        .shaderDrawParameters = VK_TRUE};
    const VkPhysicalDeviceFeatures features = physical.features_to_enable();

    const float priority = 1;
    const VkDeviceQueueCreateInfo queue_info{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                             .queueFamilyIndex = physical.queue_family,
                                             .queueCount = 1,
                                             .pQueuePriorities = &priority};
    const VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                  .pNext = &version11,
                                  .queueCreateInfoCount = 1,
                                  .pQueueCreateInfos = &queue_info,
                                  .enabledExtensionCount = count_of(extensions),
                                  .ppEnabledExtensionNames = extensions.data(),
                                  .pEnabledFeatures = &features};
    check(vkCreateDevice(physical.handle, &info, nullptr, &handle), "open " + physical.info.name);
    volkLoadDeviceTable(&api, handle);
    api.vkGetDeviceQueue(handle, physical.queue_family, 0, &queue);
}

LogicalDevice::~LogicalDevice() {
    api.vkDestroyDevice(handle, nullptr);
}

void LogicalDevice::name_object(VkObjectType type, std::uint64_t object, const std::string& name) const {
    if (!name.empty() && instance->can_name_objects()) {
        const VkDebugUtilsObjectNameInfoEXT info{.sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_OBJECT_NAME_INFO_EXT,
                                                 .objectType = type,
                                                 .objectHandle = object,
                                                 .pObjectName = name.c_str()};
        vkSetDebugUtilsObjectNameEXT(handle, &info);
    }
}

} // namespace southpaw::gpu::vulkan
