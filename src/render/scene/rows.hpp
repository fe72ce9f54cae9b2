#pragma once

#include "core/inlining.hpp"
#include "render/scene/float4.hpp"

#include <southpaw/core/geometry.hpp>

namespace southpaw::render {

/// A Matrix in registers.
struct Rows {
    Rows() = default;
    Rows(Float4 row0, Float4 row1, Float4 row2, Float4 row3) : x(row0), y(row1), z(row2), w(row3) {}
    explicit Rows(const Matrix& matrix) : x(matrix[0]), y(matrix[1]), z(matrix[2]), w(matrix[3]) {}

    Matrix matrix() const { return {x.vector(), y.vector(), z.vector(), w.vector()}; }

    /// These take no notice of the argument's fourth lane.
    SOUTHPAW_ALWAYS_INLINE Float4 direction(Float4 v) const {
        return v.spread<0>() * x + v.spread<1>() * y + v.spread<2>() * z;
    }
    SOUTHPAW_ALWAYS_INLINE Float4 point(Float4 v) const { return direction(v) + w; }

    friend Float4 operator*(Float4 v, const Rows& m) { return m.direction(v) + v.spread<3>() * m.w; }
    SOUTHPAW_ALWAYS_INLINE friend Rows operator*(const Rows& first, const Rows& then) {
        return {first.x * then, first.y * then, first.z * then, first.w * then};
    }

    SOUTHPAW_ALWAYS_INLINE Rows transposed() const {
        const Float4 left_top = x.mixed<0, 1, 0, 1>(y);
        const Float4 left_bottom = z.mixed<0, 1, 0, 1>(w);
        const Float4 right_top = x.mixed<2, 3, 2, 3>(y);
        const Float4 right_bottom = z.mixed<2, 3, 2, 3>(w);
        return {left_top.mixed<0, 2, 0, 2>(left_bottom), left_top.mixed<1, 3, 1, 3>(left_bottom),
                right_top.mixed<0, 2, 0, 2>(right_bottom), right_top.mixed<1, 3, 1, 3>(right_bottom)};
    }
    Rows magnitudes() const { return {magnitude(x), magnitude(y), magnitude(z), magnitude(w)}; }

    bool is_affine() const { return transposed().w == origin(); }
    SOUTHPAW_ALWAYS_INLINE bool mirrors() const { return volume().x() < 0; }

    Rows inverse() const {
        if (!is_affine()) {
            return Rows(matrix().inverse());
        }
        const Float4 scale = Float4(1) / volume();
        Rows undo =
            Rows(cross(y, z) * scale, cross(z, x) * scale, cross(x, y) * scale, Float4(0)).transposed();
        undo.w = origin() - undo.direction(w);
        return undo;
    }

    Float4 x;
    Float4 y;
    Float4 z;
    Float4 w;

private:
    static Float4 origin() { return Float4(Vec4(0, 0, 0, 1)); }
    static Float4 cross(Float4 a, Float4 b) {
        return (a * b.swizzled<1, 2, 0, 3>() - a.swizzled<1, 2, 0, 3>() * b).swizzled<1, 2, 0, 3>();
    }
    /// The determinant of the top left, in every lane.
    SOUTHPAW_ALWAYS_INLINE Float4 volume() const {
        const Float4 terms = cross(x, y) * z;
        return terms.spread<0>() + terms.spread<1>() + terms.spread<2>();
    }
};

/// An axis-aligned box, in the form that is quickest to cull.
struct Extent {
    explicit Extent(const Box& box) : center(Vec4(box.center(), 1)), half(Vec4(box.size() / 2.0F, 0)) {}
    Extent(Float4 middle, Float4 half_size) : center(middle), half(half_size) {}

    /// The least one round this, when an affine matrix has transformed it.
    SOUTHPAW_ALWAYS_INLINE Extent in(const Rows& matrix) const {
        return {matrix.point(center), matrix.magnitudes().direction(half)};
    }
    Float4 low() const { return center - half; }
    Float4 high() const { return center + half; }

    Float4 center;
    Float4 half;
};

} // namespace southpaw::render
