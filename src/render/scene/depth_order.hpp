#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <vector>

namespace southpaw::render {

/// Sorts things from back to front, in linear time. Those of equal depth keep their order.
class DepthOrder {
public:
    struct Entry {
        std::uint32_t key;
        std::uint32_t index; ///< How many were added before it.
    };

    void add(float depth) {
        // Flipping all but the sign of a positive float makes the bits of any two compare in reverse.
        const auto bits = std::bit_cast<std::uint32_t>(depth + 0.0F);
        entries_.push_back(
            {bits >> 31 != 0 ? bits : bits ^ 0x7FFFFFFF, static_cast<std::uint32_t>(entries_.size())});
    }
    std::span<const Entry> sorted();
    void clear() { entries_.clear(); }

private:
    std::vector<Entry> entries_;
    std::vector<Entry> spare_;
};

} // namespace southpaw::render
