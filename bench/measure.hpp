#pragma once

#include "engine.hpp"

namespace southpaw::bench {

struct Effort {
    int runs = 7;
    int frames = 60;
};

/// Per frame: the mean of a run, and the median of the runs.
struct Times {
    double ms = 0;
    double cpu_ms = 0;
};

/// Leaves the engine with the last frame drawn.
Times measure(Engine& engine, Effort effort);

/// The share of the pixels in which a channel differs by more than rounding and filtering explain.
double share_that_differs(const Image& a, const Image& b);

} // namespace southpaw::bench
