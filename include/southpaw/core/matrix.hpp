#pragma once

#include <southpaw/core/vector.hpp>

#include <glm/mat4x4.hpp>

namespace southpaw {

/// A 4×4 matrix for row vectors, laid out as D3DXMATRIX and XMFLOAT4X4: `world = scale * rotation *
/// translation`, and the translation is the last row. All of it is left-handed, with depth from 0 to 1.
/// Angles are radians.
class Matrix {
public:
    /// The identity.
    Matrix() = default;
    Matrix(Vec4 row0, Vec4 row1, Vec4 row2, Vec4 row3) : rows_(row0, row1, row2, row3) {}

    static Matrix translation(Vec3 offset) { return {{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {offset, 1}}; }
    static Matrix scaling(Vec3 scale) {
        return {{scale.x, 0, 0, 0}, {0, scale.y, 0, 0}, {0, 0, scale.z, 0}, {0, 0, 0, 1}};
    }
    static Matrix scaling(float scale) { return scaling(Vec3(scale)); }

    /// Rotations are clockwise when the axis points at the viewer.
    static Matrix rotation(Vec3 axis, float angle);
    static Matrix rotation_x(float angle) { return rotation({1, 0, 0}, angle); }
    static Matrix rotation_y(float angle) { return rotation({0, 1, 0}, angle); }
    static Matrix rotation_z(float angle) { return rotation({0, 0, 1}, angle); }
    /// Rolls about z, then pitches about x, then yaws about y.
    static Matrix yaw_pitch_roll(float yaw, float pitch, float roll);

    /// A view matrix. Not finite if `eye` is `target` or it looks along `up`; a Camera allows for the latter.
    static Matrix look_at(Vec3 eye, Vec3 target, Vec3 up = {0, 1, 0});
    /// `fov_y` spans the picture from top to bottom, and `aspect` is its width over its height.
    static Matrix perspective(float fov_y, float aspect, float near_z, float far_z);
    /// The sides are measured on the near plane.
    static Matrix perspective_off_center(float left, float right, float bottom, float top, float near_z,
                                         float far_z);
    static Matrix orthographic(float width, float height, float near_z, float far_z);
    static Matrix orthographic_off_center(float left, float right, float bottom, float top, float near_z,
                                          float far_z);

    /// `row` is 0 to 3, and is not checked.
    Vec4& operator[](int row) { return rows_[row]; }
    const Vec4& operator[](int row) const { return rows_[row]; }

    Matrix transposed() const;
    float determinant() const;
    /// Not finite if the determinant is 0.
    Matrix inverse() const;

    /// Whether it turns a left hand into a right one, and so clockwise triangles into anticlockwise ones.
    bool mirrors() const { return dot(cross(Vec3(rows_[0]), Vec3(rows_[1])), Vec3(rows_[2])) < 0; }

    /// For affine matrices: there is no division by w.
    Vec3 transform_point(Vec3 point) const { return Vec4(point, 1) * *this; }
    Vec3 transform_direction(Vec3 direction) const { return Vec4(direction, 0) * *this; }
    /// For any matrix: the result is divided by its w.
    Vec3 project_point(Vec3 point) const;

    // GLM's columns are our rows, so its products run the other way.
    friend Matrix operator*(const Matrix& first, const Matrix& then) {
        return Matrix(then.rows_ * first.rows_);
    }
    friend Vec4 operator*(const Vec4& vector, const Matrix& matrix) { return matrix.rows_ * vector; }
    bool operator==(const Matrix&) const = default;

private:
    explicit Matrix(const glm::mat4& rows) : rows_(rows) {}

    glm::mat4 rows_{1};
};

} // namespace southpaw
