#include "hlsl/check/checker.hpp"

#include <algorithm>

namespace southpaw::hlsl {

namespace {

/// A `compile` gives arguments only for the uniform parameters.
std::vector<const Variable*> parameters_of(const Function& function, bool only_uniforms) {
    std::vector<const Variable*> list;
    list.reserve(function.parameters.size());
    std::ranges::copy_if(function.parameters, std::back_inserter(list), [&](const Variable* parameter) {
        return !only_uniforms || parameter->is_uniform_parameter();
    });
    return list;
}

std::optional<int> argument_cost(const Type& argument, const Variable& parameter) {
    const std::optional<int> in = parameter.is_input() ? conversion_cost(argument, *parameter.type) : 0;
    const std::optional<int> out = parameter.is_output() ? conversion_cost(*parameter.type, argument) : 0;
    return in && out ? std::optional(std::max(*in, *out)) : std::nullopt;
}

const std::vector<Function*>* find_methods(const Type* type, std::string_view name) {
    for (; type != nullptr; type = type->structure->parent) {
        if (const auto found = type->structure->methods.find(name); found != type->structure->methods.end()) {
            return &found->second;
        }
    }
    return nullptr;
}

} // namespace

Checker::Choice Checker::choose(const Overloads& overloads, std::span<Expr* const> arguments,
                                bool only_uniforms) {
    Choice best;
    for (const Function* function : overloads) {
        context_.spend(function->parameters.size(), function->location);
        const std::vector<const Variable*> parameters = parameters_of(*function, only_uniforms);
        bool fits = arguments.size() <= parameters.size();
        std::int64_t cost = 0;
        for (std::size_t i = 0; fits && i < parameters.size(); ++i) {
            context_.spend(i < arguments.size() && arguments[i]->type != parameters[i]->type
                               ? parameters[i]->type->parts
                               : 1,
                           function->location);
            const std::optional<int> one = i < arguments.size()
                                               ? argument_cost(*arguments[i]->type, *parameters[i])
                                           : parameters[i]->initialiser != nullptr ? std::optional(0)
                                                                                   : std::nullopt;
            fits = one.has_value();
            cost += one.value_or(0);
        }
        if (fits && (best.function == nullptr || cost <= best.cost)) {
            best = {function, cost, best.function != nullptr && cost == best.cost};
        }
    }
    return best;
}

Expr* Checker::no_overload(Expr* expr, std::size_t first_argument) {
    if (unit_.has_syntax_errors) { // The right form may have been skipped.
        return failed(expr);
    }
    std::string types;
    for (const Expr* argument : std::span(expr->operands).subspan(first_argument)) {
        types += (types.empty() ? "" : ", ") + argument->type->name();
    }
    return wrong(expr, "no form of '{}' takes ({})", expr->text, types);
}

Expr* Checker::bind(Expr* expr, const Choice& choice, bool only_uniforms) {
    const Function& function = *choice.function;
    if (choice.is_ambiguous) {
        return wrong(expr, "several forms of '{}' fit these arguments equally well", expr->text);
    }
    if (&function == function_) {
        return wrong(expr, "'{}' calls itself, and HLSL has no recursion", function.name);
    }
    const std::size_t first = function.self == nullptr ? 0 : 1;
    const std::vector<const Variable*> parameters = parameters_of(function, only_uniforms);
    bool is_sound = true;
    for (std::size_t i = 0; i < parameters.size(); ++i) {
        if (first + i == expr->operands.size()) {
            expr->operands.push_back(parameters[i]->initialiser);
        }
        Expr*& argument = expr->operands[first + i];
        if (parameters[i]->is_output()) {
            is_sound = assign_to(argument) && is_sound;
        } else {
            argument = convert(argument, parameters[i]->type);
        }
    }
    const Effects& called = (function.definition != nullptr ? *function.definition : function).effects;
    size_ += called.size;
    note([&](Effects& effects) {
        effects.calls = true;
        effects.needs_literals = effects.needs_literals || called.needs_literals;
    });
    expr->kind = ExprKind::call;
    expr->function = &function;
    expr->type = function.result->type;
    return is_sound ? expr : failed(expr);
}

Expr* Checker::call(Expr* expr) {
    if (function_ != nullptr && function_->self != nullptr &&
        find_methods(function_->self->type, expr->text) != nullptr) {
        expr->operands.insert(expr->operands.begin(), reference(*function_->self, expr->location));
        return method(expr);
    }
    const Overloads* const overloads = find_functions(expr->text);
    const Choice choice = overloads != nullptr ? choose(*overloads, expr->operands, false) : Choice();
    // The file's own functions overload the intrinsics, and win unless they would drop components.
    if (choice.function != nullptr && choice.cost < truncation_cost &&
        !(choice.function == function_ && choice.cost > 0)) {
        return bind(expr, choice, false);
    }
    const std::vector<const Intrinsic*> intrinsics = find_intrinsics(expr->text, nullptr);
    if (Expr* const bound = bind_intrinsic(expr, intrinsics)) {
        return bound;
    }
    if (choice.function != nullptr) {
        return bind(expr, choice, false);
    }
    if (overloads != nullptr || !intrinsics.empty()) {
        return no_overload(expr, 0);
    }
    if (expr->text == "printf" || expr->text == "errorf") { // They speak only to the reference rasteriser.
        return cast(integer(0, expr->location), types_.nothing());
    }
    if (find_meaning(expr->text, true) != nullptr || find_built_in_type(expr->text)) {
        TypeSyntax written{.location = expr->location, .name = expr->text};
        const Type* const type = resolve(written);
        return type->is_numeric() ? construct(expr, type)
                                  : wrong(expr, "only numbers, vectors and matrices have constructors");
    }
    return unknown(expr, "function", [&] { return function_names(); });
}

Expr* Checker::method(Expr* expr) {
    const Type* const owner = expr->operands[0]->type;
    const bool is_interface = owner->is(Family::interface_instance) && owner->element != nullptr;
    if (owner->form == Form::object && !is_interface) {
        const std::vector<const Intrinsic*> intrinsics = find_intrinsics(expr->text, owner->object);
        Expr* const bound = bind_intrinsic(expr, intrinsics);
        if (bound != nullptr || !intrinsics.empty()) {
            return bound != nullptr ? bound : no_overload(expr, 1);
        }
    }
    const Overloads* const overloads = is_interface || owner->form == Form::structure
                                           ? find_methods(is_interface ? owner->element : owner, expr->text)
                                           : nullptr;
    if (overloads == nullptr) {
        return wrong(expr, "{} has no method '{}'", owner->name(), expr->text);
    }
    const Choice choice = choose(*overloads, std::span(expr->operands).subspan(1), false);
    if (choice.function == nullptr) {
        return no_overload(expr, 1);
    }
    if (is_interface) {
        return refusal("interfaces", choice.function->result->type, expr->location);
    }
    // The method may not have been checked yet, and then it may change its object.
    const Function* const definition = choice.function->definition;
    Variable* const root = root_variable(expr->operands[0]);
    if (root != nullptr && !root->modifiers.has(Modifier::is_const) &&
        (definition == nullptr || definition->self->assigned)) {
        note_assignment(*root);
    }
    return bind(expr, choice, false);
}

} // namespace southpaw::hlsl
