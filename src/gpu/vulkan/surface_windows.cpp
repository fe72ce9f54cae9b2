#include "gpu/vulkan/instance.hpp"

#include <southpaw/core/error.hpp>

#include <windows.h>

// This needs the types of <windows.h>.
#include <vulkan/vulkan_win32.h>

#include <bit>

namespace southpaw::gpu::vulkan {

Owned<VkSurfaceKHR, VkInstance> make_surface(const Instance& instance, const NativeWindow& window) {
    const auto make = reinterpret_cast<PFN_vkCreateWin32SurfaceKHR>(
        vkGetInstanceProcAddr(instance, "vkCreateWin32SurfaceKHR"));
    if (make == nullptr) {
        throw DeviceError("the Vulkan driver cannot draw to windows");
    }
    const auto handle = std::bit_cast<HWND>(window.window);
    return create<VkInstance>(
        instance, make, vkDestroySurfaceKHR,
        {.sType = VK_STRUCTURE_TYPE_WIN32_SURFACE_CREATE_INFO_KHR,
         .hinstance = std::bit_cast<HINSTANCE>(GetWindowLongPtrW(handle, GWLP_HINSTANCE)),
         .hwnd = handle},
        "draw to the window");
}

} // namespace southpaw::gpu::vulkan
