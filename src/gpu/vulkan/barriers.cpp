#include "gpu/vulkan/barriers.hpp"

namespace southpaw::gpu::vulkan {

namespace {

constexpr VkPipelineStageFlags2 all_stages = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT;
constexpr VkAccessFlags2 all_access = VK_ACCESS_2_MEMORY_READ_BIT | VK_ACCESS_2_MEMORY_WRITE_BIT;

} // namespace

void full_barrier(const Queue& queue) {
    LayoutChanges().record(queue);
}

void change_layout(const Queue& queue, VkImage image, const VkImageSubresourceRange& range,
                   VkImageLayout from, VkImageLayout to) {
    LayoutChanges changes;
    changes.add(image, range, from, to);
    changes.record(queue);
}

void LayoutChanges::add(VkImage image, const VkImageSubresourceRange& range, VkImageLayout from,
                        VkImageLayout to) {
    barriers_.at(count_++) = {.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER_2,
                              .srcStageMask = all_stages,
                              .srcAccessMask = VK_ACCESS_2_MEMORY_WRITE_BIT,
                              .dstStageMask = all_stages,
                              .dstAccessMask = all_access,
                              .oldLayout = from,
                              .newLayout = to,
                              .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                              .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                              .image = image,
                              .subresourceRange = range};
}

void LayoutChanges::record(const Queue& queue) const {
    const VkMemoryBarrier2 memory{.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER_2,
                                  .srcStageMask = all_stages,
                                  .srcAccessMask = VK_ACCESS_2_MEMORY_WRITE_BIT,
                                  .dstStageMask = all_stages | VK_PIPELINE_STAGE_2_HOST_BIT,
                                  .dstAccessMask = all_access};
    const VkDependencyInfo info{.sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO,
                                .memoryBarrierCount = 1,
                                .pMemoryBarriers = &memory,
                                .imageMemoryBarrierCount = count_,
                                .pImageMemoryBarriers = barriers_.data()};
    queue.api().vkCmdPipelineBarrier2(queue.commands(), &info);
}

LayoutChanges LayoutChanges::reversed() const {
    LayoutChanges back;
    for (const VkImageMemoryBarrier2& barrier : std::span(barriers_).first(count_)) {
        back.add(barrier.image, barrier.subresourceRange, barrier.newLayout, barrier.oldLayout);
    }
    return back;
}

} // namespace southpaw::gpu::vulkan
