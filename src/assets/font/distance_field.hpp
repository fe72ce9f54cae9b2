#pragma once

#include <southpaw/assets/font_file.hpp>

namespace southpaw::assets {

/// The range of the font's glyphs, taken as a distance field of that kind. Nothing if they are not one.
std::optional<float> measure_distance_range(const FontData& font, GlyphKind kind);

} // namespace southpaw::assets
