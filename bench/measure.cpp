#include "measure.hpp"

#include "process.hpp"

#include <algorithm>
#include <chrono>

namespace southpaw::bench {

namespace {

constexpr int most_frames = 500;
constexpr int gpu_frames = 3;

using Clock = std::chrono::steady_clock;

double ms_since(Clock::time_point start) {
    return std::chrono::duration<double, std::milli>(Clock::now() - start).count();
}

template <class Run>
double median_of(int runs, Run run) {
    std::vector<double> times(runs);
    std::ranges::generate(times, run);
    std::ranges::sort(times);
    return times[times.size() / 2];
}

/// Gives the engine a frame that it has not yet seen, every time.
class Stopwatch {
public:
    explicit Stopwatch(Engine& engine) : engine_(engine) {}

    /// Frames follow each other as fast as they can, and the run ends when the GPU has finished them.
    double wall_ms(int frames) {
        const Clock::time_point start = Clock::now();
        for (int done = 0; done < frames; ++done) {
            engine_.draw_frame(++frame_);
        }
        engine_.drain();
        return ms_since(start) / frames;
    }

    /// Drivers spin while they wait for the GPU. To leave that out, each frame here starts with the GPU idle,
    /// and the wait for it is not counted.
    double cpu_ms(int frames) {
        double total = 0;
        for (int done = 0; done < frames; ++done) {
            const double start = process_cpu_ms();
            engine_.draw_frame(++frame_);
            engine_.finish_calls();
            total += process_cpu_ms() - start;
            engine_.drain();
        }
        return total / frames;
    }

    std::optional<double> gpu_ms(int runs) {
        const double median = median_of(runs, [&] { return engine_.gpu_ms(++frame_).value_or(0); });
        return median > 0 ? std::optional(median) : std::nullopt;
    }

private:
    Engine& engine_;
    int frame_ = 0;
};

} // namespace

std::optional<Measurement> measure(const std::function<std::unique_ptr<Engine>()>& start, Effort effort) {
    const std::optional<double> memory_before = peak_memory_mib();
    const Clock::time_point began = Clock::now();
    const std::unique_ptr<Engine> engine = start();
    if (!engine) {
        return std::nullopt;
    }
    Stopwatch watch(*engine);
    watch.wall_ms(1);
    Measurement result{.first_frame_ms = ms_since(began), .adapter = engine->adapter()};

    const auto affordable = [&](double frame_ms) {
        return static_cast<int>(
            std::clamp<double>(effort.run_ms / frame_ms, effort.fewest_frames, most_frames));
    };
    // These runs grow buffers and raise clocks.
    const int frames = affordable(watch.wall_ms(affordable(watch.wall_ms(effort.fewest_frames))));
    result.ms = median_of(effort.runs, [&] { return watch.wall_ms(frames); });
    result.cpu_ms = median_of((effort.runs + 1) / 2, [&] { return watch.cpu_ms(frames); });
    result.gpu_ms = watch.gpu_ms(std::min(effort.runs, gpu_frames));
    if (memory_before) {
        result.memory_mib = peak_memory_mib().value_or(0) - *memory_before;
    }

    const std::optional<std::uint64_t> draws_before = engine->draws();
    engine->draw_frame(0);
    if (draws_before) {
        result.draws = engine->draws().value_or(0) - *draws_before;
    }
    result.picture = engine->picture();
    return result;
}

double share_that_differs(const Image& a, const Image& b) {
    if (a.size() != b.size()) {
        return 1;
    }
    constexpr int tolerance = 8;
    std::size_t count = 0;
    const std::span<const Rgba8> others = b.pixels();
    const Rgba8* other = others.data();
    for (const Rgba8 pixel : a.pixels()) {
        const int distance = std::max(
            {std::abs(pixel.r - other->r), std::abs(pixel.g - other->g), std::abs(pixel.b - other->b)});
        count += distance > tolerance ? 1 : 0;
        ++other;
    }
    return static_cast<double>(count) / static_cast<double>(others.size());
}

} // namespace southpaw::bench
