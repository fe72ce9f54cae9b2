#include "hlsl/lower/lowering.hpp"

#include <algorithm>

// The IR has no jumps but those of a loop. Any other jump clears the cell `running_`, and the statements
// after it are lowered under that cell, up to the construct that the jump leaves.
namespace southpaw::hlsl {

Values Lowering::run(const Function& function, Location location) {
    for (const Frame* caller = frame_; caller != nullptr; caller = caller->caller) {
        if (caller->function == &function) {
            context_.diagnostics.fatal(location, "'{}' calls itself, and HLSL has no recursion",
                                       function.name);
        }
    }
    const Type& type = *function.result->type;
    program.precise = program.precise || function.result->modifiers.has(Modifier::precise);
    Frame frame{.function = &function,
                .result = new_cells(zeros(type), type),
                .returned = new_cell(math.boolean(false)),
                .caller = frame_};
    frame_ = &frame;
    statement(*function.body);
    if (function.may_lack_result && math.known(cells_[frame.returned]) != 1U) {
        report_now(invalid(ir::Kind::integer, function.location,
                           fmt::format("not every path through '{}' returns a value", function.name)));
    }
    frame_ = frame.caller;
    set(running_, math.boolean(true));
    return read(frame.result);
}

void Lowering::statement(const Statement& statement) {
    const Nesting nesting = nest(statement.location);
    switch (statement.kind) {
    case StatementKind::block:
    case StatementKind::label: statements(statement.statements); break;
    case StatementKind::declaration: declaration(statement.declaration); break;
    case StatementKind::expression: evaluate(*statement.value); break;
    case StatementKind::loop: loop(statement); break;
    case StatementKind::selection: selection(statement); break;
    case StatementKind::break_out:
    case StatementKind::continue_loop: leave(statement); break;
    case StatementKind::return_from: return_from(statement); break;
    case StatementKind::discard: discard(math.boolean(true), "discard"); break;
    case StatementKind::branch: {
        const Flatten flatten = find_attribute(statement.attributes, "flatten") != nullptr ? Flatten::always
                                : find_attribute(statement.attributes, "branch") != nullptr
                                    ? Flatten::never
                                    : Flatten::if_better;
        const auto otherwise = [&] {
            if (statement.otherwise != nullptr) {
                this->statement(*statement.otherwise);
            }
        };
        branch(evaluate(*statement.value)[0], flatten, [&] { this->statement(*statement.body); }, otherwise);
    }
    }
}

void Lowering::discard(Value condition, std::string_view what) {
    if (const Value fault = require_stage(ShaderStage::pixel, what, location_); fault != no_value) {
        report_now(fault);
    }
    math.discard(condition);
}

void Lowering::statements(std::span<Statement* const> list) {
    while (!list.empty()) {
        statement(*list.front());
        list = list.subspan(1);
        if (!list.empty() && !carry_on([this, &list] { statements(list); })) {
            return;
        }
    }
}

void Lowering::declaration(const Declaration& declaration) {
    for (const Variable* variable : declaration.variables) {
        if (!declaration.is_typedef && variable->storage == Storage::local) {
            declare(*variable, initial_place(*variable));
        }
    }
}

void Lowering::resume(std::uint32_t flag) {
    set(running_, math.scalar(Op::logical_or, cells_[running_], cells_[flag]));
}

/// No case falls into the next, so each is an `if` of its own.
void Lowering::selection(const Statement& statement) {
    const Value selector = evaluate(*statement.value)[0];
    const auto matches = [&](const Statement& label) {
        return math.scalar(Op::integer_equal, selector, math.integer(label.value->bits));
    };
    Value any_matches = math.boolean(false);
    for (const Statement* label : statement.statements) {
        any_matches =
            label->value == nullptr ? any_matches : math.scalar(Op::logical_or, any_matches, matches(*label));
    }
    const std::uint32_t broke = new_cell(math.boolean(false));
    frame_->targets.push_front({.statement = &statement, .broke = broke});
    Value chosen = math.boolean(false);
    for (const Statement* label : statement.statements) {
        chosen = math.scalar(Op::logical_or, chosen,
                             label->value == nullptr ? math.scalar(Op::logical_not, any_matches)
                                                     : matches(*label));
        if (label->statements.empty() || !reachable_) {
            continue;
        }
        const auto run_case = [&] {
            set(running_, math.boolean(true));
            set(broke, math.boolean(false));
            this->statement(*label);
            if (reachable_) {
                resume(broke);
            }
        };
        branch(chosen, Flatten::if_better, run_case, [] {});
        chosen = math.boolean(false);
    }
    frame_->targets.pop_front();
    if (!statement.effects.returns && !statement.effects.continues) {
        set(running_, math.boolean(true));
    }
}

void Lowering::leave(const Statement& statement) {
    const bool breaks = statement.kind == StatementKind::break_out;
    Target& target = *std::ranges::find_if(frame_->targets, [&](const Target& open) {
        return breaks || open.statement->kind == StatementKind::loop;
    });
    if (!target.is_real_loop) {
        set(breaks ? target.broke : target.continued, math.boolean(true));
        set(running_, math.boolean(false));
    } else if (breaks) {
        jump(target, Op::break_loop);
    } else {
        next_iteration(target);
    }
}

void Lowering::return_from(const Statement& statement) {
    if (statement.value != nullptr) {
        write(frame_->result, evaluate(*statement.value));
    }
    set(frame_->returned, math.boolean(true));
    if (Target* const target = innermost_real_loop()) {
        jump(*target, Op::break_loop);
    } else {
        set(running_, math.boolean(false));
    }
}

} // namespace southpaw::hlsl
