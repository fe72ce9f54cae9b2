#include "swarm.hpp"

#include "chance.hpp"

#include <algorithm>

namespace southpaw::demo {

namespace {

constexpr int rising_lanterns = 3000;
constexpr std::size_t floating_lanterns = 600;
constexpr int petals_per_tree = 150;

/// Grows from nothing as `age` leaves 0, and is gone again at 1.
float presence(float age) {
    return std::min({age * 40, (1 - age) * 6, 1.0F});
}

Matrix placed(Vec3 position, float size) {
    return {{size, 0, 0, 0}, {0, size, 0, 0}, {0, 0, size, 0}, {position, 1}};
}

} // namespace

Swarm::Swarm(const Level& level) {
    Chance chance(5);
    const auto drifter = [&](Vec3 home) {
        return Drifter{home, chance.between(0, 1), chance.between(0.7F, 1.3F),
                       chance.between(Color::hex(0xff9070), Color::white())};
    };
    for (int i = 0; i < rising_lanterns; ++i) {
        const Vec3 offset = chance.direction();
        const float stray = chance.between(0, 1);
        rising_.push_back(drifter(offset * (stray * stray * 26 + 3)));
    }
    while (floating_.size() < floating_lanterns) {
        const Vec3 way = heading(chance.angle());
        const Sphere berth{way * chance.between(15, 75), 1.5F};
        if (std::ranges::none_of(level.solids, [&](const Box& solid) { return intersects(berth, solid); })) {
            floating_.push_back(drifter(berth.center));
        }
    }
    for (const Vec3 crown : level.crowns) {
        for (int i = 0; i < petals_per_tree; ++i) {
            petals_.push_back(drifter(crown + chance.in_cube() * Vec3(3, 0.5F, 3)));
        }
    }
}

void Swarm::draw(Scene& scene, const Art& art, float time, std::size_t stride) const {
    // They rise in three streams that wind round the shrine.
    for (std::size_t i = 0; i < rising_.size(); i += stride) {
        const auto& [offset, phase, pace, tint] = rising_[i];
        const float age = glm::fract(phase + time * pace / 240);
        const float stream = 2 * pi * static_cast<float>(i % 3) / 3;
        const Vec3 course =
            heading(stream + 1 - age * 4) * (110 - 75 * age) + Vec3(0, age * (20 + 45 * age), 0);
        const Vec3 position = course + offset * Vec3(1, std::min(age * 3, 0.6F), 1);
        scene.draw(art.lantern, placed({position.x, std::abs(position.y), position.z}, 0.7F * presence(age)),
                   tint);
    }
    for (std::size_t i = 0; i < floating_.size(); i += stride) {
        const auto& [home, phase, pace, tint] = floating_[i];
        const float angle = 2 * pi * phase + time * pace / 5;
        scene.draw(art.lantern,
                   placed(home + heading(angle) + Vec3(0, 0.17F + 0.015F * std::sin(angle * 9), 0), 0.34F),
                   tint);
    }
    for (std::size_t i = 0; i < petals_.size(); i += stride) {
        const auto& [home, phase, pace, tint] = petals_[i];
        const float age = glm::fract(phase + time * pace / 11);
        const float flutter = age * 30 * pace + phase * 50;
        const Vec3 position = home + Vec3(-9 * pace, -home.y, -4) * age + heading(flutter / 2) * 0.3F;
        scene.draw(art.petal, Matrix::rotation_x(flutter) * placed(position, presence(age)));
    }
}

} // namespace southpaw::demo
