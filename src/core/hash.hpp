#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>

namespace southpaw {

/// One hash of several values, in order.
template <class... Values>
std::size_t hash_of(const Values&... values) {
    std::uint64_t hash = 0;
    ((hash = (hash ^ hash >> 29 ^ std::hash<Values>()(values)) * 0x9E3779B97F4A7C15), ...);
    return static_cast<std::size_t>(hash ^ hash >> 32);
}

} // namespace southpaw
