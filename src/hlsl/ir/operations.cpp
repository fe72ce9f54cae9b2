#include "hlsl/ir/operations.hpp"

#include <glm/gtc/packing.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

namespace southpaw::hlsl::ir {

namespace {

float real(std::uint32_t bits) {
    return std::bit_cast<float>(bits);
}

/// Toward zero and into range; NaN becomes 0.
std::uint32_t to_integer(double value, double lowest, double highest) {
    return std::isnan(value)
               ? 0
               : static_cast<std::uint32_t>(static_cast<std::int64_t>(std::clamp(value, lowest, highest)));
}

float evaluate_real(Op op, float x, float y) {
    switch (op) {
    case Op::add: return x + y;
    case Op::subtract: return x - y;
    case Op::multiply: return x * y;
    case Op::divide: return x / y;
    case Op::minimum: return std::fmin(x, y);
    case Op::maximum: return std::fmax(x, y);
    case Op::negate: return -x;
    case Op::absolute: return std::abs(x);
    case Op::saturate: return x > 0 ? std::min(x, 1.0F) : 0;
    case Op::floor: return std::floor(x);
    case Op::ceiling: return std::ceil(x);
    case Op::truncate: return std::trunc(x);
    case Op::round_to_even: return std::nearbyint(x);
    case Op::fraction: return x - std::floor(x);
    case Op::square_root: return std::sqrt(x);
    case Op::inverse_square_root: return 1 / std::sqrt(x);
    case Op::exp2: return std::exp2(x);
    case Op::log2: return std::log2(x);
    case Op::sine: return std::sin(x);
    default: return std::cos(x);
    }
}

bool evaluate_truth(Op op, std::uint32_t a, std::uint32_t b) {
    switch (op) {
    case Op::equal: return real(a) == real(b);
    case Op::not_equal: return real(a) != real(b);
    case Op::less: return real(a) < real(b);
    case Op::greater_equal: return real(a) >= real(b);
    case Op::integer_equal: return a == b;
    case Op::integer_not_equal: return a != b;
    case Op::signed_less: return static_cast<std::int32_t>(a) < static_cast<std::int32_t>(b);
    case Op::signed_greater_equal: return static_cast<std::int32_t>(a) >= static_cast<std::int32_t>(b);
    case Op::unsigned_less: return a < b;
    case Op::unsigned_greater_equal: return a >= b;
    case Op::logical_and: return a != 0 && b != 0;
    case Op::logical_or: return a != 0 || b != 0;
    default: return a == 0;
    }
}

std::uint32_t reverse_bits(std::uint32_t bits) {
    std::uint32_t reversed = 0;
    for (int i = 0; i < 32; ++i) {
        reversed = reversed << 1 | (bits >> i & 1);
    }
    return reversed;
}

} // namespace

bool commutes(Op op) {
    switch (op) {
    case Op::add:
    case Op::multiply:
    case Op::minimum:
    case Op::maximum:
    case Op::equal:
    case Op::not_equal:
    case Op::integer_add:
    case Op::integer_multiply:
    case Op::bit_and:
    case Op::bit_or:
    case Op::bit_xor:
    case Op::integer_equal:
    case Op::integer_not_equal:
    case Op::logical_and:
    case Op::logical_or: return true;
    default: return false;
    }
}

Kind result_kind(Op op) {
    if (op <= Op::cosine || op == Op::signed_to_real || op == Op::unsigned_to_real ||
        op == Op::bits_to_real || op == Op::half_to_real) {
        return Kind::real;
    }
    return op <= Op::greater_equal || (op >= Op::integer_equal && op <= Op::logical_not) ? Kind::boolean
                                                                                         : Kind::integer;
}

std::uint32_t evaluate(Op op, std::uint32_t a, std::uint32_t b, std::uint32_t c) {
    constexpr std::uint32_t all_ones = ~0U;
    const auto signed_a = static_cast<std::int32_t>(a);
    const auto signed_b = static_cast<std::int32_t>(b);
    switch (op) {
    case Op::integer_add: return a + b;
    case Op::integer_subtract: return a - b;
    case Op::integer_multiply: return a * b;
    case Op::unsigned_divide: return b == 0 ? all_ones : a / b;
    case Op::unsigned_remainder: return b == 0 ? all_ones : a % b;
    case Op::signed_minimum: return std::min(signed_a, signed_b);
    case Op::signed_maximum: return std::max(signed_a, signed_b);
    case Op::unsigned_minimum: return std::min(a, b);
    case Op::unsigned_maximum: return std::max(a, b);
    case Op::bit_and: return a & b;
    case Op::bit_or: return a | b;
    case Op::bit_xor: return a ^ b;
    case Op::shift_left: return a << b % 32;
    case Op::signed_shift_right: return signed_a >> b % 32;
    case Op::unsigned_shift_right: return a >> b % 32;
    case Op::count_bits: return std::popcount(a);
    case Op::reverse_bits: return reverse_bits(a);
    case Op::lowest_bit: return a == 0 ? all_ones : std::countr_zero(a);
    case Op::highest_bit: return 31 - std::countl_zero(a);
    case Op::select: return a != 0 ? b : c;
    case Op::real_to_signed: return to_integer(real(a), INT32_MIN, INT32_MAX);
    case Op::real_to_unsigned: return to_integer(real(a), 0, UINT32_MAX);
    case Op::signed_to_real: return std::bit_cast<std::uint32_t>(static_cast<float>(signed_a));
    case Op::unsigned_to_real: return std::bit_cast<std::uint32_t>(static_cast<float>(a));
    case Op::real_to_bits:
    case Op::bits_to_real: return a;
    case Op::real_to_half: return glm::packHalf1x16(real(a));
    case Op::half_to_real:
        return std::bit_cast<std::uint32_t>(glm::unpackHalf1x16(static_cast<std::uint16_t>(a)));
    default: break;
    }
    if (op <= Op::cosine) {
        return std::bit_cast<std::uint32_t>(evaluate_real(op, real(a), real(b)));
    }
    return evaluate_truth(op, a, b) ? 1 : 0;
}

std::string_view op_name(Op op) {
    static constexpr auto names = std::to_array<std::string_view>({"constant",
                                                                   "uniform",
                                                                   "add",
                                                                   "subtract",
                                                                   "multiply",
                                                                   "divide",
                                                                   "minimum",
                                                                   "maximum",
                                                                   "negate",
                                                                   "absolute",
                                                                   "saturate",
                                                                   "floor",
                                                                   "ceiling",
                                                                   "truncate",
                                                                   "round_to_even",
                                                                   "fraction",
                                                                   "square_root",
                                                                   "inverse_square_root",
                                                                   "exp2",
                                                                   "log2",
                                                                   "sine",
                                                                   "cosine",
                                                                   "equal",
                                                                   "not_equal",
                                                                   "less",
                                                                   "greater_equal",
                                                                   "integer_add",
                                                                   "integer_subtract",
                                                                   "integer_multiply",
                                                                   "unsigned_divide",
                                                                   "unsigned_remainder",
                                                                   "signed_minimum",
                                                                   "signed_maximum",
                                                                   "unsigned_minimum",
                                                                   "unsigned_maximum",
                                                                   "bit_and",
                                                                   "bit_or",
                                                                   "bit_xor",
                                                                   "shift_left",
                                                                   "signed_shift_right",
                                                                   "unsigned_shift_right",
                                                                   "count_bits",
                                                                   "reverse_bits",
                                                                   "lowest_bit",
                                                                   "highest_bit",
                                                                   "integer_equal",
                                                                   "integer_not_equal",
                                                                   "signed_less",
                                                                   "signed_greater_equal",
                                                                   "unsigned_less",
                                                                   "unsigned_greater_equal",
                                                                   "logical_and",
                                                                   "logical_or",
                                                                   "logical_not",
                                                                   "select",
                                                                   "real_to_signed",
                                                                   "real_to_unsigned",
                                                                   "signed_to_real",
                                                                   "unsigned_to_real",
                                                                   "real_to_bits",
                                                                   "bits_to_real",
                                                                   "real_to_half",
                                                                   "half_to_real",
                                                                   "compose",
                                                                   "extract",
                                                                   "invalid",
                                                                   "load_input",
                                                                   "store_output",
                                                                   "load_constants",
                                                                   "load_variable",
                                                                   "store_variable",
                                                                   "load_buffer",
                                                                   "store_buffer",
                                                                   "load_texel",
                                                                   "store_texel",
                                                                   "sample",
                                                                   "sample_level",
                                                                   "sample_gradient",
                                                                   "gather",
                                                                   "level_of_detail",
                                                                   "resource_size",
                                                                   "level_count",
                                                                   "derivative",
                                                                   "atomic",
                                                                   "atomic_variable",
                                                                   "count",
                                                                   "barrier",
                                                                   "discard",
                                                                   "emit_vertex",
                                                                   "end_primitive",
                                                                   "begin_if",
                                                                   "begin_else",
                                                                   "end_if",
                                                                   "begin_loop",
                                                                   "end_loop",
                                                                   "break_loop",
                                                                   "continue_loop",
                                                                   "nothing"});
    static_assert(names.size() == static_cast<std::size_t>(Op::nothing) + 1);
    return names[static_cast<std::size_t>(op)];
}

} // namespace southpaw::hlsl::ir
