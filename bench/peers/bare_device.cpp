#include "peers/bare_device.hpp"

#include <southpaw/core/error.hpp>

#include <algorithm>
#include <array>

namespace southpaw::bench {

namespace {

constexpr VkMemoryPropertyFlags mappable =
    VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;

VkExtent3D extent_of(Size size) {
    return {static_cast<std::uint32_t>(size.width), static_cast<std::uint32_t>(size.height), 1};
}

VkImageSubresourceRange all_layers(bool of_depth) {
    return {of_depth ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0,
            VK_REMAINING_ARRAY_LAYERS};
}

} // namespace

void require_vulkan(VkResult result) {
    if (result < VK_SUCCESS) {
        throw Error("Vulkan's error " + std::to_string(result));
    }
}

BareDevice::BareDevice() {
    require_vulkan(volkInitialize());
    const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                        .apiVersion = VK_API_VERSION_1_3};
    const VkInstanceCreateInfo instance{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                        .pApplicationInfo = &application};
    require_vulkan(vkCreateInstance(&instance, nullptr, &instance_));
    volkLoadInstance(instance_);

    std::array<VkPhysicalDevice, 16> adapters{};
    std::uint32_t count = adapters.size();
    require_vulkan(vkEnumeratePhysicalDevices(instance_, &count, adapters.data()));
    require_vulkan(count > 0 ? VK_SUCCESS : VK_ERROR_INITIALIZATION_FAILED);
    adapter_ = std::ranges::max(std::span(adapters).first(count), {}, [&](VkPhysicalDevice adapter) {
        vkGetPhysicalDeviceProperties(adapter, &properties);
        return std::pair(properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU,
                         properties.deviceType != VK_PHYSICAL_DEVICE_TYPE_CPU);
    });
    vkGetPhysicalDeviceProperties(adapter_, &properties);

    // Every desktop driver's first family of queues can draw.
    const float priority = 1;
    const VkDeviceQueueCreateInfo queue{
        .sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, .queueCount = 1, .pQueuePriorities = &priority};
    const VkPhysicalDeviceVulkan13Features features{
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES, .dynamicRendering = VK_TRUE};
    const VkDeviceCreateInfo device{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                    .pNext = &features,
                                    .queueCreateInfoCount = 1,
                                    .pQueueCreateInfos = &queue};
    require_vulkan(vkCreateDevice(adapter_, &device, nullptr, &handle));
    volkLoadDevice(handle);
    vkGetDeviceQueue(handle, 0, 0, &queue_);
    pool_ = make(vkCreateCommandPool, vkDestroyCommandPool,
                 {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                  .flags = VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT});
}

BareDevice::~BareDevice() {
    vkDeviceWaitIdle(handle);
    for (; !undo_.empty(); undo_.pop_back()) {
        undo_.back()();
    }
    vkDestroyDevice(handle, nullptr);
    vkDestroyInstance(instance_, nullptr);
}

VkDeviceMemory BareDevice::allocate(const VkMemoryRequirements& needs,
                                    std::initializer_list<VkMemoryPropertyFlags> choices) {
    VkPhysicalDeviceMemoryProperties kinds{};
    vkGetPhysicalDeviceMemoryProperties(adapter_, &kinds);
    for (const VkMemoryPropertyFlags wanted : choices) {
        for (std::uint32_t type = 0; type < kinds.memoryTypeCount; ++type) {
            const VkMemoryAllocateInfo info{VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, nullptr, needs.size,
                                            type};
            VkDeviceMemory memory{};
            if ((needs.memoryTypeBits >> type & 1) != 0 &&
                (kinds.memoryTypes[type].propertyFlags & wanted) == wanted &&
                vkAllocateMemory(handle, &info, nullptr, &memory) == VK_SUCCESS) {
                return own(memory, vkFreeMemory);
            }
        }
    }
    throw Error("Vulkan has no memory left");
}

BareDevice::Buffer BareDevice::make_buffer(std::size_t size, VkBufferUsageFlags usage) {
    VkBuffer buffer = make(vkCreateBuffer, vkDestroyBuffer,
                           {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = size, .usage = usage});
    VkMemoryRequirements needs{};
    vkGetBufferMemoryRequirements(handle, buffer, &needs);
    const VkMemoryPropertyFlags best = usage == VK_BUFFER_USAGE_TRANSFER_DST_BIT
                                           ? VK_MEMORY_PROPERTY_HOST_CACHED_BIT
                                           : VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT;
    VkDeviceMemory memory = allocate(needs, {mappable | best, mappable});
    require_vulkan(vkBindBufferMemory(handle, buffer, memory, 0));
    void* mapped = nullptr;
    require_vulkan(vkMapMemory(handle, memory, 0, VK_WHOLE_SIZE, 0, &mapped));
    return {buffer, static_cast<std::byte*>(mapped)};
}

