#include "gpu/vulkan/physical_device.hpp"

#include "gpu/vulkan/formats.hpp"

#include <southpaw/core/image.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace southpaw::gpu::vulkan {

namespace {

AdapterKind kind_of(VkPhysicalDeviceType type) {
    switch (type) {
    case VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU: return AdapterKind::discrete;
    case VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU: return AdapterKind::integrated;
    case VK_PHYSICAL_DEVICE_TYPE_CPU: return AdapterKind::software;
    default: return AdapterKind::other;
    }
}

Limits limits_of(const VkPhysicalDeviceLimits& limits, const VkPhysicalDeviceFeatures& features) {
    const auto at_most = [](std::uint32_t limit, int own) {
        return static_cast<int>(std::min<std::uint32_t>(limit, own));
    };
    return {.texture_side = at_most(std::min({limits.maxImageDimension2D, limits.maxFramebufferWidth,
                                              limits.maxFramebufferHeight}),
                                    max_image_side),
            .volume_side = at_most(limits.maxImageDimension3D, max_image_layers),
            .texture_layers = at_most(limits.maxImageArrayLayers, max_image_layers),
            .color_targets = at_most(limits.maxColorAttachments, max_color_targets),
            .anisotropy =
                features.samplerAnisotropy != VK_FALSE ? static_cast<int>(limits.maxSamplerAnisotropy) : 1,
            .vertex_attributes = at_most(limits.maxVertexInputAttributes, 32),
            .constant_buffer_bytes = static_cast<std::size_t>(at_most(limits.maxUniformBufferRange, 65536)),
            .shader_buffer_bytes = limits.maxStorageBufferRange};
}

FormatSupport support_of(VkPhysicalDevice physical, Format own, VkFormat format) {
    const bool is_depth = format_info(own).depth;
    VkFormatProperties properties{};
    vkGetPhysicalDeviceFormatProperties(physical, format, &properties);
    const auto image_has = [&](VkFormatFeatureFlags bits) {
        return (properties.optimalTilingFeatures & bits) == bits;
    };
    FormatSupport support{.texture = image_has(VK_FORMAT_FEATURE_SAMPLED_IMAGE_BIT),
                          .filter = image_has(VK_FORMAT_FEATURE_SAMPLED_IMAGE_FILTER_LINEAR_BIT),
                          .target = image_has(is_depth ? VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT
                                                       : VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BIT),
                          .blend = image_has(VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BLEND_BIT),
                          .writable = image_has(VK_FORMAT_FEATURE_STORAGE_IMAGE_BIT),
                          .vertex = (properties.bufferFeatures & VK_FORMAT_FEATURE_VERTEX_BUFFER_BIT) != 0,
                          .typed_buffer =
                              (properties.bufferFeatures & VK_FORMAT_FEATURE_UNIFORM_TEXEL_BUFFER_BIT) != 0};

    const VkImageUsageFlags usage = VK_IMAGE_USAGE_SAMPLED_BIT | attachment_usage(own);
    VkImageFormatProperties image{};
    if (support.target &&
        vkGetPhysicalDeviceImageFormatProperties(physical, format, VK_IMAGE_TYPE_2D, VK_IMAGE_TILING_OPTIMAL,
                                                 usage, 0, &image) == VK_SUCCESS) {
        support.sample_counts = static_cast<std::uint8_t>(image.sampleCounts);
    }
    return support;
}

struct Feature {
    VkBool32 VkPhysicalDeviceFeatures::* flag;
    std::string_view name;
};

/// What Direct3D's feature level 11 promises, and so what shaders and states may count on.
constexpr std::array required_features{
    Feature{&VkPhysicalDeviceFeatures::robustBufferAccess, "robustBufferAccess"},
    Feature{&VkPhysicalDeviceFeatures::fullDrawIndexUint32, "fullDrawIndexUint32"},
    Feature{&VkPhysicalDeviceFeatures::imageCubeArray, "imageCubeArray"},
    Feature{&VkPhysicalDeviceFeatures::independentBlend, "independentBlend"},
    Feature{&VkPhysicalDeviceFeatures::geometryShader, "geometryShader"},
    Feature{&VkPhysicalDeviceFeatures::sampleRateShading, "sampleRateShading"},
    Feature{&VkPhysicalDeviceFeatures::dualSrcBlend, "dualSrcBlend"},
    Feature{&VkPhysicalDeviceFeatures::depthClamp, "depthClamp"},
    Feature{&VkPhysicalDeviceFeatures::depthBiasClamp, "depthBiasClamp"},
    Feature{&VkPhysicalDeviceFeatures::fillModeNonSolid, "fillModeNonSolid"},
    Feature{&VkPhysicalDeviceFeatures::largePoints, "largePoints"},
    Feature{&VkPhysicalDeviceFeatures::textureCompressionBC, "textureCompressionBC"},
    Feature{&VkPhysicalDeviceFeatures::vertexPipelineStoresAndAtomics, "vertexPipelineStoresAndAtomics"},
    Feature{&VkPhysicalDeviceFeatures::fragmentStoresAndAtomics, "fragmentStoresAndAtomics"},
    Feature{&VkPhysicalDeviceFeatures::shaderImageGatherExtended, "shaderImageGatherExtended"},
    Feature{&VkPhysicalDeviceFeatures::shaderStorageImageExtendedFormats,
            "shaderStorageImageExtendedFormats"},
    Feature{&VkPhysicalDeviceFeatures::shaderStorageImageWriteWithoutFormat,
            "shaderStorageImageWriteWithoutFormat"},
    Feature{&VkPhysicalDeviceFeatures::shaderClipDistance, "shaderClipDistance"},
    Feature{&VkPhysicalDeviceFeatures::shaderCullDistance, "shaderCullDistance"},
};

std::string missing_feature(const VkPhysicalDeviceFeatures& features,
                            const VkPhysicalDeviceVulkan11Features& version11,
                            const VkPhysicalDeviceVulkan12Features& version12) {
    for (const Feature& feature : required_features) {
        if (features.*feature.flag == VK_FALSE) {
            return fmt::format("it lacks the feature {}", feature.name);
        }
    }
    return version11.shaderDrawParameters == VK_FALSE ? "it lacks the feature shaderDrawParameters"
           : version12.scalarBlockLayout == VK_FALSE  ? "it lacks the feature scalarBlockLayout"
                                                      : "";
}

std::vector<VkQueueFamilyProperties> queue_families_of(VkPhysicalDevice physical) {
    std::uint32_t count = 0;
    vkGetPhysicalDeviceQueueFamilyProperties(physical, &count, nullptr);
    std::vector<VkQueueFamilyProperties> families(count);
    vkGetPhysicalDeviceQueueFamilyProperties(physical, &count, families.data());
    return families;
}

} // namespace

