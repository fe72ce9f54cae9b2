#pragma once

#include <chrono>
#include <cstdint>
#include <optional>

namespace southpaw {

/// The time of each frame, in seconds from the first.
class Clock {
public:
    /// A stall counts as no more than this, so that nothing jumps through a wall after one.
    static constexpr double longest_step = 0.25;

    /// Follows real time; or, with a fixed step, advances by just that.
    explicit Clock(std::optional<double> fixed_step = std::nullopt) : fixed_step_(fixed_step) {}

    /// Starts a frame.
    void tick(std::chrono::steady_clock::time_point now = std::chrono::steady_clock::now());

    double time() const { return time_; }
    /// From the frame before; 0 in the first.
    double delta() const { return delta_; }
    std::uint64_t ticks() const { return ticks_; }

private:
    std::optional<double> fixed_step_;
    std::chrono::steady_clock::time_point last_;
    double time_ = 0;
    double delta_ = 0;
    std::uint64_t ticks_ = 0;
};

} // namespace southpaw
