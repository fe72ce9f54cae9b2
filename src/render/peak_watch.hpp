#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

namespace southpaw::render {

/// A queue keeps its memory from batch to batch. This tells it when most of that has long been idle.
class PeakWatch {
public:
    /// Call it with the size of every batch. After a yes, it takes the memory as freed.
    bool should_free(std::size_t size, std::uint64_t frame) {
        largest_ = std::max(largest_, size);
        if (4 * size + too_little_to_matter >= largest_) {
            last_busy_frame_ = frame;
        } else if (frame > last_busy_frame_ + most_idle_frames) {
            largest_ = 0;
            return true;
        }
        return false;
    }

private:
    static constexpr std::size_t too_little_to_matter = 4096;
    static constexpr std::uint64_t most_idle_frames = 120;

    std::size_t largest_ = 0;
    std::uint64_t last_busy_frame_ = 0;
};

} // namespace southpaw::render
