#include "walker.hpp"

#include <algorithm>
#include <cmath>

namespace southpaw::demo {

namespace {

constexpr float highest_step = 0.45F;
constexpr float gravity = 20;
constexpr float jump_speed = 7;
constexpr float agility = 12;
/// Short enough that nothing is passed through.
constexpr float longest_move = 1.0F / 60;

} // namespace

void Walker::advance(Vec3 wish, bool jump, float seconds) {
    if (jump && is_standing_) {
        velocity_.y = jump_speed;
    }
    const int moves = static_cast<int>(std::ceil(seconds / longest_move));
    for (int i = 0; i < moves; ++i) {
        const float each = seconds / static_cast<float>(moves);
        velocity_ += (wish - velocity_) * Vec3(1, 0, 1) * (agility * each);
        slide({velocity_.x * each, 0, 0});
        slide({0, 0, velocity_.z * each});
        fall(each);
    }
}

const Box* Walker::obstacle_at(Vec3 feet) const {
    const Box body{feet - Vec3(radius, 0, radius), feet + Vec3(radius, height, radius)};
    // To stand on a box is not to be in it.
    const auto found = std::ranges::find_if(solids_, [&](const Box& solid) {
        return all(lessThan(body.min, solid.max)) && all(lessThan(solid.min, body.max));
    });
    return found == solids_.end() ? nullptr : &*found;
}

void Walker::slide(Vec3 step) {
    Vec3 goal = feet_ + step;
    if (const Box* obstacle = obstacle_at(goal)) {
        goal.y = obstacle->max.y;
    }
    if (goal.y - feet_.y <= highest_step && obstacle_at(goal) == nullptr) {
        feet_ = goal;
    }
}

void Walker::fall(float seconds) {
    velocity_.y -= gravity * seconds;
    Vec3 goal = feet_ + Vec3(0, velocity_.y * seconds, 0);
    is_standing_ = false;
    while (const Box* obstacle = obstacle_at(goal)) {
        is_standing_ = goal.y < feet_.y;
        velocity_.y = 0;
        if (!is_standing_) {
            return;
        }
        goal.y = obstacle->max.y;
    }
    feet_ = goal;
}

} // namespace southpaw::demo
