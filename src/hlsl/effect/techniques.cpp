#include "hlsl/effect/reflection.hpp"
#include "hlsl/effect/state_table.hpp"
#include "hlsl/lower/entry.hpp"
#include "hlsl/shader_code.hpp"

#include <southpaw/core/names.hpp>

#include <algorithm>
#include <utility>
#include <variant>

namespace southpaw::hlsl {

namespace {

/// The one shader that is wanted, when an effect is built again.
struct VariantRequest {
    int shader = 0;
    const Function* epilogue = nullptr;
    const ProgramEditor& edit;
    /// If no technique was refused, every shader has had an index, and counting them needs no lowering.
    bool can_skip_others = false;
    std::optional<ShaderVariant> made;
};

/// Turns the states of passes and blocks into data, and compiles the shaders that they name.
class EffectBuilder {
public:
    explicit EffectBuilder(Context& context, VariantRequest* variant = nullptr)
        : context_(context), unit_(context.unit), diagnostics_(context.diagnostics),
          sources_(reflect_uniforms(context, effect_)), variant_(variant) {}

    EffectData build() {
        for (std::uint32_t handle = 1; handle < unit_.objects.size(); ++handle) {
            const Object& object = unit_.objects[handle];
            if (object.variable != nullptr && !object.type->is(Family::resource)) {
                add_block(handle);
            }
        }
        for (const Item& item : unit_.items) {
            if (item.technique != nullptr) {
                effect_.techniques.push_back(technique(*item.technique));
            }
        }
        diagnostics_.throw_if_failed();
        return std::move(effect_);
    }

private:
    void add_block(std::uint32_t handle) {
        const Object& object = unit_.objects[handle];
        StateBlock block;
        try {
            if (object.definition != nullptr && object.definition->states != nullptr) {
                block.states = assignments(*object.definition->states);
            }
        } catch (const Unsupported& unsupported) {
            refused_objects_.emplace(handle, unsupported);
            if (object.type->is(Family::sampler)) {
                diagnostics_.error(unsupported);
            }
        }
        const auto sets = [&](State first, State last) {
            return std::ranges::any_of(block.states, [&](const StateAssignment& set) {
                return set.state >= first && set.state <= last;
            });
        };
        // Each Direct3D's types are written with the other's states too, and then the filters tell.
        block.direct3d9 = sets(State::min_filter, State::mip_filter) ||
                          (!sets(State::filter, State::filter) && object.type->object->name.starts_with('s'));
        effect_.parameters[sources_[handle].index].blocks.push_back(std::move(block));
    }

    Technique technique(const TechniqueSyntax& written) {
        Technique made{std::string(written.name), reflect_annotations(context_, written.annotations)};
        for (const PassSyntax& pass : written.passes) {
            made.passes.push_back({std::string(pass.name), reflect_annotations(context_, pass.annotations)});
            try {
                made.passes.back().states = assignments(pass.states);
                made.passes.back().has_computed_blocks = has_computed_blocks(made.passes.back().states);
            } catch (const Unsupported& unsupported) {
                made.refusal = made.refusal.empty() ? diagnostics_.refusal(unsupported) : made.refusal;
            }
        }
        return made;
    }

    bool has_computed_blocks(const std::vector<StateAssignment>& states) {
        const auto is_computed = [&](SlotSource choice) {
            if (choice.index == StateAssignment::null) {
                return false;
            }
            const std::vector<StateAssignment>& inner =
                effect_.parameters[choice.index].blocks[choice.element].states;
            context_.spend(inner.size(), {});
            return !std::ranges::all_of(inner, &Expression::is_constant, &StateAssignment::value) ||
                   has_computed_blocks(inner);
        };
        return std::ranges::any_of(states, [&](const StateAssignment& state) {
            return state_info(state.state).type.value == StateValue::block &&
                   std::ranges::any_of(state.choices, is_computed);
        });
    }

