#pragma once

#include <southpaw/core/geometry.hpp>
#include <southpaw/core/rect.hpp>

namespace southpaw {

/// A point of view. Its picture takes the shape of whatever target it is used with.
struct Camera {
    Vec3 position{0, 0, 0};
    Vec3 forward{0, 0, 1};
    Vec3 up{0, 1, 0};
    float fov_y = radians(45);
    float near_z = 0.1F;
    float far_z = 1000;
    /// Makes it orthographic, with a picture that is this high in the world.
    std::optional<float> orthographic_height;
    /// Width over height, for a picture that is to be stretched over a target of another shape.
    std::optional<float> fixed_aspect;

    /// It may look along `up`, as a map's camera does; +z is then at the top of the picture.
    static Camera look_at(Vec3 position, Vec3 target, Vec3 up = {0, 1, 0}) {
        return {position, target - position, up};
    }
    /// From looking along +z, positive angles turn it to the right, tip it down and lean it to the left.
    static Camera yaw_pitch_roll(Vec3 position, float yaw, float pitch, float roll = 0);
    /// Looks along `forward` from just far enough to see all of the box, in a picture of that aspect ratio.
    static Camera framing(const Box& box, float aspect, Vec3 forward = {0, 0, 1});

    /// Throws UsageError if `forward` has no length.
    Matrix view() const;
    /// Throws UsageError unless 0 < near_z < far_z and 0 < fov_y < pi. An orthographic camera needs only
    /// near_z < far_z and a positive height.
    Matrix projection(float aspect) const;

    /// What lies under a point of a picture of that size, in pixels from its top left. The ray starts on the
    /// near plane, and its direction has length 1.
    Ray ray_through(Vec2 pixel, Size picture) const;
    /// Where a point of the world shows, which may be outside the picture. Nothing if it is not beyond the
    /// near plane.
    std::optional<Vec2> to_screen(Vec3 point, Size picture) const;

    bool operator==(const Camera&) const = default;
};

} // namespace southpaw
