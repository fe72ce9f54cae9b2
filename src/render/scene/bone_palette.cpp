#include "render/scene/bone_palette.hpp"

#include <algorithm>
#include <cmath>

namespace southpaw::render {

Extent BonePalette::place(const Rig& rig, const Matrix* nodes, const Rows& world) {
    placed_.assign(rig.skin.bones.size(), world);
    first_.reset();
    Float4 low(INFINITY);
    Float4 high(-INFINITY);
    for (const auto& [index, reach] : rig.moving_bones) {
        const Bone& bone = rig.skin.bones[index];
        const Rows placed = Rows(bone.inverse_bind) * Rows(nodes[bone.node]) * world;
        placed_[index] = placed;
        const Extent moved = reach.in(placed);
        low = lesser(low, moved.low());
        high = greater(high, moved.high());
    }
    return {(low + high) * Float4(0.5F), (high - low) * Float4(0.5F)};
}

std::size_t BonePalette::keep() {
    if (!first_) {
        first_ = kept_.size();
        for (const Rows& bone : placed_) {
            kept_.push_back(Instance::columns_of(bone));
        }
    }
    return *first_;
}

BufferSlice BonePalette::upload(Device& device) const {
    return kept_.empty() ? BufferSlice() : device.upload(bytes_of(kept_));
}

} // namespace southpaw::render
