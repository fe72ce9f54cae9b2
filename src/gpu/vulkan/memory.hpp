#pragma once

#include "gpu/vulkan/logical_device.hpp"
#include "gpu/vulkan/range_allocator.hpp"

#include <list>

namespace southpaw::gpu::vulkan {

enum class MemoryUse : std::uint8_t {
    image,
    buffer,
    // These are mapped.
    transient, ///< The CPU writes it, and shaders read it.
    staging,   ///< The CPU writes or reads it, and the GPU only copies.
};

/// The memory types that can serve, the best first. A mapped one is coherent, so nothing has to be flushed.
std::vector<std::uint32_t> memory_types_for(const VkPhysicalDeviceMemoryProperties& memory,
                                            const VkMemoryRequirements& needs, MemoryUse use);

/// Carves resources out of large blocks, because drivers allow few allocations and make them slowly.
class MemoryPool {
    struct Block;

public:
    class Allocation {
    public:
        Allocation(MemoryPool& pool, std::list<Block>::iterator block, VkDeviceSize offset, VkDeviceSize size)
            : pool_(pool), block_(block), offset_(offset), size_(size) {}
        ~Allocation() { pool_.free(block_, offset_, size_); }
        Allocation(const Allocation&) = delete;
        Allocation& operator=(const Allocation&) = delete;

        VkDeviceMemory memory() const { return block_->memory; }
        VkDeviceSize offset() const { return offset_; }
        /// Null unless the use is a mapped one.
        std::byte* mapped() const { return block_->mapped != nullptr ? block_->mapped + offset_ : nullptr; }

    private:
        MemoryPool& pool_;
        std::list<Block>::iterator block_;
        VkDeviceSize offset_;
        VkDeviceSize size_;
    };

    explicit MemoryPool(const LogicalDevice& device) : device_(device) {}

    /// Throws DeviceError when memory has run out.
    Allocation allocate(const VkMemoryRequirements& needs, MemoryUse use);

private:
    /// Each serves one use, so images and buffers are never neighbours and their granularity does not matter.
    struct Block {
        Owned<VkDeviceMemory> memory;
        std::uint32_t type;
        MemoryUse use;
        std::byte* mapped;
        RangeAllocator ranges;
    };

    std::list<Block>::iterator add_block(const VkMemoryRequirements& needs, MemoryUse use);
    void free(std::list<Block>::iterator block, VkDeviceSize offset, VkDeviceSize size);

    const LogicalDevice& device_;
    std::list<Block> blocks_;
};

} // namespace southpaw::gpu::vulkan
