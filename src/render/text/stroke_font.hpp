#pragma once

#include <southpaw/assets/font_file.hpp>

namespace southpaw::render {

/// Draws the built-in face with a round pen, for lines `line_height` pixels apart.
FontData draw_stroke_font(int line_height);

} // namespace southpaw::render
