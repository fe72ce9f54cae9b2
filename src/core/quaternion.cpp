#include <southpaw/core/quaternion.hpp>

#include <glm/gtc/quaternion.hpp>

namespace southpaw {

namespace {

glm::quat to_glm(Quaternion q) {
    return {q.w, q.x, q.y, q.z};
}

Quaternion from_glm(glm::quat q) {
    return {q.x, q.y, q.z, q.w};
}

} // namespace

Quaternion Quaternion::rotation(Vec3 axis, float angle) {
    return from_glm(glm::angleAxis(angle, normalize(axis)));
}

Quaternion Quaternion::yaw_pitch_roll(float yaw, float pitch, float roll) {
    return rotation({0, 0, 1}, roll) * rotation({1, 0, 0}, pitch) * rotation({0, 1, 0}, yaw);
}

Quaternion Quaternion::from_matrix(const Matrix& matrix) {
    return from_glm(glm::quat_cast(glm::mat3(Vec3(matrix[0]), Vec3(matrix[1]), Vec3(matrix[2]))));
}

Quaternion Quaternion::normalized() const {
    return from_glm(glm::normalize(to_glm(*this)));
}

Vec3 Quaternion::rotate(Vec3 vector) const {
    return to_glm(*this) * vector;
}

Matrix Quaternion::matrix() const {
    const glm::mat4 rows = glm::mat4_cast(to_glm(*this));
    return {rows[0], rows[1], rows[2], rows[3]};
}

Quaternion operator*(Quaternion first, Quaternion then) {
    return from_glm(to_glm(then) * to_glm(first));
}

Quaternion slerp(Quaternion from, Quaternion to, float part) {
    return from_glm(glm::slerp(to_glm(from), to_glm(to), part));
}

} // namespace southpaw
