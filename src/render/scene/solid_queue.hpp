#pragma once

#include "render/scene/standard_material.hpp"

#include <southpaw/gpu/device.hpp>

namespace southpaw::render {

/// Solid draws within one epoch may change places. A draw whose place matters comes between two epochs.
using Epoch = std::uint32_t;

/// Gathers solid instances by surface and lane, straight into the memory that the GPU will read them from.
class SolidQueue {
public:
    explicit SolidQueue(Device& device) : device_(device) {}

    /// Where to write one more instance. That memory must not be read.
    Instance* add(const Surface& surface, int lane, Epoch epoch) {
        Instance* place = add_to_open_run(surface, lane, epoch);
        return place != nullptr ? place : add_to_new_run(surface, lane, epoch);
    }
    /// Null if there is none with room.
    Instance* add_to_open_run(const Surface& surface, int lane, Epoch epoch) {
        const std::size_t index = surface.hints[lane].index;
        if (index < cursors_.size()) [[likely]] {
            Cursor& cursor = cursors_[index];
            if (cursor.takes(surface, lane, epoch) && cursor.next != cursor.end) [[likely]] {
                return cursor.next++;
            }
        }
        return nullptr;
    }

    /// Whether it has anything to show in that epoch, which is the latest.
    bool has_any_in(Epoch epoch) const { return newest_epoch_ == epoch; }
    std::size_t size() const { return runs_.size(); }

    /// Sorts by state, and draws the shadow maps. Nothing more may be added.
    void begin_drawing(StandardMaterial& material);
    /// Draws what is left of that epoch and the ones before it.
    void draw_through(Epoch epoch, StandardMaterial& material);
    void clear();

private:
    /// All that adding to a batch touches.
    struct Cursor {
        bool takes(const Surface& other, int other_lane, Epoch other_epoch) const {
            return surface == &other && lane == other_lane && epoch == other_epoch;
        }

        const Surface* surface;
        int lane;
        Epoch epoch;
        Instance* next = nullptr;
        Instance* end = nullptr;
    };

    struct Batch {
        std::shared_ptr<const Surface> surface;
        std::size_t capacity = 0; ///< Of all its runs.
        std::size_t last_run = 0;
    };

    /// A stretch of transient memory, and one draw. A batch that outgrows its run gets another.
    struct Run {
        std::size_t batch;
        BufferSlice instances;
    };

    struct Turn {
        std::uint64_t state;
        std::uint32_t material;
        std::uint32_t run;

        auto operator<=>(const Turn&) const = default;
    };

    Instance* add_to_new_run(const Surface& surface, int lane, Epoch epoch);
    void trim_runs();
    void sort_runs();

    Device& device_;
    std::vector<Cursor> cursors_; ///< One for each batch.
    std::vector<Batch> batches_;
    std::vector<Run> runs_;
    std::optional<Epoch> newest_epoch_;
    std::vector<std::uint32_t> first_runs_; ///< A hash table of the first run with each material.
    std::vector<Turn> order_;
    std::size_t drawn_ = 0; ///< Of `order_`.
};

} // namespace southpaw::render
