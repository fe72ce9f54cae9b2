#include "render/effect_binder.hpp"

#include "core/misuse.hpp"
#include "render/fixed_function/pass_states.hpp"

#include <algorithm>
#include <bit>
#include <bitset>

namespace southpaw::render {

namespace {

using hlsl::State;
using hlsl::StateAssignment;
using hlsl::StateScalars;

[[noreturn]] void refuse(const hlsl::EffectData& effect, const hlsl::Pass& pass, State state,
                         std::string_view when = "") {
    throw Error(printable(fmt::format("{}: pass '{}' sets {} to a value that is not supported{}", effect.name,
                                      pass.name, hlsl::state_name(state), when)));
}

constexpr int pixel_samplers = 16;
constexpr int first_vertex_sampler = 257;
constexpr int sampler_indices = first_vertex_sampler + 4;

/// The slot that Direct3D 9's index of a sampler means. It has none for displacement maps.
std::optional<std::pair<ShaderStage, int>> slot_at(int index) {
    if (index >= first_vertex_sampler) {
        return std::pair(ShaderStage::vertex, index - first_vertex_sampler);
    }
    return index < pixel_samplers ? std::optional(std::pair(ShaderStage::pixel, index)) : std::nullopt;
}

/// Whether a texture that the caller left in a slot can be meant for a parameter that has none. A scene
/// leaves the material's there, which is no use to a sky box or a shadow map.
bool suits(const Texture& texture, const ShaderSlot& slot) {
    const ImageDesc& desc = texture.desc();
    const bool is_picture = desc.kind == ImageKind::flat && desc.layers == 1 &&
                            texture.options().samples == 1 && !format_info(desc.format).depth &&
                            format_info(desc.format).kind == NumberKind::floating;
    const bool reads_pictures = slot.shape <= ResourceShape::texture_2d_array && !slot.compares &&
                                slot.number_kind == NumberKind::floating;
    return reads_pictures || !is_picture;
}

} // namespace

EffectBinder::EffectBinder(EffectProgram& program, const EffectValues& values)
    : program_(program), values_(values), uploads_(values.buffers.size()) {
    for (const std::vector<ObjectValue>& elements : values.objects) {
        samplers_.emplace_back(elements.size());
    }
}

void EffectBinder::numbers_changed() {
    for (int buffer = 0; buffer < std::ssize(uploads_); ++buffer) {
        buffer_changed(buffer);
    }
}

void EffectBinder::bind(Context& context, const hlsl::Technique& technique, int pass,
                        ConstantsLifetime lifetime, fixed::ShaderVariants* variants) {
    variants_ = variants != nullptr ? variants : &program_.shaders;
    passes_ = std::span(technique.passes).first(pass + 1);
    direct3d9_ = program_.is_direct3d9(technique);
    has_other_states_ = std::ranges::any_of(passes_, hlsl::has_other_states);
    callers_state_ = context.state();
    lifetime_ = lifetime;
    callers_fixed_function_ = fixed::Attachment::of(context);
    if (!direct3d9_) {
        fixed::Pipeline::vacate(context);
    }
    depends_on_numbers_ = std::ranges::any_of(
        passes_, [](const hlsl::Pass& earlier) { return hlsl::depends_on_uniforms(earlier); });
    set_states(context);
    bind_slots(context, true);
}

void EffectBinder::refresh(Context& context) {
    const bool recompute = numbers_changed_ && depends_on_numbers_;
    if (recompute) {
        set_states(context);
    }
    if (numbers_changed_ || objects_changed_ || frame_ != program_.device.frame_number()) {
        bind_slots(context, objects_changed_ || recompute);
    }
}

void EffectBinder::add_fixed_function(Context& context) {
    if (!direct3d9_) {
        return;
    }
    const FixedFunctionState& callers =
        callers_fixed_function_ != nullptr ? callers_fixed_function_->state : program_.plain_state;
    if (!has_other_states_) {
        pipeline().prepare(context, callers, variants_, lifetime_);
        return;
    }
    FixedFunctionState state = callers;
    for (const hlsl::Pass& pass : passes_) {
        const auto assign = [&](const StateAssignment& assignment, const StateScalars& value) {
            if (fixed::is_fixed_function(assignment.state) && !fixed::assign(state, assignment, value)) {
                refuse(program_.data, pass, assignment.state);
            }
        };
        hlsl::for_each_other_state(program_.data, pass, values_.buffers, std::cref(assign));
    }
    pipeline().prepare(context, state, variants_, lifetime_);
}

fixed::Pipeline& EffectBinder::pipeline() const {
    return callers_fixed_function_ != nullptr ? callers_fixed_function_->pipeline : program_.pipeline;
}

void EffectBinder::set_states(Context& context) {
    hlsl::PassState state(callers_state_);
    for (const hlsl::Pass& pass : passes_) {
        state.apply(program_.data, pass, values_.buffers);
    }
    context.set_state(state.render_state());

    for (int i = 0; i < shader_stage_count; ++i) {
        const auto stage = static_cast<ShaderStage>(i);
        const int shader = state.shader(stage);
        shaders_[i] = shader >= 0 ? &program_.data.shaders[shader] : nullptr;
        if (shader >= 0) {
            context.set_shader(variants_->original(shader));
        } else if (shader == hlsl::PassState::no_shader && context.shader(stage)) {
            // A later vertex shader, such as the canvas's, stands where Direct3D 9 had fixed function.
            const bool stands_in =
                direct3d9_ && stage == ShaderStage::vertex && !context.shader(stage).code().direct3d9;
            if (!stands_in) {
                context.remove_shader(stage);
            }
        }
    }
    for (std::size_t i = 0; has_other_states_ && i < passes_.size(); ++i) {
        set_remaining_states(context, passes_[i]);
    }
}

/// Those that are not of a PassState, of fixed function or of a slot.
void EffectBinder::set_remaining_states(Context& context, const hlsl::Pass& pass) {
    RenderState render_state = context.state();
    const auto set = [&](const StateAssignment& assignment, const StateScalars& value) {
        const State state = assignment.state;
        const bool is_on = value[0] != 0;
        if (state == State::scissor_test_enable || state == State::scissor_enable) {
            render_state.raster.scissor_test = is_on;
        } else if (state == State::srgb_write_enable) {
            render_state.blend.srgb_write = is_on;
        } else if (state == State::multi_sample_antialias && !is_on && context.target().samples() > 1) {
            refuse(program_.data, pass, state, " on a multisampled target");
        } else if ((state == State::patch_segments && std::bit_cast<float>(value[0]) > 1) ||
                   (state == State::enable_adaptive_tessellation && is_on)) {
            refuse(program_.data, pass, state);
        }
        // The rest tune patches, dithering, a debugger, or the ends and edges of lines.
    };
    hlsl::for_each_other_state(program_.data, pass, values_.buffers, std::cref(set));
    context.set_state(render_state);
}

void EffectBinder::set_slot_states(Context& context, const hlsl::Pass& pass) {
    std::bitset<sampler_indices> changed;
    const auto set = [&](const StateAssignment& assignment, const StateScalars& value) {
        const State state = assignment.state;
        if (state < State::texture || state > State::displacement_map_offset) {
            return;
        }
        if (!slot_at(assignment.index) || (state >= State::element_index && value[0] != 0)) {
            refuse(program_.data, pass, state, " in that slot");
        }
        const auto [stage, slot] = *slot_at(assignment.index);
        if (state > State::sampler) {
            changed.set(assignment.index);
        } else if (const hlsl::SlotSource source = assignment.choices[value[0]];
                   source.index == StateAssignment::null) {
            context.set_texture(stage, slot, {});
        } else {
            bind_object(context, stage, {.slot_class = SlotClass::read, .slot = slot}, source);
            if (state == State::sampler) {
                bind_object(context, stage, {.slot_class = SlotClass::sampler, .slot = slot}, source);
            }
        }
    };
    hlsl::for_each_other_state(program_.data, pass, values_.buffers, std::cref(set));

    for (int index = 0; changed.any(); changed.reset(index++)) {
        if (changed[index]) {
            const auto [stage, slot] = *slot_at(index);
            const hlsl::SlotSetup setup =
                hlsl::slot_setup(program_.data, pass, index, context.sampler(stage, slot), values_.buffers);
            context.set_sampler(stage, slot, setup.state);
            if (const Texture* texture = context.texture(stage, slot); texture != nullptr && setup.srgb) {
                context.set_texture(stage, slot, Texture(*texture),
                                    *setup.srgb ? TexelDecoding::srgb : TexelDecoding::none);
            }
        }
    }
}

void EffectBinder::bind_slots(Context& context, bool objects_too) {
    frame_ = program_.device.frame_number();
    ++round_;
    // The shaders' own samplers override what earlier passes have put in their slots, but not what this one
    // does.
    const bool slot_states_too = objects_too && has_other_states_;
    for (std::size_t i = 0; slot_states_too && i + 1 < passes_.size(); ++i) {
        set_slot_states(context, passes_[i]);
    }
    for (const hlsl::Shader* shader : shaders_) {
        for (std::size_t i = 0; shader != nullptr && i < shader->sources.size(); ++i) {
            const ShaderSlot& slot = shader->code.slots[i];
            if (slot.slot_class == SlotClass::constants) {
                bind_constants(context, shader->code.stage, slot.slot, shader->sources[i].index, objects_too);
            } else if (objects_too) {
                bind_object(context, shader->code.stage, slot, shader->sources[i]);
            }
        }
    }
    if (slot_states_too) {
        set_slot_states(context, passes_.back());
    }
    numbers_changed_ = false;
    objects_changed_ = false;
}

void EffectBinder::bind_object(Context& context, ShaderStage stage, const ShaderSlot& slot,
                               hlsl::SlotSource source) {
    const ObjectValue* value = &values_.object(source);
    TexelDecoding decoding = TexelDecoding::none;
    if (program_.data.parameters[source.index].type.type_class == hlsl::TypeClass::sampler) {
        const hlsl::SamplerSetup& setup = sampler_setup(source);
        if (slot.slot_class == SlotClass::sampler) {
            // A sampler that says nothing of itself is the caller's to set.
            if (value->sampler || setup.has_states) {
                SamplerState state = value->sampler.value_or(setup.state);
                if (slot.compares &&
                    program_.data.parameters[source.index].type.name.starts_with("sampler")) {
                    state.compare = state.compare.value_or(Compare::less_equal); // A Direct3D 9 shadow map.
                }
                context.set_sampler(stage, slot.slot, state);
            } else if (slot.compares && !context.sampler(stage, slot.slot).compare) {
                context.set_sampler(stage, slot.slot, {.compare = Compare::never});
            }
            return;
        }
        decoding = setup.srgb ? TexelDecoding::srgb : TexelDecoding::none;
        value = !value->texture && setup.texture ? &values_.object(*setup.texture) : value;
    }

    const bool written = slot.slot_class == SlotClass::write;
    if (value->texture && written) {
        context.set_writable(stage, slot.slot, *value->texture);
    } else if (value->texture) {
        context.set_texture(stage, slot.slot, *value->texture, decoding);
    } else if (value->buffer && written) {
        context.set_writable(stage, slot.slot, *value->buffer);
    } else if (value->buffer) {
        context.set_buffer(stage, slot.slot, *value->buffer);
    } else if (const Texture* left = context.texture(stage, slot.slot);
               !written && left != nullptr && !suits(*left, slot)) {
        context.set_texture(stage, slot.slot, {});
    }
}

void EffectBinder::bind_constants(Context& context, ShaderStage stage, int slot, int buffer,
                                  bool even_if_unchanged) {
    const auto bytes = [&] { return std::span(values_.buffers[buffer]).first(program_.bytes_read[buffer]); };
    if (lifetime_ == ConstantsLifetime::lasting) {
        context.set_constant_bytes(stage, slot, bytes());
        return;
    }
    Upload& upload = uploads_[buffer];
    if (upload.frame != frame_) {
        upload.slice = program_.device.upload(bytes(), BufferUse::constants);
        upload.frame = frame_;
        upload.round = round_;
    }
    if (even_if_unchanged || upload.round == round_) {
        context.set_constant_buffer(stage, slot, upload.slice);
    }
}

const hlsl::SamplerSetup& EffectBinder::sampler_setup(hlsl::SlotSource sampler) {
    std::optional<hlsl::SamplerSetup>& setup = samplers_[sampler.index][sampler.element];
    if (!setup || setup->depends_on_uniforms) {
        setup = hlsl::sampler_setup(program_.data, sampler, values_.buffers);
    }
    depends_on_numbers_ |= setup->depends_on_uniforms;
    return *setup;
}

} // namespace southpaw::render
