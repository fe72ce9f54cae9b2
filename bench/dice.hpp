#pragma once

#include <southpaw/core/color.hpp>

#include <random>

namespace southpaw::bench {

/// The same throws in every run.
class Dice {
public:
    float between(float low, float high) { return std::uniform_real_distribution(low, high)(random_); }
    int below(int limit) { return static_cast<int>(random_() % limit); }
    Color color() { return {between(0.3F, 1), between(0.3F, 1), between(0.3F, 1)}; }

private:
    std::mt19937 random_{2027};
};

} // namespace southpaw::bench
