#pragma once

#include "core/misuse.hpp"

#include <southpaw/core/image.hpp>

#include <algorithm>
#include <cmath>

namespace southpaw::app {

/// The scale, or 1 if it is absurd, as a desktop's may be.
inline float usable_scale(float scale) {
    return scale >= 0.25F && scale <= 8 ? scale : 1;
}

inline void check_scale(float scale) {
    if (usable_scale(scale) != scale) {
        misuse("a scale of {} pixels to a window unit is not from 0.25 to 8", scale);
    }
}

/// A side of 0 passes: it is what a minimised window has.
inline void check_window_size(Size size) {
    if (std::min(size.width, size.height) < 0 || std::max(size.width, size.height) > max_image_side) {
        misuse("a window cannot be {}x{}; each side must be 0 to {}", size.width, size.height,
               max_image_side);
    }
}

// One rounds down and the other up, so that a size in units covers every pixel, and comes back from pixels as
// it was. The margin is for scales such as 1.1, which a float does not hold exactly.
inline constexpr double unit_margin = 0.002;

inline Size to_pixels(Size units, float scale) {
    const auto side = [&](double length) {
        return static_cast<int>(std::floor(length * scale + unit_margin));
    };
    return {side(units.width), side(units.height)};
}

inline Size to_units(Size pixels, float scale) {
    const auto side = [&](double length) {
        return static_cast<int>(std::ceil(length / scale - unit_margin));
    };
    return {side(pixels.width), side(pixels.height)};
}

} // namespace southpaw::app
