#include "hlsl/syntax/parser.hpp"

#include <southpaw/core/names.hpp>

#include <algorithm>

namespace southpaw::hlsl {

const Attribute* find_attribute(const Attributes& attributes, std::string_view name) {
    const auto found = std::ranges::find_if(
        attributes, [&](const Attribute& attribute) { return equal_ignoring_case(attribute.name, name); });
    return found == attributes.end() ? nullptr : &*found;
}

Parser::Parser(Tokens tokens, Unit& unit, Diagnostics& diagnostics)
    : tokens_(std::move(tokens)), unit_(unit), diagnostics_(diagnostics) {}

void Parser::parse() {
    Variable* const globals = new_variable(nullptr);
    globals->name = "$Globals";
    unit_.buffers.push_back({globals});
    while (peek().kind != TokenKind::end) {
        recovering([&] { item("", 0); });
    }
}

const Token& Parser::take() {
    const Token& token = peek();
    next_ += token.kind == TokenKind::end ? 0 : 1;
    return token;
}

bool Parser::accept_any_case(std::string_view text) {
    return equal_ignoring_case(peek().text, text) && accept(peek().text);
}

void Parser::expect(std::string_view text) {
    if (!accept(text)) {
        fail(fmt::format("'{}'", text));
    }
}

/// The lexer may have joined the bracket to what follows it, as in `>>` or `>=`.
void Parser::expect_closing_angle() {
    if (peek().text.size() > 1 && peek().text[0] == '>') {
        tokens_[next_].text.remove_prefix(1);
    } else {
        expect(">");
    }
}

bool Parser::before(std::string_view closing) {
    if (peek().kind == TokenKind::end) {
        expect(closing);
    }
    return !accept(closing);
}

void Parser::fail(std::string_view expected) {
    const Token& found = peek();
    // What is missing at the end of a line is shown there, and not on the next line.
    const bool is_missing = next_ > 0 && expected == "';'" && found.starts_line;
    const Location location = is_missing ? tokens_[next_ - 1].location : found.location;
    if (found.kind == TokenKind::end) {
        diagnostics_.fatal(location, "expected {}, but the file ends", expected);
    }
    if (found.kind == TokenKind::unclosed) {
        diagnostics_.error(location, "this string has no closing quote");
    } else {
        diagnostics_.error(location, "expected {} before '{}'", expected, found.text);
    }
    unit_.has_syntax_errors = true;
    throw SyntaxError{};
}

/// Skips the statement or declaration that begins at `start` and holds the present token.
void Parser::recover(std::size_t start) {
    const std::size_t error = next_;
    int braces = 0;
    for (next_ = start; peek().kind != TokenKind::end;) {
        if (peek().is("}") && braces == 0 && next_ > start && next_ >= error) {
            return;
        }
        const Token& token = take();
        braces = std::max(0, braces + (token.is("{") ? 1 : token.is("}") ? -1 : 0));
        if (next_ > error && braces == 0 && (token.is(";") || (token.is("}") && !peek().is("else")))) {
            return;
        }
    }
}

void Parser::skip_braces() {
    expect("{");
    for (int open = 1; open > 0;) {
        open += !before("}") ? -1 : take().is("{") ? 1 : 0;
    }
}

bool Parser::is_reserved(std::string_view word) {
    static constexpr auto reserved = std::to_array<std::string_view>(
        {"bool",  "break",   "case",    "cbuffer",  "const",  "continue", "default", "discard",
         "do",    "else",    "extern",  "false",    "float",  "for",      "if",      "in",
         "inout", "int",     "out",     "register", "return", "static",   "struct",  "switch",
         "true",  "typedef", "uniform", "void",     "while"});
    return std::ranges::any_of(reserved,
                               [&](std::string_view other) { return other[0] == word[0] && other == word; });
}

std::string_view Parser::name() {
    if (peek().kind != TokenKind::name || is_reserved(peek().text)) {
        fail("a name");
    }
    return short_enough(take().text);
}

std::string_view Parser::short_enough(std::string_view text) {
    if (text.size() > limits::name_length) {
        diagnostics_.fatal(tokens_[next_ - 1].location, "this name is too long; the limit is {} characters",
                           limits::name_length);
    }
    return text;
}

std::string_view Parser::qualified_name() {
    const std::string_view first = peek().is("::") ? "" : name();
    if (!peek().is("::")) {
        return first;
    }
    std::string joined(first);
    while (accept("::")) {
        joined.append("::").append(name());
    }
    return short_enough(diagnostics_.keep(std::move(joined)));
}

} // namespace southpaw::hlsl
