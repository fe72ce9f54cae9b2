#include "game.hpp"

#include <algorithm>

namespace southpaw::demo {

namespace {

constexpr float walking_speed = 7;
constexpr float eye_height = 1.65F;
constexpr float bolt_speed = 70;
constexpr float reload_time = 0.25F;

Vec3 wisp_position(Vec3 haunt, float time) {
    const float angle = time * 0.6F + haunt.x + haunt.z;
    return haunt + heading(angle) * 1.8F + Vec3(0, 0.6F * std::sin(angle * 2.3F), 0);
}

} // namespace

Game::Game(const Level& level)
    : level_(level), walker_(level.solids, level.start), firm_ground_(level.start) {
    eye_.position = level.start + Vec3(0, eye_height, 0);
    for (const Vec3 haunt : level.haunts) {
        wisps_.push_back({haunt, wisp_position(haunt, 0)});
    }
}

Camera Game::camera() const {
    return eye_.camera({.fov_y = radians(62)});
}

float Game::recoil() const {
    return std::max(0.0F, next_shot_ - time_) / reload_time;
}

void Game::advance(const Controls& controls, float seconds) {
    time_ += seconds;
    if (!wisps_.empty()) {
        score_ = time_;
    }
    move_player(controls, seconds);
    if (controls.fire && time_ >= next_shot_) {
        next_shot_ = time_ + reload_time;
        bolts_.push_back({eye_.position, eye_.forward() * bolt_speed, 1.5F});
    }
    for (Spark& bolt : bolts_) {
        fly(bolt, seconds);
    }
    for (Wisp& wisp : wisps_) {
        wisp.position = wisp_position(wisp.haunt, time_);
    }
    for (Spark& shard : shards_) {
        shard.velocity -= (shard.velocity * 2.5F + Vec3(0, 3, 0)) * seconds;
        shard.position += shard.velocity * seconds;
        shard.life -= seconds;
    }
    const auto is_spent = [](const Spark& spark) { return spark.life <= 0; };
    std::erase_if(bolts_, is_spent);
    std::erase_if(shards_, is_spent);
}

void Game::move_player(const Controls& controls, float seconds) {
    eye_.look(controls.look);
    walker_.advance(eye_.level_step({controls.walk.x, 0, controls.walk.y}) * walking_speed, controls.jump,
                    seconds);
    if (walker_.is_standing()) {
        firm_ground_ = walker_.feet();
    } else if (walker_.feet().y < -0.8F) {
        burst(walker_.feet() * Vec3(1, 0, 1), 60, 6);
        walker_ = Walker(level_.solids, firm_ground_);
    }
    // The eye follows a step up smoothly.
    const Vec3 goal = walker_.feet() + Vec3(0, eye_height, 0);
    eye_.position = {goal.x, std::lerp(goal.y, eye_.position.y, std::exp(-18 * seconds)), goal.z};
}

void Game::fly(Spark& bolt, float seconds) {
    const Ray path{bolt.position, bolt.velocity};
    float flown = seconds;
    const auto stops_it = [&](const auto& shape) {
        const float before = flown;
        flown = std::min(flown, path.hit(shape).value_or(flown));
        return flown < before;
    };
    stops_it(Plane{});
    std::ranges::for_each(level_.solids, stops_it);
    auto caught = wisps_.end();
    for (auto wisp = wisps_.begin(); wisp != wisps_.end(); ++wisp) {
        caught = stops_it(Sphere{wisp->position, Wisp::radius}) ? wisp : caught;
    }

    bolt.position = path.at(flown);
    bolt.life = flown < seconds ? 0 : bolt.life - seconds;
    if (caught != wisps_.end()) {
        burst(caught->position, 400, 14);
        wisps_.erase(caught);
    } else if (flown < seconds) {
        burst(bolt.position, 24, 5);
    }
}

void Game::burst(Vec3 position, int shards, float speed) {
    for (int i = 0; i < shards; ++i) {
        const Vec3 direction = chance_.direction();
        shards_.push_back(
            {position, direction * speed * chance_.between(0.2F, 1), chance_.between(0.5F, 1.6F)});
    }
}

} // namespace southpaw::demo
