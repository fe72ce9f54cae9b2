#include "render/effect_binder.hpp"

#include <algorithm>

namespace southpaw::render {

EffectBinder::EffectBinder(EffectProgram& program, const EffectValues& values)
    : program_(program), values_(values), uploads_(values.buffers.size()) {
    for (const std::vector<ObjectValue>& elements : values.objects) {
        samplers_.emplace_back(elements.size());
    }
}

void EffectBinder::bind(Context& context, const hlsl::Technique& technique, int pass) {
    passes_ = std::span(technique.passes).first(pass + 1);
    callers_state_ = context.state();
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
        // In Direct3D 9, NULL hands the stage back to the program.
        if (shader >= 0) {
            context.set_shader(program_.shader(shader));
        } else if (shader == hlsl::PassState::no_shader && !program_.direct3d9) {
            context.remove_shader(stage);
        }
    }
}

void EffectBinder::bind_slots(Context& context, bool objects_too) {
    frame_ = program_.device.frame_number();
    for (const hlsl::Shader* shader : shaders_) {
        for (std::size_t i = 0; shader != nullptr && i < shader->sources.size(); ++i) {
            const ShaderSlot& slot = shader->code.slots[i];
            if (slot.slot_class == SlotClass::constants) {
                context.set_constant_buffer(shader->code.stage, slot.slot,
                                            uploaded(shader->sources[i].index));
            } else if (objects_too) {
                bind_object(context, shader->code.stage, slot, shader->sources[i]);
            }
        }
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
                context.set_sampler(stage, slot.slot, value->sampler.value_or(setup.state));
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
    }
}

const BufferSlice& EffectBinder::uploaded(int buffer) {
    Upload& upload = uploads_[buffer];
    if (!upload.slice || upload.frame != frame_) {
        const auto bytes = std::span(values_.buffers[buffer]).first(program_.bytes_read[buffer]);
        upload = {program_.device.upload(bytes, BufferUse::constants), frame_};
    }
    return upload.slice;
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
