#pragma once

#include <southpaw/app/monitor.hpp>

#include <algorithm>
#include <span>

namespace southpaw::app {

/// The monitor of that name, or else the primary one. Null if there is none at all.
inline const Monitor* monitor_or_primary(std::span<const Monitor> monitors, const std::string& name) {
    const auto named = std::ranges::find(monitors, name, &Monitor::name);
    return named != monitors.end() ? &*named : monitors.empty() ? nullptr : &monitors.front();
}

/// From the lowest. None if the monitor lacks that size.
inline std::vector<int> refresh_rates(const Monitor& monitor, Size size) {
    std::vector<int> rates;
    for (const DisplayMode& mode : monitor.modes) {
        if (mode.size == size) {
            rates.push_back(mode.refresh_hz);
        }
    }
    return rates;
}

} // namespace southpaw::app
