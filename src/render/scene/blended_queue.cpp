#include "render/scene/blended_queue.hpp"

#include <algorithm>

namespace southpaw::render {

void BlendedQueue::add(const Surface& surface, const Instance& instance, bool mirrored, float depth) {
    std::uint32_t& group = surface.blended_hint;
    if (group >= surfaces_.size() || surfaces_[group].get() != &surface) [[unlikely]] {
        group = static_cast<std::uint32_t>(surfaces_.size());
        surfaces_.push_back(surface.shared_from_this());
    }
    items_.push_back(
        {mirrored ? Kind::mirrored : Kind::plain, group, static_cast<std::uint32_t>(instances_.size())});
    instances_.push_back(instance);
    order_.add(depth);
}

void BlendedQueue::add_record(std::uint32_t batch, std::uint32_t record, float depth) {
    items_.push_back({Kind::effect, batch, record});
    order_.add(depth);
}

void BlendedQueue::draw(StandardMaterial& material, const DrawRecords& draw_records) {
    const std::span<const DepthOrder::Entry> sorted = order_.sorted();
    for (auto next = sorted.begin(); next != sorted.end();) {
        const Item leader = items_[next->index];
        for (places_.clear(); next != sorted.end() && places_.size() < most_instances_in_a_draw; ++next) {
            const Item& item = items_[next->index];
            if (item.group != leader.group || item.kind != leader.kind) {
                break;
            }
            places_.push_back(item.place);
        }
        if (leader.kind == Kind::effect) {
            draw_records(leader.group, places_);
        } else {
            draw_instances(leader, material);
        }
    }
}

void BlendedQueue::draw_instances(const Item& leader, StandardMaterial& material) {
    const Transient run = device_.allocate(places_.size() * sizeof(Instance));
    std::ranges::transform(places_, reinterpret_cast<Instance*>(run.memory.data()),
                           [&](std::uint32_t place) { return instances_[place]; });
    material.draw(*surfaces_[leader.group], {.mirrored = leader.kind == Kind::mirrored, .blended = true},
                  run.slice);
}

void BlendedQueue::clear() {
    order_.clear();
    items_.clear();
    surfaces_.clear();
    instances_.clear();
}

} // namespace southpaw::render
