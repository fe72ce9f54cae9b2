#include <southpaw/core/matrix.hpp>

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

namespace southpaw {

static_assert(sizeof(Matrix) == 16 * sizeof(float));

Matrix Matrix::rotation(Vec3 axis, float angle) {
    return Matrix(glm::rotate(glm::mat4(1), angle, axis));
}

Matrix Matrix::look_at(Vec3 eye, Vec3 target, Vec3 up) {
    return Matrix(glm::lookAtLH(eye, target, up));
}

Matrix Matrix::perspective(float fov_y, float aspect, float near_z, float far_z) {
    return Matrix(glm::perspectiveLH_ZO(fov_y, aspect, near_z, far_z));
}

Matrix Matrix::transposed() const {
    return Matrix(glm::transpose(rows_));
}

Matrix Matrix::inverse() const {
    return Matrix(glm::inverse(rows_));
}

} // namespace southpaw
