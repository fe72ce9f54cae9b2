#include <southpaw/app/clock.hpp>

#include <algorithm>

namespace southpaw {

void Clock::tick(std::chrono::steady_clock::time_point now) {
    if (ticks_ > 0) {
        delta_ =
            fixed_step_.value_or(std::min(std::chrono::duration<double>(now - last_).count(), longest_step));
        time_ = fixed_step_ ? *fixed_step_ * static_cast<double>(ticks_) : time_ + delta_;
    }
    last_ = now;
    ++ticks_;
}

} // namespace southpaw
