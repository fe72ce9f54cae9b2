#include "gpu/vulkan/memory.hpp"

#include <algorithm>
#include <bit>

namespace southpaw::gpu::vulkan {

namespace {

constexpr VkDeviceSize block_size = VkDeviceSize{16} << 20;
constexpr VkMemoryPropertyFlags mappable =
    VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;

bool is_mapped(MemoryUse use) {
    return use == MemoryUse::transient || use == MemoryUse::staging;
}

/// Transient memory is best on the card: writes cross the bus without waiting, but a shader's reads would
/// not.
VkMemoryPropertyFlags ideal_for(MemoryUse use) {
    const VkMemoryPropertyFlags place =
        use == MemoryUse::staging ? VK_MEMORY_PROPERTY_HOST_CACHED_BIT : VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT;
    return place | (is_mapped(use) ? mappable : 0);
}

} // namespace

std::vector<std::uint32_t> memory_types_for(const VkPhysicalDeviceMemoryProperties& memory,
                                            const VkMemoryRequirements& needs, MemoryUse use) {
    // The others need features that are not turned on.
    constexpr VkMemoryPropertyFlags ordinary =
        mappable | VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT | VK_MEMORY_PROPERTY_HOST_CACHED_BIT;
    const VkMemoryPropertyFlags needed = is_mapped(use) ? mappable : 0;
    const VkMemoryPropertyFlags ideal = ideal_for(use);
    std::vector<std::uint32_t> types;
    for (std::uint32_t type = 0; type < memory.memoryTypeCount; ++type) {
        const auto [flags, heap] = memory.memoryTypes[type];
        if ((needs.memoryTypeBits >> type & 1) != 0 && (flags & needed) == needed &&
            (flags & ~ordinary) == 0 && needs.size <= memory.memoryHeaps[heap].size) {
            types.push_back(type);
        }
    }
    std::ranges::stable_sort(types, {}, [&](std::uint32_t type) {
        const VkMemoryPropertyFlags flags = memory.memoryTypes[type].propertyFlags;
        return std::pair(std::popcount(ideal & ~flags), std::popcount(flags & ~ideal));
    });
    return types;
}

MemoryPool::Allocation MemoryPool::allocate(const VkMemoryRequirements& needs, MemoryUse use) {
    for (auto block = blocks_.begin(); block != blocks_.end(); ++block) {
        if (block->use == use && (needs.memoryTypeBits >> block->type & 1) != 0) {
            if (const auto offset = block->ranges.allocate(needs.size, needs.alignment)) {
                return {*this, block, *offset, needs.size};
            }
        }
    }
    const auto block = add_block(needs, use);
    return {*this, block, *block->ranges.allocate(needs.size, needs.alignment), needs.size};
}

std::list<MemoryPool::Block>::iterator MemoryPool::add_block(const VkMemoryRequirements& needs,
                                                             MemoryUse use) {
    const VkDeviceSize size = needs.size > block_size / 2 ? needs.size : block_size;
    const VkMemoryRequirements whole{size, needs.alignment, needs.memoryTypeBits};
    const VolkDeviceTable& api = device_.api;
    VkResult result = VK_ERROR_OUT_OF_DEVICE_MEMORY;
    for (const std::uint32_t type : memory_types_for(device_.physical.memory, whole, use)) {
        const VkMemoryAllocateInfo info{
            .sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, .allocationSize = size, .memoryTypeIndex = type};
        VkDeviceMemory handle{};
        result = api.vkAllocateMemory(device_.handle, &info, nullptr, &handle);
        if (result != VK_SUCCESS) {
            continue;
        }
        Owned<VkDeviceMemory> memory(device_.handle, handle, api.vkFreeMemory);
        void* mapped = nullptr;
        // The window onto the card's memory may be full while the card is not.
        result =
            is_mapped(use) ? api.vkMapMemory(device_.handle, memory, 0, VK_WHOLE_SIZE, 0, &mapped) : result;
        if (result != VK_SUCCESS) {
            continue;
        }
        return blocks_.insert(blocks_.begin(), {std::move(memory), type, use, static_cast<std::byte*>(mapped),
                                                RangeAllocator(size)});
    }
    fail(result, "allocate " + std::to_string(needs.size) + " bytes");
}

void MemoryPool::free(std::list<Block>::iterator block, VkDeviceSize offset, VkDeviceSize size) {
    block->ranges.free(offset, size);
    if (!block->ranges.unused()) {
        return;
    }
    // One spare block stays, so that a resource which comes and goes does not allocate each time.
    const auto is_spare = [&](const Block& other) {
        return other.use == block->use && other.ranges.unused();
    };
    if (block->ranges.capacity() != block_size || std::ranges::count_if(blocks_, is_spare) > 1) {
        blocks_.erase(block);
    }
}

} // namespace southpaw::gpu::vulkan
