#include "gpu/vulkan/instance.hpp"

#include <southpaw/core/error.hpp>

#include <mutex>

namespace southpaw::gpu::vulkan {

namespace {

VKAPI_ATTR VkBool32 VKAPI_CALL forward_message(VkDebugUtilsMessageSeverityFlagBitsEXT /*severity*/,
                                               VkDebugUtilsMessageTypeFlagsEXT /*type*/,
                                               const VkDebugUtilsMessengerCallbackDataEXT* data, void* log) {
    static_cast<const Log*>(log)->error(data->pMessage);
    return VK_FALSE;
}

} // namespace

Instance::Instance(bool validation, Log log) : log_(std::move(log)) {
    // volk keeps the loader's functions in globals, which a device on another thread may be calling. They
    // serve every instance, so they are filled only once.
    static const bool has_loader = volkInitialize() == VK_SUCCESS;
    if (!has_loader) {
        throw DeviceError("no usable adapter, because the Vulkan loader is not installed");
    }

    const auto available =
        enumerate<VkExtensionProperties>("start Vulkan", vkEnumerateInstanceExtensionProperties, nullptr);
    can_present_ = has_extension(available, VK_KHR_SURFACE_EXTENSION_NAME);
    can_name_objects_ = has_extension(available, VK_EXT_DEBUG_UTILS_EXTENSION_NAME);
    std::vector<const char*> extensions;
    for (const char* name : {VK_KHR_SURFACE_EXTENSION_NAME, "VK_KHR_xlib_surface", "VK_KHR_win32_surface",
                             VK_EXT_DEBUG_UTILS_EXTENSION_NAME}) {
        if (has_extension(available, name)) {
            extensions.push_back(name);
        }
    }
    if (validation) {
        extensions.push_back(VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME);
    }

    const char* const layer = "VK_LAYER_KHRONOS_validation";
    const VkValidationFeatureEnableEXT synchronisation =
        VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT;
    // Skipping shaders that passed in an earlier run would make one run's result depend on another's.
    const VkValidationFeatureDisableEXT cache = VK_VALIDATION_FEATURE_DISABLE_SHADER_VALIDATION_CACHE_EXT;
    const VkValidationFeaturesEXT checks{.sType = VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT,
                                         .enabledValidationFeatureCount = 1,
                                         .pEnabledValidationFeatures = &synchronisation,
                                         .disabledValidationFeatureCount = 1,
                                         .pDisabledValidationFeatures = &cache};
    const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                        .pEngineName = "Southpaw",
                                        .apiVersion = VK_API_VERSION_1_3};
    const VkInstanceCreateInfo info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                    .pNext = validation ? &checks : nullptr,
                                    .pApplicationInfo = &application,
                                    .enabledLayerCount = validation ? 1U : 0U,
                                    .ppEnabledLayerNames = &layer,
                                    .enabledExtensionCount = count_of(extensions),
                                    .ppEnabledExtensionNames = extensions.data()};
    check(vkCreateInstance(&info, nullptr, &handle_), "start Vulkan");
    static std::once_flag loaded;
    std::call_once(loaded, volkLoadInstanceOnly, handle_);

    if (validation) {
        const VkDebugUtilsMessengerCreateInfoEXT messenger{
            .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
            .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT |
                               VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
            .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT |
                           VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT,
            .pfnUserCallback = forward_message,
            .pUserData = &log_};
        if (const VkResult result = vkCreateDebugUtilsMessengerEXT(handle_, &messenger, nullptr, &messenger_);
            result < 0) {
            vkDestroyInstance(handle_, nullptr);
            fail(result, "listen to the validation layers");
        }
    }
}

Instance::~Instance() {
    if (messenger_ != VK_NULL_HANDLE) {
        vkDestroyDebugUtilsMessengerEXT(handle_, messenger_, nullptr);
    }
    // The loader unloads the drivers with the last instance, and NVIDIA's cannot be loaded more than about 30
    // times in a process. So one instance is left to the end.
    static auto* const kept = handle_;
    if (handle_ != kept) {
        vkDestroyInstance(handle_, nullptr);
    }
}

} // namespace southpaw::gpu::vulkan
