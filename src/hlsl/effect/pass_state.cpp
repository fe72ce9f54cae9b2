#include "hlsl/effect/state_table.hpp"
#include "hlsl/ir/operations.hpp"
#include "hlsl/limits.hpp"

#include <southpaw/core/error.hpp>
#include <southpaw/core/log.hpp>
#include <southpaw/hlsl/pass_state.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cstring>

namespace southpaw::hlsl {

namespace {

using Scalars = StateScalars;

float real(std::uint32_t bits) {
    return std::bit_cast<float>(bits);
}

Color color(const Scalars& value) {
    return {real(value[0]), real(value[1]), real(value[2]), real(value[3])};
}

std::uint32_t read_uniform(UniformValues values, std::size_t buffer, std::size_t word) {
    if (buffer >= values.size() || word >= values[buffer].size() / 4) {
        throw UsageError("the uniform values are not those of this effect's buffers");
    }
    std::uint32_t bits = 0;
    std::memcpy(&bits, &values[buffer][word * 4], 4);
    return bits;
}

[[noreturn]] void refuse(const EffectData& effect, State state, std::uint32_t number,
                         std::string_view cause) {
    throw Error(fmt::format("{}: {} is computed as {}, {}", printable(effect.name), state_info(state).name,
                            static_cast<std::int32_t>(number), cause));
}

/// The value, which is known to be one that the state can have.
Scalars checked_value(const EffectData& effect, const StateAssignment& assignment, UniformValues values) {
    Scalars value = evaluate(assignment.value, values);
    if (assignment.value.is_constant()) {
        return value;
    }
    if (!assignment.choices.empty() &&
        value[0] == ~0U) { // D3DX takes -1 for the first, and effects rely on it.
        value[0] = 0;
    }
    if (!assignment.choices.empty() && value[0] >= assignment.choices.size()) {
        refuse(effect, assignment.state, value[0],
               fmt::format("but its array has {} elements", assignment.choices.size()));
    }
    const StateType& type = state_info(assignment.state).type;
    if (!type.accepts(value[0])) {
        refuse(effect, assignment.state, value[0], "which is not a value that it can have");
    }
    return value;
}

bool is_computed(const StateAssignment& assignment) {
    return !assignment.value.is_constant();
}

/// The four states of a face follow each other in this order.
void assign_face(StencilFace& face, State first, State state, std::uint32_t value) {
    switch (static_cast<int>(state) - static_cast<int>(first)) {
    case 0: face.compare = static_cast<Compare>(value); break;
    case 1: face.fail = static_cast<StencilOp>(value); break;
    case 2: face.depth_fail = static_cast<StencilOp>(value); break;
    case 3: face.pass = static_cast<StencilOp>(value); break;
    default: break;
    }
}

/// Direct3D 9's BothSrcAlpha and BothInvSrcAlpha set both factors.
void assign_factor(BlendEquation& equation, bool is_source, std::uint32_t value) {
    constexpr std::uint32_t both_src_alpha = 12;
    constexpr std::uint32_t both_inv_src_alpha = 13;
    if (value != both_src_alpha && value != both_inv_src_alpha) {
        (is_source ? equation.src : equation.dest) = static_cast<BlendFactor>(value);
        return;
    }
    const bool is_inverse = value == both_inv_src_alpha;
    equation.src =
        is_source ? (is_inverse ? BlendFactor::inv_src_alpha : BlendFactor::src_alpha) : equation.src;
    equation.dest = is_inverse ? BlendFactor::src_alpha : BlendFactor::inv_src_alpha;
}

void assign_target(TargetBlend& target, State state, std::uint32_t value) {
    switch (state) {
    case State::alpha_blend_enable:
    case State::blend_enable: target.enabled = value != 0; break;
    case State::src_blend: assign_factor(target.color, true, value); break;
    case State::dest_blend: assign_factor(target.color, false, value); break;
    case State::blend_op: target.color.op = static_cast<BlendOp>(value); break;
    case State::src_blend_alpha: assign_factor(target.alpha, true, value); break;
    case State::dest_blend_alpha: assign_factor(target.alpha, false, value); break;
    case State::blend_op_alpha: target.alpha.op = static_cast<BlendOp>(value); break;
    default: target.write_mask = value & 0xF;
    }
}

bool is_other(State state) {
    return state > State::slope_scaled_depth_bias;
}

bool names_block(State state) {
    return state >= State::blend_state && state <= State::state_block;
}

void visit_other_states(const EffectData& effect, std::span<const StateAssignment> states,
                        UniformValues values, const StateVisitor& visit) {
    for (const StateAssignment& assignment : states) {
        if (is_other(assignment.state)) {
            visit(assignment, checked_value(effect, assignment, values));
        } else if (names_block(assignment.state)) {
            const SlotSource block = assignment.choices[checked_value(effect, assignment, values)[0]];
            if (block.index != StateAssignment::null) {
                visit_other_states(effect, effect.parameters[block.index].blocks[block.element].states,
                                   values, visit);
            }
        }
    }
}

constexpr std::uint32_t most_anisotropy = 16;

/// A sampler while its states are being set. Some of them mean something only together.
struct SamplerDraft {
    SamplerState state;
    bool has_mips = true;
    bool is_anisotropic = false;
    std::uint32_t anisotropy = 1;
    bool compares = false;
    Compare compare = Compare::never;
    std::optional<bool> srgb;

