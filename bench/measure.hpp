#pragma once

#include "engine.hpp"

#include <functional>

namespace southpaw::bench {

struct Effort {
    int runs = 5;
    int fewest_frames = 3; ///< Of a run.
    double run_ms = 200;
};

inline constexpr Effort quick_effort{.runs = 1, .fewest_frames = 2, .run_ms = 100};

/// Times are for each frame: the mean of a run, and the median of the runs.
struct Measurement {
    double ms = 0;
    double cpu_ms = 0;
    std::optional<double> gpu_ms;
    double first_frame_ms = 0;          ///< From starting the engine until the GPU has drawn a frame.
    std::optional<double> memory_mib;   ///< How far the process's resident memory rose at its peak.
    std::optional<std::uint64_t> draws; ///< In a frame.
    std::string adapter;
    std::optional<Image> picture; ///< Of frame 0.
};

/// Nothing if `start` gives no engine. Run it in a process of its own, or the memory means nothing.
std::optional<Measurement> measure(const std::function<std::unique_ptr<Engine>()>& start, Effort effort);

/// The share of the pixels in which a channel differs by more than rounding and filtering explain.
double share_that_differs(const Image& a, const Image& b);

} // namespace southpaw::bench
