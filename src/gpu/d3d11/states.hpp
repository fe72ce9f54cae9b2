#pragma once

#include "gpu/d3d11/native_device.hpp"

// Direct3D gives the same object for the same state, so none of these needs a cache.
namespace southpaw::gpu::d3d11 {

struct D3dSampler final : SamplerObject {
    D3dSampler(const NativeDevice& device, const SamplerState& state);

    ComPtr<ID3D11SamplerState> handle;
};

ComPtr<ID3D11BlendState> make_blend_state(const NativeDevice& device, const BlendState& blend);
ComPtr<ID3D11DepthStencilState> make_depth_stencil_state(const NativeDevice& device,
                                                         const RenderState& state);
/// Point fill, which Direct3D 11 lacks, is left to `point_filler`.
ComPtr<ID3D11RasterizerState> make_raster_state(const NativeDevice& device, const RasterState& raster,
                                                int samples);

} // namespace southpaw::gpu::d3d11
