#include "hlsl/effect/state_table.hpp"
#include "hlsl/effect/state_value.hpp"

#include <algorithm>

namespace southpaw::hlsl {

namespace {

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

} // namespace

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
    const StateScalars value = checked_value(effect, assignment, values);
    if (state <= State::compute_shader) {
        const int shader = assignment.choices[value[0]].index;
        shaders_[static_cast<int>(state)] = shader == StateAssignment::null ? no_shader : shader;
    } else if (state <= State::state_block) {
        assign_block(effect, state, assignment.choices[value[0]], values);
    } else if (state == State::blend_factor) {
        state_.blend.constant = as_color(value);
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
    case State::depth_bias: raster.depth_bias = as_real(value) * steps_in_unit_depth; break;
    case State::depth_bias_steps: raster.depth_bias = as_real(value); break;
    case State::depth_bias_clamp: raster.depth_bias_clamp = as_real(value); break;
    default: raster.slope_scaled_depth_bias = as_real(value);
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

} // namespace southpaw::hlsl
