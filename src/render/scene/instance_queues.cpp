#include "render/scene/instance_queues.hpp"

#include "core/at_scope_exit.hpp"

#include <algorithm>
#include <cmath>

namespace southpaw::render {

namespace {

constexpr std::size_t shortest_run = 4;
constexpr std::size_t longest_run = 16384;

} // namespace

SolidQueue::Batch& SolidQueue::start_batch(const std::shared_ptr<const Surface>& surface, bool mirrored) {
    surface->hints[mirrored ? 1 : 0].index = batches_.size();
    batches_.push_back({surface, mirrored});
    start_run(batches_.size() - 1);
    return batches_.back();
}

void SolidQueue::start_run(std::size_t index) {
    // As many as last time, so that a steady scene takes one draw; and beyond that, twice as many.
    Batch& batch = batches_[index];
    const std::size_t expected = batch.surface->hints[batch.mirrored ? 1 : 0].instances;
    const std::size_t wanted = expected > batch.capacity ? expected - batch.capacity : batch.capacity;
    const std::size_t count = std::clamp(wanted, shortest_run, longest_run);

    Transient run = device_.allocate(count * sizeof(Instance));
    runs_.push_back({index, runs_.size(), std::move(run.slice)});
    batch.next = reinterpret_cast<Instance*>(run.memory.data());
    batch.end = batch.next + count;
    batch.capacity += count;
    batch.last_run = runs_.size() - 1;
}

void SolidQueue::flush(Context& context, StandardMaterial& material) {
    const AtScopeExit empty([this] {
        batches_.clear();
        runs_.clear();
    });
    std::ranges::sort(runs_, {}, [](const Run& run) { return std::pair(run.batch, run.order); });
    for (const Run& run : runs_) {
        const Batch& batch = batches_[run.batch];
        const std::size_t unused = run.order == batch.last_run ? batch.end - batch.next : 0;
        batch.surface->hints[batch.mirrored ? 1 : 0].instances = batch.capacity - unused;
        material.draw(context, *batch.surface, {.mirrored = batch.mirrored},
                      run.instances.slice(0, run.instances.size() - unused * sizeof(Instance)));
    }
}

void BlendedQueue::add(const std::shared_ptr<const Surface>& surface, const Matrix& world, Color tint,
                       const Matrix& view) {
    const float depth = view.transform_point(world.transform_point(surface->center)).z;
    items_.push_back({Instance(world, tint), surface, world.mirrors()});
    order_.emplace_back(std::isnan(depth) ? 0 : -depth, items_.size() - 1);
}

void BlendedQueue::flush(Context& context, StandardMaterial& material) {
    const AtScopeExit empty([this] {
        items_.clear();
        order_.clear();
    });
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
        material.draw(context, *leader.surface, {.mirrored = leader.mirrored, .blended = true}, run.slice);
        first = last;
    }
}

} // namespace southpaw::render
