#include "process.hpp"

#include <windows.h>

#include <bit>
#include <cstdint>

namespace southpaw::bench {

double process_cpu_ms() {
    constexpr double ticks_per_ms = 10'000;
    FILETIME unused{};
    FILETIME kernel{};
    FILETIME user{};
    GetProcessTimes(GetCurrentProcess(), &unused, &unused, &kernel, &user);
    return static_cast<double>(std::bit_cast<std::uint64_t>(kernel) + std::bit_cast<std::uint64_t>(user)) /
           ticks_per_ms;
}

std::optional<double> peak_memory_mib() {
    return std::nullopt;
}

std::string run_apart(const std::function<std::string()>& work) {
    return work();
}

} // namespace southpaw::bench
