#include "gpu/vulkan/queue.hpp"

#include <algorithm>

namespace southpaw::gpu::vulkan {

namespace {

constexpr std::size_t most_staged_bytes = std::size_t{64} << 20;
constexpr std::uint32_t sets_per_pool = 64;

/// Room for sets that use every slot of every graphics stage, so that allocation cannot fail.
Owned<VkDescriptorPool> make_descriptor_pool(const LogicalDevice& device) {
    const auto room = [](VkDescriptorType type, int slots) {
        return VkDescriptorPoolSize{type, sets_per_pool * 3 * static_cast<std::uint32_t>(slots)};
    };
    const int reads = slot_count(SlotClass::read);
    const int writes = slot_count(SlotClass::write);
    const std::array sizes{room(VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, slot_count(SlotClass::constants)),
                           room(VK_DESCRIPTOR_TYPE_SAMPLER, slot_count(SlotClass::sampler)),
                           room(VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, reads),
                           room(VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER, reads),
                           room(VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, reads + 2 * writes),
                           room(VK_DESCRIPTOR_TYPE_STORAGE_IMAGE, writes),
                           room(VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER, writes)};
    return create(device.handle, device.api.vkCreateDescriptorPool, device.api.vkDestroyDescriptorPool,
                  {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                   .maxSets = sets_per_pool,
                   .poolSizeCount = count_of(sizes),
                   .pPoolSizes = sizes.data()},
                  "make a descriptor pool");
}

template <class Step>
void as_vital(Step step) {
    try {
        step();
    } catch (const DeviceError& error) {
        throw DeviceLost(error.what());
    }
}

} // namespace

Queue::Queue(const LogicalDevice& device, MemoryPool& pool) : device_(device), staging_(device, pool) {
    begin_spare();
    take_spare();
}

Queue::~Queue() {
    if (!hung_) {
        api().vkDeviceWaitIdle(device_.handle);
    }
}

std::unique_ptr<Queue::Batch> Queue::make_batch() const {
    constexpr std::string_view action = "make a command buffer";
    auto batch = std::make_unique<Batch>();
    batch->pool = create(device_.handle, api().vkCreateCommandPool, api().vkDestroyCommandPool,
                         {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                          .flags = VK_COMMAND_POOL_CREATE_TRANSIENT_BIT,
                          .queueFamilyIndex = device_.physical.queue_family},
                         action);
    const VkCommandBufferAllocateInfo info{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                           .commandPool = batch->pool,
                                           .commandBufferCount = 1};
    check(api().vkAllocateCommandBuffers(device_.handle, &info, &batch->commands), action);
    batch->fence = create(device_.handle, api().vkCreateFence, api().vkDestroyFence,
                          {.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO}, action);
    batch->acquired = create(device_.handle, api().vkCreateSemaphore, api().vkDestroySemaphore,
                             {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO}, action);
    return batch;
}

void Queue::begin_spare() {
    if (spare_.empty()) {
        spare_.push_back(make_batch());
    }
    const VkCommandBufferBeginInfo info{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                        .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    check(api().vkBeginCommandBuffer(spare_.back()->commands, &info), "begin commands");
}

void Queue::take_spare() {
    recording_ = std::move(spare_.back());
    spare_.pop_back();
}

BufferPlace Queue::stage(std::span<const std::byte> bytes) {
    if (recording_->staged_bytes > most_staged_bytes) {
        finished(submit() - 1);
    }
    const Staging::Room room = landing(bytes.size());
    std::ranges::copy(bytes, room.memory);
    recording_->staged_bytes += bytes.size();
    return room.place;
}

VkDescriptorSet Queue::descriptor_set(VkDescriptorSetLayout layout) {
    std::vector<Owned<VkDescriptorPool>>& pools = recording_->descriptor_pools;
    const std::size_t index = recording_->descriptor_sets / sets_per_pool;
    if (index == pools.size()) {
        pools.push_back(make_descriptor_pool(device_));
    }
    const VkDescriptorSetAllocateInfo info{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                           .descriptorPool = pools[index],
                                           .descriptorSetCount = 1,
                                           .pSetLayouts = &layout};
    VkDescriptorSet set{};
    check(api().vkAllocateDescriptorSets(device_.handle, &info, &set), "make a descriptor set");
    ++recording_->descriptor_sets;
    return set;
}

Serial Queue::send(VkSemaphore signal) {
    const std::uint32_t presents = signal != VK_NULL_HANDLE ? 1 : 0;
    const VkPipelineStageFlags first_use_of_image = VK_PIPELINE_STAGE_TRANSFER_BIT;
    const VkSubmitInfo info{.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                            .waitSemaphoreCount = presents,
                            .pWaitSemaphores = recording_->acquired.address(),
                            .pWaitDstStageMask = &first_use_of_image,
                            .commandBufferCount = 1,
                            .pCommandBuffers = &recording_->commands,
                            .signalSemaphoreCount = presents,
                            .pSignalSemaphores = &signal};
    running_.reserve(running_.size() + 1);
    // All that can fail comes before the GPU has the batch, so `finished` knows of whatever is running.
    as_vital([&] {
        begin_spare();
        check(api().vkEndCommandBuffer(commands()), "end commands");
        check(api().vkQueueSubmit(device_.queue, 1, &info, recording_->fence), "submit commands");
    });
    recording_->serial = ++submitted_;
    running_.push_back(std::move(recording_));
    take_spare();
    return submitted_;
}

void Queue::recycle(Batch& batch) const {
    check(api().vkResetFences(device_.handle, 1, batch.fence.address()), "reset a fence");
    check(api().vkResetCommandPool(device_.handle, batch.pool, 0), "reset commands");
    batch.descriptor_pools.resize((batch.descriptor_sets + sets_per_pool - 1) / sets_per_pool);
    for (const Owned<VkDescriptorPool>& pool : batch.descriptor_pools) {
        api().vkResetDescriptorPool(device_.handle, pool, 0);
    }
    batch.descriptor_sets = 0;
    batch.staged_bytes = 0;
}

bool Queue::has_run(const Batch& batch, bool wait) {
    // A second at a time, because a driver may look for a loss only when it is called.
    constexpr std::uint64_t second = 1'000'000'000;
    for (int seconds = 1; !hung_; ++seconds) {
        const VkResult result =
            api().vkWaitForFences(device_.handle, 1, batch.fence.address(), VK_TRUE, wait ? second : 0);
        as_vital([&] { check(result, "wait for the GPU"); });
        if (result != VK_TIMEOUT || !wait) {
            return result != VK_TIMEOUT;
        }
        hung_ = seconds >= longest_wait.count() && device_.physical.info.kind != AdapterKind::software;
    }
    throw DeviceLost("the GPU has not answered for " + std::to_string(longest_wait.count()) + " s");
}

Serial Queue::finished(Serial at_least) {
    while (!running_.empty()) {
        Batch& oldest = *running_.front();
        if (!has_run(oldest, oldest.serial <= at_least)) {
            break;
        }
        finished_ = oldest.serial;
        spare_.push_back(std::move(running_.front()));
        running_.erase(running_.begin());
        as_vital([&] { recycle(oldest); });
    }
    staging_.recycle(finished_);
    return finished_;
}

void Queue::wait_until_idle() {
    finished(submitted_); // First, because this wait has an end.
    as_vital([&] { check(api().vkQueueWaitIdle(device_.queue), "wait for the GPU"); });
}

} // namespace southpaw::gpu::vulkan
