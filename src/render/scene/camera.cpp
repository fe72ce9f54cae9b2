#include "core/misuse.hpp"

#include <southpaw/render/camera.hpp>

#include <algorithm>
#include <cmath>

namespace southpaw {

Camera Camera::yaw_pitch_roll(Vec3 position, float yaw, float pitch, float roll) {
    const Matrix turn = Matrix::yaw_pitch_roll(yaw, pitch, roll);
    return {position, turn[2], turn[1]};
}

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
    aspect = fixed_aspect.value_or(aspect);
    if (!(aspect > 0)) {
        misuse("a camera's picture cannot have the aspect ratio {}", aspect);
    }
    if (const std::optional<float> height = orthographic_height) {
        if (!(near_z < far_z && *height > 0)) {
            misuse("an orthographic camera needs near_z < far_z, and a height above 0; it has {}, {} and {}",
                   near_z, far_z, *height);
        }
        return Matrix::orthographic(*height * aspect, *height, near_z, far_z);
    }
    if (!(0 < near_z && near_z < far_z && 0 < fov_y && fov_y < pi)) {
        misuse("a camera needs 0 < near_z < far_z, and fov_y between 0 and pi radians; it has {}, {} and {}",
               near_z, far_z, fov_y);
    }
    return Matrix::perspective(fov_y, aspect, near_z, far_z);
}

Ray Camera::ray_through(Vec2 pixel, Size picture) const {
    const Matrix lens = projection(picture.aspect());
    const Vec2 unit = pixel / Vec2(picture.width, picture.height);
    const Vec2 across = Vec2(2 * unit.x - 1, 1 - 2 * unit.y) / Vec2(lens[0].x, lens[1].y);
    const Matrix to_world = view().transposed();
    const Vec3 start = orthographic_height ? Vec3(across, near_z) : Vec3(across, 1) * near_z;
    return {position + to_world.transform_direction(start),
            normalize(to_world.transform_direction(orthographic_height ? Vec3(0, 0, 1) : start))};
}

std::optional<Vec2> Camera::to_screen(Vec3 point, Size picture) const {
    const Vec3 seen = view().transform_point(point);
    const Vec3 clip = projection(picture.aspect()).project_point(seen);
    const Vec2 pixel = Vec2(1 + clip.x, 1 - clip.y) * Vec2(picture.width, picture.height) / 2.0F;
    return seen.z >= near_z ? std::optional(pixel) : std::nullopt;
}

} // namespace southpaw
