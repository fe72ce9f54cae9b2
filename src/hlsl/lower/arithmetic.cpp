#include "hlsl/lower/arithmetic.hpp"

namespace southpaw::hlsl {

using ir::Kind;

Value Arithmetic::convert(Value value, Base from, Base to) {
    const Kind source = kind_of(from);
    const Kind target = kind_of(to);
    if (source == target) {
        return value;
    }
    if (target == Kind::boolean) {
        return scalar(source == Kind::real ? Op::not_equal : Op::integer_not_equal, value, zero(from));
    }
    if (source == Kind::boolean) {
        const Value one = target == Kind::real ? real(1) : integer(1);
        return select(value, one, zero(to));
    }
    if (target == Kind::real) {
        return scalar(from == Base::signed_integer ? Op::signed_to_real : Op::unsigned_to_real, value);
    }
    return scalar(to == Base::signed_integer ? Op::real_to_signed : Op::real_to_unsigned, value);
}

Value Arithmetic::from_word(Value word, Base base) {
    const Value bits = to_word(word, is_real(base) ? Kind::real : Kind::integer);
    return base == Base::boolean ? convert(bits, Base::unsigned_integer, base) : bits;
}

Value Arithmetic::to_word(Value value, Kind word) {
    if ((*this)[value].kind == Kind::boolean) {
        value = convert(value, Base::boolean, Base::unsigned_integer);
    }
    return (*this)[value].kind == word
               ? value
               : scalar(word == Kind::real ? Op::bits_to_real : Op::real_to_bits, value);
}

Value Arithmetic::unary(Operator op, Base base, Value a) {
    switch (op) {
    case Operator::negate:
        return is_real(base) ? scalar(Op::negate, a) : scalar(Op::integer_subtract, integer(0), a);
    case Operator::bit_not: return scalar(Op::bit_xor, a, integer(~0U));
    case Operator::logical_not: return scalar(Op::logical_not, a);
    default: return a;
    }
}

Value Arithmetic::binary(Operator op, Base base, Value a, Value b) {
    if (is_comparison(op)) {
        return compare(op, base, a, b);
    }
    if (is_real(base)) {
        return real_binary(op, a, b);
    }
    const bool is_signed = base == Base::signed_integer;
    switch (op) {
    case Operator::add: return scalar(Op::integer_add, a, b);
    case Operator::subtract: return scalar(Op::integer_subtract, a, b);
    case Operator::multiply: return scalar(Op::integer_multiply, a, b);
    case Operator::divide:
        return is_signed ? signed_divide(Op::unsigned_divide, a, b) : scalar(Op::unsigned_divide, a, b);
    case Operator::remainder:
        return is_signed ? signed_divide(Op::unsigned_remainder, a, b) : scalar(Op::unsigned_remainder, a, b);
    case Operator::shift_left: return scalar(Op::shift_left, a, b);
    case Operator::shift_right:
        return scalar(is_signed ? Op::signed_shift_right : Op::unsigned_shift_right, a, b);
    case Operator::bit_and: return scalar(Op::bit_and, a, b);
    case Operator::bit_or: return scalar(Op::bit_or, a, b);
    case Operator::bit_xor: return scalar(Op::bit_xor, a, b);
    case Operator::logical_and: return scalar(Op::logical_and, a, b);
    default: return scalar(Op::logical_or, a, b);
    }
}

Value Arithmetic::compare(Operator op, Base base, Value a, Value b) {
    if (op == Operator::greater || op == Operator::less_equal) {
        std::swap(a, b);
    }
    switch (op) {
    case Operator::equal: return scalar(is_real(base) ? Op::equal : Op::integer_equal, a, b);
    case Operator::not_equal: return scalar(is_real(base) ? Op::not_equal : Op::integer_not_equal, a, b);
    case Operator::less:
    case Operator::greater:
        return scalar(is_real(base)                  ? Op::less
                      : base == Base::signed_integer ? Op::signed_less
                                                     : Op::unsigned_less,
                      a, b);
    default:
        return scalar(is_real(base)                  ? Op::greater_equal
                      : base == Base::signed_integer ? Op::signed_greater_equal
                                                     : Op::unsigned_greater_equal,
                      a, b);
    }
}

Value Arithmetic::real_binary(Operator op, Value a, Value b) {
    switch (op) {
    case Operator::add: return scalar(Op::add, a, b);
    case Operator::subtract: return scalar(Op::subtract, a, b);
    case Operator::multiply: return multiply(a, b);
    case Operator::divide: return divide(a, b);
    default: break;
    }
    // A GPU's quotient may fall just short of a whole number, which would leave all of the divisor.
    const Value rest = scalar(Op::subtract, a, multiply(b, scalar(Op::truncate, divide(a, b))));
    const Value size = scalar(Op::absolute, rest);
    const Value is_whole = scalar(Op::greater_equal, size, scalar(Op::absolute, b));
    return select(is_whole, real(0), rest);
}

/// Direct3D divides magnitudes. A remainder has the sign of the dividend.
Value Arithmetic::signed_divide(Op op, Value a, Value b) {
    constexpr Base base = Base::signed_integer;
    const Value dividend = absolute(base, a);
    const Value magnitude = scalar(op, dividend, absolute(base, b));
    const Value sign = op == Op::unsigned_divide ? scalar(Op::bit_xor, a, b) : a;
    const Value is_negative = scalar(Op::signed_less, sign, integer(0));
    return select(is_negative, unary(Operator::negate, base, magnitude), magnitude);
}

Value Arithmetic::minimum(Base base, Value a, Value b) {
    return scalar(is_real(base)                  ? Op::minimum
                  : base == Base::signed_integer ? Op::signed_minimum
                                                 : Op::unsigned_minimum,
                  a, b);
}

Value Arithmetic::maximum(Base base, Value a, Value b) {
    return scalar(is_real(base)                  ? Op::maximum
                  : base == Base::signed_integer ? Op::signed_maximum
                                                 : Op::unsigned_maximum,
                  a, b);
}

Value Arithmetic::absolute(Base base, Value a) {
    return is_real(base)                  ? scalar(Op::absolute, a)
           : base == Base::signed_integer ? maximum(base, a, unary(Operator::negate, base, a))
                                          : a;
}

Value Arithmetic::dot(Base base, std::span<const Value> a, std::span<const Value> b) {
    Value sum = binary(Operator::multiply, base, a[0], b[0]);
    for (std::size_t i = 1; i < std::min(a.size(), b.size()); ++i) {
        sum = binary(Operator::add, base, sum, binary(Operator::multiply, base, a[i], b[i]));
    }
    return sum;
}

Value Arithmetic::zero_if_zero(Value factor, Value product) {
    const Value nought = real(0);
    return select(scalar(Op::equal, factor, nought), nought, product);
}

Value Arithmetic::multiply(Value a, Value b) {
    Value product = scalar(Op::multiply, a, b);
    if (direct3d9_ && a != b) {
        product = may_be_infinite(a) ? zero_if_zero(b, product) : product;
        product = may_be_infinite(b) ? zero_if_zero(a, product) : product;
    }
    return product;
}

Value Arithmetic::divide(Value a, Value b) {
    const Value quotient = scalar(Op::divide, a, b);
    return direct3d9_ && known(b).value_or(0) == 0 ? zero_if_zero(a, quotient) : quotient;
}

} // namespace southpaw::hlsl
