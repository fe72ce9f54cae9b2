#pragma once

#include <southpaw/render/font.hpp>

namespace southpaw {

struct TextStyle {
    Rgba8 color = Color::white();
    float scale = 1;
    float rotation = 0;
    int layer = 0;
};

class Text;

} // namespace southpaw
