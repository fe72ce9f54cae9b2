#pragma once

#include "hlsl/ir/builder.hpp"
#include "hlsl/syntax/operators.hpp"
#include "hlsl/syntax/types.hpp"

namespace southpaw::hlsl {

using ir::no_value;
using ir::Op;
using ir::Value;

constexpr ir::Kind kind_of(Base base) {
    return base == Base::boolean ? ir::Kind::boolean : is_real(base) ? ir::Kind::real : ir::Kind::integer;
}

/// HLSL's operators and conversions on scalars.
class Arithmetic : public ir::Builder {
public:
    explicit Arithmetic(bool direct3d9) : direct3d9_(direct3d9) {}

    bool direct3d9() const { return direct3d9_; }

    Value zero(Base base) { return constant(kind_of(base), 0); }
    Value convert(Value value, Base from, Base to);
    /// Between a value and the 32 bits that hold it in memory, as a float or as an integer.
    Value from_word(Value word, Base base);
    Value to_word(Value value, ir::Kind word);

    Value unary(Operator op, Base base, Value a);
    /// Both operands are of `base`.
    Value binary(Operator op, Base base, Value a, Value b);
    Value minimum(Base base, Value a, Value b);
    Value maximum(Base base, Value a, Value b);
    Value absolute(Base base, Value a);
    Value dot(Base base, std::span<const Value> a, std::span<const Value> b);

    /// In Direct3D 9, zero times infinity is zero.
    Value multiply(Value a, Value b);
    Value divide(Value a, Value b);
    /// Direct3D 9 takes the root or logarithm of the absolute value.
    Value of_magnitude(Op op, Value a) { return scalar(op, direct3d9_ ? scalar(Op::absolute, a) : a); }

private:
    Value zero_if_zero(Value factor, Value product);
    Value compare(Operator op, Base base, Value a, Value b);
    Value real_binary(Operator op, Value a, Value b);
    Value signed_divide(Op op, Value a, Value b);

    bool direct3d9_;
};

/// A float with operators, so that formulas read as formulas.
struct Real {
    Arithmetic* math;
    Value value;

    Real with(Value other) const { return {math, other}; }
    Real constant(float number) const { return with(math->real(number)); }
    Real apply(Op op) const { return with(math->scalar(op, value)); }
    Real apply(Op op, Real other) const { return with(math->scalar(op, value, other.value)); }
    Real abs() const { return apply(Op::absolute); }
    Real sqrt() const { return with(math->of_magnitude(Op::square_root, value)); }

    friend Real operator-(Real a) { return a.apply(Op::negate); }
    friend Real operator+(Real a, Real b) { return a.apply(Op::add, b); }
    friend Real operator-(Real a, Real b) { return a.apply(Op::subtract, b); }
    friend Real operator*(Real a, Real b) { return a.with(a.math->multiply(a.value, b.value)); }
    friend Real operator/(Real a, Real b) { return a.with(a.math->divide(a.value, b.value)); }
    friend Real operator+(Real a, float b) { return a + a.constant(b); }
    friend Real operator-(float a, Real b) { return b.constant(a) - b; }
    friend Real operator*(Real a, float b) { return a * a.constant(b); }
    friend Real operator/(float a, Real b) { return b.constant(a) / b; }
    friend Value operator<(Real a, Real b) { return a.apply(Op::less, b).value; }
    friend Value operator<(Real a, float b) { return a < a.constant(b); }
    friend Real choose(Value condition, Real a, Real b) {
        return a.with(a.math->select(condition, a.value, b.value));
    }
};

} // namespace southpaw::hlsl
