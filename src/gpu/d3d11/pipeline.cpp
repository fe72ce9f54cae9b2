#include "gpu/d3d11/pipeline.hpp"

#include "core/dxbc/signature.hpp"
#include "core/misuse.hpp"
#include "gpu/d3d11/formats.hpp"
#include "gpu/d3d11/states.hpp"

#include <algorithm>

namespace southpaw::gpu::d3d11 {

namespace {

D3D11_PRIMITIVE_TOPOLOGY topology_of(Topology topology) {
    switch (topology) {
    case Topology::points: return D3D11_PRIMITIVE_TOPOLOGY_POINTLIST;
    case Topology::lines: return D3D11_PRIMITIVE_TOPOLOGY_LINELIST;
    case Topology::line_strip: return D3D11_PRIMITIVE_TOPOLOGY_LINESTRIP;
    case Topology::triangle_strip: return D3D11_PRIMITIVE_TOPOLOGY_TRIANGLESTRIP;
    case Topology::lines_adjacency: return D3D11_PRIMITIVE_TOPOLOGY_LINELIST_ADJ;
    case Topology::line_strip_adjacency: return D3D11_PRIMITIVE_TOPOLOGY_LINESTRIP_ADJ;
    case Topology::triangles_adjacency: return D3D11_PRIMITIVE_TOPOLOGY_TRIANGLELIST_ADJ;
    case Topology::triangle_strip_adjacency: return D3D11_PRIMITIVE_TOPOLOGY_TRIANGLESTRIP_ADJ;
    default: return D3D11_PRIMITIVE_TOPOLOGY_TRIANGLELIST;
    }
}

D3D11_INPUT_ELEMENT_DESC feed(const dxbc::Element& input, const PipelineDesc& desc) {
    const std::string semantic = VertexAttribute(input.name, {}, 0).semantic;
    const auto linked = std::ranges::find_if(desc.attributes, [&](const LinkedAttribute& one) {
        return one.attribute->semantic == semantic && to_uint(one.attribute->index) == input.index;
    });
    if (linked == desc.attributes.end()) {
        // Direct3D wants even an input that is never read. It comes from a stream that the layout lacks.
        constexpr std::array formats{DXGI_FORMAT_R32_FLOAT, DXGI_FORMAT_R32_SINT, DXGI_FORMAT_R32_UINT};
        return {input.name.c_str(), input.index, formats[static_cast<int>(input.kind)],
                to_uint(desc.streams.size())};
    }
    const bool per_instance = desc.streams[linked->stream].per_instance;
    return {input.name.c_str(),
            input.index,
            formats_of(linked->attribute->format).read,
            to_uint(linked->stream),
            linked->attribute->offset,
            per_instance ? D3D11_INPUT_PER_INSTANCE_DATA : D3D11_INPUT_PER_VERTEX_DATA,
            per_instance ? 1U : 0U};
}

/// Null if the shader takes no vertices.
ComPtr<ID3D11InputLayout> make_input_layout(const NativeDevice& device, const PipelineDesc& desc,
                                            dxbc::WordSpan vertex_shader) {
    const dxbc::Signature inputs = dxbc::read_inputs(dxbc::read_container(vertex_shader));
    std::vector<D3D11_INPUT_ELEMENT_DESC> elements;
    for (const dxbc::Element& input : inputs) {
        if (!dxbc::is_generated(input.system)) {
            elements.push_back(feed(input, desc));
        }
    }
    if (elements.empty()) {
        return {};
    }
    return create<ID3D11InputLayout>("make a vertex layout for " + desc.stages[0].code->name, [&](auto made) {
        return device->CreateInputLayout(elements.data(), to_uint(elements.size()), vertex_shader.data(),
                                         vertex_shader.size_bytes(), made);
    });
}

} // namespace

D3dPipeline::D3dPipeline(const NativeDevice& device, ShaderPool& pool, const PipelineDesc& desc)
    : pool_(pool), program_(link_program(desc)), topology_(topology_of(desc.topology)),
      sample_mask_(desc.state.blend.sample_mask) {
    for (const Program::Slot& slot : program_.slots) {
        if (slot.declared->slot_class == SlotClass::write && slot.shader->stage < ShaderStage::pixel &&
            device.level < D3D_FEATURE_LEVEL_11_1) {
            misuse("{} has u slots only in pixel and compute shaders, not in {}", device.info.name,
                   slot.shader->name);
        }
    }
    for (int i = 0; i < shader_stage_count; ++i) {
        const auto stage = static_cast<ShaderStage>(i);
        const auto own =
            std::ranges::find(desc.stages, stage, [](const LinkedStage& one) { return one.code->stage; });
        const std::string_view name =
            own != desc.stages.end() ? std::string_view(own->code->name) : "point fill";
        stages_[i].variants.push_back(
            {{}, program_.stages[i].empty() ? nullptr : pool.get(stage, program_.stages[i], name)});
    }
    if (desc.stages[0].code->stage == ShaderStage::compute) {
        return;
    }
    layout_ = make_input_layout(device, desc, program_.stages[0]);
    for (const LinkedAttribute& attribute : desc.attributes) {
        strides_[attribute.stream] = to_uint(desc.streams[attribute.stream].stride);
    }
    raster_ = make_raster_state(device, desc.state.raster, desc.targets.samples);
    depth_stencil_ = make_depth_stencil_state(device, desc.state);
    blend_ = make_blend_state(device, desc.state.blend);
}

void D3dPipeline::bind(CommandList& commands) {
    for (Stage& stage : stages_) {
        stage.bound = 0;
    }
    commands.add([this](NativeContext& context) {
        for (int i = 0; i < shader_stage_count; ++i) {
            set_shader(context, static_cast<ShaderStage>(i), stages_[i].variants[0].shader.get());
        }
        if (!is_compute()) {
            context.IASetInputLayout(layout_.Get());
            context.IASetPrimitiveTopology(topology_);
            context.RSSetState(raster_.Get());
        }
    });
}

void D3dPipeline::bind_output_states(CommandList& commands, const DynamicState& dynamic) const {
    const auto [r, g, b, a] = dynamic.blend_constant;
    commands.add([this, constant = std::array{r, g, b, a},
                  reference = dynamic.stencil_reference](NativeContext& context) {
        context.OMSetBlendState(blend_.Get(), constant.data(), sample_mask_);
        context.OMSetDepthStencilState(depth_stencil_.Get(), reference);
    });
}

} // namespace southpaw::gpu::d3d11
