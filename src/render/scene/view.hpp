#pragma once

#include <southpaw/render/scene.hpp>

namespace southpaw::render {

/// What all the draws of a scene have in common, worked out once.
struct View {
    Matrix view;
    Matrix projection;
    Vec3 eye{0, 0, 0};
    Vec3 to_sun{0, 0, -1};
    Color sun;
    Color ambient;
    Size size;
    float time = 0;
};

} // namespace southpaw::render
