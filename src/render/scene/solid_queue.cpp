#include "render/scene/solid_queue.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace southpaw::render {

Instance* SolidQueue::add_to_new_run(const Surface& surface, int lane, Epoch epoch) {
    // A little more than last time, so that a steady scene takes one draw; beyond that, runs double.
    constexpr std::size_t shortest_run = 4;
    Surface::BatchHint& hint = surface.hints[lane];
    const bool is_open = hint.index < cursors_.size() && cursors_[hint.index].takes(surface, lane, epoch);
    const std::size_t wanted = is_open ? batches_[hint.index].capacity : hint.instances + hint.instances / 8;
    const std::size_t count = std::clamp(wanted, shortest_run, most_instances_in_a_draw);
    Transient run = device_.allocate(count * sizeof(Instance));

    if (!is_open) {
        hint = {static_cast<std::uint32_t>(batches_.size())};
        cursors_.push_back({&surface, lane, epoch});
        batches_.push_back({surface.shared_from_this()});
        newest_epoch_ = lane < first_shadow_lane ? epoch : newest_epoch_;
    }
    Batch& batch = batches_[hint.index];
    batch.capacity += count;
    batch.last_run = runs_.size();
    runs_.push_back({hint.index, std::move(run.slice)});
    Cursor& cursor = cursors_[hint.index];
    cursor.next = reinterpret_cast<Instance*>(run.memory.data());
    cursor.end = cursor.next + count;
    return cursor.next++;
}

void SolidQueue::trim_runs() {
    for (std::size_t i = 0; i < batches_.size(); ++i) {
        const Cursor& cursor = cursors_[i];
        const std::size_t unused = cursor.end - cursor.next;
        BufferSlice& last = runs_[batches_[i].last_run].instances;
        last = last.slice(0, last.size() - unused * sizeof(Instance));
        std::uint32_t& expected = cursor.surface->hints[cursor.lane].instances;
        expected = std::max(expected, static_cast<std::uint32_t>(batches_[i].capacity - unused));
    }
}

void SolidQueue::sort_runs() {
    // Materials are ranked by their first use, and not by a hash, so that every frame has the same order.
    constexpr std::uint32_t vacant = UINT32_MAX;
    first_runs_.assign(std::bit_ceil(2 * runs_.size()), vacant);
    const auto first_with_material_of = [&](std::uint32_t run) {
        const auto hash_at = [&](std::uint32_t i) { return cursors_[runs_[i].batch].surface->material_hash; };
        for (std::size_t place = hash_at(run);; ++place) {
            std::uint32_t& first = first_runs_[place & (first_runs_.size() - 1)];
            if (first == vacant || hash_at(first) == hash_at(run)) {
                return first = std::min(first, run);
            }
        }
    };

    for (std::uint32_t run = 0; run < runs_.size(); ++run) {
        const Cursor& cursor = cursors_[runs_[run].batch];
        const bool casts = cursor.lane >= first_shadow_lane;
        const std::uint64_t stage = casts ? cursor.lane : std::uint64_t{lane_count} + cursor.epoch;
        const Features features = cursor.surface->features & (casts ? feature::of_casters : ~0U);
        order_.push_back({stage << 32 | features << 1 | (cursor.lane == mirrored_lane ? 1 : 0),
                          first_with_material_of(run), run});
    }
    std::ranges::sort(order_);
}

void SolidQueue::begin_drawing(StandardMaterial& material) {
    trim_runs();
    sort_runs();
    for (; drawn_ < order_.size(); ++drawn_) {
        const Run& run = runs_[order_[drawn_].run];
        const Cursor& cursor = cursors_[run.batch];
        if (cursor.lane < first_shadow_lane) {
            break;
        }
        material.draw_casters(cursor.lane - first_shadow_lane, *cursor.surface, run.instances);
    }
}

void SolidQueue::draw_through(Epoch epoch, StandardMaterial& material) {
    for (; drawn_ < order_.size(); ++drawn_) {
        const Run& run = runs_[order_[drawn_].run];
        const Cursor& cursor = cursors_[run.batch];
        if (cursor.epoch > epoch) {
            break;
        }
        material.draw(*cursor.surface, {.mirrored = cursor.lane == mirrored_lane}, run.instances);
    }
}

void SolidQueue::clear() {
    cursors_.clear();
    batches_.clear();
    runs_.clear();
    order_.clear();
    drawn_ = 0;
    newest_epoch_.reset();
}

} // namespace southpaw::render