    void assign(State name, const Scalars& scalars) {
        // Direct3D 9 has a filter for each use, and Direct3D 10 a bit.
        constexpr std::uint32_t linear = 2;
        constexpr std::uint32_t anisotropic = 3;
        constexpr std::uint32_t mip_bit = 1;
        constexpr std::uint32_t mag_bit = 4;
        constexpr std::uint32_t min_bit = 16;
        constexpr std::uint32_t anisotropic_bit = 64;
        constexpr std::uint32_t comparison_bit = 128;
        const auto filter = [](bool is_linear) { return is_linear ? Filter::linear : Filter::point; };

        const std::uint32_t value = scalars[0];
        switch (name) {
        case State::address_u: state.address_u = static_cast<AddressMode>(value); break;
        case State::address_v: state.address_v = static_cast<AddressMode>(value); break;
        case State::address_w: state.address_w = static_cast<AddressMode>(value); break;
        case State::border_color: state.border_color = color(scalars); break;
        case State::min_filter:
        case State::mag_filter:
            (name == State::min_filter ? state.min_filter : state.mag_filter) = filter(value >= linear);
            is_anisotropic = is_anisotropic || value == anisotropic;
            break;
        case State::mip_filter:
            state.mip_filter = filter(value >= linear);
            has_mips = value != 0;
            break;
        case State::filter:
            state.min_filter = filter((value & min_bit) != 0);
            state.mag_filter = filter((value & mag_bit) != 0);
            state.mip_filter = filter((value & mip_bit) != 0);
            is_anisotropic = (value & anisotropic_bit) != 0;
            compares = compares || (value & comparison_bit) != 0;
            has_mips = true;
            break;
        case State::max_anisotropy: anisotropy = std::clamp(value, 1U, most_anisotropy); break;
        case State::max_mip_level: state.min_lod = static_cast<float>(value); break;
        case State::mip_map_lod_bias:
        case State::mip_lod_bias: state.mip_bias = real(value); break;
        case State::min_lod: state.min_lod = real(value); break;
        case State::max_lod: state.max_lod = real(value); break;
        case State::comparison_func: compare = static_cast<Compare>(value); break;
        case State::srgb_texture: srgb = value != 0; break;
        default: break;
        }
    }

