#include "hlsl/check/checker.hpp"

#include <algorithm>

namespace southpaw::hlsl {

namespace {

using Picks = std::vector<std::uint8_t>;

/// `xzy` or `rgb`. Empty if it is no swizzle of the type.
Picks vector_swizzle(std::string_view text, const Type& type) {
    const std::string_view letters =
        std::string_view(text.find_first_of("xyzw") == 0 ? "xyzw" : "rgba").substr(0, type.size);
    Picks picks;
    for (const char letter : text) {
        const std::size_t component = letters.find(letter);
        if (component == std::string_view::npos) {
            return {};
        }
        picks.push_back(static_cast<std::uint8_t>(component));
    }
    return picks;
}

/// `_m00_m11`, or `_11_22`.
Picks matrix_swizzle(std::string_view text, const Type& type) {
    const bool from_zero = text.starts_with("_m");
    const std::string_view prefix = from_zero ? "_m" : "_";
    Picks picks;
    for (; !text.empty(); text.remove_prefix(prefix.size() + 2)) {
        if (!text.starts_with(prefix) || text.size() < prefix.size() + 2) {
            return {};
        }
        const int row = text[prefix.size()] - (from_zero ? '0' : '1');
        const int column = text[prefix.size() + 1] - (from_zero ? '0' : '1');
        if (row < 0 || row >= type.rows || column < 0 || column >= type.columns) {
            return {};
        }
        picks.push_back(static_cast<std::uint8_t>(row * type.columns + column));
    }
    return picks;
}

/// Whether it is a part of its first operand.
bool is_part(const Expr& expr) {
    if (expr.kind == ExprKind::convert) {
        const Type& from = *expr.operands[0]->type;
        return from.is_numeric() && from.base == expr.type->base && from.size >= expr.type->size;
    }
    return expr.kind == ExprKind::field || expr.kind == ExprKind::swizzle || expr.kind == ExprKind::index;
}

} // namespace

Expr* Checker::member(Expr* expr) {
    const Type& type = *expr->operands[0]->type;
    if (type.is_numeric()) {
        return swizzle(expr);
    }
    if (expr->text == "Length" && type.form == Form::array) {
        return integer(static_cast<std::uint32_t>(type.length), expr->location);
    }
    if (expr->text == "Length" && type.is(Family::resource)) {
        return method(expr);
    }
    if (type.form != Form::structure) {
        return wrong(expr, "{} has no member '{}'", type.name(), expr->text);
    }
    const auto found = type.structure->field_indices.find(expr->text);
    if (found == type.structure->field_indices.end()) {
        return unknown(expr, "member", [&] {
            Names known;
            for (const Field& field : type.structure->fields) {
                known.push_back(field.variable->name);
            }
            return known;
        });
    }
    expr->kind = ExprKind::field;
    expr->bits = found->second;
    expr->type = type.structure->fields[found->second].variable->type;
    return expr;
}

Expr* Checker::swizzle(Expr* expr) {
    const Type& type = *expr->operands[0]->type;
    const Picks picks =
        type.form == Form::matrix ? matrix_swizzle(expr->text, type) : vector_swizzle(expr->text, type);
    if (picks.empty() || picks.size() > expr->picks.size()) {
        return wrong(expr, "'{}' is not a swizzle of {}", expr->text, type.name());
    }
    std::ranges::copy(picks, expr->picks.begin());
    expr->kind = ExprKind::swizzle;
    expr->type = types_.vector(type.base, static_cast<int>(picks.size()));
    return expr;
}

Expr* Checker::subscript(Expr* expr) {
    // `texture.mips[level][position]` and `texture.sample[index][position]`.
    Expr* level = nullptr;
    bool by_sample = false;
    if (const Expr* const inner = expr->operands[0];
        inner->kind == ExprKind::index && inner->operands[0]->kind == ExprKind::member) {
        Expr* const selector = inner->operands[0];
        if (selector->text == "mips" || selector->text == "sample") {
            by_sample = selector->text == "sample";
            Expr* const owner = selector->operands[0] = expression(selector->operands[0]);
            if (owner->type->form == Form::object) {
                level = convert(expression(inner->operands[1]), types_.scalar(Base::unsigned_integer));
                expr->operands[0] = owner;
            } else { // An ordinary member of that name.
                Expr* const whole = owner->type->form == Form::error ? owner : member(selector);
                expr->operands[0] = element(expr->operands[0], whole, expression(inner->operands[1]));
            }
        }
    }
    Expr* const whole =
        expr->operands[0]->type != nullptr ? expr->operands[0] : expression(expr->operands[0]);
    Expr* const result = element(expr, whole, expression(expr->operands[1]));
    if (level == nullptr || result->type->form == Form::error) {
        return result;
    }
    if (by_sample ? !whole->type->object->is_multisampled() : !whole->type->object->has_mips()) {
        return wrong(expr, "{} has no {}", whole->type->name(), by_sample ? "samples" : "mips");
    }
    result->operands.push_back(level);
    return result;
}

Expr* Checker::element(Expr* expr, Expr* whole, Expr* index) {
    const Type& type = *whole->type;
    if (type.form == Form::error || index->type->form == Form::error) {
        return failed(expr);
    }
    const bool is_resource = type.is(Family::resource) && type.element != nullptr && !type.object->is_cube();
    if (!is_resource && type.form != Form::array && !type.is_numeric()) {
        return wrong(expr, "{} cannot be indexed", type.name());
    }
    if (!is_resource && !is_literal(*index)) {
        if (Variable* const root = root_variable(whole)) {
            root->indexed = true;
        }
        if (type.has_objects) {
            note([](Effects& effects) { effects.needs_literals = true; });
        }
    }
    const Base base =
        index->type->base == Base::unsigned_integer ? Base::unsigned_integer : Base::signed_integer;
    expr->operands = {whole,
                      convert(index, types_.vector(base, is_resource ? type.object->coordinates() : 1))};
    expr->type = type.form == Form::matrix ? types_.vector(type.base, type.columns)
                 : type.is_numeric()       ? types_.scalar(type.base)
                                           : type.element;
    return expr->operands[1]->type->form == Form::error ? failed(expr) : expr;
}

bool Checker::is_literal(const Expr& expr) {
    if (expr.kind == ExprKind::variable) {
        return expr.variable->storage == Storage::global && !expr.variable->value.empty();
    }
    return expr.kind != ExprKind::call &&
           std::ranges::all_of(expr.operands, [](const Expr* operand) { return is_literal(*operand); });
}

Variable* Checker::root_variable(const Expr* expr) {
    while (is_part(*expr)) {
        expr = expr->operands[0];
    }
    return expr->kind == ExprKind::variable ? expr->variable : nullptr;
}

/// Reports why the target cannot be written, or notes that it is.
bool Checker::assign_to(const Expr* target) {
    const auto refuse = [&](std::string_view reason) {
        diagnostics_.error(target->location, "{}", reason);
        return false;
    };
    for (; is_part(*target); target = target->operands[0]) {
        const Type& whole = *target->operands[0]->type;
        if (whole.form == Form::object) {
            return whole.object->writable || refuse(fmt::format("a {} cannot be written", whole.name()));
        }
        const std::span picks =
            std::span(target->picks).first(target->kind == ExprKind::swizzle ? target->type->size : 0);
        if (std::ranges::any_of(picks,
                                [&](std::uint8_t pick) { return std::ranges::count(picks, pick) > 1; })) {
            return refuse("a swizzle that repeats a component cannot be assigned to");
        }
    }
    if (target->kind != ExprKind::variable) {
        return refuse("this is not something that can be assigned to");
    }
    Variable& variable = *target->variable;
    if (variable.modifiers.has(Modifier::is_const) ||
        (variable.storage == Storage::uniform && variable.buffer < 0)) {
        return refuse(fmt::format("'{}' is constant", variable.name));
    }
    note_assignment(variable);
    return true;
}

void Checker::note_assignment(Variable& variable) {
    variable.assigned = true;
    const auto add = [&](std::vector<const Variable*>& list) {
        constexpr std::size_t most_compared = 16;
        const std::span recent = std::span(list).last(std::min(list.size(), most_compared));
        if (std::ranges::find(recent, &variable) == recent.end()) {
            list.push_back(&variable);
        }
    };
    context_.spend(enclosing_.size(), variable.location);
    for (const Enclosing& open : enclosing_) {
        if (variable.serial < open.first_serial || variable.storage == Storage::global) {
            add(open.statement->effects.assigned);
            if (open.in_body) {
                add(open.statement->effects.assigned_by_body);
            }
        }
    }
}

} // namespace southpaw::hlsl
