#pragma once

#include <southpaw/southpaw.hpp>

#include <cmath>
#include <random>

namespace southpaw::demo {

/// Seeded, and the same with every standard library, whose distributions differ. Braces keep its calls in
/// order.
class Chance {
public:
    explicit Chance(std::uint32_t seed) : engine_(seed) {}

    float between(float low, float high) {
        return std::lerp(low, high, static_cast<float>(engine_() >> 8) / (1 << 24));
    }
    float angle() { return between(0, 2 * pi); }
    Vec3 in_cube() { return {between(-1, 1), between(-1, 1), between(-1, 1)}; }
    Vec3 direction() { return normalize(in_cube()); }

    Color between(Color from, Color to) { return lerp(from, to, between(0, 1)).with_alpha(1); }

private:
    std::mt19937 engine_;
};

/// On the level circle of radius 1, from +z towards +x.
inline Vec3 heading(float angle) {
    return {std::sin(angle), 0, std::cos(angle)};
}

} // namespace southpaw::demo
