#pragma once

#include <memory>
#include <optional>

namespace southpaw {

class Device;

namespace gpu {
class TimerResource;
}

/// Measures how long the GPU takes over what is drawn between start and stop. It never waits for the GPU, so
/// a result arrives some frames later.
class GpuTimer {
public:
    explicit GpuTimer(Device& device);
    ~GpuTimer();
    GpuTimer(GpuTimer&&) noexcept;
    GpuTimer& operator=(GpuTimer&&) noexcept;

    /// They must take turns, or they throw UsageError. So does `start` on an adapter with no timers.
    void start();
    void stop();

    /// The latest span that the GPU has finished; nothing before the first.
    std::optional<double> milliseconds();

private:
    std::unique_ptr<gpu::TimerResource> resource_;
};

} // namespace southpaw
