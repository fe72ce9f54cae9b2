#pragma once

#include "render/scene/model_parts.hpp"

#include <southpaw/render/camera.hpp>

namespace southpaw::render {

/// Tells what may show in a camera's picture. It errs only towards drawing.
class ViewCuller {
public:
    ViewCuller() = default;
    ViewCuller(const Camera& camera, const Matrix& view_projection, Size size);

    bool sees(const Extent& extent, const Matrix& world) const {
        // Most of what shows has its centre in the picture.
        const Vec4 clip = Vec4(extent.center, 1) * world * view_projection_;
        const float farthest_out = std::max(std::max(std::abs(clip.x), std::abs(clip.y)), clip.z);
        return (farthest_out <= clip.w && clip.z >= 0) || reaches_in(extent, world);
    }
    bool sees(const Sphere& sphere) const;

private:
    bool reaches_in(const Extent& extent, const Matrix& world) const;

    Matrix view_projection_;
    std::array<Plane, 6> planes_;
};

/// What all the draws of a scene have in common.
struct View {
    /// Works out the members that follow from the settings. Throws UsageError for one that makes no sense.
    void update();

    Camera camera;
    Lighting lighting;
    SceneFog fog;
    std::vector<Lamp> lamps;
    Size size;
    float time = 0;

    Matrix view;
    Matrix projection;
    Matrix view_projection;
    Vec3 to_sun{0, 0, -1};
    ViewCuller culler;

    /// Half the width and height of what the camera sees at that depth.
    Vec2 half_size_at(float depth) const {
        return (camera.orthographic_height ? 1 : depth) / Vec2(projection[0].x, projection[1].y);
    }
    /// The camera's x, y or z in the world.
    Vec3 axis(int index) const { return {view[0][index], view[1][index], view[2][index]}; }
    /// A colour as lighting multiplies it.
    Vec3 light_of(Color color) const;
};

/// Throws UsageError for a lamp that makes no sense.
void check_lamp(const Lamp& lamp);

} // namespace southpaw::render
