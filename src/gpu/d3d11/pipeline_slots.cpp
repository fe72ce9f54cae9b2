#include "core/align.hpp"
#include "gpu/d3d11/buffer.hpp"
#include "gpu/d3d11/pipeline.hpp"
#include "gpu/d3d11/states.hpp"
#include "gpu/d3d11/texture.hpp"

#include <algorithm>

// How a pipeline's slots are filled. The front end has refused whatever is both read and written, and nothing
// stays bound after a pass or a dispatch, so Direct3D never has to unbind one use for another.
namespace southpaw::gpu::d3d11 {

namespace {

void bind_constants(CommandList& commands, ShaderStage stage, UINT slot, const BufferRange& range) {
    // Both are in registers, and must be multiples of 16.
    const UINT first = to_uint(range.offset / constant_register_size);
    const UINT count = to_uint(align_up(range.size, slot_alignment) / constant_register_size);
    commands.add([=, buffer = D3dBuffer::of(*range.buffer).use()](NativeContext& context) {
        constexpr std::array calls{
            &NativeContext::VSSetConstantBuffers1, &NativeContext::GSSetConstantBuffers1,
            &NativeContext::PSSetConstantBuffers1, &NativeContext::CSSetConstantBuffers1};
        (context.*calls[static_cast<int>(stage)])(slot, 1, &buffer, &first, &count);
    });
}

void bind_sampler(CommandList& commands, ShaderStage stage, UINT slot, const SamplerObject& sampler) {
    commands.add([=, handle = static_cast<const D3dSampler&>(sampler).handle.Get()](NativeContext& context) {
        constexpr std::array calls{&NativeContext::VSSetSamplers, &NativeContext::GSSetSamplers,
                                   &NativeContext::PSSetSamplers, &NativeContext::CSSetSamplers};
        (context.*calls[static_cast<int>(stage)])(slot, 1, &handle);
    });
}

ID3D11ShaderResourceView* read_view(const Binding& binding, ResourceShape shape) {
    if (binding.texture == nullptr) {
        return D3dBuffer::of(*binding.range.buffer).read_view(binding.range, shape);
    }
    D3dTexture& texture = D3dTexture::of(*binding.texture);
    return texture.read_view(shape, binding.decoding == TexelDecoding::srgb ? texture.formats().as_srgb
                                                                            : texture.formats().read);
}

void bind_read(CommandList& commands, ShaderStage stage, UINT slot, ID3D11ShaderResourceView* view) {
    commands.add([=](NativeContext& context) {
        constexpr std::array calls{&NativeContext::VSSetShaderResources, &NativeContext::GSSetShaderResources,
                                   &NativeContext::PSSetShaderResources,
                                   &NativeContext::CSSetShaderResources};
        (context.*calls[static_cast<int>(stage)])(slot, 1, &view);
    });
}

ID3D11UnorderedAccessView* write_view(const Binding& binding, ResourceShape shape) {
    return binding.texture != nullptr ? D3dTexture::of(*binding.texture).write_view(shape, binding.mip)
                                      : D3dBuffer::of(*binding.range.buffer).write_view(binding.range, shape);
}

} // namespace

void D3dPipeline::bind_slots(CommandList& commands, std::span<const Binding> bindings,
                             std::span<const std::uint32_t> changed) {
    bool writes = false;
    std::array<const ShaderCode*, shader_stage_count> may_vary{};
    for (const std::uint32_t i : changed) {
        const auto [shader, declared, number] = program_.slots[i];
        switch (declared->slot_class) {
        case SlotClass::constants: bind_constants(commands, shader->stage, number, bindings[i].range); break;
        case SlotClass::sampler: bind_sampler(commands, shader->stage, number, *bindings[i].sampler); break;
        case SlotClass::read:
            bind_read(commands, shader->stage, number, read_view(bindings[i], declared->shape));
            may_vary[static_cast<int>(shader->stage)] = shader->direct3d9 ? shader : nullptr;
            break;
        case SlotClass::write: writes = true; break;
        }
    }
    if (writes) {
        bind_written(commands, bindings);
    }
    for (const ShaderCode* shader : may_vary) {
        if (shader != nullptr) {
            choose_variant(commands, *shader, bindings);
        }
    }
}

void D3dPipeline::bind_written(CommandList& commands, std::span<const Binding> bindings) const {
    std::array<ID3D11UnorderedAccessView*, output_places> views{};
    for (std::size_t i = 0; i < bindings.size(); ++i) {
        if (const Program::Slot& slot = program_.slots[i]; slot.declared->slot_class == SlotClass::write) {
            views[slot.number] = write_view(bindings[i], slot.declared->shape);
        }
    }
    commands.add([this, views](NativeContext& context) {
        const UINT first = program_.first_written;
        if (is_compute()) {
            context.CSSetUnorderedAccessViews(first, program_.written_count, &views[first], nullptr);
        } else {
            context.OMSetRenderTargetsAndUnorderedAccessViews(D3D11_KEEP_RENDER_TARGETS_AND_DEPTH_STENCIL,
                                                              nullptr, nullptr, first, program_.written_count,
                                                              &views[first], nullptr);
        }
    });
}

void D3dPipeline::choose_variant(CommandList& commands, const ShaderCode& shader,
                                 std::span<const Binding> bindings) {
    narrow_.clear();
    for (std::size_t i = 0; i < bindings.size(); ++i) {
        const Program::Slot& slot = program_.slots[i];
        if (slot.shader == &shader && slot.declared->slot_class == SlotClass::read &&
            bindings[i].texture != nullptr) {
            const std::uint32_t channels =
                format_info(D3dTexture::of(*bindings[i].texture).desc().format).channels;
            if (channels < 3) {
                narrow_.push_back({slot.number, channels});
            }
        }
    }
    const int index = static_cast<int>(shader.stage);
    std::vector<Variant>& variants = stages_[index].variants;
    const std::size_t wanted = std::ranges::find(variants, narrow_, &Variant::narrow) - variants.begin();
    if (wanted == variants.size()) {
        variants.push_back(
            {narrow_, pool_.get(shader.stage, with_missing_channels_as_one(program_.stages[index], narrow_),
                                shader.name)});
    }
    if (std::exchange(stages_[index].bound, wanted) != wanted) {
        commands.add([stage = shader.stage, variant = variants[wanted].shader.get()](NativeContext& context) {
            set_shader(context, stage, variant);
        });
    }
}

} // namespace southpaw::gpu::d3d11
