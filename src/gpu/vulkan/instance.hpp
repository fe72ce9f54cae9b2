#pragma once

#include "gpu/vulkan/api.hpp"

#include <southpaw/core/log.hpp>
#include <southpaw/gpu/swap_chain.hpp>

namespace southpaw::gpu::vulkan {

class Instance {
public:
    /// With `validation`, the layers' warnings and errors go to `log` as errors.
    Instance(bool validation, Log log);
    ~Instance();
    Instance(const Instance&) = delete;
    Instance& operator=(const Instance&) = delete;

    operator VkInstance() const { return handle_; }

    bool can_present() const { return can_present_; }
    bool can_name_objects() const { return can_name_objects_; }

private:
    Log log_;
    VkInstance handle_{};
    VkDebugUtilsMessengerEXT messenger_{};
    bool can_present_ = false;
    bool can_name_objects_ = false;
};

Owned<VkSurfaceKHR, VkInstance> make_surface(const Instance& instance, const NativeWindow& window);

} // namespace southpaw::gpu::vulkan
