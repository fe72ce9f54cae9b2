#include "hlsl/check/checker.hpp"

#include <southpaw/core/names.hpp>

#include <algorithm>

namespace southpaw::hlsl {

namespace {

bool is_error(const Expr* expr) {
    return expr->type->form == Form::error;
}

} // namespace

Expr* Checker::failed(Expr* expr) {
    return new_expr(ExprKind::literal, types_.error(), expr->location);
}

Expr* Checker::new_expr(ExprKind kind, const Type* type, Location location, std::vector<Expr*> operands) {
    return &unit_.expressions.emplace_back(
        Expr{.kind = kind, .location = location, .operands = std::move(operands), .type = type});
}

Expr* Checker::integer(std::uint32_t bits, Location location) {
    Expr* const made = new_expr(ExprKind::literal, types_.scalar(Base::signed_integer), location);
    made->bits = bits;
    return made;
}

Expr* Checker::refusal(std::string_view what, const Type* type, Location location) {
    Expr* const made = new_expr(ExprKind::unsupported, type, location);
    made->text = what;
    return function_ == nullptr && type->form == Form::object ? object_literal(made, type) : made;
}

Expr* Checker::reference(Variable& variable, Location location) {
    Expr* const made = new_expr(ExprKind::variable, variable.type, location);
    made->variable = &variable;
    return made;
}

Expr* Checker::expression(Expr* expr) {
    ++size_;
    switch (expr->kind) {
    case ExprKind::literal: return expr;
    case ExprKind::name: return name(expr);
    case ExprKind::string: return object_literal(expr, types_.object("string"));
    case ExprKind::compile: return compile(expr);
    case ExprKind::index: return subscript(expr);
    case ExprKind::list:
    case ExprKind::state_block: return wrong(expr, "braces cannot give this its value");
    case ExprKind::unsupported:
        return refusal(expr->text, function_ != nullptr ? types_.nothing() : types_.object("NULL"),
                       expr->location);
    default: break;
    }
    for (Expr*& operand : expr->operands) {
        operand = expression(operand);
    }
    return std::ranges::any_of(expr->operands, is_error) ? failed(expr) : checked_node(expr);
}

/// Its operands are checked, and right.
Expr* Checker::checked_node(Expr* expr) {
    switch (expr->kind) {
    case ExprKind::member: return member(expr);
    case ExprKind::call: return call(expr);
    case ExprKind::method: return method(expr);
    case ExprKind::unary: return unary(expr);
    case ExprKind::binary: return binary(expr);
    case ExprKind::conditional: return conditional(expr);
    case ExprKind::construct: return construct(expr, resolve(*expr->written_type));
    case ExprKind::comma: expr->type = expr->operands[1]->type; return expr;
    case ExprKind::convert: {
        const Type* const type = resolve(*expr->written_type);
        const Type& from = *expr->operands[0]->type;
        context_.spend(type->parts, expr->location);
        return can_cast(from, *type) ? cast(expr->operands[0], type)
                                     : wrong(expr, "cannot cast {} to {}", from.name(), type->name());
    }
    default: return assignment(expr);
    }
}

Expr* Checker::convert(Expr* expr, const Type* type) {
    if (expr->type == type) {
        return expr;
    }
    context_.spend(type->parts, expr->location);
    const std::optional<int> cost = conversion_cost(*expr->type, *type);
    if (!cost) {
        return wrong(expr, "cannot convert {} to {}", expr->type->name(), type->name());
    }
    if (*cost >= truncation_cost) {
        diagnostics_.warning(
            expr->location, Warning::truncation,
            fmt::format("implicit truncation of {} to {}", expr->type->name(), type->name()));
    }
    return cast(expr, type);
}

Expr* Checker::cast(Expr* expr, const Type* type) {
    if (expr->type == type || is_error(expr)) {
        return expr;
    }
    if (type->is(Family::interface_instance) && expr->type->form == Form::structure) {
        return refusal("interfaces", type, expr->location);
    }
    return new_expr(ExprKind::convert, type, expr->location, {expr});
}

Expr* Checker::name(Expr* expr) {
    const Meaning* const meaning = find_meaning(expr->text, false);
    if (function_ != nullptr && function_->self != nullptr && (meaning == nullptr || meaning->depth == 0)) {
        if (expr->text == "this") {
            return reference(*function_->self, expr->location);
        }
        if (function_->self->type->structure->field_indices.contains(expr->text)) {
            expr->operands = {reference(*function_->self, expr->location)};
            return member(expr);
        }
    }
    if (function_ == nullptr && (meaning == nullptr || state_names_first_)) {
        if (const std::optional<std::uint32_t> number =
                (state_type_ != nullptr ? *state_type_ : StateType()).find(expr->text)) {
            return integer(*number, expr->location);
        }
    }
    if (meaning != nullptr) {
        expr->kind = ExprKind::variable;
        expr->variable = meaning->variable;
        expr->type = meaning->variable->type;
        return expr;
    }
    if (equal_ignoring_case(expr->text, "NULL")) {
        return new_expr(ExprKind::literal, types_.object("NULL"), expr->location);
    }
    return unknown(expr, state_type_ != nullptr ? "value" : "name", [&] {
        Names known = state_type_ != nullptr ? state_type_->all_names() : Names();
        known.insert(known.end(), declared_.rbegin(), declared_.rend());
        return known;
    });
}

Expr* Checker::unary(Expr* expr) {
    const Type* const type = expr->operands[0]->type;
    if (!type->is_numeric() || (is_bitwise(expr->op) && is_real(type->base))) {
        return wrong(expr, "'{}' cannot be applied to {}", expr->text, type->name());
    }
    expr->type = types_.with_base(type, is_logical(expr->op) ? Base::boolean
                                                             : arithmetic_base(type->base, type->base));
    expr->operands[0] = cast(expr->operands[0], expr->type);
    return expr;
}

/// The type to which both operands of a binary operator are converted; null after an error.
const Type* Checker::operation_type(Expr* expr) {
    const Type* const left = expr->operands[0]->type;
    const Type* const right = expr->operands[1]->type;
    const Type* const shape = left->is_numeric() && right->is_numeric() ? common_shape(left, right) : nullptr;
    if (shape == nullptr || (is_bitwise(expr->op) && (is_real(left->base) || is_real(right->base)))) {
        wrong(expr, "'{}' cannot be applied to {} and {}", expr->text, left->name(), right->name());
        return nullptr;
    }
    return types_.with_base(shape,
                            is_logical(expr->op)
                                ? Base::boolean
                                : arithmetic_base(left->base, is_shift(expr->op) ? left->base : right->base));
}

Expr* Checker::binary(Expr* expr) {
    const Type* const common = operation_type(expr);
    if (common == nullptr) {
        return failed(expr);
    }
    for (Expr*& operand : expr->operands) {
        operand = convert(operand, common);
    }
    expr->type = is_comparison(expr->op) ? types_.with_base(common, Base::boolean) : common;
    return expr;
}

Expr* Checker::assignment(Expr* expr) {
    expr->type = expr->operands[0]->type;
    expr->operation_type = expr->op == Operator::none ? expr->type : operation_type(expr);
    // `float4(a, b) = c` assigns to each part.
    const bool has_parts = expr->operands[0]->kind == ExprKind::construct && expr->op == Operator::none;
    const std::span<Expr* const> targets =
        has_parts ? std::span(expr->operands[0]->operands) : std::span(expr->operands).first(1);
    if (!std::ranges::all_of(targets, [&](const Expr* target) { return assign_to(target); }) ||
        expr->operation_type == nullptr) {
        return failed(expr);
    }
    if (!conversion_cost(*expr->operation_type, *expr->type)) {
        return wrong(expr, "cannot convert {} to {}", expr->operation_type->name(), expr->type->name());
    }
    expr->operands[1] = convert(expr->operands[1], expr->operation_type);
    return is_error(expr->operands[1]) ? failed(expr) : expr;
}

Expr* Checker::conditional(Expr* expr) {
    const Type* const test = expr->operands[0]->type;
    const Type* const first = expr->operands[1]->type;
    const Type* const second = expr->operands[2]->type;
    const Type* type = first->is(Family::null) ? second : first;
    if (first->is_numeric() && second->is_numeric()) {
        const Type* shape = common_shape(first, second);
        shape = shape != nullptr && test->is_numeric() && test->size > 1 ? common_shape(shape, test) : shape;
        type = shape == nullptr ? nullptr : types_.with_base(shape, std::max(first->base, second->base));
    }
    if (type == nullptr || !test->is_numeric() || (test->size > 1 && !type->is_numeric())) {
        return wrong(expr, "'?:' cannot choose between {} and {} by {}", first->name(), second->name(),
                     test->name());
    }
    expr->type = type;
    expr->operands = {
        convert(expr->operands[0], types_.with_base(test->size == 1 ? test : type, Base::boolean)),
        convert(expr->operands[1], type), convert(expr->operands[2], type)};
    return std::ranges::any_of(expr->operands, is_error) ? failed(expr) : expr;
}

Expr* Checker::construct(Expr* expr, const Type* type) {
    if (type->form == Form::error) {
        return failed(expr);
    }
    std::int64_t given = 0;
    for (const Expr* operand : expr->operands) {
        const Type& part = *operand->type;
        bool fits = part.form != Form::nothing;
        if (part.has_objects || type->has_objects) {
            context_.spend(part.parts, operand->location);
            for (int i = 0; fits && i < part.size && given + i < type->size; ++i) {
                fits = conversion_cost(part.leaf(i), type->leaf(static_cast<int>(given) + i)).has_value() ||
                       (part.leaf(i).is_numeric() && type->leaf(static_cast<int>(given) + i).is_numeric());
            }
        }
        if (!fits) {
            diagnostics_.error(operand->location, "{} does not belong at this place in {}", part.name(),
                               type->name());
            return failed(expr);
        }
        given += part.size;
    }
    if (given != type->size) {
        return wrong(expr, "{} needs {} components, not {}", type->name(), type->size, given);
    }
    expr->kind = ExprKind::construct;
    expr->type = type;
    return expr;
}

/// Inner braces mean nothing. False if an element is wrong.
bool Checker::flatten(Expr* list, const Type* element, std::vector<Expr*>& scalars) {
    bool is_sound = true;
    for (Expr* const operand : list->operands) {
        if (operand->kind == ExprKind::list &&
            !(operand->operands.empty() && element->form == Form::object)) {
            is_sound = flatten(operand, element, scalars) && is_sound;
        } else {
            const bool has_braces = operand->kind == ExprKind::state_block || operand->kind == ExprKind::list;
            scalars.push_back(has_braces ? state_block(operand, element) : expression(operand));
            is_sound = is_sound && !is_error(scalars.back());
        }
    }
    return is_sound;
}

/// With an open length, `type` comes in as the element and goes out as the array.
Expr* Checker::initialiser(Expr* expr, const Type*& type, bool has_open_length) {
    const bool is_list = expr->kind == ExprKind::list;
    if (!has_open_length && (expr->kind == ExprKind::state_block ||
                             (is_list && expr->operands.empty() && type->form == Form::object))) {
        return state_block(expr, type);
    }
    if (!is_list && !has_open_length) {
        return convert(expression(expr), type);
    }
    Expr* const list = is_list ? expr : new_expr(ExprKind::list, nullptr, expr->location, {expr});
    std::vector<Expr*> scalars;
    if (!flatten(list, &type->innermost(), scalars)) {
        type = has_open_length ? types_.error() : type;
        return failed(expr);
    }
    list->operands = std::move(scalars);
    if (has_open_length) {
        std::int64_t given = 0;
        for (const Expr* operand : list->operands) {
            given += operand->type->size;
        }
        const int each = std::max(type->size, 1);
        type = array_of(type, static_cast<int>(std::min<std::int64_t>((given + each - 1) / each, INT32_MAX)),
                        expr->location);
    }
    return construct(list, type);
}

} // namespace southpaw::hlsl
