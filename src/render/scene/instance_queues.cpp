#include "render/scene/instance_queues.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace southpaw::render {

namespace {

constexpr std::size_t shortest_run = 4;
constexpr std::size_t longest_run = 16384;

} // namespace

SolidQueue::Batch& SolidQueue::start_batch(const std::shared_ptr<const Surface>& surface, int lane,
                                           Epoch epoch) {
    // A little more than last time, so that a steady scene takes one draw; beyond that, runs double.
    const std::size_t expected =
        std::exchange(surface->hints[lane], {static_cast<std::uint32_t>(batches_.size())}).instances;
    batches_.push_back({surface, lane, epoch});
    start_run(batches_.size() - 1, expected + expected / 8);
    return batches_.back();
}

void SolidQueue::start_run(std::size_t index, std::size_t wanted) {
    const std::size_t count = std::clamp(wanted, shortest_run, longest_run);
    Transient run = device_.allocate(count * sizeof(Instance));
    runs_.push_back({index, std::move(run.slice)});
    Batch& batch = batches_[index];
    batch.next = reinterpret_cast<Instance*>(run.memory.data());
    batch.end = batch.next + count;
    batch.capacity += count;
    batch.last_run = runs_.size() - 1;
}

void SolidQueue::begin_drawing(StandardMaterial& material) {
    for (const Batch& batch : batches_) {
        const std::size_t unused = batch.end - batch.next;
        BufferSlice& last = runs_[batch.last_run].instances;
        last = last.slice(0, last.size() - unused * sizeof(Instance));
        std::uint32_t& expected = batch.surface->hints[batch.lane].instances;
        expected = std::max(expected, static_cast<std::uint32_t>(batch.capacity - unused));
    }
    for (std::size_t i = 0; i < runs_.size(); ++i) {
        const Batch& batch = batches_[runs_[i].batch];
        const bool casts = batch.lane >= first_shadow_lane;
        const std::uint64_t stage = casts ? batch.lane : std::uint64_t{lane_count} + batch.epoch;
        const Features features = batch.surface->features & (casts ? feature::of_casters : ~0U);
        order_.emplace_back(stage << 32 | features << 1 | (batch.lane == mirrored_lane ? 1 : 0),
                            runs_[i].batch, i);
    }
    std::ranges::sort(order_);

    for (; drawn_ < order_.size(); ++drawn_) {
        const auto [state, batch, run] = order_[drawn_];
        if (batches_[batch].lane < first_shadow_lane) {
            break;
        }
        material.draw_casters(batches_[batch].lane - first_shadow_lane, *batches_[batch].surface,
                              runs_[run].instances);
    }
}

void SolidQueue::draw_through(Epoch epoch, StandardMaterial& material) {
    for (; drawn_ < order_.size(); ++drawn_) {
        const auto [state, batch, run] = order_[drawn_];
        if (batches_[batch].epoch > epoch) {
            break;
        }
        material.draw(*batches_[batch].surface, {.mirrored = batches_[batch].lane == mirrored_lane},
                      runs_[run].instances);
    }
}

void SolidQueue::clear() {
    batches_.clear();
    runs_.clear();
    order_.clear();
    drawn_ = 0;
}

void BlendedQueue::add(const std::shared_ptr<const Surface>& surface, const Instance& instance, bool mirrored,
                       float depth) {
    items_.push_back({instance, surface, mirrored});
    order_.emplace_back(std::isnan(depth) ? 0 : -depth, items_.size() - 1);
}

void BlendedQueue::draw(StandardMaterial& material) {
    std::ranges::sort(order_);
    for (auto first = order_.begin(); first != order_.end();) {
        // Neighbours in depth that are of one surface still share a draw.
        const Item& leader = items_[first->second];
        const auto last =
            std::find_if(first, first + std::min<std::ptrdiff_t>(order_.end() - first, longest_run),
                         [&](const auto& entry) {
                             const Item& item = items_[entry.second];
                             return item.surface != leader.surface || item.mirrored != leader.mirrored;
                         });
        const Transient run = device_.allocate((last - first) * sizeof(Instance));
        std::transform(first, last, reinterpret_cast<Instance*>(run.memory.data()),
                       [&](const auto& entry) { return items_[entry.second].instance; });
        material.draw(*leader.surface, {.mirrored = leader.mirrored, .blended = true}, run.slice);
        first = last;
    }
}

void BlendedQueue::clear() {
    items_.clear();
    order_.clear();
}

} // namespace southpaw::render
