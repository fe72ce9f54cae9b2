#pragma once

#include "gpu/vulkan/staging.hpp"

namespace southpaw::gpu::vulkan {

/// Records into one command buffer at a time, and reuses each when the GPU has run it.
class Queue {
public:
    Queue(const LogicalDevice& device, MemoryPool& pool);
    ~Queue();
    Queue(const Queue&) = delete;
    Queue& operator=(const Queue&) = delete;

    const VolkDeviceTable& api() const { return device_.api; }
    VkCommandBuffer commands() const { return recording_->commands; }

    /// A copy of `bytes` that lasts until the commands now being recorded have run. Loading much without a
    /// frame would pile these up, so it may submit first.
    BufferPlace stage(std::span<const std::byte> bytes);
    /// For those commands to write. It can be read when they have run, until more is staged.
    Staging::Room landing(std::size_t size) { return staging_.reserve(size, submitted_ + 1); }
    /// A descriptor set that lasts as long.
    VkDescriptorSet descriptor_set(VkDescriptorSetLayout layout);
    /// For acquiring a swap chain's image; the next submit_for_present waits for it.
    VkSemaphore acquire_semaphore() const { return recording_->acquired; }

    // Every failure of these is a loss: the commands so far are gone, or nothing can be recorded after them.
    Serial submit() { return send(VK_NULL_HANDLE); }
    void submit_for_present(VkSemaphore signal) { send(signal); }
    Serial finished(Serial at_least);
    /// For all that has been submitted or presented.
    void wait_until_idle();

private:
    struct Batch {
        Owned<VkCommandPool> pool;
        VkCommandBuffer commands{};
        Owned<VkFence> fence;
        Owned<VkSemaphore> acquired;
        Serial serial = 0;
        std::size_t staged_bytes = 0;
        std::vector<Owned<VkDescriptorPool>> descriptor_pools;
        std::uint32_t descriptor_sets = 0;
    };

    std::unique_ptr<Batch> make_batch() const;
    /// Leaves one at the back of the spares, ready for commands.
    void begin_spare();
    void take_spare();
    void recycle(Batch& batch) const;
    Serial send(VkSemaphore signal);
    bool has_run(const Batch& batch, bool wait);

    const LogicalDevice& device_;
    Staging staging_;
    std::unique_ptr<Batch> recording_;
    std::vector<std::unique_ptr<Batch>> running_; ///< The oldest first.
    std::vector<std::unique_ptr<Batch>> spare_;
    Serial submitted_ = 0;
    Serial finished_ = 0;
    bool hung_ = false;
};

} // namespace southpaw::gpu::vulkan
