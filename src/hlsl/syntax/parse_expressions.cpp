#include "hlsl/syntax/parser.hpp"

#include <bit>
#include <charconv>
#include <limits>

namespace southpaw::hlsl {

namespace {

std::optional<float> real_value(std::string_view text) {
    constexpr float infinity = std::numeric_limits<float>::infinity();
    if (text.ends_with(".#INF")) {
        return infinity;
    }
    const bool has_suffix = std::string_view("fFhHlL").find(text.back()) != std::string_view::npos;
    text.remove_suffix(has_suffix ? 1 : 0);
    double value = 0;
    const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (stop != text.data() + text.size() || error != std::errc()) {
        return std::nullopt;
    }
    constexpr double rounds_to_infinity = 0x1.ffffffp127;
    return value >= rounds_to_infinity ? infinity : static_cast<float>(value);
}

} // namespace

Expr* Parser::node(ExprKind kind, Location location, std::vector<Expr*> operands) {
    Expr& made = unit_.expressions.emplace_back();
    made.kind = kind;
    made.location = location;
    made.operands = std::move(operands);
    for (const Expr* operand : made.operands) {
        made.height = std::max(made.height, operand->height + 1);
    }
    if (made.height > limits::expression_height) {
        diagnostics_.fatal(location, "this expression is too long; the limit is {} operators in a chain",
                           limits::expression_height);
    }
    return &made;
}

Expr* Parser::expression() {
    Expr* left = assignment();
    while (peek().is(",")) {
        const Location location = take().location;
        left = node(ExprKind::comma, location, {left, assignment()});
    }
    return left;
}

Expr* Parser::assignment() {
    const Nesting nesting = nest();
    Expr* const left = binary(1);
    const Token& token = peek();
    if (accept("?")) {
        Expr* const if_true = expression();
        expect(":");
        return node(ExprKind::conditional, token.location, {left, if_true, assignment()});
    }
    if (token.kind != TokenKind::punctuation || !token.text.ends_with('=')) {
        return left;
    }
    take();
    Expr* const made = node(ExprKind::assign, token.location, {left, assignment()});
    made->op = binary_operator(token.text.substr(0, token.text.size() - 1)).op;
    made->text = token.text;
    return made;
}

Expr* Parser::initialiser() {
    if (!peek().is("{")) {
        return assignment();
    }
    if (peek(1).kind == TokenKind::name && (peek(2).is("=") || (peek(2).is("[") && peek(5).is("=")))) {
        return state_block();
    }
    const Nesting nesting = nest();
    const Location location = take().location;
    std::vector<Expr*> elements;
    while (!peek().is("}")) {
        elements.push_back(initialiser());
        if (!accept(",")) {
            break;
        }
    }
    expect("}");
    return node(ExprKind::list, location, std::move(elements));
}

Expr* Parser::binary(int precedence) {
    Expr* left = unary();
    for (BinaryOperator found; (found = binary_operator(peek().text)).precedence >= precedence;) {
        const Location location = take().location;
        left = node(ExprKind::binary, location, {left, binary(found.precedence + 1)});
        left->op = found.op;
        left->text = found.spelling;
    }
    return left;
}

bool Parser::starts_cast() const {
    if (!peek().is("(") || peek(1).kind != TokenKind::name) {
        return false;
    }
    if (modifier_at(1) || peek(1).is("struct")) {
        return true;
    }
    std::size_t last = 1;
    while (peek(last + 1).is("::") && peek(last + 2).kind == TokenKind::name) {
        last += 2;
    }
    const Token& after = peek(last + 1);
    if (!(after.is(")") || after.is("[") || after.is("<")) || !is_type_name(peek(last).text)) {
        return false;
    }
    if (after.is("<")) {
        return peek(last + 2).kind == TokenKind::name && find_built_in_type(peek(last + 2).text);
    }
    // A variable may have a type's name, so an operand must follow.
    while (peek(last + 1).is("[") && peek(last + 3).is("]")) {
        last += 3;
    }
    const Token& operand = peek(last + 2);
    return peek(last + 1).is("[") ||
           (peek(last + 1).is(")") &&
            (operand.kind != TokenKind::punctuation || operand.is("(") || operand.is("++") ||
             operand.is("--") || unary_operator(operand.text) != Operator::none));
}

Expr* Parser::increment(ExprKind kind, const Token& token, Expr* target) {
    Expr* const made = node(kind, token.location, {target, literal(token.location, Base::signed_integer, 1)});
    made->op = token.is("++") ? Operator::add : Operator::subtract;
    made->text = token.text;
    return made;
}

Expr* Parser::unary() {
    const Token& token = peek();
    const Operator op = unary_operator(token.text);
    const bool is_increment = token.is("++") || token.is("--");
    if (op == Operator::none && !is_increment && !starts_cast()) {
        return postfix();
    }
    const Nesting nesting = nest();
    take();
    if (is_increment) {
        return increment(ExprKind::assign, token, unary());
    }
    if (op != Operator::none) {
        Expr* const made = node(ExprKind::unary, token.location, {unary()});
        made->op = op;
        made->text = token.text;
        return made;
    }
    TypeSyntax* const target = type();
    dimensions(target->dimensions);
    expect(")");
    Expr* const cast = node(ExprKind::convert, token.location, {unary()});
    cast->written_type = target;
    return cast;
}

Expr* Parser::postfix() {
    Expr* value = primary();
    for (;;) {
        const Token& token = peek();
        if (accept(".")) {
            const Location location = peek().location;
            const std::string_view member = name();
            value = peek().is("(") ? node(ExprKind::method, location, arguments({value}))
                                   : node(ExprKind::member, location, {value});
            value->text = member;
        } else if (accept("[")) {
            value = node(ExprKind::index, token.location, {value, expression()});
            expect("]");
        } else if (accept("++") || accept("--")) {
            value = increment(ExprKind::post_assign, token, value);
        } else {
            return value;
        }
    }
}

Expr* Parser::primary() {
    const Token& token = peek();
    if (token.kind == TokenKind::name || token.is("::")) {
        return named();
    }
    if (token.kind == TokenKind::number) {
        return number();
    }
    if (token.kind == TokenKind::character) {
        return literal(token.location, Base::signed_integer,
                       static_cast<unsigned char>(unquote(take().text)[0]));
    }
    if (token.kind == TokenKind::string) {
        std::string text;
        while (peek().kind == TokenKind::string) {
            text += unquote(take().text);
        }
        Expr* const made = node(ExprKind::string, token.location);
        made->text = diagnostics_.keep(std::move(text));
        return made;
    }
    if (!accept("(")) {
        fail("an expression");
    }
    Expr* const inner = expression();
    inner->bracketed = true;
    expect(")");
    return inner;
}

Expr* Parser::named() {
    const Token& token = peek();
    if (accept("true") || accept("false")) {
        return literal(token.location, Base::boolean, token.is("true") ? 1 : 0);
    }
    if (Expr* const special = effect_expression()) {
        return special;
    }
    const bool is_template =
        peek(1).is("<") && (token.is("vector") || token.is("matrix")) && is_type_name(peek(2).text);
    if (is_template || (peek(1).is("(") && find_numeric_type(token.text))) {
        TypeSyntax* const written = type();
        Expr* const made = node(ExprKind::construct, token.location, arguments());
        made->written_type = written;
        return made;
    }
    if (is_reserved(token.text)) {
        fail("an expression");
    }
    const std::string_view text = qualified_name();
    Expr* const made = peek().is("(") ? node(ExprKind::call, token.location, arguments())
                                      : node(ExprKind::name, token.location);
    made->text = text;
    return made;
}

Expr* Parser::literal(Location location, Base base, std::uint32_t bits) {
    Expr* const made = node(ExprKind::literal, location);
    made->type = unit_.types.scalar(base);
    made->bits = bits;
    return made;
}

Expr* Parser::number() {
    const Token& token = take();
    if (const std::optional<std::uint64_t> value = integer_value(token.text); value && *value <= UINT32_MAX) {
        const bool is_unsigned =
            token.text.find_first_of("uU") != std::string_view::npos || *value > INT32_MAX;
        return literal(token.location, is_unsigned ? Base::unsigned_integer : Base::signed_integer,
                       static_cast<std::uint32_t>(*value));
    }
    const std::optional<float> value = real_value(token.text);
    if (!value) {
        diagnostics_.error(token.location, "'{}' is not a number that HLSL can hold", token.text);
    }
    const bool is_half = token.text.ends_with('h') || token.text.ends_with('H');
    return literal(token.location, is_half ? Base::half : Base::floating,
                   std::bit_cast<std::uint32_t>(value.value_or(0)));
}

std::vector<Expr*> Parser::arguments(std::vector<Expr*> list) {
    expect("(");
    if (!peek().is(")")) {
        list.reserve(4);
        do {
            list.push_back(assignment());
        } while (accept(","));
    }
    expect(")");
    return list;
}

} // namespace southpaw::hlsl
