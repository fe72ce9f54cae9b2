#include "hlsl/lower/call.hpp"
#include "hlsl/lower/formulas.hpp"

#include <limits>

namespace southpaw::hlsl {

namespace {

Real dot(Call& call, Values a, Values b) {
    return {&call.math, call.math.dot(Base::floating, a, b)};
}

Value exponent_bits(Call& call, std::size_t i) {
    return call.math.scalar(Op::bit_and, call.math.scalar(Op::real_to_bits, call[0][i]),
                            call.math.integer(0x7FFFFFFF));
}

/// Tests the bits, because a driver may assume that no float is infinite or NaN.
template <Operator comparison>
void compare_with_infinity(Call& call) {
    call.each([&](std::size_t i) {
        const Value bits = exponent_bits(call, i);
        return call.math.binary(comparison, Base::unsigned_integer, bits, call.math.integer(0x7F800000));
    });
}

template <Op op>
void apply(Call& call) {
    call.each([&](std::size_t i) { return call.math.scalar(op, call[0][i]); });
}

template <Real (*formula)(Real)>
void unary(Call& call) {
    call.each([&](std::size_t i) { return formula(call.real(0, i)); });
}

template <Real (*formula)(Real, Real)>
void binary(Call& call) {
    call.each([&](std::size_t i) { return formula(call.real(0, i), call.real(1, i)); });
}

template <Op op>
void reduce(Call& call) {
    Value truth = call[0][0];
    for (const Value value : call[0]) {
        truth = call.math.scalar(op, truth, value);
    }
    call.give(truth);
}

void reinterpret(Call& call) {
    call.each([&](std::size_t i) { return call.math.to_word(call[0][i], kind_of(call.expr.type->base)); });
}

Value derivative(Call& call, Value value, ir::Derivative which) {
    if (call.math.known(value)) {
        return call.math.real(0);
    }
    const Value fault = call.lowering.require_stage(ShaderStage::pixel, call.expr.text, call.expr.location);
    return fault != no_value ? fault
                             : call.math.pure({.op = Op::derivative,
                                               .kind = ir::Kind::real,
                                               .immediate = static_cast<std::uint32_t>(which),
                                               .operands = {value}});
}

template <ir::Derivative which>
void differentiate(Call& call) {
    call.each([&](std::size_t i) { return derivative(call, call[0][i], which); });
}

void filter_width(Call& call) {
    call.each([&](std::size_t i) {
        const Real across = Real{&call.math, derivative(call, call[0][i], ir::Derivative::x)}.abs();
        return across + across.with(derivative(call, call[0][i], ir::Derivative::y)).abs();
    });
}

void multiply(Call& call) {
    const Type& left = call.type(0);
    const Type& right = call.type(1);
    if (left.form == Form::scalar || right.form == Form::scalar) {
        call.each([&](std::size_t i) {
            return call.math.binary(Operator::multiply, call.base(), call[0][left.size == 1 ? 0 : i],
                                    call[1][right.size == 1 ? 0 : i]);
        });
        return;
    }
    // On the right, a vector is a column.
    const std::size_t columns = right.form == Form::matrix ? right.columns : 1;
    const std::size_t rows = right.size / columns;
    call.each([&](std::size_t i) {
        std::array<Value, 4> column{};
        for (std::size_t row = 0; row < rows; ++row) {
            column[row] = call[1][row * columns + i % columns];
        }
        return call.math.dot(call.base(), call[0].subspan(i / columns * left.columns, left.columns),
                             std::span(column).first(rows));
    });
}

/// Of the rows from `row` on, in the columns whose bits are set.
Real minor_of(Call& call, int row, unsigned columns) {
    const int side = call.type(0).columns;
    Real sum{&call.math, call.math.real(row == side ? 1 : 0)};
    bool subtracts = false;
    for (int column = 0; column < side; ++column) {
        if ((columns >> column & 1) != 0) {
            const Real term =
                call.real(0, row * side + column) * minor_of(call, row + 1, columns & ~(1U << column));
            sum = subtracts ? sum - term : sum + term;
            subtracts = !subtracts;
        }
    }
    return sum;
}

void normalize(Call& call) {
    const Real square = dot(call, call[0], call[0]);
    Real scale = square.apply(Op::inverse_square_root);
    if (call.math.direct3d9()) {
        // One finite factor keeps a zero vector zero, and spares every later product the test for infinity.
        scale = scale.apply(Op::minimum, scale.constant(std::numeric_limits<float>::max()));
        call.math.assume_finite(scale.value);
    }
    call.each([&](std::size_t i) {
        const Real scaled = call.real(0, i) * scale;
        call.math.assume_finite(scaled.value);
        return scaled;
    });
}

void distance(Call& call) {
    const Values gap =
        call.generate(call[0].size(), [&](std::size_t i) { return call.real(0, i) - call.real(1, i); });
    call.give(dot(call, gap, gap).apply(Op::square_root));
}

void cross(Call& call) {
    call.each([&](std::size_t i) {
        const Real first = call.real(0, (i + 1) % 3) * call.real(1, (i + 2) % 3);
        return first - call.real(0, (i + 2) % 3) * call.real(1, (i + 1) % 3);
    });
}

void reflect(Call& call) {
    const Real twice = dot(call, call[0], call[1]) * 2;
    call.each([&](std::size_t i) { return call.real(0, i) - call.real(1, i) * twice; });
}

void refract(Call& call) {
    const Real ratio = call.real(2);
    const Real cosine = dot(call, call[0], call[1]);
    const Real sine_square = 1 - cosine * cosine;
    const Real square = 1 - ratio * ratio * sine_square;
    const Real root = square.sqrt();
    const Real along_normal = ratio * cosine + root;
    const Value is_reflected = square < 0;
    call.each([&](std::size_t i) {
        const Real incident = call.real(0, i) * ratio;
        const Real bent = incident - call.real(1, i) * along_normal;
        return choose(is_reflected, ratio.constant(0), bent);
    });
}

void face_forward(Call& call) {
    const Value faces = dot(call, call[1], call[2]) < 0;
    call.each([&](std::size_t i) { return choose(faces, call.real(0, i), -call.real(0, i)); });
}

void lighting(Call& call) {
    const Real zero = call.real(0).constant(0);
    const Real one = zero.constant(1);
    const Value faces_light = zero < call.real(0);
    const Value shines = call.math.scalar(Op::logical_and, faces_light, zero < call.real(1));
    const std::array terms{one, call.real(0).apply(Op::maximum, zero),
                           choose(shines, power(call.real(1), call.real(2)), zero), one};
    call.each([&](std::size_t i) { return terms[i]; });
}

void distance_vector(Call& call) {
    const std::array terms{call.real(0).constant(1), call.real(0, 1) * call.real(1, 1), call.real(0, 2),
                           call.real(1, 3)};
    call.each([&](std::size_t i) { return terms[i]; });
}

void smooth_step(Call& call) {
    call.each([&](std::size_t i) {
        const Real range = call.real(1, i) - call.real(0, i);
        const Real t = ((call.real(2, i) - call.real(0, i)) / range).apply(Op::saturate);
        const Real square = t * t;
        return square * (3 - t * 2);
    });
}

void sign(Call& call) {
    Arithmetic& math = call.math;
    const Value zero = math.zero(call.base());
    call.each([&](std::size_t i) {
        const auto test = [&](Operator op) {
            return math.convert(math.binary(op, call.base(), call[0][i], zero), Base::boolean,
                                Base::signed_integer);
        };
        const Value is_above = test(Operator::greater);
        return math.scalar(Op::integer_subtract, is_above, test(Operator::less));
    });
}

void split_whole(Call& call) {
    const Values whole =
        call.generate(call[0].size(), [&](std::size_t i) { return call.real(0, i).apply(Op::truncate); });
    call.each([&](std::size_t i) { return call.math.scalar(Op::subtract, call[0][i], whole[i]); });
    call.set(1, whole, Base::floating);
}

void split_exponent(Call& call) {
    Arithmetic& math = call.math;
    const auto with = [&](Op op, Value value, std::uint32_t number) {
        return math.scalar(op, value, math.integer(number));
    };
    const auto unless_zero = [&](std::size_t i, Value value) {
        const Value zero = math.real(0);
        return math.select(math.scalar(Op::equal, call[0][i], zero), zero, value);
    };
    call.each([&](std::size_t i) {
        const Value sign_and_mantissa =
            with(Op::bit_and, math.scalar(Op::real_to_bits, call[0][i]), 0x807FFFFF);
        return unless_zero(i, math.scalar(Op::bits_to_real, with(Op::bit_or, sign_and_mantissa, 0x3F000000)));
    });
    const auto exponent = [&](std::size_t i) {
        const Value biased = with(Op::unsigned_shift_right, exponent_bits(call, i), 23);
        return unless_zero(i, math.scalar(Op::signed_to_real, with(Op::integer_subtract, biased, 126)));
    };
    call.set(1, call.generate(call[0].size(), exponent), Base::floating);
}

void sine_and_cosine(Call& call) {
    const auto all = [&](Op op) {
        return call.generate(call[0].size(), [&](std::size_t i) { return call.math.scalar(op, call[0][i]); });
    };
    call.set(1, all(Op::sine), Base::floating);
    call.set(2, all(Op::cosine), Base::floating);
}

void highest_bit(Call& call) {
    Arithmetic& math = call.math;
    call.each([&](std::size_t i) {
        // In a negative number it is the highest zero that counts.
        const Value sign = call.base() == Base::signed_integer
                               ? math.scalar(Op::signed_shift_right, call[0][i], math.integer(31))
                               : math.integer(0);
        return math.scalar(Op::highest_bit, math.scalar(Op::bit_xor, call[0][i], sign));
    });
}

void masked_differences(Call& call) {
    Arithmetic& math = call.math;
    const auto byte = [&](Values words, std::size_t index) {
        const Value shifted = math.scalar(Op::unsigned_shift_right, words[index / 4],
                                          math.integer(static_cast<std::uint32_t>(index % 4 * 8)));
        return math.scalar(Op::bit_and, shifted, math.integer(0xFF));
    };
    call.each([&](std::size_t i) {
        Value sum = call[2][i];
        for (std::size_t k = 0; k < 4; ++k) {
            const Value reference = byte(call[0], k);
            const Value gap = math.absolute(
                Base::signed_integer, math.scalar(Op::integer_subtract, reference, byte(call[1], i + k)));
            const Value counts = math.convert(reference, Base::unsigned_integer, Base::boolean);
            sum = math.select(counts, math.scalar(Op::integer_add, sum, gap), sum);
        }
        return sum;
    });
}

void clip(Call& call) {
    Value any = call.math.boolean(false);
    for (std::size_t i = 0; i < call[0].size(); ++i) {
        any = call.math.scalar(Op::logical_or, any, call.real(0, i) < 0);
    }
    call.lowering.discard(any, "clip");
}

void multiply_add(Call& call) {
    call.each([&](std::size_t i) {
        return call.math.binary(Operator::add, call.base(),
                                call.math.binary(Operator::multiply, call.base(), call[0][i], call[1][i]),
                                call[2][i]);
    });
}

void clamp(Call& call) {
    call.each([&](std::size_t i) {
        return call.math.minimum(call.base(), call.math.maximum(call.base(), call[0][i], call[1][i]),
                                 call[2][i]);
    });
}

void interpolate(Call& call) {
    call.each([&](std::size_t i) {
        return call.real(0, i) + (call.real(1, i) - call.real(0, i)) * call.real(2, i);
    });
}

void transpose(Call& call) {
    const Type& type = call.type(0);
    call.each([&](std::size_t i) { return call[0][i % type.rows * type.columns + i / type.rows]; });
}

void color_to_bytes(Call& call) {
    constexpr std::array<std::size_t, 4> blue_first{2, 1, 0, 3};
    call.each(
        [&](std::size_t i) { return (call.real(0, blue_first[i]) * 255.001953F).apply(Op::real_to_signed); });
}

void absolute(Call& call) {
    call.each([&](std::size_t i) { return call.math.absolute(call.base(), call[0][i]); });
}

template <Value (Arithmetic::*choose)(Base, Value, Value)>
void extreme(Call& call) {
    call.each([&](std::size_t i) { return (call.math.*choose)(call.base(), call[0][i], call[1][i]); });
}

using enum ir::Derivative;

constexpr auto math_table = std::to_array<Intrinsic>({
    {"abs", "N* N*", absolute},
    {"acos", "F* F*", unary<arc_cosine>},
    {"all", "B1 B*", reduce<Op::logical_and>},
    {"any", "B1 B*", reduce<Op::logical_or>},
    {"asfloat", "F* K*", reinterpret},
    {"asin", "F* F*", unary<arc_sine>},
    {"asint", "S* K*", reinterpret},
    {"asuint", "U* K*", reinterpret},
    {"atan", "F* F*", unary<plain_arc_tangent>},
    {"atan2", "F* F* F*", binary<arc_tangent>},
    {"ceil", "F* F*", apply<Op::ceiling>},
    {"clamp", "N* N* N* N*", clamp},
    {"clip", "- F*", clip},
    {"cos", "F* F*", apply<Op::cosine>},
    {"cosh", "F* F*", unary<hyperbolic_cosine>},
    {"countbits", "U* U*", apply<Op::count_bits>},
    {"cross", "F3 F3 F3", cross},
    {"D3DCOLORtoUBYTE4", "S4 F4", color_to_bytes},
    {"ddx", "F* F*", differentiate<x>},
    {"ddx_coarse", "F* F*", differentiate<x_coarse>},
    {"ddx_fine", "F* F*", differentiate<x_fine>},
    {"ddy", "F* F*", differentiate<y>},
    {"ddy_coarse", "F* F*", differentiate<y_coarse>},
    {"ddy_fine", "F* F*", differentiate<y_fine>},
    {"degrees", "F* F*", unary<degrees>},
    {"determinant", "F1 Fm",
     [](Call& call) { call.give(minor_of(call, 0, (1U << call.type(0).columns) - 1)); }},
    {"distance", "F1 Fv Fv", distance},
    {"dot", "N1 Nv Nv", [](Call& call) { call.give(call.math.dot(call.base(), call[0], call[1])); }},
    {"dst", "F4 F4 F4", distance_vector},
    {"exp", "F* F*", unary<exponential>},
    {"exp2", "F* F*", apply<Op::exp2>},
    {"f16tof32", "F* U*", apply<Op::half_to_real>},
    {"f32tof16", "U* F*", apply<Op::real_to_half>},
    {"faceforward", "Fv Fv Fv Fv", face_forward},
    {"firstbithigh", "I* I*", highest_bit},
    {"firstbitlow", "I* I*", apply<Op::lowest_bit>},
    {"floor", "F* F*", apply<Op::floor>},
    {"fma", "F* F* F* F*", multiply_add},
    {"fmod", "F* F* F*", binary<remainder>},
    {"frac", "F* F*", apply<Op::fraction>},
    {"frexp", "F* F* >F*", split_exponent},
    {"fwidth", "F* F*", filter_width},
    {"isfinite", "B* F*", compare_with_infinity<Operator::less>},
    {"isinf", "B* F*", compare_with_infinity<Operator::equal>},
    {"isnan", "B* F*", compare_with_infinity<Operator::greater>},
    {"ldexp", "F* F* F*", binary<scale_by_power>},
    {"length", "F1 Fv", [](Call& call) { call.give(dot(call, call[0], call[0]).apply(Op::square_root)); }},
    {"lerp", "F* F* F* F*", interpolate},
    {"lit", "F4 F1 F1 F1", lighting},
    {"log", "F* F*", unary<natural_logarithm>},
    {"log10", "F* F*", unary<decimal_logarithm>},
    {"log2", "F* F*", unary<logarithm>},
    {"mad", "N* N* N* N*", multiply_add},
    {"max", "N* N* N*", extreme<&Arithmetic::maximum>},
    {"min", "N* N* N*", extreme<&Arithmetic::minimum>},
    {"modf", "F* F* >F*", split_whole},
    {"msad4", "U4 U1 U2 U4", masked_differences},
    {"mul", "Np Nk Nk", multiply},
    {"normalize", "Fv Fv", normalize},
    {"pow", "F* F* F*", binary<power>},
    {"radians", "F* F*", unary<radians>},
    {"rcp", "F* F*", unary<reciprocal>},
    {"reflect", "Fv Fv Fv", reflect},
    {"refract", "Fv Fv Fv F1", refract},
    {"reversebits", "I* I*", apply<Op::reverse_bits>},
    {"round", "F* F*", apply<Op::round_to_even>},
    {"rsqrt", "F* F*", unary<inverse_square_root>},
    {"saturate", "F* F*", apply<Op::saturate>},
    {"sign", "S* N*", sign},
    {"sin", "F* F*", apply<Op::sine>},
    {"sincos", "- F* >F* >F*", sine_and_cosine},
    {"sinh", "F* F*", unary<hyperbolic_sine>},
    {"smoothstep", "F* F* F* F*", smooth_step},
    {"sqrt", "F* F*", unary<square_root>},
    {"step", "F* F* F*", binary<step>},
    {"tan", "F* F*", unary<tangent>},
    {"tanh", "F* F*", unary<hyperbolic_tangent>},
    {"transpose", "Kt Kk", transpose},
    {"trunc", "F* F*", apply<Op::truncate>},
});

} // namespace

std::span<const Intrinsic> math_intrinsics() {
    return math_table;
}

} // namespace southpaw::hlsl
