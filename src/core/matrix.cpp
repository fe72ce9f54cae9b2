#include <southpaw/core/matrix.hpp>

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

namespace southpaw {

static_assert(sizeof(Matrix) == 16 * sizeof(float));

Matrix Matrix::rotation(Vec3 axis, float angle) {
    return Matrix(glm::rotate(glm::mat4(1), angle, axis));
}

Matrix Matrix::yaw_pitch_roll(float yaw, float pitch, float roll) {
    return rotation_z(roll) * rotation_x(pitch) * rotation_y(yaw);
}

Matrix Matrix::look_at(Vec3 eye, Vec3 target, Vec3 up) {
    return Matrix(glm::lookAtLH(eye, target, up));
}

Matrix Matrix::perspective(float fov_y, float aspect, float near_z, float far_z) {
    return Matrix(glm::perspectiveLH_ZO(fov_y, aspect, near_z, far_z));
}

Matrix Matrix::perspective_off_center(float left, float right, float bottom, float top, float near_z,
                                      float far_z) {
    // GLM 0.9.9's frustumLH_ZO leans the wrong way.
    const float width = right - left;
    const float height = top - bottom;
    const float depth_scale = far_z / (far_z - near_z);
    return {{2 * near_z / width, 0, 0, 0},
            {0, 2 * near_z / height, 0, 0},
            {-(left + right) / width, -(bottom + top) / height, depth_scale, 1},
            {0, 0, -near_z * depth_scale, 0}};
}

Matrix Matrix::orthographic(float width, float height, float near_z, float far_z) {
    return orthographic_off_center(-width / 2, width / 2, -height / 2, height / 2, near_z, far_z);
}

Matrix Matrix::orthographic_off_center(float left, float right, float bottom, float top, float near_z,
                                       float far_z) {
    return Matrix(glm::orthoLH_ZO(left, right, bottom, top, near_z, far_z));
}

Vec3 Matrix::project_point(Vec3 point) const {
    const Vec4 result = Vec4(point, 1) * *this;
    return Vec3(result) / result.w;
}

float Matrix::determinant() const {
    return glm::determinant(rows_);
}

Matrix Matrix::transposed() const {
    return Matrix(glm::transpose(rows_));
}

Matrix Matrix::inverse() const {
    return Matrix(glm::inverse(rows_));
}

} // namespace southpaw
