#pragma once

#include <southpaw/core/matrix.hpp>

namespace southpaw {

/// A rotation, laid out as D3DXQUATERNION. As with matrices, `a * b` is `a` and then `b`.
struct Quaternion {
    float x = 0;
    float y = 0;
    float z = 0;
    float w = 1;

    /// These turn as the Matrix functions of the same names do.
    static Quaternion rotation(Vec3 axis, float angle);
    static Quaternion yaw_pitch_roll(float yaw, float pitch, float roll);
    /// The matrix only rotates and translates.
    static Quaternion from_matrix(const Matrix& matrix);

    Quaternion normalized() const;
    /// These three need a length of 1.
    Quaternion inverse() const { return {-x, -y, -z, w}; }
    Vec3 rotate(Vec3 vector) const;
    Matrix matrix() const;

    bool operator==(const Quaternion&) const = default;
};

Quaternion operator*(Quaternion first, Quaternion then);

/// Turns at an even speed, the short way round.
Quaternion slerp(Quaternion from, Quaternion to, float part);

} // namespace southpaw
