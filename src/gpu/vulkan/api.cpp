#include "gpu/vulkan/api.hpp"

#include <southpaw/gpu/device.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace southpaw::gpu::vulkan {

namespace {

std::string cause_of(VkResult result) {
    switch (result) {
    case VK_ERROR_OUT_OF_HOST_MEMORY: return "out of memory";
    case VK_ERROR_OUT_OF_DEVICE_MEMORY: return "out of GPU memory";
    case VK_ERROR_MEMORY_MAP_FAILED: return "out of address space";
    case VK_ERROR_TOO_MANY_OBJECTS: return "the driver allows no more of them";
    case VK_ERROR_DEVICE_LOST: return "the device was lost";
    case VK_ERROR_INCOMPATIBLE_DRIVER: return "no usable adapter, because no Vulkan driver was found";
    case VK_ERROR_INITIALIZATION_FAILED: return "the driver failed to start";
    case VK_ERROR_LAYER_NOT_PRESENT: return "the Vulkan validation layers are not installed";
    case VK_ERROR_EXTENSION_NOT_PRESENT:
    case VK_ERROR_FEATURE_NOT_PRESENT: return "a Vulkan extension or feature is missing";
    case VK_ERROR_SURFACE_LOST_KHR: return "the window is gone";
    case VK_ERROR_NATIVE_WINDOW_IN_USE_KHR: return "the window already has a swap chain";
    default: return fmt::format("Vulkan error {}", static_cast<int>(result));
    }
}

} // namespace

void fail(VkResult result, std::string_view action) {
    const std::string message = fmt::format("cannot {}: {}", action, cause_of(result));
    if (result == VK_ERROR_DEVICE_LOST) {
        throw DeviceLost(message);
    }
    throw DeviceError(message);
}

bool has_extension(const std::vector<VkExtensionProperties>& extensions, std::string_view name) {
    return std::ranges::any_of(extensions,
                               [&](const auto& extension) { return name == extension.extensionName; });
}

} // namespace southpaw::gpu::vulkan
