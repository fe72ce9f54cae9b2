#include "hlsl/syntax/parser.hpp"

namespace southpaw::hlsl {

Statement* Parser::new_statement(StatementKind kind) {
    Statement& made = unit_.statements.emplace_back();
    made.kind = kind;
    made.location = peek().location;
    return &made;
}

Statement* Parser::statement() {
    const Nesting nesting = nest();
    Attributes leading = attributes();
    Statement* const parsed = unattributed_statement();
    parsed->attributes = std::move(leading);
    return parsed;
}

Statement* Parser::unattributed_statement() {
    const Token& word = peek();
    if (word.is("{")) {
        return block();
    }
    if (word.is("for") || word.is("while") || word.is("do")) {
        return loop();
    }
    if (word.is("switch")) {
        return selection();
    }
    if (word.is("if")) {
        Statement* const branch = new_statement(StatementKind::branch);
        take();
        branch->value = condition();
        branch->body = statement();
        branch->otherwise = accept("else") ? statement() : nullptr;
        return branch;
    }
    const StatementKind kind = word.is("return")     ? StatementKind::return_from
                               : word.is("break")    ? StatementKind::break_out
                               : word.is("continue") ? StatementKind::continue_loop
                               : word.is("discard")  ? StatementKind::discard
                                                     : StatementKind::expression;
    if (kind == StatementKind::expression) {
        return simple_statement();
    }
    Statement* const jump = new_statement(kind);
    take();
    if (kind == StatementKind::return_from && !peek().is(";")) {
        jump->value = expression();
    }
    expect(";");
    return jump;
}

/// A declaration, an expression or nothing, with its semicolon.
Statement* Parser::simple_statement() {
    Statement* const parsed = new_statement(StatementKind::block);
    if (starts_declaration()) {
        parsed->kind = StatementKind::declaration;
        declaration_or_function(parsed->declaration, false);
    } else if (!accept(";")) {
        parsed->kind = StatementKind::expression;
        parsed->value = expression();
        expect(";");
    }
    return parsed;
}

Statement* Parser::block() {
    Statement* const parsed = new_statement(StatementKind::block);
    expect("{");
    while (before("}")) {
        recovering([&] { parsed->statements.push_back(statement()); });
    }
    return parsed;
}

Expr* Parser::condition() {
    expect("(");
    Expr* const value = expression();
    expect(")");
    return value;
}

Statement* Parser::loop() {
    Statement* const parsed = new_statement(StatementKind::loop);
    if (accept("do")) {
        parsed->tests_first = false;
        parsed->body = statement();
        expect("while");
        parsed->value = condition();
        expect(";");
        return parsed;
    }
    if (take().is("while")) {
        parsed->value = condition();
    } else {
        expect("(");
        parsed->start = simple_statement();
        parsed->value = peek().is(";") ? nullptr : expression();
        expect(";");
        parsed->step = peek().is(")") ? nullptr : expression();
        expect(")");
    }
    parsed->body = statement();
    return parsed;
}

Statement* Parser::selection() {
    Statement* const parsed = new_statement(StatementKind::selection);
    take();
    parsed->value = condition();
    expect("{");
    while (before("}")) {
        if (peek().is("case") || peek().is("default")) {
            Statement* const label = new_statement(StatementKind::label);
            label->value = take().is("case") ? binary(1) : nullptr;
            expect(":");
            parsed->statements.push_back(label);
        } else if (parsed->statements.empty()) {
            fail("'case' or 'default'");
        } else {
            recovering([&] { parsed->statements.back()->statements.push_back(statement()); });
        }
    }
    return parsed;
}

} // namespace southpaw::hlsl
