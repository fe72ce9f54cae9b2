#include "core/misuse.hpp"

#include <southpaw/render/camera_controllers.hpp>

#include <algorithm>
#include <cmath>

namespace southpaw {

namespace {

void add_angles(float& yaw, float& pitch, Vec2 angles) {
    yaw = std::remainder(yaw + angles.x, 2 * pi);
    pitch = std::clamp(pitch + angles.y, -pi / 2, pi / 2);
}

Camera aimed(Camera lens, Vec3 position, float yaw, float pitch) {
    const Camera aim = Camera::yaw_pitch_roll(position, yaw, pitch);
    lens.position = aim.position;
    lens.forward = aim.forward;
    lens.up = aim.up;
    return lens;
}

} // namespace

void FirstPersonController::look(Vec2 angles) {
    add_angles(yaw, pitch, angles);
}

Vec3 FirstPersonController::level_step(Vec3 step) const {
    return Matrix::rotation_y(yaw).transform_direction(step);
}

void FirstPersonController::fly(Vec3 step) {
    position += level_step({step.x, step.y, 0}) + forward() * step.z;
}

Camera FirstPersonController::camera(Camera lens) const {
    return aimed(lens, position, yaw, pitch);
}

OrbitController OrbitController::look_at(Vec3 eye, Vec3 target) {
    const Vec3 ahead = target - eye;
    if (!(length(ahead) > 0)) {
        misuse("an orbit cannot start at its own target");
    }
    return {target, length(ahead), std::atan2(ahead.x, ahead.z),
            std::atan2(-ahead.y, std::hypot(ahead.x, ahead.z))};
}

void OrbitController::turn(Vec2 angles) {
    add_angles(yaw, pitch, angles);
}

void OrbitController::zoom(float factor) {
    if (!(factor > 0)) {
        misuse("cannot zoom by {}; the factor must be above 0, and 1 changes nothing", factor);
    }
    distance = std::min(std::max(distance / factor, min_distance), max_distance);
}

void OrbitController::pan(Vec2 shift) {
    target += Matrix::yaw_pitch_roll(yaw, pitch, 0).transform_direction({-shift.x, shift.y, 0}) * distance;
}

Camera OrbitController::camera(Camera lens) const {
    Camera made = aimed(lens, target, yaw, pitch);
    made.position -= made.forward * distance;
    if (made.orthographic_height) {
        made.orthographic_height = 2 * distance * std::tan(made.fov_y / 2);
    }
    return made;
}

} // namespace southpaw
