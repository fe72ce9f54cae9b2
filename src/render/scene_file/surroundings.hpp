#pragma once

#include "render/scene_file/named_files.hpp"

#include <southpaw/render/camera.hpp>
#include <southpaw/render/lighting.hpp>

namespace southpaw::render {

struct Viewpoint {
    Camera camera;
    Vec3 focus{0};
};

/// What `[camera]` gives. The rest depends on where the objects are.
class CameraPlan {
public:
    CameraPlan() = default;
    explicit CameraPlan(const TomlValue& table);

    /// One that has no position stands where it sees all of `bounds`.
    Viewpoint viewpoint(const Box& bounds, float aspect) const;

private:
    const TomlValue* table_ = nullptr;
    std::optional<Vec3> position_;
    std::optional<Vec3> target_;
    std::optional<Vec3> up_;
    std::optional<float> fov_y_;
    std::optional<float> orthographic_height_;
    std::optional<float> near_z_;
    std::optional<float> far_z_;
};

/// A file's `[lighting]`, `[shadows]`, `[[light]]`, `[fog]` and `[sky]`.
struct Surroundings {
    Lighting lighting;
    std::vector<Lamp> lamps;
    Fog fog;
    std::optional<Sky> sky;
    std::optional<NamedFile> sky_cube;
};

Surroundings read_surroundings(const TomlValue& top, NamedFiles& files);

} // namespace southpaw::render
