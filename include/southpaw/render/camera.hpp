#pragma once

#include <southpaw/core/box.hpp>

namespace southpaw {

/// A perspective camera. Its picture takes the shape of whatever target it is used with.
struct Camera {
    Vec3 position{0, 0, 0};
    Vec3 forward{0, 0, 1};
    Vec3 up{0, 1, 0};
    float fov_y = radians(45);
    float near_z = 0.1F;
    float far_z = 1000;

    static Camera look_at(Vec3 position, Vec3 target, Vec3 up = {0, 1, 0}) {
        return {position, target - position, up};
    }

    /// Looks along `forward` from just far enough to see all of the box, in a picture of that aspect ratio.
    static Camera framing(const Box& box, float aspect, Vec3 forward = {0, 0, 1});

    /// Throws UsageError if `forward` has no length.
    Matrix view() const;
    /// Throws UsageError unless 0 < near_z < far_z and 0 < fov_y < pi.
    Matrix projection(float aspect) const;

    bool operator==(const Camera&) const = default;
};

} // namespace southpaw
