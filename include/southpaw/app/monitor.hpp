#pragma once

#include <southpaw/core/rect.hpp>

#include <string>
#include <vector>

namespace southpaw {

struct DisplayMode {
    Size size;
    int refresh_hz = 0;

    bool operator==(const DisplayMode&) const = default;
};

struct Monitor {
    std::string name; ///< No two have the same.
    DisplayMode current;
    std::vector<DisplayMode> modes; ///< From the smallest, without repeats.
    float scale = 1;                ///< Pixels to a window unit.
};

/// The primary one first; none if there is no display. It belongs to the main thread.
std::vector<Monitor> list_monitors();

} // namespace southpaw
