#include "measure.hpp"

#include <algorithm>
#include <chrono>
#include <ctime>

namespace southpaw::bench {

namespace {

constexpr int fewest_frames = 3;
constexpr double longest_run_ms = 400;

/// Frames follow each other as fast as they can, and the run ends when the GPU has finished them.
double wall_ms(Engine& engine, int frames) {
    const auto start = std::chrono::steady_clock::now();
    for (int frame = 0; frame < frames; ++frame) {
        engine.draw_frame(frame);
    }
    engine.drain();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count() /
           frames;
}

/// Drivers spin while they wait for the GPU. To leave that out, each frame here starts with the GPU idle, and
/// the wait for it is not counted.
double cpu_ms(Engine& engine, int frames) {
    std::clock_t total = 0;
    for (int frame = 0; frame < frames; ++frame) {
        const std::clock_t start = std::clock();
        engine.draw_frame(frame);
        total += std::clock() - start;
        engine.drain();
    }
    return 1000.0 * static_cast<double>(total) / CLOCKS_PER_SEC / frames;
}

double median_of_runs(double (*run)(Engine&, int), Engine& engine, Effort effort) {
    std::vector<double> times(effort.runs);
    std::ranges::generate(times, [&] { return run(engine, effort.frames); });
    std::ranges::sort(times);
    return times[times.size() / 2];
}

} // namespace

Times measure(Engine& engine, Effort effort) {
    wall_ms(engine, fewest_frames); // Compiles shaders and grows buffers.
    const int affordable = static_cast<int>(longest_run_ms / wall_ms(engine, fewest_frames));
    effort.frames = std::clamp(affordable, fewest_frames, effort.frames);
    wall_ms(engine, effort.frames); // Raises clocks.
    return {.ms = median_of_runs(wall_ms, engine, effort), .cpu_ms = median_of_runs(cpu_ms, engine, effort)};
}

double share_that_differs(const Image& a, const Image& b) {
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
