#include "render/scene/depth_order.hpp"

#include <algorithm>
#include <array>
#include <numeric>

namespace southpaw::render {

std::span<const DepthOrder::Entry> DepthOrder::sorted() {
    constexpr std::size_t least_worth_counting = 256;
    if (entries_.size() < least_worth_counting) {
        std::ranges::sort(entries_, {},
                          [](Entry entry) { return std::uint64_t{entry.key} << 32 | entry.index; });
        return entries_;
    }

    // A radix sort, from the lowest digit.
    constexpr int digit_bits = 11;
    spare_.resize(entries_.size());
    for (int shift = 0; shift < 32; shift += digit_bits) {
        const auto digit_of = [shift](Entry entry) { return entry.key >> shift & ((1U << digit_bits) - 1); };
        std::array<std::uint32_t, 1U << digit_bits> starts{};
        for (const Entry entry : entries_) {
            ++starts[digit_of(entry)];
        }
        std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
        for (const Entry entry : entries_) {
            spare_[starts[digit_of(entry)]++] = entry;
        }
        entries_.swap(spare_);
    }
    return entries_;
}

} // namespace southpaw::render
