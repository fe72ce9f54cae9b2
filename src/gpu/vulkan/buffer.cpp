#include "gpu/vulkan/buffer.hpp"

#include "core/align.hpp"
#include "core/misuse.hpp"
#include "gpu/vulkan/formats.hpp"

#include <bit>

namespace southpaw::gpu::vulkan {

namespace {

VkBufferUsageFlags usage_of(const BufferOptions& options) {
    VkBufferUsageFlags usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT;
    if (options.use == BufferUse::constants) {
        return usage | VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT;
    }
    usage |= VK_BUFFER_USAGE_VERTEX_BUFFER_BIT | VK_BUFFER_USAGE_INDEX_BUFFER_BIT |
             VK_BUFFER_USAGE_STORAGE_BUFFER_BIT;
    if (options.format != Format::unknown) {
        usage |= VK_BUFFER_USAGE_UNIFORM_TEXEL_BUFFER_BIT |
                 (options.writable ? VK_BUFFER_USAGE_STORAGE_TEXEL_BUFFER_BIT : 0);
    }
    return usage;
}

/// FormatSupport::writable speaks of textures, and a buffer's format may differ in that.
void check_elements(const PhysicalDevice& physical, std::size_t size, const BufferOptions& options) {
    const FormatInfo& format = format_info(options.format);
    VkFormatProperties properties{};
    vkGetPhysicalDeviceFormatProperties(physical.handle, to_vulkan(options.format), &properties);
    if (options.writable && (properties.bufferFeatures & VK_FORMAT_FEATURE_STORAGE_TEXEL_BUFFER_BIT) == 0) {
        misuse("{} has no writable buffers of format {}", physical.info.name, format.name);
    }
    if (size / format.block_bytes > physical.limits.maxTexelBufferElements) {
        misuse("a buffer with a format cannot have {} elements; {} allows {}", size / format.block_bytes,
               physical.info.name, physical.limits.maxTexelBufferElements);
    }
}

VkMemoryRequirements needs_of(const LogicalDevice& device, VkBuffer buffer) {
    VkMemoryRequirements needs{};
    device.api.vkGetBufferMemoryRequirements(device.handle, buffer, &needs);
    // Mapped records must be aligned for the CPU too, which a driver need not ask for.
    needs.alignment = std::max<VkDeviceSize>(needs.alignment, slot_alignment);
    return needs;
}

} // namespace

VulkanBuffer::VulkanBuffer(const LogicalDevice& device, MemoryPool& pool, std::size_t size, MemoryUse use,
                           const BufferOptions& options)
    : handle_(create(device.handle, device.api.vkCreateBuffer, device.api.vkDestroyBuffer,
                     {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                      .size = align_up(size, constant_register_size),
                      .usage = usage_of(options)},
                     "make a buffer")),
      memory_(pool.allocate(needs_of(device, handle_), use)) {
    check(device.api.vkBindBufferMemory(device.handle, handle_, memory_.memory(), memory_.offset()),
          "make a buffer");
    device.name_object(VK_OBJECT_TYPE_BUFFER, std::bit_cast<std::uint64_t>(handle()), options.name);
    mapped = memory_.mapped();
    if (options.format != Format::unknown) {
        check_elements(device.physical, size, options);
        view_ = create(device.handle, device.api.vkCreateBufferView, device.api.vkDestroyBufferView,
                       {.sType = VK_STRUCTURE_TYPE_BUFFER_VIEW_CREATE_INFO,
                        .buffer = handle_,
                        .format = to_vulkan(options.format),
                        .range = size},
                       "make a typed buffer");
    }
}

} // namespace southpaw::gpu::vulkan
