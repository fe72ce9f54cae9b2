#include <southpaw/assets/animation.hpp>

#include <glm/common.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace southpaw {

namespace {

Vec3 as_vector(Vec3 value) {
    return value;
}

Vec4 as_vector(Quaternion q) {
    return {q.x, q.y, q.z, q.w};
}

Vec3 as_value(Vec3 vector) {
    return vector;
}

Quaternion as_value(Vec4 vector) {
    const float size = length(vector);
    const Vec4 v = size > 0 ? vector / size : Vec4(0, 0, 0, 1);
    return {v.x, v.y, v.z, v.w};
}

Vec3 between(Vec3 from, Vec3 to, float part) {
    return from + (to - from) * part;
}

Quaternion between(Quaternion from, Quaternion to, float part) {
    // Neighbouring keys are mostly within 16°, where the chord strays from the arc by less than 0.006°.
    constexpr float near_cosine = 0.99F;
    const Vec4 a = as_vector(from);
    const Vec4 b = as_vector(to);
    const float cosine = dot(a, b);
    return std::abs(cosine) > near_cosine ? as_value(a + ((cosine < 0 ? -b : b) - a) * part)
                                          : slerp(from, to, part);
}

} // namespace

Transform Transform::from_matrix(const Matrix& matrix) {
    std::array axes{Vec3(matrix[0]), Vec3(matrix[1]), Vec3(matrix[2])};
    const Vec3 scale(length(axes[0]), length(axes[1]), matrix.mirrors() ? -length(axes[2]) : length(axes[2]));
    for (int i = 0; i < 3; ++i) {
        axes[i] = scale[i] != 0 ? axes[i] / scale[i] : Vec3(0);
    }
    for (int i = 0; i < 3; ++i) { // An axis that is scaled to nothing has its direction from the other two.
        axes[i] = scale[i] != 0 ? axes[i] : cross(axes[(i + 1) % 3], axes[(i + 2) % 3]);
    }
    const Matrix turn({axes[0], 0}, {axes[1], 0}, {axes[2], 0}, {0, 0, 0, 1});
    return {scale, Quaternion::from_matrix(turn).normalized(), matrix[3]};
}

Matrix Transform::matrix() const {
    const auto [x, y, z, w] = rotation;
    return {Vec4(1 - 2 * (y * y + z * z), 2 * (x * y + w * z), 2 * (x * z - w * y), 0) * scale.x,
            Vec4(2 * (x * y - w * z), 1 - 2 * (x * x + z * z), 2 * (y * z + w * x), 0) * scale.y,
            Vec4(2 * (x * z + w * y), 2 * (y * z - w * x), 1 - 2 * (x * x + y * y), 0) * scale.z,
            {translation, 1}};
}

Transform blend(const Transform& from, const Transform& to, float part) {
    if (from == to) {
        return from;
    }
    return {between(from.scale, to.scale, part), between(from.rotation, to.rotation, part),
            between(from.translation, to.translation, part)};
}

template <class T>
T Track<T>::at(float time) const {
    const bool is_cubic = interpolation == Interpolation::cubic;
    const std::size_t next = std::ranges::upper_bound(times, time) - times.begin();
    const std::size_t key = std::max<std::size_t>(next, 1) - 1;
    if (next == 0 || next == times.size() || interpolation == Interpolation::step) {
        return values[is_cubic ? 3 * key + 1 : key];
    }
    const float span = times[next] - times[key];
    const float t = (time - times[key]) / span;
    if (!is_cubic) {
        return between(values[key], values[next], t);
    }
    const auto from = as_vector(values[3 * key + 1]);
    const auto leaving = as_vector(values[3 * key + 2]) * span;
    const auto arriving = as_vector(values[3 * next]) * span;
    const auto to = as_vector(values[3 * next + 1]);
    return as_value(from + (to - from) * (t * t * (3 - 2 * t)) +
                    (leaving * (1 - t) - arriving * t) * (t * (1 - t)));
}

template struct Track<Vec3>;
template struct Track<Quaternion>;

} // namespace southpaw
