#pragma once

#include <chrono>
#include <cstdint>

namespace southpaw {

using TimePoint = std::chrono::steady_clock::time_point;

/// The time of each frame, in seconds from the first.
class Clock {
public:
    /// A stall counts as no more than `longest_step`, so that nothing jumps through a wall after one. Throws
    /// UsageError unless that is above 0.
    explicit Clock(double longest_step = 0.25);

    /// Starts a frame.
    void tick(TimePoint now = std::chrono::steady_clock::now());
    /// Time that the program has slept through, which is not to count.
    void skip(TimePoint::duration slept) { last_ += slept; }

    double time() const { return time_; }
    /// From the frame before; 0 in the first.
    double delta() const { return delta_; }
    std::uint64_t ticks() const { return ticks_; }

private:
    double longest_step_;
    TimePoint last_;
    double time_ = 0;
    double delta_ = 0;
    std::uint64_t ticks_ = 0;
};

/// Divides frames of any length into updates of one length.
class FixedStep {
public:
    /// Throws UsageError unless `seconds` is from 0.00001 to 60.
    explicit FixedStep(double seconds);

    /// How many steps are due after a frame of that length. One that is within 2.5% of 1 to 4 steps, or of a
    /// half, third or quarter of one, counts as exactly that: a display's jitter and drift would otherwise
    /// add up to a doubled or missing step now and then.
    int advance(double delta);

    double seconds() const { return seconds_; }
    /// How far the frame is past the last step, as a part of one: from 0 to below 1.
    double remainder() const { return remainder_; }

private:
    double seconds_;
    double remainder_ = 0;
};

/// Spaces frames evenly.
class FrameLimiter {
public:
    /// 0 is no limit. Throws UsageError for anything else below 0.1.
    explicit FrameLimiter(double frames_per_second = 0);

    /// When the next frame may start. Oversleeping is made up for, but a slow frame is not.
    TimePoint next(TimePoint now);
    /// Sleeps until then.
    void wait();

private:
    TimePoint::duration period_{};
    TimePoint start_;
};

} // namespace southpaw