    SamplerState finished() const {
        SamplerState made = state;
        made.max_lod = has_mips ? std::max(state.max_lod, state.min_lod) : state.min_lod;
        made.max_anisotropy = is_anisotropic ? static_cast<int>(anisotropy) : 1;
        made.compare = compares ? std::optional(compare) : std::nullopt;
        return made;
    }
};

} // namespace

Scalars evaluate(const Expression& expression, UniformValues values) {
    Scalars result{};
    if (expression.is_constant()) {
        std::ranges::copy(expression.results, result.begin());
        return result;
    }
    std::array<std::uint32_t, limits::expression_steps> made; // Each is written before it is read.
    made[0] = 0;
    std::size_t next = 0;
    for (const auto& [operation, operands] : expression.steps) {
        const auto op = static_cast<ir::Op>(operation);
        made[next++] = op == ir::Op::constant ? operands[0]
                       : op == ir::Op::uniform
                           ? read_uniform(values, operands[1], operands[0])
                           : ir::evaluate(op, made[operands[0]], made[operands[1]], made[operands[2]]);
    }
    std::ranges::transform(expression.results, result.begin(),
                           [&](std::uint32_t step) { return made[step]; });
    return result;
}

PassState::PassState(const RenderState& callers)
    : state_(callers),
      separate_alpha_(std::ranges::any_of(
          callers.blend.targets, [](const TargetBlend& target) { return target.color != target.alpha; })),
      two_sided_stencil_(callers.stencil.front != callers.stencil.back) {}

void PassState::apply(const EffectData& effect, const Pass& pass, UniformValues values) {
    for (const StateAssignment& assignment : pass.states) {
        assign(effect, assignment, values);
    }
}

RenderState PassState::render_state() const {
    RenderState state = state_;
    for (TargetBlend& target : state.blend.targets) {
        target.alpha = separate_alpha_ ? target.alpha : target.color;
    }
    if (!two_sided_stencil_) {
        state.stencil.front = state.stencil.back =
            state.raster.front_counter_clockwise ? state.stencil.back : state.stencil.front;
    }
    return state;
}

void PassState::assign(const EffectData& effect, const StateAssignment& assignment, UniformValues values) {
    const State state = assignment.state;
    if (is_other(state)) {
        return;
    }
    const Scalars value = checked_value(effect, assignment, values);
    if (state <= State::compute_shader) {
        const int shader = assignment.choices[value[0]].index;
        shaders_[static_cast<int>(state)] = shader == StateAssignment::null ? no_shader : shader;
    } else if (state <= State::state_block) {
        assign_block(effect, state, assignment.choices[value[0]], values);
    } else if (state == State::blend_factor) {
        state_.blend.constant = color(value);
    } else if (state <= State::multi_sample_mask) {
        assign_blend(state, assignment.index, value[0]);
    } else if (state < State::fill_mode) {
        assign_depth_stencil(state, value[0]);
    } else {
        assign_raster(state, value[0]);
    }
}

/// One of Direct3D 10's objects sets all of its group: what it does not name takes Direct3D 10's default.
void PassState::assign_block(const EffectData& effect, State state, SlotSource block, UniformValues values) {
    if (state == State::blend_state) {
        state_.blend.targets = {};
        state_.blend.alpha_to_coverage = false;
        separate_alpha_ = true;
    } else if (state == State::depth_stencil_state) {
        state_.depth = {.compare = Compare::less};
        state_.stencil = {.reference = state_.stencil.reference};
        two_sided_stencil_ = true;
    } else if (state == State::rasterizer_state) {
        state_.raster = {};
    }
    if (block.index == StateAssignment::null) {
        return;
    }
    for (const StateAssignment& assignment : effect.parameters[block.index].blocks[block.element].states) {
        assign(effect, assignment, values);
    }
}

void PassState::assign_blend(State state, int index, std::uint32_t value) {
    if (state == State::separate_alpha_blend_enable) {
        separate_alpha_ = value != 0;
    } else if (state == State::alpha_to_coverage_enable) {
        state_.blend.alpha_to_coverage = value != 0;
    } else if (state == State::multi_sample_mask) {
        state_.blend.sample_mask = value;
    } else if (index == StateAssignment::every_index || state == State::alpha_blend_enable) {
        for (TargetBlend& target : state_.blend.targets) {
            assign_target(target, state, value);
        }
    } else {
        assign_target(state_.blend.targets[index], state, value);
    }
}

void PassState::assign_depth_stencil(State state, std::uint32_t value) {
    StencilState& stencil = state_.stencil;
    const auto byte = static_cast<std::uint8_t>(value);
    switch (state) {
    case State::z_enable:
    case State::depth_enable: state_.depth.test = value != 0; break;
    case State::z_write_enable:
    case State::depth_write_mask: state_.depth.write = value != 0; break;
    case State::z_func:
    case State::depth_func: state_.depth.compare = static_cast<Compare>(value); break;
    case State::stencil_enable: stencil.test = value != 0; break;
    case State::stencil_ref: stencil.reference = byte; break;
    case State::stencil_mask:
    case State::stencil_read_mask: stencil.read_mask = byte; break;
    case State::stencil_write_mask: stencil.write_mask = byte; break;
    case State::two_sided_stencil_mode: two_sided_stencil_ = value != 0; break;
    default: {
        const bool is_flipped = state_.raster.front_counter_clockwise;
        assign_face(is_flipped ? stencil.back : stencil.front, State::stencil_func, state, value);
        assign_face(is_flipped ? stencil.front : stencil.back, State::ccw_stencil_func, state, value);
        assign_face(stencil.front, State::front_face_stencil_func, state, value);
        assign_face(stencil.back, State::back_face_stencil_func, state, value);
    }
    }
}

void PassState::assign_raster(State state, std::uint32_t value) {
    constexpr float steps_in_unit_depth = 1 << 24;
    RasterState& raster = state_.raster;
    const auto cull = static_cast<CullMode>(value);
    switch (state) {
    case State::fill_mode: raster.fill = static_cast<FillMode>(value); break;
    case State::cull_mode:
        raster.cull = cull == CullMode::none || !raster.front_counter_clockwise ? cull
                      : cull == CullMode::front                                 ? CullMode::back
                                                                                : CullMode::front;
        break;
    case State::cull_face: raster.cull = cull; break;
    case State::front_counter_clockwise: raster.front_counter_clockwise = value != 0; break;
    case State::depth_clip_enable: raster.depth_clip = value != 0; break;
    case State::depth_bias: raster.depth_bias = real(value) * steps_in_unit_depth; break;
    case State::depth_bias_steps: raster.depth_bias = real(value); break;
    case State::depth_bias_clamp: raster.depth_bias_clamp = real(value); break;
    default: raster.slope_scaled_depth_bias = real(value);
    }
}

bool depends_on_uniforms(const Pass& pass) {
    return pass.has_computed_blocks || std::ranges::any_of(pass.states, is_computed);
}

std::string_view state_name(State state) {
    return state_info(state).name;
}

bool has_other_states(const Pass& pass) {
    return std::ranges::any_of(pass.states, [](const StateAssignment& set) {
        return is_other(set.state) || set.state == State::rasterizer_state || set.state == State::state_block;
    });
}

void for_each_other_state(const EffectData& effect, const Pass& pass, UniformValues values,
                          const StateVisitor& visit) {
    visit_other_states(effect, pass.states, values, visit);
}

SamplerSetup sampler_setup(const EffectData& effect, SlotSource sampler, UniformValues values) {
    const Parameter& parameter = effect.parameters.at(sampler.index);
    const StateBlock& block = parameter.blocks.at(sampler.element);
    SamplerSetup setup{.depends_on_uniforms = std::ranges::any_of(block.states, is_computed),
                       .has_states = !block.states.empty()};
    SamplerDraft draft{.state = block.direct3d9 ? SamplerState::of(Filter::point, AddressMode::wrap)
                                                : SamplerState(),
                       .has_mips = !block.direct3d9,
                       .anisotropy = block.direct3d9 ? 1 : most_anisotropy,
                       .compares = parameter.type.name == "SamplerComparisonState"};
    for (const StateAssignment& assignment : block.states) {
        const Scalars value = checked_value(effect, assignment, values);
        if (assignment.state == State::texture) {
            const SlotSource texture = assignment.choices[value[0]];
            setup.texture = texture.index == StateAssignment::null ? std::nullopt : std::optional(texture);
        } else {
            draft.assign(assignment.state, value);
        }
    }
    setup.state = draft.finished();
    setup.srgb = draft.srgb.value_or(false);
    return setup;
}

SlotSetup slot_setup(const EffectData& effect, const Pass& pass, int index, const SamplerState& before,
                     UniformValues values) {
    SamplerDraft draft{.state = before,
                       .has_mips = before.max_lod > before.min_lod,
                       .is_anisotropic = before.max_anisotropy > 1,
                       .anisotropy = static_cast<std::uint32_t>(before.max_anisotropy),
                       .compares = before.compare.has_value(),
                       .compare = before.compare.value_or(Compare::never)};
    draft.state.max_lod = draft.has_mips ? before.max_lod : SamplerState().max_lod;
    const auto assign = [&](const StateAssignment& assignment, const Scalars& value) {
        if (assignment.index == index) {
            draft.assign(assignment.state, value);
        }
    };
    for_each_other_state(effect, pass, values, std::cref(assign));
    return {draft.finished(), draft.srgb};
}

} // namespace southpaw::hlsl
