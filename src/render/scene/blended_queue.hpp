#pragma once

#include "render/scene/depth_order.hpp"
#include "render/scene/standard_material.hpp"

#include <functional>

namespace southpaw::render {

/// Keeps what is see-through until it can be drawn from back to front: instances of the standard material,
/// and draws that an EffectQueue has recorded. Neighbours in depth that are alike still share a draw.
class BlendedQueue {
public:
    using DrawRecords = std::function<void(std::uint32_t batch, std::span<const std::uint32_t> records)>;

    explicit BlendedQueue(Device& device) : device_(device) {}

    void add(const Surface& surface, const Instance& instance, bool mirrored, float depth);
    void add_record(std::uint32_t batch, std::uint32_t record, float depth);

    std::size_t size() const { return items_.size(); }
    void draw(StandardMaterial& material, const DrawRecords& draw_records);
    void clear();

private:
    enum class Kind : std::uint8_t { plain, mirrored, effect };

    struct Item {
        Kind kind;
        std::uint32_t group; ///< Of `surfaces_`, or the effect's batch.
        std::uint32_t place; ///< Of `instances_`, or the effect's record.
    };

    void draw_instances(const Item& leader, StandardMaterial& material);

    Device& device_;
    DepthOrder order_;
    std::vector<Item> items_;
    std::vector<std::shared_ptr<const Surface>> surfaces_;
    std::vector<Instance> instances_;
    std::vector<std::uint32_t> places_; ///< Those of one draw.
};

} // namespace southpaw::render
