#include "hlsl/check/checker.hpp"
#include "hlsl/limits.hpp"

#include <algorithm>
#include <utility>

namespace southpaw::hlsl {

namespace {

bool same_parameters(const Function& a, const Function& b) {
    return std::ranges::equal(a.parameters, b.parameters, {}, &Variable::type, &Variable::type);
}

/// Whether it can be evaluated even though something else in the file is wrong.
bool is_self_contained(const Expr& expr) {
    return expr.type != nullptr && expr.type->form != Form::error && expr.kind != ExprKind::call &&
           (expr.kind != ExprKind::variable || !expr.variable->value.empty()) &&
           std::ranges::all_of(expr.operands,
                               [](const Expr* operand) { return is_self_contained(*operand); });
}

bool has_states(const Expr* initialiser) {
    return initialiser != nullptr &&
           (initialiser->kind == ExprKind::state_block ||
            (initialiser->kind == ExprKind::list && std::ranges::any_of(initialiser->operands, has_states)));
}

} // namespace

Checker::Checker(Context& context)
    : context_(context), unit_(context.unit), types_(context.unit.types), diagnostics_(context.diagnostics) {}

void Checker::check() {
    for (Item& item : unit_.items) {
        space_ = item.space;
        if (item.technique != nullptr) {
            technique(*item.technique);
        } else if (item.function != nullptr) {
            declare_function(*item.function);
        } else {
            declare(item.declaration, Storage::uniform, item.buffer);
        }
    }
    for (BufferSyntax& buffer : unit_.buffers) {
        annotate(buffer.header->annotations);
    }
    check_state_blocks();
}

/// `storage` is that of a variable with no modifiers.
void Checker::declare(Declaration& declaration, Storage storage, int buffer) {
    resolve(*declaration.type);
    for (Variable* const variable : declaration.variables) {
        variable->name = qualified(variable->name);
        give_type(*variable, storage);
        if (declaration.is_typedef) {
            define(variable->name, variable->location,
                   {.type = variable->type, .modifiers = variable->modifiers});
            continue;
        }
        annotate(variable->annotations);
        const bool is_const = variable->modifiers.has(Modifier::is_const);
        if (variable->storage == Storage::uniform) {
            add_uniform(*variable, buffer);
        } else if (variable->storage != Storage::local) {
            unit_.globals.push_back(variable);
            if (is_const && variable->initialiser != nullptr) {
                variable->value =
                    constant(*variable->initialiser, Lowering::Mode::constant).value_or(variable->value);
            }
        } else if (is_const && variable->initialiser == nullptr) {
            diagnostics_.error(variable->location, "the constant '{}' needs a value", variable->name);
        }
        define(variable->name, variable->location, {.variable = variable});
    }
}

Storage Checker::storage_of(const Variable& variable, Storage place) {
    const Modifiers modifiers = variable.modifiers;
    if (place != Storage::local && place != Storage::uniform) {
        return place;
    }
    const bool is_static = modifiers.has(Modifier::is_static);
    if (modifiers.has_any({Modifier::in, Modifier::out})) {
        diagnostics_.error(variable.location, "only a parameter can be 'in' or 'out'");
    } else if (place == Storage::local && modifiers.has_any({Modifier::uniform, Modifier::is_extern,
                                                             Modifier::shared, Modifier::group_shared})) {
        diagnostics_.error(variable.location,
                           "a local variable cannot be 'uniform', 'extern', 'shared' or 'groupshared'");
    } else if (is_static && modifiers.has_any({Modifier::uniform, Modifier::is_extern})) {
        diagnostics_.error(variable.location, "'{}' cannot be both static and a uniform", variable.name);
    } else if (modifiers.has(Modifier::group_shared)) {
        return Storage::group_shared;
    }
    // Only a uniform can hold states.
    return has_states(variable.initialiser) && (is_static || place == Storage::uniform) ? Storage::uniform
           : is_static                                                                  ? Storage::global
                                                                                        : place;
}

void Checker::give_type(Variable& variable, Storage storage) {
    const Type* type = resolve(*variable.written_type);
    variable.modifiers = variable.written_type->modifiers;
    variable.row_major =
        variable.modifiers.has(Modifier::row_major) ||
        (variable.written_type->row_major && !variable.modifiers.has(Modifier::column_major));
    variable.storage = storage_of(variable, storage);
    variable.serial = next_serial_++;
    if (type->form == Form::nothing) {
        diagnostics_.error(variable.location, "'{}' cannot be void", variable.name);
        type = types_.error();
    }
    const bool has_open_length =
        variable.initialiser != nullptr && !variable.dimensions.empty() && variable.dimensions[0] == nullptr;
    type = with_dimensions(type, std::span(variable.dimensions).subspan(has_open_length ? 1 : 0),
                           variable.location);
    if (variable.initialiser != nullptr) {
        variable.initialiser = initialiser(variable.initialiser, type, has_open_length);
    }
    variable.type = type;
    if (variable.storage == Storage::group_shared && (type->has_objects || type->size == 0)) {
        diagnostics_.error(variable.location, "group-shared memory holds only numbers");
    }
}

void Checker::evaluate_default(Variable& variable) {
    if (variable.initialiser == nullptr) {
        return;
    }
    if (std::optional<std::vector<std::uint32_t>> value =
            constant(*variable.initialiser, Lowering::Mode::defaults)) {
        variable.value = std::move(*value);
    } else if (!diagnostics_.failed()) {
        // Lowering it again reports the cause, if there is one that has a place.
        try {
            Lowering lowering(context_, Lowering::Mode::defaults);
            lowering.expression(lowering.evaluate(*variable.initialiser), variable.initialiser->location);
        } catch (const Unsupported& unsupported) {
            diagnostics_.error(unsupported);
        }
        diagnostics_.error(variable.initialiser->location, "the initial value of '{}' is not constant",
                           variable.name);
    }
}

void Checker::add_uniform(Variable& variable, int buffer) {
    const Type& type = *variable.type;
    context_.spend(type.parts, variable.location);
    evaluate_default(variable);
    bool has_numbers = !type.has_objects;
    if (type.has_objects) {
        variable.value.resize(type.size, null_handle);
        Layout().for_each_scalar(type, 0, [&](const Type& leaf, std::uint32_t scalar) {
            has_numbers = has_numbers || leaf.is_numeric();
            // A shader or string is its value; any other object has an identity, by which the program sets
            // it.
            if (leaf.form == Form::object && !leaf.is(Family::shader) && !leaf.is(Family::string)) {
                std::uint32_t& handle = variable.value[scalar];
                const Expr* const definition = unit_.objects[handle].definition;
                handle =
                    add_object({&leaf, &variable, static_cast<int>(scalar), definition}, variable.location);
            }
        });
    }
    if (has_numbers) {
        variable.buffer = buffer;
        unit_.buffers[buffer].members.push_back(&variable);
        unit_.globals.push_back(&variable);
    }
    unit_.uniforms.push_back(&variable);
}

std::uint32_t Checker::add_object(Object object, Location location) {
    if (unit_.objects.size() == limits::objects) {
        diagnostics_.fatal(location, "there are too many objects; the limit is {}", limits::objects);
    }
    unit_.objects.push_back(object);
    return static_cast<std::uint32_t>(unit_.objects.size() - 1);
}

std::vector<Expr*> Checker::expose_uniform_parameters(const Function& function) {
    const auto buffer = static_cast<int>(unit_.buffers.size());
    unit_.buffers.push_back(
        {&unit_.variables.emplace_back(Variable{.location = function.location, .name = "$Params"})});
    std::vector<Expr*> arguments;
    for (const Variable* parameter : function.parameters) {
        if (parameter->is_uniform_parameter()) {
            Variable& uniform = unit_.variables.emplace_back(*parameter);
            uniform.storage = Storage::uniform;
            uniform.assigned = false;
            add_uniform(uniform, buffer);
            arguments.push_back(reference(uniform, uniform.location));
        }
    }
    return arguments;
}

void Checker::annotate(std::vector<Variable*>& annotations) {
    for (Variable* const annotation : annotations) {
        give_type(*annotation, Storage::annotation);
        evaluate_default(*annotation);
    }
}

void Checker::declare_function(Function& function) {
    // `Type::method`, defined outside its structure.
    if (const std::size_t split = function.name.rfind("::"); split != std::string_view::npos) {
        const Meaning* const owner = find_meaning(function.name.substr(0, split), true);
        if (owner != nullptr && owner->type->form == Form::structure) {
            function.name.remove_prefix(split + 2);
            Overloads& overloads = owner->type->structure->methods[function.name];
            add_overload(function, overloads, owner->type);
            define_function(function, overloads);
            return;
        }
    }
    function.name = qualified(function.name);
    Overloads& overloads = unit_.functions[function.name];
    add_overload(function, overloads, nullptr);
    define_function(function, overloads);
}

void Checker::add_overload(Function& function, Overloads& overloads, const Type* owner) {
    Variable& result = *function.result;
    if (resolve(*result.written_type)->form == Form::nothing) {
        result.type = types_.nothing();
    } else {
        give_type(result, Storage::parameter);
    }
    for (Variable* const parameter : function.parameters) {
        give_type(*parameter, Storage::parameter);
        parameter->assigned = parameter->is_output();
    }
    if (owner != nullptr) {
        function.self = &unit_.variables.emplace_back(Variable{
            .location = function.location, .name = "this", .type = owner, .storage = Storage::parameter});
    }
    check_attributes(function.attributes);
    const auto same = std::ranges::find_if(
        overloads, [&](const Function* other) { return same_parameters(function, *other); });
    if (same == overloads.end()) {
        overloads.push_back(&function);
    } else if ((*same)->result->type != result.type) {
        diagnostics_.error(function.location, "'{}' is already declared with another result", function.name);
    } else if (!std::ranges::equal(function.parameters, (*same)->parameters, {}, &Variable::is_output,
                                   &Variable::is_output)) {
        diagnostics_.error(function.location, "'{}' is already declared with other outputs", function.name);
    }
    if (overloads.size() > limits::overloads) {
        diagnostics_.fatal(function.location, "'{}' has too many overloads; the limit is {}", function.name,
                           limits::overloads);
    }
}

void Checker::define_function(Function& function, Overloads& overloads) {
    if (function.body == nullptr) {
        return;
    }
    // A structure within a function may have methods.
    Function* const outer = std::exchange(function_, &function);
    std::vector<Enclosing> outer_loops = std::exchange(enclosing_, {});
    const std::int64_t size_before = size_;
    {
        const Scope parameters(*this);
        for (Variable* const parameter : function.parameters) {
            define(parameter->name, parameter->location, {.variable = parameter});
        }
        statement(*function.body);
    }
    function.effects.size = static_cast<int>(std::min<std::int64_t>(size_ - size_before, INT32_MAX));
    function_ = outer;
    enclosing_ = std::move(outer_loops);

    function.may_lack_result = function.result->type->form != Form::nothing && may_complete(*function.body);
    if (function.may_lack_result && !function.effects.returns && !unit_.has_syntax_errors) {
        diagnostics_.error(function.location, "'{}' must return a value", function.name);
    }
    Function& first = **std::ranges::find_if(
        overloads, [&](const Function* other) { return same_parameters(function, *other); });
    if (first.definition != nullptr &&
        std::ranges::none_of(function.parameters, [](const Variable* parameter) {
            return parameter->type->form == Form::error;
        })) {
        diagnostics_.error(function.location, "'{}' is already defined", function.name);
    }
    first.definition = &function;
}

void Checker::check_attributes(Attributes& attributes) {
    for (Attribute& attribute : attributes) {
        for (Expr*& argument : attribute.arguments) {
            if (argument->kind != ExprKind::string) {
                attribute.numbers.push_back(
                    constant_integer(argument, "an attribute's argument").value_or(1));
            }
        }
    }
}

std::optional<std::vector<std::uint32_t>> Checker::constant(const Expr& expr, Lowering::Mode mode) {
    if (diagnostics_.failed() && !is_self_contained(expr)) {
        return std::nullopt;
    }
    return expr.kind == ExprKind::literal ? std::vector{expr.bits} : Lowering(context_, mode).constant(expr);
}

std::optional<int> Checker::constant_integer(Expr*& expr, std::string_view what) {
    expr = convert(expression(expr), types_.scalar(Base::signed_integer));
    const std::optional<std::vector<std::uint32_t>> value = constant(*expr, Lowering::Mode::constant);
    if (!value && !diagnostics_.failed()) {
        diagnostics_.error(expr->location, "{} must be constant; a global is so only if it is 'static const'",
                           what);
    }
    return value ? std::optional(static_cast<int>(value->front())) : std::nullopt;
}

} // namespace southpaw::hlsl
