#pragma once

#include "render/scene/standard_material.hpp"

#include <southpaw/gpu/device.hpp>

namespace southpaw::render {

/// Gathers solid instances by surface, straight into the memory that the GPU will read them from.
class SolidQueue {
public:
    explicit SolidQueue(Device& device) : device_(device) {}

    void add(const std::shared_ptr<const Surface>& surface, const Matrix& world, Color tint) {
        const bool mirrored = world.mirrors();
        const std::size_t index = surface->hints[mirrored ? 1 : 0].index;
        Batch* batch = index < batches_.size() ? &batches_[index] : nullptr;
        if (batch == nullptr || batch->surface != surface || batch->mirrored != mirrored) [[unlikely]] {
            batch = &start_batch(surface, mirrored);
        } else if (batch->next == batch->end) [[unlikely]] {
            start_run(index);
        }
        *batch->next++ = Instance(world, tint);
    }

    /// Draws everything, and empties the queue even if that fails.
    void flush(Context& context, StandardMaterial& material);

private:
    struct Batch {
        std::shared_ptr<const Surface> surface;
        bool mirrored = false;
        Instance* next = nullptr;
        Instance* end = nullptr;
        std::size_t capacity = 0; ///< Of all its runs.
        std::size_t last_run = 0;
    };

    /// A stretch of transient memory, and one draw. A batch that outgrows its run gets another.
    struct Run {
        std::size_t batch;
        std::size_t order;
        BufferSlice instances;
    };

    Batch& start_batch(const std::shared_ptr<const Surface>& surface, bool mirrored);
    void start_run(std::size_t index);

    Device& device_;
    std::vector<Batch> batches_;
    std::vector<Run> runs_;
};

/// Keeps blended instances until they can be drawn from back to front.
class BlendedQueue {
public:
    explicit BlendedQueue(Device& device) : device_(device) {}

    void add(const std::shared_ptr<const Surface>& surface, const Matrix& world, Color tint,
             const Matrix& view);
    /// Draws everything, and empties the queue even if that fails.
    void flush(Context& context, StandardMaterial& material);

private:
    struct Item {
        Instance instance;
        std::shared_ptr<const Surface> surface;
        bool mirrored;
    };

    Device& device_;
    std::vector<Item> items_;
    std::vector<std::pair<float, std::uint32_t>> order_; ///< Nearness, and the index of the item.
};

} // namespace southpaw::render
