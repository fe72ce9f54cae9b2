#pragma once

#include <southpaw/core/image.hpp>

namespace southpaw::assets {

/// Throws UsageError unless it is what to_rgba8 makes.
void check_editable(const Image& image);

/// Where colours are averaged by their alpha, an invisible texel counts for this much, which decides the
/// colour only where all are invisible.
inline constexpr float trace_of_alpha = 1.0F / (1 << 20);

} // namespace southpaw::assets
