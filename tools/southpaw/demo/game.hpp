#pragma once

#include "chance.hpp"
#include "level.hpp"
#include "walker.hpp"

namespace southpaw::demo {

/// What the player asks for in one frame.
struct Controls {
    Vec2 walk{0}; ///< Right and ahead, at most 1 long.
    Vec2 look{0}; ///< Right and down, in radians.
    bool jump = false;
    bool fire = false;
};

struct Wisp {
    static constexpr float radius = 0.75F;

    Vec3 haunt;
    Vec3 position;
};

/// A bolt, or a shard of what one has hit.
struct Spark {
    Vec3 position;
    Vec3 velocity;
    float life; ///< The seconds that it has left.
};

/// The rules, with no drawing and no devices: catch all the wisps, as quickly as you can.
class Game {
public:
    /// The level must outlive it.
    explicit Game(const Level& level);

    void advance(const Controls& controls, float seconds);

    Camera camera() const;
    Vec3 feet() const { return walker_.feet(); }
    float time() const { return time_; }
    /// From 1 as a bolt leaves to 0 when the next may.
    float recoil() const;
    /// Whether all are caught, and the last burst has faded.
    bool is_won() const { return wisps_.empty() && shards_.empty(); }
    /// The time until the last wisp was caught.
    float score() const { return score_; }

    std::span<const Wisp> wisps() const { return wisps_; }
    std::span<const Spark> bolts() const { return bolts_; }
    std::span<const Spark> shards() const { return shards_; }

private:
    void move_player(const Controls& controls, float seconds);
    void fly(Spark& bolt, float seconds);
    void burst(Vec3 position, int shards, float speed);

    const Level& level_;
    Walker walker_;
    FirstPersonController eye_;
    Vec3 firm_ground_;
    float time_ = 0;
    float score_ = 0;
    float next_shot_ = 0;
    std::vector<Wisp> wisps_;
    std::vector<Spark> bolts_;
    std::vector<Spark> shards_;
    Chance chance_{3};
};

} // namespace southpaw::demo
