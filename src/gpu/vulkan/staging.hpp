#pragma once

#include "gpu/vulkan/buffer.hpp"

namespace southpaw::gpu::vulkan {

struct BufferPlace {
    VkBuffer buffer{};
    std::size_t offset = 0;
};

/// Mapped memory for bytes on their way to or from the GPU. It is reused, because a driver takes longer to
/// pin main memory than the CPU takes to fill it.
class Staging {
public:
    struct Room {
        BufferPlace place;
        std::byte* memory;
    };

    Staging(const LogicalDevice& device, MemoryPool& pool) : device_(device), pool_(pool) {}

    /// Aligned for texels of any format, and untouched until the commands of `user` have finished.
    Room reserve(std::size_t size, Serial user);
    /// Takes back what those commands used, and frees what has long been idle.
    void recycle(Serial finished);

private:
    struct Chunk {
        std::unique_ptr<VulkanBuffer> buffer;
        std::size_t size = 0;
        std::size_t used = 0;
        Serial last_user = 0;
    };

    const LogicalDevice& device_;
    MemoryPool& pool_;
    std::vector<Chunk> chunks_;
};

} // namespace southpaw::gpu::vulkan
