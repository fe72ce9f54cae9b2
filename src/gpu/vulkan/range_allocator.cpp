#include "gpu/vulkan/range_allocator.hpp"

#include "core/align.hpp"

namespace southpaw::gpu::vulkan {

RangeAllocator::RangeAllocator(std::uint64_t capacity) : capacity_(capacity) {
    add_gap(0, capacity);
}

std::optional<std::uint64_t> RangeAllocator::allocate(std::uint64_t size, std::uint64_t alignment) {
    // The tightest gap may start badly; one with room for any padding cannot fail.
    for (const std::uint64_t wanted : {size, size + alignment - 1}) {
        const auto gap = gaps_by_size_.lower_bound({wanted, 0});
        if (gap == gaps_by_size_.end()) {
            break;
        }
        const auto [gap_size, gap_start] = *gap;
        const std::uint64_t gap_end = gap_start + gap_size;
        const std::uint64_t start = align_up(gap_start, alignment);
        if (start + size <= gap_end) {
            remove_gap(gap_start, gap_end);
            add_gap(gap_start, start);
            add_gap(start + size, gap_end);
            used_ += size;
            return start;
        }
    }
    return std::nullopt;
}

void RangeAllocator::free(std::uint64_t start, std::uint64_t size) {
    used_ -= size;
    std::uint64_t end = start + size;
    if (const auto after = gap_ends_.find(end); after != gap_ends_.end()) {
        end = after->second;
        remove_gap(after->first, end);
    }
    if (const auto next = gap_ends_.lower_bound(start);
        next != gap_ends_.begin() && std::prev(next)->second == start) {
        const std::uint64_t earlier_start = std::prev(next)->first;
        remove_gap(earlier_start, start);
        start = earlier_start;
    }
    add_gap(start, end);
}

void RangeAllocator::add_gap(std::uint64_t start, std::uint64_t end) {
    if (start < end) {
        gap_ends_.emplace(start, end);
        gaps_by_size_.emplace(end - start, start);
    }
}

void RangeAllocator::remove_gap(std::uint64_t start, std::uint64_t end) {
    gap_ends_.erase(start);
    gaps_by_size_.erase({end - start, start});
}

} // namespace southpaw::gpu::vulkan