    std::vector<StateAssignment> assignments(const std::vector<StateSyntax>& states) {
        std::vector<StateAssignment> list;
        list.reserve(states.size());
        for (const StateSyntax& state : states) {
            if (state.info == nullptr) {
                throw Unsupported{state.location, fmt::format("'{}' states", state.name)};
            }
            context_.spend(16, state.location);
            if (const std::vector<StateSyntax>* const inner = inline_sampler(state)) {
                for (StateAssignment& assignment : assignments(*inner)) {
                    assignment.index = state.resolved_index;
                    list.push_back(std::move(assignment));
                }
                continue;
            }
            StateAssignment& made =
                list.emplace_back(StateAssignment{state.info->state, state.resolved_index});
            if (state.info->type.has_choices()) {
                choose_object(state, made);
            } else {
                compute_value(state, made);
            }
        }
        return list;
    }

    /// The states in `Sampler[0] = sampler_state { ... }`, which are those of the slot.
    const std::vector<StateSyntax>* inline_sampler(const StateSyntax& state) const {
        const bool is_literal = state.info->state == State::sampler && state.value->kind == ExprKind::literal;
        const Expr* const definition = is_literal ? unit_.objects[state.value->bits].definition : nullptr;
        return definition != nullptr ? definition->states : nullptr;
    }

    void compute_value(const StateSyntax& state, StateAssignment& made) {
        const StateType& wanted = state.info->type;
        const Expr& expr = *state.value;
        Lowering lowering(context_, Lowering::Mode::expression);
        Arithmetic& math = lowering.math;
        const Values given = lowering.evaluate(expr);
        const std::span<Value> values = lowering.allocate(wanted.scalars());
        const bool is_packed_color =
            wanted.value == StateValue::color && given.size() == 1 && !is_real(expr.type->leaf(0).base);
        for (int i = 0; i < wanted.scalars(); ++i) {
            const int source = given.size() == 1 ? 0 : i;
            if (is_packed_color) { // 0xAARRGGBB
                constexpr std::array<std::uint32_t, 4> shifts{16, 8, 0, 24};
                const Value shifted =
                    math.scalar(Op::unsigned_shift_right, math.to_word(given[0], ir::Kind::integer),
                                math.integer(shifts[i]));
                const Value byte =
                    math.scalar(Op::unsigned_to_real, math.scalar(Op::bit_and, shifted, math.integer(0xFF)));
                values[i] = math.divide(byte, math.real(255));
            } else if (source == std::ssize(given)) {
                values[i] = math.real(1); // A colour with no alpha is opaque.
            } else {
                const Base base = wanted.value >= StateValue::real      ? Base::floating
                                  : wanted.value == StateValue::boolean ? Base::boolean
                                                                        : Base::signed_integer;
                values[i] = math.convert(given[source], expr.type->leaf(source).base, base);
            }
        }
        made.value = lowering.expression(values, expr.location);
        if (!made.value.is_constant()) {
            return;
        }
        const std::uint32_t number = made.value.results[0];
        if (!wanted.accepts(number)) {
            diagnostics_.error(expr.location, "{} is not a value of {}", static_cast<std::int32_t>(number),
                               state.info->name);
        }
    }

    void choose_object(const StateSyntax& state, StateAssignment& made) {
        const Location location = state.value->location;
        Lowering lowering(context_, Lowering::Mode::expression);
        auto [handles, index] = lowering.choices(*state.value);
        made.value = lowering.expression(lowering.one(index), location);
        if (made.value.is_constant() && made.value.results[0] < handles.size()) {
            handles = {handles[std::exchange(made.value.results[0], 0)]};
        }
        for (const std::uint32_t handle : handles) {
            const Object& object = unit_.objects[handle];
            if (const auto refused = refused_objects_.find(handle); refused != refused_objects_.end()) {
                throw Unsupported(refused->second);
            }
            const Expr* const definition = object.definition;
            if (definition != nullptr && definition->kind == ExprKind::unsupported) {
                throw Unsupported{definition->location, std::string(definition->text)};
            }
            if (definition != nullptr && definition->kind == ExprKind::compile) {
                made.choices.push_back({shader(*definition)});
            } else {
                made.choices.push_back(sources_[handle]);
            }
        }
    }

    /// Two `compile` expressions with one key give one shader.
    using Key = std::tuple<const Function*, std::string_view, std::vector<std::uintptr_t>>;

