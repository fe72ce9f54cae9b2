#include "core/misuse.hpp"

#include <southpaw/app/clock.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <thread>

namespace southpaw {

namespace {

double snap_to_display(double steps) {
    constexpr std::array ratios{1.0, 2.0, 3.0, 4.0, 1.0 / 2, 1.0 / 3, 1.0 / 4};
    const auto close =
        std::ranges::find_if(ratios, [&](double ratio) { return std::abs(steps - ratio) <= 0.025 * ratio; });
    return close != ratios.end() ? *close : steps;
}

} // namespace

Clock::Clock(double longest_step) : longest_step_(longest_step) {
    if (!(longest_step > 0)) {
        misuse("the longest step is {} s; it must be above 0", longest_step);
    }
}

void Clock::tick(TimePoint now) {
    if (ticks_ > 0) {
        delta_ = std::clamp(std::chrono::duration<double>(now - last_).count(), 0.0, longest_step_);
        time_ += delta_;
    }
    last_ = now;
    ++ticks_;
}

FixedStep::FixedStep(double seconds) : seconds_(seconds) {
    if (!(seconds >= 1e-5 && seconds <= 60)) {
        misuse("a fixed step of {} s is not from 0.00001 to 60; for 60 steps a second, give 1.0 / 60",
               seconds);
    }
}

int FixedStep::advance(double delta) {
    constexpr double rounding = 1e-6; // Three thirds must make a whole.
    constexpr double most_steps = 1e9;
    remainder_ += delta > 0 ? snap_to_display(std::min(delta / seconds_, most_steps)) : 0;
    const double due = std::floor(remainder_ + rounding);
    remainder_ = std::max(remainder_ - due, 0.0);
    return static_cast<int>(due);
}

FrameLimiter::FrameLimiter(double frames_per_second) {
    if (frames_per_second >= 0.1) {
        period_ =
            std::chrono::round<TimePoint::duration>(std::chrono::duration<double>(1 / frames_per_second));
    } else if (frames_per_second != 0) {
        misuse("a limit of {} frames a second must be 0 for none, or at least 0.1", frames_per_second);
    }
}

TimePoint FrameLimiter::next(TimePoint now) {
    start_ = std::max(start_ + period_, now);
    return start_;
}

void FrameLimiter::wait() {
    std::this_thread::sleep_until(next(std::chrono::steady_clock::now()));
}

} // namespace southpaw
