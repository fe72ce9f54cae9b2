#include "core/misuse.hpp"

#include <southpaw/render/camera.hpp>

#include <algorithm>
#include <cmath>

namespace southpaw {

Camera Camera::framing(const Box& box, float aspect, Vec3 forward) {
    Camera camera{.forward = normalize(forward)};
    const float radius = box.empty() ? 0 : length(box.size()) / 2;
    if (!(radius > 0)) {
        return camera;
    }

    // How far back each corner needs the camera to be, with a margin round the picture.
    const float slope = std::tan(camera.fov_y / 2) * 0.92F;
    const Matrix turn = camera.view();
    float distance = 0;
    for (int i = 0; i < 8; ++i) {
        const Vec3 corner = turn.transform_direction(box.corner(i) - box.center());
        distance =
            std::max(distance, std::max(std::abs(corner.x) / aspect, std::abs(corner.y)) / slope - corner.z);
    }
    distance = std::max(distance, radius * 1.1F);
    camera.position = box.center() - camera.forward * distance;
    camera.near_z = (distance - radius) / 2;
    camera.far_z = (distance + radius) * 4;
    return camera;
}

Matrix Camera::view() const {
    if (!(length(forward) > 0)) {
        misuse("the camera looks in no direction; is its target the same as its position?");
    }
    // Looking straight up or down, `up` no longer says which way the picture is turned.
    const Vec3 ahead = normalize(forward);
    const auto is_usable = [&](Vec3 top) { return length(cross(ahead, top)) > 1e-6F * length(top); };
    const Vec3 top = is_usable(up) ? up : is_usable({0, 0, 1}) ? Vec3(0, 0, 1) : Vec3(0, 1, 0);
    return Matrix::translation(-position) * Matrix::look_at({0, 0, 0}, ahead, top);
}

Matrix Camera::projection(float aspect) const {
    if (!(0 < near_z && near_z < far_z && 0 < fov_y && fov_y < pi)) {
        misuse("a camera needs 0 < near_z < far_z, and fov_y between 0 and pi radians; it has {}, {} and {}",
               near_z, far_z, fov_y);
    }
    return Matrix::perspective(fov_y, aspect, near_z, far_z);
}

} // namespace southpaw
