#pragma once

#include "hlsl/limits.hpp"
#include "hlsl/preprocess/lexer.hpp"
#include "hlsl/syntax/tree.hpp"

#include <unordered_set>

namespace southpaw::hlsl {

/// Recursive descent. After an error it skips to the next statement or declaration, and goes on.
class Parser {
public:
    Parser(Tokens tokens, Unit& unit, Diagnostics& diagnostics);

    void parse();

private:
    struct SyntaxError {};

    // parser.cpp
    const Token& peek(std::size_t ahead = 0) const {
        return tokens_[std::min(next_ + ahead, tokens_.size() - 1)];
    }
    const Token& take();
    bool accept(std::string_view text) {
        const bool found = peek().is(text);
        next_ += found ? 1 : 0;
        return found;
    }
    bool accept_any_case(std::string_view text);
    void expect(std::string_view text);
    void expect_closing_angle();
    /// Whether the list that `closing` ends goes on; consumes its end.
    bool before(std::string_view closing);
    [[noreturn]] void fail(std::string_view expected);
    void recover(std::size_t start);
    void skip_braces();
    std::string_view name();
    std::string_view qualified_name();
    std::string_view short_enough(std::string_view text);
    Nesting nest() { return {depth_, limits::nesting, diagnostics_, peek().location}; }
    static bool is_reserved(std::string_view word);

    /// Parses one thing, or skips it if it is wrong.
    template <class Action>
    void recovering(Action&& action) {
        const std::size_t start = next_;
        try {
            action();
        } catch (const SyntaxError&) {
            recover(start);
        }
    }

    // parse_declarations.cpp
    void item(std::string_view space, int buffer);
    void constant_buffer(std::string_view space);
    Modifiers modifiers();
    std::optional<Modifiers> modifier_at(std::size_t ahead) const;
    bool is_type_name(std::string_view word) const;
    bool starts_declaration() const;
    TypeSyntax* type();
    StructSyntax* structure();
    Function* declaration_or_function(Declaration& declaration, bool allow_function);
    Variable* new_variable(TypeSyntax* written_type);
    void declarator(Variable& variable);
    void dimensions(std::vector<Expr*>& list);
    void bindings(Variable& variable);
    Register register_binding(bool is_pack_offset);
    Function* function(Variable* result);
    Attributes attributes();

    // parse_statements.cpp
    Statement* new_statement(StatementKind kind);
    Statement* statement();
    Statement* unattributed_statement();
    Statement* simple_statement();
    Statement* block();
    Statement* loop();
    Statement* selection();
    Expr* condition();

    // parse_expressions.cpp
    Expr* node(ExprKind kind, Location location, std::vector<Expr*> operands = {});
    Expr* expression();
    Expr* assignment();
    Expr* initialiser();
    Expr* binary(int precedence);
    Expr* unary();
    bool starts_cast() const;
    Expr* increment(ExprKind kind, const Token& token, Expr* target);
    Expr* postfix();
    Expr* primary();
    Expr* named();
    Expr* number();
    Expr* literal(Location location, Base base, std::uint32_t bits);
    std::vector<Expr*> arguments(std::vector<Expr*> list = {});

    // parse_effects.cpp
    bool starts_technique() const;
    void technique(std::string_view space, std::string_view group);
    void technique_group(std::string_view space);
    std::vector<Variable*> annotations();
    void states(std::vector<StateSyntax>& list);
    void state(std::vector<StateSyntax>& list);
    void state_call(const StateSyntax& call, std::vector<StateSyntax>& list);
    Expr* state_block();
    Expr* effect_expression();

    Tokens tokens_;
    std::size_t next_ = 0;
    Unit& unit_;
    Diagnostics& diagnostics_;
    std::unordered_set<std::string_view> type_names_; ///< Only these tell a cast from a bracketed name.
    int depth_ = 0;
};

} // namespace southpaw::hlsl