PhysicalDevice::PhysicalDevice(VkPhysicalDevice physical) : handle(physical) {
    VkPhysicalDeviceProperties basics{};
    vkGetPhysicalDeviceProperties(handle, &basics);
    vkGetPhysicalDeviceMemoryProperties(handle, &memory);
    vkGetPhysicalDeviceFeatures(handle, &features);
    limits = basics.limits;
    info = {.name = basics.deviceName,
            .kind = kind_of(basics.deviceType),
            .api_version =
                fmt::format("{}.{}.{}", VK_API_VERSION_MAJOR(basics.apiVersion),
                            VK_API_VERSION_MINOR(basics.apiVersion), VK_API_VERSION_PATCH(basics.apiVersion)),
            .limits = limits_of(limits, features)};
    for (const VkMemoryHeap& heap : std::span(memory.memoryHeaps, memory.memoryHeapCount)) {
        if ((heap.flags & VK_MEMORY_HEAP_DEVICE_LOCAL_BIT) != 0) {
            info.memory_bytes = std::max<std::uint64_t>(info.memory_bytes, heap.size);
        }
    }
    if (basics.apiVersion < VK_API_VERSION_1_3) {
        info.refusal = fmt::format("it has Vulkan {}, and Southpaw needs 1.3", info.api_version);
        return;
    }

    const std::vector<VkQueueFamilyProperties> families = queue_families_of(handle);
    const auto family = std::ranges::find_if(families, [](const VkQueueFamilyProperties& candidate) {
        return (candidate.queueFlags & VK_QUEUE_GRAPHICS_BIT) != 0 &&
               (candidate.queueFlags & VK_QUEUE_COMPUTE_BIT) != 0;
    });
    if (family == families.end()) {
        info.refusal = "it has no queue for graphics";
        return;
    }
    queue_family = static_cast<std::uint32_t>(family - families.begin());
    timestamp_bits = family->timestampValidBits;

    const auto extensions = enumerate<VkExtensionProperties>(
        "ask about " + info.name, vkEnumerateDeviceExtensionProperties, handle, nullptr);
    has_swap_chain = has_extension(extensions, VK_KHR_SWAPCHAIN_EXTENSION_NAME);
    has_custom_border_color = has_extension(extensions, VK_EXT_CUSTOM_BORDER_COLOR_EXTENSION_NAME);

    VkPhysicalDevicePushDescriptorPropertiesKHR push{
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PUSH_DESCRIPTOR_PROPERTIES_KHR};
    VkPhysicalDeviceDriverProperties driver{
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DRIVER_PROPERTIES,
        has_extension(extensions, VK_KHR_PUSH_DESCRIPTOR_EXTENSION_NAME) ? &push : nullptr};
    VkPhysicalDeviceProperties2 properties{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, &driver};
    vkGetPhysicalDeviceProperties2(handle, &properties);
    max_push_descriptors = push.maxPushDescriptors;
    info.driver = fmt::format("{} {}", driver.driverName, driver.driverInfo);

    VkPhysicalDeviceCustomBorderColorFeaturesEXT border{
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_CUSTOM_BORDER_COLOR_FEATURES_EXT};
    VkPhysicalDeviceVulkan12Features version12{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES,
                                               has_custom_border_color ? &border : nullptr};
    VkPhysicalDeviceVulkan11Features version11{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES,
                                               &version12};
    VkPhysicalDeviceFeatures2 all{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, &version11};
    vkGetPhysicalDeviceFeatures2(handle, &all);
    has_custom_border_color = border.customBorderColorWithoutFormat != VK_FALSE;
    has_mirror_once = version12.samplerMirrorClampToEdge != VK_FALSE;
    info.refusal = missing_feature(features, version11, version12);

    has_depth24 = support_of(handle, Format::depth24_stencil8, VK_FORMAT_D24_UNORM_S8_UINT).target;
    for (int i = 1; i < format_count; ++i) {
        const auto format = static_cast<Format>(i);
        info.formats[i] = support_of(handle, format, format_for(format));
    }
}

VkPhysicalDeviceFeatures PhysicalDevice::features_to_enable() const {
    VkPhysicalDeviceFeatures enabled{.samplerAnisotropy = features.samplerAnisotropy};
    for (const Feature& feature : required_features) {
        enabled.*feature.flag = VK_TRUE;
    }
    return enabled;
}

VkFormat PhysicalDevice::format_for(Format format) const {
    return to_vulkan(format == Format::depth24_stencil8 && !has_depth24 ? Format::depth32_stencil8 : format);
}

} // namespace southpaw::gpu::vulkan
