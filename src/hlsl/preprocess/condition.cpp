#include "hlsl/preprocess/condition.hpp"

#include "hlsl/limits.hpp"
#include "hlsl/syntax/operators.hpp"

namespace southpaw::hlsl {

namespace {

/// C's preprocessor computes in 64 bits, where the shader's evaluator has 32.
struct Number {
    std::uint64_t bits = 0;
    bool is_unsigned = false;

    static Number truth(bool value) { return {value ? 1U : 0U}; }
    std::int64_t with_sign() const { return static_cast<std::int64_t>(bits); }
};

Number quotient(Number a, Number b) {
    if (a.is_unsigned || b.is_unsigned) {
        return {a.bits / b.bits, true};
    }
    return {b.with_sign() == -1 ? 0 - a.bits : static_cast<std::uint64_t>(a.with_sign() / b.with_sign())};
}

Number combine(Operator op, Number a, Number b) {
    const bool is_unsigned = a.is_unsigned || b.is_unsigned;
    const std::strong_ordering order = is_unsigned ? a.bits <=> b.bits : a.with_sign() <=> b.with_sign();
    const std::uint64_t shift = b.bits % 64;
    switch (op) {
    case Operator::multiply: return {a.bits * b.bits, is_unsigned};
    case Operator::divide: return quotient(a, b);
    case Operator::remainder: return {a.bits - quotient(a, b).bits * b.bits, is_unsigned};
    case Operator::add: return {a.bits + b.bits, is_unsigned};
    case Operator::subtract: return {a.bits - b.bits, is_unsigned};
    case Operator::shift_left: return {a.bits << shift, a.is_unsigned};
    case Operator::shift_right:
        return {a.is_unsigned ? a.bits >> shift : static_cast<std::uint64_t>(a.with_sign() >> shift),
                a.is_unsigned};
    case Operator::bit_and: return {a.bits & b.bits, is_unsigned};
    case Operator::bit_xor: return {a.bits ^ b.bits, is_unsigned};
    case Operator::bit_or: return {a.bits | b.bits, is_unsigned};
    case Operator::less: return Number::truth(std::is_lt(order));
    case Operator::greater: return Number::truth(std::is_gt(order));
    case Operator::less_equal: return Number::truth(std::is_lteq(order));
    case Operator::greater_equal: return Number::truth(std::is_gteq(order));
    case Operator::equal: return Number::truth(a.bits == b.bits);
    case Operator::not_equal: return Number::truth(a.bits != b.bits);
    case Operator::logical_and: return Number::truth(a.bits != 0 && b.bits != 0);
    default: return Number::truth(a.bits != 0 || b.bits != 0);
    }
}

class Condition {
public:
    /// The last token is the end.
    Condition(const Tokens& tokens, const Macros& macros, Diagnostics& diagnostics)
        : next_(tokens.data()), macros_(macros), diagnostics_(diagnostics) {}

    bool evaluate() {
        const Number value = conditional(true);
        if (next_->kind != TokenKind::end) {
            diagnostics_.warning(next_->location, Warning::extra_tokens,
                                 "the rest of this condition is ignored");
        }
        return value.bits != 0;
    }

private:
    void complain(std::string_view expected) {
        diagnostics_.error(next_->location, "expected {} in this condition", expected);
    }

    bool accept(std::string_view text) {
        const bool found = next_->is(text);
        next_ += found ? 1 : 0;
        return found;
    }

    void expect(std::string_view text) {
        if (!accept(text)) {
            complain(fmt::format("'{}'", text));
        }
    }

    /// `matters` is false in an operand that is not evaluated, where dividing by zero is no error.
    Number conditional(bool matters) {
        const Nesting nesting(depth_, limits::nesting, diagnostics_, next_->location);
        const Number condition = binary(1, matters);
        if (!accept("?")) {
            return condition;
        }
        const Number if_true = conditional(matters && condition.bits != 0);
        expect(":");
        const Number if_false = conditional(matters && condition.bits == 0);
        return condition.bits != 0 ? if_true : if_false;
    }

    Number binary(int precedence, bool matters) {
        Number left = unary(matters);
        for (BinaryOperator found; (found = binary_operator(next_->text)).precedence >= precedence;) {
            const Location location = next_++->location;
            const bool is_decided =
                found.op == (left.bits == 0 ? Operator::logical_and : Operator::logical_or);
            const Number right = binary(found.precedence + 1, matters && !is_decided);
            if (right.bits != 0 || (found.op != Operator::divide && found.op != Operator::remainder)) {
                left = combine(found.op, left, right);
            } else if (matters) {
                diagnostics_.error(location, "this condition divides by zero");
            }
        }
        return left;
    }

    Number unary(bool matters) {
        const Operator op = unary_operator(next_->text);
        if (op == Operator::none) {
            return primary(matters);
        }
        const Nesting nesting(depth_, limits::nesting, diagnostics_, next_++->location);
        const Number value = unary(matters);
        switch (op) {
        case Operator::negate: return {0 - value.bits, value.is_unsigned};
        case Operator::bit_not: return {~value.bits, value.is_unsigned};
        case Operator::logical_not: return Number::truth(value.bits == 0);
        default: return value;
        }
    }

    Number primary(bool matters) {
        if (accept("(")) {
            const Number value = conditional(matters);
            expect(")");
            return value;
        }
        if (accept("defined")) {
            return defined();
        }
        if (next_->kind == TokenKind::name) {
            return Number::truth(next_++->is("true"));
        }
        if (next_->kind == TokenKind::character) {
            return {static_cast<unsigned char>(unquote(next_++->text)[0])};
        }
        if (const std::optional<std::uint64_t> value = integer_value(next_->text)) {
            return {*value, next_++->text.find_first_of("uU") != std::string_view::npos};
        }
        complain("an integer");
        return {};
    }

    Number defined() {
        const bool in_brackets = accept("(");
        if (next_->kind != TokenKind::name) {
            complain("a macro's name");
            return {};
        }
        const bool found = macros_.is_defined(next_++->text);
        if (in_brackets) {
            expect(")");
        }
        return Number::truth(found);
    }

    const Token* next_;
    const Macros& macros_;
    Diagnostics& diagnostics_;
    int depth_ = 0;
};

} // namespace

bool evaluate_condition(std::span<const Token> line, Location directive, Macros& macros,
                        Diagnostics& diagnostics) {
    Tokens expanded;
    macros.expand(line, expanded);
    expanded.push_back({.location = directive});
    return Condition(expanded, macros, diagnostics).evaluate();
}

} // namespace southpaw::hlsl
