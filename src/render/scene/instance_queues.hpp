#pragma once

#include "render/scene/standard_material.hpp"

#include <southpaw/gpu/device.hpp>

namespace southpaw::render {

/// Draws within one epoch may change places. A draw whose place matters has an epoch to itself.
using Epoch = std::uint32_t;

/// Gathers solid instances by surface and lane, straight into the memory that the GPU will read them from.
class SolidQueue {
public:
    explicit SolidQueue(Device& device) : device_(device) {}

    /// `make` gives the Instance, which is then built where it belongs.
    void add(const std::shared_ptr<const Surface>& surface, int lane, Epoch epoch, const auto& make) {
        const std::size_t index = surface->hints[lane].index;
        Batch* batch = index < batches_.size() ? &batches_[index] : nullptr;
        if (batch == nullptr || batch->surface != surface || batch->lane != lane || batch->epoch != epoch)
            [[unlikely]] {
            batch = &start_batch(surface, lane, epoch);
        } else if (batch->next == batch->end) [[unlikely]] {
            start_run(index, batch->capacity);
        }
        *batch->next++ = make();
    }

    /// Sorts by state, and draws the shadow maps. Nothing more may be added.
    void begin_drawing(StandardMaterial& material);
    /// Draws what is left of that epoch and the ones before it.
    void draw_through(Epoch epoch, StandardMaterial& material);
    void clear();

private:
    struct Batch {
        std::shared_ptr<const Surface> surface;
        int lane = 0;
        Epoch epoch = 0;
        Instance* next = nullptr;
        Instance* end = nullptr;
        std::size_t capacity = 0; ///< Of all its runs.
        std::size_t last_run = 0;
    };

    /// A stretch of transient memory, and one draw. A batch that outgrows its run gets another.
    struct Run {
        std::size_t batch;
        BufferSlice instances;
    };

    Batch& start_batch(const std::shared_ptr<const Surface>& surface, int lane, Epoch epoch);
    void start_run(std::size_t index, std::size_t wanted);

    Device& device_;
    std::vector<Batch> batches_;
    std::vector<Run> runs_;
    std::vector<std::tuple<std::uint64_t, std::size_t, std::size_t>> order_; ///< State, batch and run.
    std::size_t drawn_ = 0;                                                  ///< Of `order_`.
};

/// Keeps blended instances until they can be drawn from back to front.
class BlendedQueue {
public:
    explicit BlendedQueue(Device& device) : device_(device) {}

    void add(const std::shared_ptr<const Surface>& surface, const Instance& instance, bool mirrored,
             float depth);
    void draw(StandardMaterial& material);
    void clear();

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
