#include "hlsl/lower/formulas.hpp"

#include <bit>
#include <cmath>
#include <limits>
#include <numbers>

namespace southpaw::hlsl {

namespace {

constexpr float pi = std::numbers::pi_v<float>;

/// The coefficients start with the highest power's.
Real polynomial(Real x, std::initializer_list<float> coefficients) {
    Real sum = x.constant(0);
    for (const float coefficient : coefficients) {
        sum = sum * x + coefficient;
    }
    return sum;
}

} // namespace

// Direct3D has no instructions for the inverse functions. These are Abramowitz and Stegun's 4.4.46
// and 4.4.49.
Real arc_cosine(Real x) {
    const Real size = x.abs();
    const Real root = (1 - size).sqrt();
    const Real angle = root * polynomial(size, {-0.0012624911F, 0.0066700901F, -0.0170881256F, 0.0308918810F,
                                                -0.0501743046F, 0.0889789874F, -0.2145988016F, pi / 2});
    return choose(x < 0, pi - angle, angle);
}

Real arc_tangent(Real y, Real x) {
    const Real rise = y.abs();
    const Real run = x.abs();
    const Real longer =
        rise.apply(Op::maximum, run).apply(Op::maximum, x.constant(std::numeric_limits<float>::min()));
    const Real slope = rise.apply(Op::minimum, run).apply(Op::divide, longer);
    x.math->assume_finite(slope.value);
    Real angle =
        slope * polynomial(slope * slope, {0.0028662257F, -0.0161657367F, 0.0429096138F, -0.0752896400F,
                                           0.1065626393F, -0.1420889944F, 0.1999355085F, -0.3333314528F, 1});
    angle = choose(run < rise, pi / 2 - angle, angle);
    angle = choose(x < 0, pi - angle, angle);
    return choose(y < 0, -angle, angle);
}

Real arc_sine(Real x) {
    return pi / 2 - arc_cosine(x);
}
Real plain_arc_tangent(Real x) {
    return arc_tangent(x, x.constant(1));
}
Real tangent(Real x) {
    const Real sine = x.apply(Op::sine);
    return sine / x.apply(Op::cosine);
}
Real logarithm(Real x) {
    return x.with(x.math->of_magnitude(Op::log2, x.value));
}

Real exponential(Real x) {
    return (x * std::numbers::log2e_v<float>).apply(Op::exp2);
}

Real hyperbolic_sine(Real x) {
    const Real rising = exponential(x);
    return (rising - exponential(-x)) * 0.5F;
}

Real hyperbolic_cosine(Real x) {
    const Real rising = exponential(x);
    return (rising + exponential(-x)) * 0.5F;
}

Real hyperbolic_tangent(Real x) {
    const Real small = exponential(x.abs() * -2);
    const Real size = (1 - small) / (small + 1);
    return choose(x < 0, -size, size);
}

Real power(Real x, Real y) {
    constexpr float most_multiplied = 16;
    Arithmetic& math = *x.math;
    const std::optional<std::uint32_t> base = math.known(x.value);
    const std::optional<std::uint32_t> exponent_bits = math.known(y.value);
    const auto exponent = std::bit_cast<float>(exponent_bits.value_or(0));
    if (base && exponent_bits) {
        const auto number = std::bit_cast<float>(*base);
        return x.constant(std::pow(math.direct3d9() ? std::abs(number) : number, exponent));
    }
    if (exponent_bits && exponent >= 0 && exponent <= most_multiplied && exponent == std::floor(exponent)) {
        Real product = x.constant(1);
        Real square = math.direct3d9() ? x.abs() : x;
        for (int rest = static_cast<int>(exponent); rest != 0; rest /= 2, square = square * square) {
            product = rest % 2 != 0 ? product * square : product;
        }
        return product;
    }
    const Real result = (logarithm(x) * y).apply(Op::exp2);
    if (exponent > 0 && !math.may_be_infinite(x.value)) {
        math.assume_finite(result.value);
    }
    return result;
}

Real degrees(Real x) {
    return x * (180 / pi);
}
Real radians(Real x) {
    return x * (pi / 180);
}
Real natural_logarithm(Real x) {
    return logarithm(x) * std::numbers::ln2_v<float>;
}
Real decimal_logarithm(Real x) {
    return logarithm(x) * static_cast<float>(std::numbers::ln2 / std::numbers::ln10);
}
Real reciprocal(Real x) {
    return 1 / x;
}
Real square_root(Real x) {
    return x.sqrt();
}
Real inverse_square_root(Real x) {
    return x.with(x.math->of_magnitude(Op::inverse_square_root, x.value));
}
Real remainder(Real x, Real y) {
    return x.with(x.math->binary(Operator::remainder, Base::floating, x.value, y.value));
}
Real scale_by_power(Real x, Real y) {
    return x * y.apply(Op::exp2);
}
Real step(Real edge, Real x) {
    return x.with(x.math->convert(x.apply(Op::greater_equal, edge).value, Base::boolean, Base::floating));
}

} // namespace southpaw::hlsl