    /// A constant argument counts by its value, and any other by its tree.
    Key key_of(const Expr& compile) {
        const Expr& call = *compile.operands[0];
        std::vector<std::uintptr_t> arguments;
        Lowering lowering(context_, Lowering::Mode::constant);
        for (const Expr* argument : call.operands) {
            const std::optional<std::vector<std::uint32_t>> value = lowering.constant(*argument);
            arguments.push_back(value ? 1 : 0);
            if (value) {
                arguments.insert(arguments.end(), value->begin(), value->end());
            } else {
                describe(*argument, arguments);
            }
        }
        return {call.function, compile.text, std::move(arguments)};
    }

    static void describe(const Expr& expr, std::vector<std::uintptr_t>& words) {
        const auto address = [](const void* pointer) { return reinterpret_cast<std::uintptr_t>(pointer); };
        words.insert(words.end(),
                     {static_cast<std::uintptr_t>(expr.kind), static_cast<std::uintptr_t>(expr.op), expr.bits,
                      std::bit_cast<std::uint32_t>(expr.picks), address(expr.type), address(expr.variable),
                      address(expr.function), address(expr.intrinsic), expr.operands.size()});
        for (const Expr* operand : expr.operands) {
            describe(*operand, words);
        }
    }

    int shader(const Expr& compile) {
        const auto [entry, is_new] = shaders_.try_emplace(key_of(compile), StateAssignment::null);
        if (is_new) {
            try {
                entry->second = add_shader(compile);
            } catch (const Unsupported& unsupported) {
                entry->second = unsupported;
            }
        }
        if (const Unsupported* const unsupported = std::get_if<Unsupported>(&entry->second)) {
            throw Unsupported(*unsupported);
        }
        return std::get<int>(entry->second);
    }

    int add_shader(const Expr& compile) {
        const Expr& call = *compile.operands[0];
        if (call.function->definition == nullptr) {
            diagnostics_.error(call.location, "'{}' is declared, but has no body", call.text);
            return StateAssignment::null;
        }
        const auto index = static_cast<int>(effect_.shaders.size());
        const bool is_wanted = variant_ != nullptr && variant_->shader == index;
        if (variant_ != nullptr && !is_wanted && (variant_->can_skip_others || variant_->made)) {
            effect_.shaders.emplace_back();
            return index;
        }
        ir::Program program = lower_shader(
            context_, {call.function->definition, compile.text, *find_profile(compile.text, compile.location),
                       call.location, call.operands, is_wanted ? variant_->epilogue : nullptr});
        if (diagnostics_.failed()) {
            return StateAssignment::null;
        }
        if (is_wanted) {
            variant_->edit(program, unit_);
        }
        Shader& made = effect_.shaders.emplace_back(Shader{write_shader(program, context_, call.location)});
        for (const ir::Resource& resource : program.resources) {
            made.sources.push_back(resource.slot.slot_class == SlotClass::constants
                                       ? SlotSource{static_cast<int>(resource.object)}
                                       : sources_[resource.object]);
        }
        if (is_wanted) {
            variant_->made = ShaderVariant{made.code, lower_case(compile.text)};
        }
        return index;
    }

    Context& context_;
    const Unit& unit_;
    Diagnostics& diagnostics_;
    EffectData effect_;
    std::vector<SlotSource> sources_; ///< For each handle.
    VariantRequest* variant_;
    std::map<std::uint32_t, Unsupported> refused_objects_;
    std::map<Key, std::variant<int, Unsupported>> shaders_;
};

} // namespace

EffectData build_effect(Context& context) {
    return EffectBuilder(context).build();
}

std::optional<ShaderVariant> build_variant(Context& context, const EffectData& effect, int shader,
                                           const Function* epilogue, const ProgramEditor& edit) {
    VariantRequest request{shader, epilogue, edit,
                           std::ranges::all_of(effect.techniques, [](const Technique& technique) {
                               return technique.refusal.empty();
                           })};
    EffectBuilder(context, &request).build();
    return std::move(request.made);
}

} // namespace southpaw::hlsl
