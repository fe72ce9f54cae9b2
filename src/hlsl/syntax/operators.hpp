#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace southpaw::hlsl {

enum class Operator : std::uint8_t {
    none,
    multiply,
    divide,
    remainder,
    add,
    subtract,
    shift_left,
    shift_right,
    bit_and,
    bit_xor,
    bit_or,
    less,
    greater,
    less_equal,
    greater_equal,
    equal,
    not_equal,
    logical_and,
    logical_or,
    negate,
    plus,
    bit_not,
    logical_not,
};

constexpr bool is_shift(Operator op) {
    return op == Operator::shift_left || op == Operator::shift_right;
}
constexpr bool is_bitwise(Operator op) {
    return (op >= Operator::shift_left && op <= Operator::bit_or) || op == Operator::bit_not;
}
constexpr bool is_comparison(Operator op) {
    return op >= Operator::less && op <= Operator::not_equal;
}
constexpr bool is_logical(Operator op) {
    return op == Operator::logical_and || op == Operator::logical_or || op == Operator::logical_not;
}

struct BinaryOperator {
    std::string_view spelling;
    Operator op = Operator::none;
    int precedence = 0; ///< The higher, the tighter it binds.
};

inline constexpr int additive_precedence = 9;

/// Its precedence is 0 if the text is no binary operator.
constexpr BinaryOperator binary_operator(std::string_view text) {
    using enum Operator;
    constexpr std::array<BinaryOperator, 18> operators{{
        {"*", multiply, 10},
        {"/", divide, 10},
        {"%", remainder, 10},
        {"+", add, 9},
        {"-", subtract, 9},
        {"<<", shift_left, 8},
        {">>", shift_right, 8},
        {"<", less, 7},
        {">", greater, 7},
        {"<=", less_equal, 7},
        {">=", greater_equal, 7},
        {"==", equal, 6},
        {"!=", not_equal, 6},
        {"&", bit_and, 5},
        {"^", bit_xor, 4},
        {"|", bit_or, 3},
        {"&&", logical_and, 2},
        {"||", logical_or, 1},
    }};
    if (text.empty() || text[0] == ',' || text[0] == ')' || text[0] == ';') { // Most calls end here.
        return {};
    }
    for (const BinaryOperator& candidate : operators) {
        if (candidate.spelling[0] == text[0] && candidate.spelling == text) {
            return candidate;
        }
    }
    return {};
}

constexpr Operator unary_operator(std::string_view text) {
    using enum Operator;
    return text == "-"   ? negate
           : text == "+" ? plus
           : text == "~" ? bit_not
           : text == "!" ? logical_not
                         : none;
}

} // namespace southpaw::hlsl
