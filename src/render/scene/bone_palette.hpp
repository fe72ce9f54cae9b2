#pragma once

#include "render/scene/standard_material.hpp"

namespace southpaw::render {

/// The bones of all the skinned instances of a batch.
class BonePalette {
public:
    /// Works out one mesh's bones, from its space to where `nodes` and `world` put it. Gives its extent
    /// there.
    Extent place(const Rig& rig, const Matrix* nodes, const Rows& world);
    std::span<const Rows> placed() const { return placed_; }
    /// Adds those to the batch, once, and gives the index of the first.
    std::size_t keep();

    std::size_t size() const { return kept_.size(); }
    /// Nothing if none were kept.
    BufferSlice upload(Device& device) const;
    void clear() { kept_.clear(); }

private:
    std::vector<Rows> placed_;
    std::optional<std::size_t> first_;
    std::vector<Instance::Columns> kept_;
};

} // namespace southpaw::render
