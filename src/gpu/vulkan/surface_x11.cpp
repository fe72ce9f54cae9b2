#include "gpu/vulkan/instance.hpp"

#include <southpaw/core/error.hpp>

// Xlib defines many short macros, so it is kept to this file, and comes last.
#include <X11/Xlib.h>
#include <vulkan/vulkan_xlib.h>

namespace southpaw::gpu::vulkan {

Owned<VkSurfaceKHR, VkInstance> make_surface(const Instance& instance, const NativeWindow& window) {
    if (window.display == nullptr) {
        throw UsageError("a swap chain needs the display of its window");
    }
    const auto make = reinterpret_cast<PFN_vkCreateXlibSurfaceKHR>(
        vkGetInstanceProcAddr(instance, "vkCreateXlibSurfaceKHR"));
    if (make == nullptr) {
        throw DeviceError("the Vulkan driver cannot draw to X11 windows");
    }
    return create<VkInstance>(instance, make, vkDestroySurfaceKHR,
                              {.sType = VK_STRUCTURE_TYPE_XLIB_SURFACE_CREATE_INFO_KHR,
                               .dpy = static_cast<Display*>(window.display),
                               .window = window.window},
                              "draw to the window");
}

} // namespace southpaw::gpu::vulkan
