#pragma once

#include <southpaw/core/matrix.hpp>

#include <glm/common.hpp>

#include <limits>

namespace southpaw {

/// An axis-aligned box. It starts empty and grows around what is added.
struct Box {
    Vec3 min{std::numeric_limits<float>::max()};
    Vec3 max{std::numeric_limits<float>::lowest()};

    bool empty() const { return min.x > max.x; }
    Vec3 center() const { return (min + max) * 0.5F; }
    Vec3 size() const { return max - min; }

    /// Bits 0, 1 and 2 of `index` choose the maximum in x, y and z.
    Vec3 corner(int index) const {
        return {(index & 1) != 0 ? max.x : min.x, (index & 2) != 0 ? max.y : min.y,
                (index & 4) != 0 ? max.z : min.z};
    }

    void add(Vec3 point) {
        min = glm::min(min, point);
        max = glm::max(max, point);
    }

    /// Grows around another box as an affine matrix places it.
    void add(const Box& box, const Matrix& transform) {
        for (int i = 0; i < 8 && !box.empty(); ++i) {
            add(transform.transform_point(box.corner(i)));
        }
    }
};

} // namespace southpaw