BareDevice::Buffer BareDevice::make_buffer(std::span<const std::byte> content, VkBufferUsageFlags usage) {
    const Buffer buffer = make_buffer(content.size(), usage);
    std::ranges::copy(content, buffer.memory);
    return buffer;
}

BareDevice::Texture BareDevice::make_texture(Size size, std::size_t layers, VkFormat format,
                                             VkImageUsageFlags usage) {
    VkImage image = make(vkCreateImage, vkDestroyImage,
                         {.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                          .imageType = VK_IMAGE_TYPE_2D,
                          .format = format,
                          .extent = extent_of(size),
                          .mipLevels = 1,
                          .arrayLayers = static_cast<std::uint32_t>(layers),
                          .samples = VK_SAMPLE_COUNT_1_BIT,
                          .usage = usage});
    VkMemoryRequirements needs{};
    vkGetImageMemoryRequirements(handle, image, &needs);
    require_vulkan(
        vkBindImageMemory(handle, image, allocate(needs, {VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT}), 0));
    return {image,
            make(vkCreateImageView, vkDestroyImageView,
                 {.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                  .image = image,
                  .viewType = VK_IMAGE_VIEW_TYPE_2D_ARRAY,
                  .format = format,
                  .subresourceRange = all_layers(usage == VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT)})};
}

BareDevice::Texture BareDevice::upload(std::span<const Image> layers) {
    Bytes texels;
    for (const Image& layer : layers) {
        texels.insert(texels.end(), layer.bytes().begin(), layer.bytes().end());
    }
    const Buffer staging = make_buffer(texels, VK_BUFFER_USAGE_TRANSFER_SRC_BIT);
    const Texture texture = make_texture(layers[0].size(), layers.size(), VK_FORMAT_R8G8B8A8_UNORM,
                                         VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT);
    const VkBufferImageCopy all{
        .imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, static_cast<std::uint32_t>(layers.size())},
        .imageExtent = extent_of(layers[0].size())};
    run_now([&](VkCommandBuffer commands) {
        constexpr VkImageLayout receiving = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;
        change_layout(commands, texture.handle, VK_IMAGE_LAYOUT_UNDEFINED, receiving);
        vkCmdCopyBufferToImage(commands, staging.handle, texture.handle, receiving, 1, &all);
        change_layout(commands, texture.handle, receiving, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
    });
    return texture;
}

Image BareDevice::read(VkImage target, Size size) {
    const ImageDesc desc{.size = size};
    const Buffer staging = make_buffer(desc.byte_count(), VK_BUFFER_USAGE_TRANSFER_DST_BIT);
    const VkBufferImageCopy all{.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                                .imageExtent = extent_of(size)};
    run_now([&](VkCommandBuffer commands) {
        constexpr VkImageLayout giving = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL;
        change_layout(commands, target, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL, giving);
        vkCmdCopyImageToBuffer(commands, target, giving, staging.handle, 1, &all);
    });
    return {desc, Bytes(staging.memory, staging.memory + desc.byte_count())};
}

VkCommandBuffer BareDevice::make_commands() const {
    const VkCommandBufferAllocateInfo info{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                           .commandPool = pool_,
                                           .commandBufferCount = 1};
    VkCommandBuffer commands{};
    require_vulkan(vkAllocateCommandBuffers(handle, &info, &commands));
    return commands;
}

void BareDevice::record_and_submit(VkCommandBuffer commands, VkFence fence, const Recorder& record) const {
    const VkCommandBufferBeginInfo begin{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                         .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    require_vulkan(vkBeginCommandBuffer(commands, &begin));
    record(commands);
    require_vulkan(vkEndCommandBuffer(commands));
    const VkSubmitInfo info{
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &commands};
    require_vulkan(vkQueueSubmit(queue_, 1, &info, fence));
}

void BareDevice::run_now(const Recorder& record) const {
    record_and_submit(make_commands(), VK_NULL_HANDLE, record);
    require_vulkan(vkQueueWaitIdle(queue_));
}

void BareDevice::change_layout(VkCommandBuffer commands, VkImage image, VkImageLayout from,
                               VkImageLayout to) {
    const VkImageMemoryBarrier barrier{
        .sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
        .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
        .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT,
        .oldLayout = from,
        .newLayout = to,
        .image = image,
        .subresourceRange = all_layers(to == VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL)};
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0,
                         0, nullptr, 0, nullptr, 1, &barrier);
}

} // namespace southpaw::bench
