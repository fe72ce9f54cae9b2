#pragma once

#include "render/scene_file/library.hpp"

namespace southpaw::render {

struct Viewpoint {
    Camera camera;
    Vec3 focus{0};
};

/// From `[camera]`, which may be null. One that has no position stands where it sees all of `bounds`.
Viewpoint read_viewpoint(const TomlValue* table, const Box& bounds, float aspect);

/// Gives the scene the file's `[lighting]`, `[shadows]`, `[[light]]` and `[fog]`.
void set_surroundings(const TomlValue& top, Scene& scene);

Sky read_sky(const TomlValue& table, SceneLibrary& library);

} // namespace southpaw::render
