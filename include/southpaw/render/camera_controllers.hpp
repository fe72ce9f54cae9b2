#pragma once

#include <southpaw/render/camera.hpp>

// These turn a program's input into cameras. Angles are those of Camera::yaw_pitch_roll, and x and y run as
// they do on the screen, so a mouse's motion needs only a factor.
namespace southpaw {

/// Walks or flies.
struct FirstPersonController {
    Vec3 position{0, 0, 0};
    float yaw = 0;
    float pitch = 0;

    /// Turns right by x and down by y, but never past straight up or down.
    void look(Vec2 angles);
    /// A step of x to the right, y up and z ahead, in the world. It stays level, whatever the pitch.
    Vec3 level_step(Vec3 step) const;
    void walk(Vec3 step) { position += level_step(step); }
    /// The same, but z goes the way that it looks.
    void fly(Vec3 step);

    Vec3 forward() const { return camera().forward; }
    /// `lens` gives all but the position and the direction.
    Camera camera(Camera lens = {}) const;
};

/// Circles a point.
struct OrbitController {
    Vec3 target{0, 0, 0};
    float distance = 5;
    float yaw = 0;
    float pitch = 0;
    float min_distance = 0.001F;
    float max_distance = 1e6F;

    /// Starts at `eye`. Throws UsageError if that is the target.
    static OrbitController look_at(Vec3 eye, Vec3 target);

    /// The near side of the target follows x to the right and y down. It stops at the poles.
    void turn(Vec2 angles);
    /// A factor of 2 halves the distance. Throws UsageError unless it is positive.
    void zoom(float factor);
    /// The world follows x to the right and y down, measured in distances to the target.
    void pan(Vec2 shift);

    /// `lens` gives all but the position and the direction. An orthographic one gets the height that its
    /// `fov_y` spans at the target, so that it zooms too.
    Camera camera(Camera lens = {}) const;
};

} // namespace southpaw
