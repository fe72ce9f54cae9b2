#pragma once

#include "gpu/d3d11/program.hpp"
#include "gpu/d3d11/queue.hpp"
#include "gpu/d3d11/shaders.hpp"

namespace southpaw::gpu::d3d11 {

class D3dPipeline final : public PipelineObject {
public:
    D3dPipeline(const NativeDevice& device, ShaderPool& pool, const PipelineDesc& desc);

    /// Its shaders, and the states that no DynamicState has a part in.
    void bind(CommandList& commands);
    void bind_output_states(CommandList& commands, const DynamicState& dynamic) const;
    void bind_slots(CommandList& commands, std::span<const Binding> bindings,
                    std::span<const std::uint32_t> changed);

    bool is_compute() const { return !blend_; }
    /// Nothing for a stream that it does not read.
    std::optional<UINT> stride(int stream) const { return strides_[stream]; }

private:
    /// A stage of Direct3D 9's has a variant for each set of narrow textures that it has met.
    struct Variant {
        std::vector<NarrowTexture> narrow;
        NativeShader shader;
    };
    struct Stage {
        std::vector<Variant> variants; ///< The first has no narrow textures.
        std::size_t bound = 0;
    };

    void bind_written(CommandList& commands, std::span<const Binding> bindings) const;
    void choose_variant(CommandList& commands, const ShaderCode& shader, std::span<const Binding> bindings);

    ShaderPool& pool_;
    Program program_;
    std::array<Stage, shader_stage_count> stages_;
    std::vector<NarrowTexture> narrow_; ///< Room for choose_variant, so that it need not allocate.
    ComPtr<ID3D11InputLayout> layout_;
    std::array<std::optional<UINT>, max_vertex_streams> strides_;
    D3D11_PRIMITIVE_TOPOLOGY topology_;
    ComPtr<ID3D11RasterizerState> raster_;
    ComPtr<ID3D11DepthStencilState> depth_stencil_;
    ComPtr<ID3D11BlendState> blend_;
    UINT sample_mask_;
};

} // namespace southpaw::gpu::d3d11
