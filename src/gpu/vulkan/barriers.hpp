#pragma once

#include "gpu/vulkan/queue.hpp"
#include "gpu/vulkan/texture.hpp"

// Barriers stand only between passes, dispatches and copies, and each waits for all that came before. That is
// little dearer than the exact ones, and cannot be wrong.
namespace southpaw::gpu::vulkan {

/// Later commands, and the CPU after a wait, see all that earlier commands wrote.
void full_barrier(const Queue& queue);

/// Gathers changes of layout into one full barrier.
class LayoutChanges {
public:
    void add(VkImage image, const VkImageSubresourceRange& range, VkImageLayout from, VkImageLayout to);
    void leave_rest(const VulkanTexture& texture, VkImageLayout to) {
        add(texture.handle(), texture.all_levels(), texture.resting_layout(), to);
    }

    void record(const Queue& queue) const;
    /// The changes that lead back.
    LayoutChanges reversed() const;

private:
    std::array<VkImageMemoryBarrier2, max_color_targets + 1> barriers_;
    std::uint32_t count_ = 0;
};

void change_layout(const Queue& queue, VkImage image, const VkImageSubresourceRange& range,
                   VkImageLayout from, VkImageLayout to);

/// Keeps a texture in a layout for the length of a scope.
class ScopedLayout {
public:
    ScopedLayout(const Queue& queue, const VulkanTexture& texture, VkImageLayout layout) : queue_(queue) {
        changes_.leave_rest(texture, layout);
        changes_.record(queue);
    }
    ~ScopedLayout() { changes_.reversed().record(queue_); }
    ScopedLayout(const ScopedLayout&) = delete;
    ScopedLayout& operator=(const ScopedLayout&) = delete;

private:
    const Queue& queue_;
    LayoutChanges changes_;
};

} // namespace southpaw::gpu::vulkan
