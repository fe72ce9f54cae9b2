#pragma once

#include "gpu/seam.hpp"
#include "gpu/vulkan/memory.hpp"

namespace southpaw::gpu::vulkan {

class VulkanBuffer final : public BufferObject {
public:
    VulkanBuffer(const LogicalDevice& device, MemoryPool& pool, std::size_t size, MemoryUse use,
                 const BufferOptions& options = {});

    static VulkanBuffer& of(BufferObject& object) { return static_cast<VulkanBuffer&>(object); }

    VkBuffer handle() const { return handle_; }
    /// Of all its elements, if it has a format.
    const VkBufferView* view() const { return view_.address(); }

private:
    Owned<VkBuffer> handle_;
    MemoryPool::Allocation memory_;
    Owned<VkBufferView> view_;
};

} // namespace southpaw::gpu::vulkan
