#include "hlsl/lower/call.hpp"

#include <algorithm>
#include <memory>

namespace southpaw::hlsl {

std::span<Value> Lowering::allocate(std::size_t count) {
    return allocate_array<Value>(count);
}

Values Lowering::one(Value value) {
    const std::span<Value> values = allocate(1);
    values[0] = value;
    return values;
}

Values Lowering::zeros(const Type& type) {
    spend(type.parts - type.size);
    const std::span<Value> values = allocate(type.size);
    Layout().for_each_scalar(type, 0,
                             [&](const Type& leaf, std::uint32_t i) { values[i] = math.zero(leaf.base); });
    return values;
}

Values Lowering::invalid_values(const Type& type, Location location, const std::string& message,
                                bool unsupported) {
    const std::span<Value> values = allocate(type.size);
    std::array<Value, 4> of_kind{};
    Layout().for_each_scalar(type, 0, [&](const Type& leaf, std::uint32_t i) {
        const ir::Kind kind = kind_of(leaf.base);
        Value& fault = of_kind[static_cast<int>(kind)];
        values[i] = fault = fault == no_value ? invalid(kind, location, message, unsupported) : fault;
    });
    return values;
}

Values Lowering::convert(Values values, const Type& from, const Type& to) {
    if (&from == &to || to.form == Form::nothing) {
        return values.first(to.size);
    }
    spend(from.parts + to.parts - from.size - to.size);
    const std::span<Value> result = allocate(to.size);
    for (int i = 0; i < to.size; ++i) {
        const int source = source_scalar(from, to, i);
        const Base base = from.leaf(source).base;
        const Base wanted = to.leaf(i).base;
        result[i] = wanted == Base::handle && base != wanted ? math.integer(null_handle)
                                                             : math.convert(values[source], base, wanted);
    }
    return result;
}

Values Lowering::evaluate(const Expr& expr) {
    const Nesting nesting = nest(expr.location);
    switch (expr.kind) {
    case ExprKind::literal: return one(math.constant(kind_of(expr.type->base), expr.bits));
    case ExprKind::variable:
    case ExprKind::field:
    case ExprKind::swizzle:
    case ExprKind::index: return read(place(expr));
    case ExprKind::unary:
    case ExprKind::binary: return evaluate_operator(expr);
    case ExprKind::assign:
    case ExprKind::post_assign: return assign(expr);
    case ExprKind::conditional: return conditional(expr);
    case ExprKind::comma: evaluate(*expr.operands[0]); return evaluate(*expr.operands[1]);
    case ExprKind::convert: return convert(evaluate(*expr.operands[0]), *expr.operands[0]->type, *expr.type);
    case ExprKind::construct: return construct(expr);
    case ExprKind::call: return call(expr);
    case ExprKind::intrinsic: return intrinsic(expr);
    default: break;
    }
    report_now(invalid(ir::Kind::integer, expr.location, std::string(expr.text), true));
    return invalid_values(*expr.type, expr.location, std::string(expr.text), true);
}

Values Lowering::evaluate_operator(const Expr& expr) {
    const Type& type = *expr.operands[0]->type;
    const Values left = evaluate(*expr.operands[0]);
    if (expr.kind == ExprKind::binary) {
        return combine(expr.op, type, left, evaluate(*expr.operands[1]));
    }
    const std::span<Value> result = allocate(left.size());
    std::ranges::transform(left, result.begin(),
                           [&](Value value) { return math.unary(expr.op, type.base, value); });
    return result;
}

Values Lowering::combine(Operator op, const Type& type, Values left, Values right) {
    const std::span<Value> result = allocate(left.size());
    std::ranges::transform(left, right, result.begin(),
                           [&](Value a, Value b) { return math.binary(op, type.base, a, b); });
    return result;
}

Values Lowering::assign(const Expr& expr) {
    Values value = evaluate(*expr.operands[1]);
    if (expr.operands[0]->kind == ExprKind::construct) {
        Values rest = value;
        for (const Expr* part : expr.operands[0]->operands) {
            const std::span<Value> share = allocate(part->type->size);
            for (int i = 0; i < part->type->size; ++i) {
                share[i] = math.convert(rest[i], expr.type->base, part->type->leaf(i).base);
            }
            write(place(*part), share);
            rest = rest.subspan(share.size());
        }
        return value;
    }
    const Place target = place(*expr.operands[0]);
    Values old;
    if (expr.op != Operator::none) {
        const Type& common = *expr.operation_type;
        old = read(target);
        value =
            convert(combine(expr.op, common, convert(old, *expr.type, common), value), common, *expr.type);
    }
    write(target, value);
    return expr.kind == ExprKind::post_assign ? old : value;
}

/// Both sides are evaluated, whatever the condition.
Values Lowering::conditional(const Expr& expr) {
    const Values condition = evaluate(*expr.operands[0]);
    const Values if_true = evaluate(*expr.operands[1]);
    const Values if_false = evaluate(*expr.operands[2]);
    const std::span<Value> result = allocate(if_true.size());
    for (std::size_t i = 0; i < result.size(); ++i) {
        result[i] = math.select(condition[condition.size() == 1 ? 0 : i], if_true[i], if_false[i]);
    }
    return result;
}

Values Lowering::construct(const Expr& expr) {
    spend(expr.type->parts - expr.type->size);
    const std::span<Value> result = allocate(expr.type->size);
    int next = 0;
    for (const Expr* operand : expr.operands) {
        const Values values = evaluate(*operand);
        for (int i = 0; i < operand->type->size; ++i, ++next) {
            result[next] = math.convert(values[i], operand->type->leaf(i).base, expr.type->leaf(next).base);
        }
    }
    return result;
}

/// Arguments are copied in, and outputs copied back afterwards.
Values Lowering::call(const Expr& expr) {
    const Function* const function = expr.function->definition;
    if (function == nullptr) {
        const std::string message = fmt::format("'{}' is declared, but has no body", expr.function->name);
        report_now(invalid(ir::Kind::integer, expr.location, message));
        return zeros(*expr.type);
    }
    const std::size_t first = function->self == nullptr ? 0 : 1;
    const auto parameter = [&](std::size_t i) -> const Variable& {
        return i < first ? *function->self : *function->parameters[i - first];
    };
    const auto is_copied_back = [&](std::size_t i) {
        return i < first ? parameter(i).assigned : parameter(i).is_output();
    };

    const std::span<Place> inputs = allocate_array<Place>(expr.operands.size());
    std::vector<std::pair<const Variable*, Place>> outputs;
    for (std::size_t i = 0; i < expr.operands.size(); ++i) {
        const Expr& argument = *expr.operands[i];
        const Type& type = *parameter(i).type;
        Place given = is_copied_back(i) ? place(argument) : snapshot(argument);
        given.type = i < first ? &type : given.type; // An inherited method sees the start of its object.
        if (is_copied_back(i)) {
            outputs.emplace_back(&parameter(i), given);
            given = holding(parameter(i).is_input() ? convert(read(given), *given.type, type) : zeros(type),
                            type);
        }
        std::construct_at(&inputs[i], given);
    }
    for (std::size_t i = 0; i < inputs.size(); ++i) {
        declare(parameter(i), inputs[i]);
    }
    const Values result = run(*function, expr.location);
    for (const auto& [variable, target] : outputs) {
        write(target, convert(read(*variable), *variable->type, *target.type));
    }
    return result;
}

Values Lowering::intrinsic(const Expr& expr) {
    Call call(*this, expr);
    for (std::size_t i = 0; i < expr.operands.size(); ++i) {
        if ((expr.bits >> i & 1) != 0) {
            call.places.resize(expr.operands.size());
            call.places[i] = place(*expr.operands[i]);
        } else {
            call.arguments[i] = evaluate(*expr.operands[i]);
        }
    }
    location_ = expr.location;
    expr.intrinsic->expand(call);
    return call.result;
}

} // namespace southpaw::hlsl
