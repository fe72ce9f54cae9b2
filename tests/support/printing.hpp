#pragma once

#include <southpaw/core/color.hpp>

#include <ostream>

namespace southpaw {

/// For GoogleTest's messages. Every file of a program must see it, or they disagree on how a colour is
/// printed.
std::ostream& operator<<(std::ostream& stream, Rgba8 color);

} // namespace southpaw
