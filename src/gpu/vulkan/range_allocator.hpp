#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>

namespace southpaw::gpu::vulkan {

/// Hands out parts of [0, capacity), each from the smallest gap that holds it, and joins gaps that meet.
class RangeAllocator {
public:
    explicit RangeAllocator(std::uint64_t capacity);

    /// The start of the part, or nothing if no gap holds it. `alignment` is a power of two.
    std::optional<std::uint64_t> allocate(std::uint64_t size, std::uint64_t alignment);
    void free(std::uint64_t start, std::uint64_t size);

    std::uint64_t capacity() const { return capacity_; }
    bool unused() const { return used_ == 0; }

private:
    void add_gap(std::uint64_t start, std::uint64_t end);
    void remove_gap(std::uint64_t start, std::uint64_t end);

    std::uint64_t capacity_;
    std::uint64_t used_ = 0;
    std::map<std::uint64_t, std::uint64_t> gap_ends_;                ///< By their starts.
    std::set<std::pair<std::uint64_t, std::uint64_t>> gaps_by_size_; ///< Size and start.
};

} // namespace southpaw::gpu::vulkan
