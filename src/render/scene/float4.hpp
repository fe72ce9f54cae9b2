#pragma once

#include <southpaw/core/vector.hpp>

#include <glm/common.hpp>
#include <glm/vector_relational.hpp>

#if defined(__SSE2__) || defined(_M_X64)
#define SOUTHPAW_HAS_SSE2
#include <emmintrin.h>
#endif

namespace southpaw::render {

/// Four floats in one register, for the arithmetic that is done for every object. Every x86-64 has SSE2;
/// elsewhere the compiler makes what it can of plain vectors, with the same results.
class Float4 {
public:
    Float4() = default;

#ifdef SOUTHPAW_HAS_SSE2
    explicit Float4(float all) : lanes_(_mm_set1_ps(all)) {}
    explicit Float4(const Vec4& vector) : lanes_(_mm_loadu_ps(&vector.x)) {}
    void store(void* place) const { _mm_storeu_ps(static_cast<float*>(place), lanes_); }
    float x() const { return _mm_cvtss_f32(lanes_); }

    /// Two lanes of this, and then two of the other.
    template <int A, int B, int C, int D>
    Float4 mixed(Float4 other) const {
        return Float4(_mm_shuffle_ps(lanes_, other.lanes_, _MM_SHUFFLE(D, C, B, A)));
    }
    template <int A, int B, int C, int D>
    Float4 swizzled() const {
        return Float4(_mm_castsi128_ps(_mm_shuffle_epi32(_mm_castps_si128(lanes_), _MM_SHUFFLE(D, C, B, A))));
    }

    friend Float4 operator+(Float4 a, Float4 b) { return Float4(_mm_add_ps(a.lanes_, b.lanes_)); }
    friend Float4 operator-(Float4 a, Float4 b) { return Float4(_mm_sub_ps(a.lanes_, b.lanes_)); }
    friend Float4 operator*(Float4 a, Float4 b) { return Float4(_mm_mul_ps(a.lanes_, b.lanes_)); }
    friend Float4 operator/(Float4 a, Float4 b) { return Float4(_mm_div_ps(a.lanes_, b.lanes_)); }
    friend Float4 lesser(Float4 a, Float4 b) { return Float4(_mm_min_ps(a.lanes_, b.lanes_)); }
    friend Float4 greater(Float4 a, Float4 b) { return Float4(_mm_max_ps(a.lanes_, b.lanes_)); }
    friend Float4 magnitude(Float4 a) { return Float4(_mm_andnot_ps(_mm_set1_ps(-0.0F), a.lanes_)); }
    friend bool any_below(Float4 a, Float4 b) {
        return _mm_movemask_ps(_mm_cmplt_ps(a.lanes_, b.lanes_)) != 0;
    }
    friend bool operator==(Float4 a, Float4 b) {
        return _mm_movemask_ps(_mm_cmpneq_ps(a.lanes_, b.lanes_)) == 0;
    }
#else
    explicit Float4(float all) : lanes_(all) {}
    explicit Float4(const Vec4& vector) : lanes_(vector) {}
    void store(void* place) const { *static_cast<Vec4*>(place) = lanes_; }
    float x() const { return lanes_.x; }

    template <int A, int B, int C, int D>
    Float4 mixed(Float4 other) const {
        return Float4({lanes_[A], lanes_[B], other.lanes_[C], other.lanes_[D]});
    }
    template <int A, int B, int C, int D>
    Float4 swizzled() const {
        return mixed<A, B, C, D>(*this);
    }

    friend Float4 operator+(Float4 a, Float4 b) { return Float4(a.lanes_ + b.lanes_); }
    friend Float4 operator-(Float4 a, Float4 b) { return Float4(a.lanes_ - b.lanes_); }
    friend Float4 operator*(Float4 a, Float4 b) { return Float4(a.lanes_ * b.lanes_); }
    friend Float4 operator/(Float4 a, Float4 b) { return Float4(a.lanes_ / b.lanes_); }
    friend Float4 lesser(Float4 a, Float4 b) { return Float4(glm::min(a.lanes_, b.lanes_)); }
    friend Float4 greater(Float4 a, Float4 b) { return Float4(glm::max(a.lanes_, b.lanes_)); }
    friend Float4 magnitude(Float4 a) { return Float4(glm::abs(a.lanes_)); }
    friend bool any_below(Float4 a, Float4 b) { return glm::any(glm::lessThan(a.lanes_, b.lanes_)); }
    friend bool operator==(Float4 a, Float4 b) { return a.lanes_ == b.lanes_; }
#endif

    /// One lane, in all four.
    template <int Lane>
    Float4 spread() const {
        return swizzled<Lane, Lane, Lane, Lane>();
    }
    Vec4 vector() const {
        Vec4 result;
        store(&result);
        return result;
    }

private:
#ifdef SOUTHPAW_HAS_SSE2
    explicit Float4(__m128 lanes) : lanes_(lanes) {}

    __m128 lanes_;
#else
    Vec4 lanes_;
#endif
};

} // namespace southpaw::render
