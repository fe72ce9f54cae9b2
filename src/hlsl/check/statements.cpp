#include "hlsl/check/checker.hpp"

#include <algorithm>

namespace southpaw::hlsl {

void Checker::statement(Statement& statement) {
    check_attributes(statement.attributes);
    switch (statement.kind) {
    case StatementKind::block:
    case StatementKind::label: {
        const Scope scope(*this);
        for (Statement* const inner : statement.statements) {
            this->statement(*inner);
        }
        break;
    }
    case StatementKind::declaration: declare(statement.declaration, Storage::local); break;
    case StatementKind::expression: statement.value = expression(statement.value); break;
    case StatementKind::branch:
        statement.value = condition(statement.value);
        substatement(*statement.body);
        if (statement.otherwise != nullptr) {
            substatement(*statement.otherwise);
        }
        break;
    case StatementKind::loop: loop(statement); break;
    case StatementKind::selection: selection(statement); break;
    case StatementKind::break_out:
    case StatementKind::continue_loop: jump(statement); break;
    case StatementKind::return_from: return_from(statement); break;
    case StatementKind::discard: break;
    }
}

void Checker::substatement(Statement& statement) {
    const Scope scope(*this);
    this->statement(statement);
}

Expr* Checker::condition(Expr* expr) {
    expr = expression(expr);
    if (expr->type->size != 1) {
        return wrong(expr, "a condition must be a scalar, not {}", expr->type->name());
    }
    return convert(expr, types_.scalar(Base::boolean));
}

void Checker::loop(Statement& loop) {
    if (loop.start != nullptr) {
        for (Variable* const counter : loop.start->declaration.variables) {
            counter->is_loop_counter = true;
        }
        statement(*loop.start);
    }
    const std::int64_t size_before = size_;
    enclosing_.push_back({&loop, next_serial_});
    loop.value = loop.value == nullptr ? nullptr : condition(loop.value);
    loop.step = loop.step == nullptr ? nullptr : expression(loop.step);
    enclosing_.back().in_body = true;
    substatement(*loop.body);
    enclosing_.pop_back();
    loop.effects.size = static_cast<int>(std::min<std::int64_t>(size_ - size_before, INT32_MAX));
    size_ += std::int64_t{3} * std::min(loop.effects.size, 1 << 20); // It may be unrolled.
}

void Checker::selection(Statement& selection) {
    selection.value = convert(expression(selection.value), types_.scalar(Base::signed_integer));
    enclosing_.push_back({&selection, next_serial_});
    std::set<std::optional<int>> seen;
    for (Statement* const label : selection.statements) {
        const std::optional<int> value =
            label->value == nullptr ? std::nullopt : constant_integer(label->value, "a case's value");
        if (value) {
            label->value = integer(static_cast<std::uint32_t>(*value), label->location);
        }
        if ((value || label->value == nullptr) && !seen.insert(value).second) {
            diagnostics_.error(label->location, "the switch already has this case");
        }
        statement(*label);
        if (!label->statements.empty() && label != selection.statements.back() && may_complete(*label) &&
            !unit_.has_syntax_errors) {
            diagnostics_.error(label->location, "a case that has statements must end in 'break' or 'return'");
        }
    }
    enclosing_.pop_back();
}

void Checker::jump(const Statement& statement) {
    const bool breaks = statement.kind == StatementKind::break_out;
    for (std::size_t i = enclosing_.size(); i-- > 0;) {
        Statement& target = *enclosing_[i].statement;
        (breaks ? target.effects.breaks : target.effects.continues) = true;
        if (breaks || target.kind == StatementKind::loop) {
            return;
        }
    }
    diagnostics_.error(statement.location, "this '{}' is not in a loop", breaks ? "break" : "continue");
}

void Checker::return_from(Statement& statement) {
    note([](Effects& effects) { effects.returns = true; });
    const Type* const type = function_->result->type;
    if (statement.value != nullptr) {
        statement.value = convert(expression(statement.value), type);
    } else if (type->form != Form::nothing) {
        diagnostics_.error(statement.location, "'{}' must return a value", function_->name);
    }
}

/// Whether the statement after it may be reached, whatever the conditions are.
bool Checker::may_complete(const Statement& statement) {
    const auto completes = [](const Statement* inner) { return inner == nullptr || may_complete(*inner); };
    switch (statement.kind) {
    case StatementKind::block:
    case StatementKind::label: return std::ranges::all_of(statement.statements, completes);
    case StatementKind::branch: return completes(statement.body) || completes(statement.otherwise);
    case StatementKind::loop: {
        const Expr* test = statement.value;
        test = test != nullptr && test->kind == ExprKind::convert ? test->operands[0] : test;
        const bool is_endless = test == nullptr || (test->kind == ExprKind::literal && test->bits != 0);
        return statement.effects.breaks ||
               (!is_endless &&
                (statement.tests_first || statement.effects.continues || completes(statement.body)));
    }
    case StatementKind::selection:
        return statement.effects.breaks || std::ranges::all_of(statement.statements, &Statement::value) ||
               completes(statement.statements.back());
    case StatementKind::declaration:
    case StatementKind::expression: return true;
    default: return false;
    }
}

} // namespace southpaw::hlsl
