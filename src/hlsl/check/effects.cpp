#include "hlsl/check/checker.hpp"
#include "hlsl/lower/entry.hpp"
#include "hlsl/preprocess/lexer.hpp"

#include <southpaw/core/names.hpp>

#include <algorithm>
#include <utility>

namespace southpaw::hlsl {

namespace {

StatePlaces places_of(const Type& type) {
    const std::string_view name = type.form == Form::object ? type.object->name : "";
    return type.is(Family::sampler)      ? in_sampler
           : name == "BlendState"        ? in_blend
           : name == "DepthStencilState" ? in_depth
           : name == "RasterizerState"   ? in_raster
           : name == "stateblock"        ? in_pass
                                         : 0;
}

const StateInfo* find_state(std::string_view name, StatePlaces places) {
    const std::span<const StateInfo> table = state_table();
    const auto found = std::ranges::find_if(table, [&](const StateInfo& info) {
        return (info.places & places) != 0 && info.name.size() == name.size() &&
               equal_ignoring_case(info.name, name);
    });
    return found == table.end() ? nullptr : &*found;
}

/// States that mean something only to `asm` shaders, or that take the device from the program.
bool is_refused_state(std::string_view name) {
    const std::string lower = lower_case(name);
    return lower.starts_with("vertexshaderconstant") || lower.starts_with("pixelshaderconstant") ||
           lower == "rendertargetview" || lower == "depthstencilview" || lower == "generatemips";
}

} // namespace

Expr* Checker::object_literal(Expr* definition, const Type* type) {
    Expr* const literal = new_expr(ExprKind::literal, type, definition->location);
    literal->bits = add_object({.type = type, .definition = definition}, definition->location);
    return literal;
}

void Checker::technique(TechniqueSyntax& technique) {
    annotate(technique.annotations);
    for (PassSyntax& pass : technique.passes) {
        annotate(pass.annotations);
        states(pass.states, in_pass);
    }
}

Expr* Checker::state_block(Expr* expr, const Type* type) {
    if (type->form == Form::error) {
        return failed(expr);
    }
    const StatePlaces places = places_of(*type);
    if (expr->states == nullptr) { // `{}`
        return new_expr(ExprKind::literal, type, expr->location);
    }
    if (places == 0) {
        return wrong(expr, "{} has no states", type->name());
    }
    waiting_blocks_.push_back({expr->states, places, space_});
    return object_literal(expr, type);
}

void Checker::check_state_blocks() {
    for (; !waiting_blocks_.empty(); waiting_blocks_.pop_front()) {
        const WaitingBlock block = waiting_blocks_.front();
        space_ = block.space;
        states(*block.states, block.places);
        for (const StateSyntax& state : *block.states) {
            if (state.info != nullptr && state.info->state == State::state_block) {
                diagnostics_.error(state.location, "one state block cannot set another");
            }
        }
    }
}

void Checker::states(std::vector<StateSyntax>& list, StatePlaces places) {
    for (StateSyntax& assignment : list) {
        state(assignment, places);
    }
}

/// A state that is known but not supported is left with no `info`.
void Checker::state(StateSyntax& state, StatePlaces places) {
    state.info = find_state(state.name, places);
    std::optional<int> index;
    if (const std::size_t stem = state.name.find_last_not_of("0123456789") + 1;
        state.info == nullptr && stem + 2 >= state.name.size()) {
        const StateInfo* const numbered = find_state(state.name.substr(0, stem), places);
        state.info = numbered != nullptr && numbered->is_numbered ? numbered : nullptr;
        index = static_cast<int>(integer_value(state.name.substr(stem)).value_or(0));
    }
    if (state.info == nullptr) {
        if (places != in_pass || !is_refused_state(state.name)) {
            std::vector<std::string_view> known;
            for (const StateInfo& info : state_table()) {
                if ((info.places & places) != 0) {
                    known.push_back(info.name);
                }
            }
            diagnostics_.error(state.location, "unknown state '{}'{}", state.name,
                               suggest_names(state.name, known));
        }
        return;
    }
    index = state.index != nullptr ? constant_integer(state.index, "a state's index") : index;
    if (index && (*index < 0 || *index >= state.info->indices)) {
        diagnostics_.error(state.location, "the index of {} must be from 0 to {}", state.info->name,
                           state.info->indices - 1);
    }
    state.resolved_index = index.value_or(state.info->is_per_target() ? StateAssignment::every_index : 0);

    const StateType* const outer_type = std::exchange(state_type_, &state.info->type);
    const bool outer_order = std::exchange(state_names_first_, !state.value->bracketed);
    state_value(state);
    state_type_ = outer_type;
    state_names_first_ = outer_order;
}

void Checker::state_value(StateSyntax& state) {
    const StateType& wanted = state.info->type;
    Expr*& value = state.value;
    if (value->kind == ExprKind::list) {
        const Type* type = types_.scalar(Base::floating);
        value = initialiser(value, type, true);
    } else {
        value = value->kind == ExprKind::state_block && wanted.value == StateValue::sampler
                    ? state_block(value, types_.object("sampler"))
                    : expression(value);
    }
    const Type& type = *value->type;
    if (wanted.has_choices() && type.is_numeric() && value->kind == ExprKind::literal && value->bits == 0) {
        value->type = types_.object("NULL");
        return;
    }
    bool fits = type.is(Family::null);
    switch (wanted.value) {
    case StateValue::texture: fits = fits || type.is(Family::resource); break;
    case StateValue::sampler: fits = fits || type.is(Family::sampler); break;
    case StateValue::shader:
    case StateValue::block:
        fits =
            fits || (type.form == Form::object && equal_ignoring_case(type.object->name, state.info->name));
        break;
    case StateValue::color:
        fits = !type.has_objects && (type.size == 1 || type.size == 3 || type.size == 4);
        break;
    default: fits = !type.has_objects && (type.size >= wanted.scalars() || type.size == 1);
    }
    if (!fits && type.form != Form::error) {
        diagnostics_.error(value->location, "{} cannot be set to {}", state.info->name, type.name());
    }
}

Expr* Checker::compile(Expr* expr) {
    if (function_ != nullptr) {
        return wrong(expr, "a shader cannot be compiled within a function");
    }
    constexpr std::array<std::string_view, 6> shader_types{"VertexShader",  "GeometryShader", "PixelShader",
                                                           "ComputeShader", "HullShader",     "DomainShader"};
    const std::size_t stage = std::string_view("vgpchd").find(lower_case(expr->text)[0]);
    try {
        if (!find_profile(expr->text, expr->location)) {
            return wrong(expr, "unknown profile '{}'", expr->text);
        }
    } catch (const Unsupported& unsupported) {
        return refusal(diagnostics_.keep(unsupported.what), types_.object("NULL"), expr->location);
    }
    Expr* const call = expr->operands[0];
    const bool outer_order = std::exchange(state_names_first_, false);
    for (Expr*& argument : call->operands) {
        argument = expression(argument);
    }
    state_names_first_ = outer_order;
    const Overloads* const overloads = find_functions(call->text);
    if (overloads == nullptr) {
        return unknown(call, "function", [&] { return function_names(); });
    }
    const auto is_interface = [](const Variable* parameter) {
        return parameter->type->innermost().is(Family::interface_instance);
    };
    if (std::ranges::any_of(overloads->back()->parameters, is_interface)) {
        return refusal("interfaces", types_.object("NULL"), call->location);
    }
    const Choice choice = choose(*overloads, call->operands, true);
    if (choice.function == nullptr) {
        return no_overload(call, 0);
    }
    expr->operands[0] = bind(call, choice, true);
    return object_literal(expr, types_.object(shader_types[stage]));
}

} // namespace southpaw::hlsl
