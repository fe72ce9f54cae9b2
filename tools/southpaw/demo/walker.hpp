#pragma once

#include <southpaw/core/box.hpp>

#include <span>

namespace southpaw::demo {

/// A body among boxes: it slides along walls, climbs steps, jumps and falls.
class Walker {
public:
    static constexpr float radius = 0.35F;
    static constexpr float height = 1.8F;

    /// The boxes must outlive it.
    Walker(std::span<const Box> solids, Vec3 feet) : solids_(solids), feet_(feet) {}

    /// `wish` is a level velocity, which it takes a moment to reach.
    void advance(Vec3 wish, bool jump, float seconds);

    Vec3 feet() const { return feet_; }
    bool is_standing() const { return is_standing_; }

private:
    const Box* obstacle_at(Vec3 feet) const;
    void slide(Vec3 step);
    void fall(float seconds);

    std::span<const Box> solids_;
    Vec3 feet_;
    Vec3 velocity_{0};
    bool is_standing_ = false;
};

} // namespace southpaw::demo
