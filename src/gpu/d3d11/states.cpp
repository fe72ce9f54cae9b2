#include "gpu/d3d11/states.hpp"

#include <algorithm>
#include <cmath>

// Southpaw's enumerators have Direct3D's numbers.
namespace southpaw::gpu::d3d11 {

namespace {

D3D11_FILTER filter_of(const SamplerState& state) {
    const auto bits = [](Filter filter, int shift) { return static_cast<int>(filter) << shift; };
    const int plain = state.max_anisotropy > 1 ? D3D11_FILTER_ANISOTROPIC
                                               : bits(state.min_filter, D3D11_MIN_FILTER_SHIFT) |
                                                     bits(state.mag_filter, D3D11_MAG_FILTER_SHIFT) |
                                                     bits(state.mip_filter, D3D11_MIP_FILTER_SHIFT);
    return static_cast<D3D11_FILTER>(plain | (state.compare ? D3D11_COMPARISON_FILTERING_BIT : 0));
}

/// Direct3D refuses a colour's name in the equation for alpha.
D3D11_BLEND alpha_factor(BlendFactor factor) {
    using enum BlendFactor;
    switch (factor) {
    case src_color: return D3D11_BLEND_SRC_ALPHA;
    case inv_src_color: return D3D11_BLEND_INV_SRC_ALPHA;
    case dest_color: return D3D11_BLEND_DEST_ALPHA;
    case inv_dest_color: return D3D11_BLEND_INV_DEST_ALPHA;
    case src1_color: return D3D11_BLEND_SRC1_ALPHA;
    case inv_src1_color: return D3D11_BLEND_INV_SRC1_ALPHA;
    case src_alpha_saturate: return D3D11_BLEND_ONE;
    default: return static_cast<D3D11_BLEND>(factor);
    }
}

D3D11_RENDER_TARGET_BLEND_DESC target_blend_desc(const TargetBlend& wanted) {
    const TargetBlend blend = wanted.enabled ? wanted : TargetBlend{};
    return {blend.enabled,
            static_cast<D3D11_BLEND>(blend.color.src),
            static_cast<D3D11_BLEND>(blend.color.dest),
            static_cast<D3D11_BLEND_OP>(blend.color.op),
            alpha_factor(blend.alpha.src),
            alpha_factor(blend.alpha.dest),
            static_cast<D3D11_BLEND_OP>(blend.alpha.op),
            static_cast<UINT8>(wanted.write_mask & D3D11_COLOR_WRITE_ENABLE_ALL)};
}

D3D11_DEPTH_STENCILOP_DESC face_desc(const StencilFace& face) {
    return {static_cast<D3D11_STENCIL_OP>(face.fail), static_cast<D3D11_STENCIL_OP>(face.depth_fail),
            static_cast<D3D11_STENCIL_OP>(face.pass), static_cast<D3D11_COMPARISON_FUNC>(face.compare)};
}

} // namespace

D3dSampler::D3dSampler(const NativeDevice& device, const SamplerState& state) {
    const auto unit = [](float channel) { return std::clamp(channel, 0.0F, 1.0F); };
    const auto [r, g, b, a] = state.border_color;
    const D3D11_SAMPLER_DESC desc{
        .Filter = filter_of(state),
        .AddressU = static_cast<D3D11_TEXTURE_ADDRESS_MODE>(state.address_u),
        .AddressV = static_cast<D3D11_TEXTURE_ADDRESS_MODE>(state.address_v),
        .AddressW = static_cast<D3D11_TEXTURE_ADDRESS_MODE>(state.address_w),
        .MipLODBias = std::clamp(state.mip_bias, -16.0F, 15.99F),
        .MaxAnisotropy = to_uint(std::clamp(state.max_anisotropy, 1, device.info.limits.anisotropy)),
        .ComparisonFunc = static_cast<D3D11_COMPARISON_FUNC>(state.compare.value_or(Compare::never)),
        .BorderColor = {unit(r), unit(g), unit(b), unit(a)},
        .MinLOD = state.min_lod,
        .MaxLOD = std::max(state.max_lod, state.min_lod)};
    check(device->CreateSamplerState(&desc, handle.GetAddressOf()), "make a sampler");
}

ComPtr<ID3D11BlendState> make_blend_state(const NativeDevice& device, const BlendState& blend) {
    D3D11_BLEND_DESC desc{.AlphaToCoverageEnable = blend.alpha_to_coverage, .IndependentBlendEnable = TRUE};
    std::ranges::transform(blend.targets, desc.RenderTarget, target_blend_desc);
    return create<ID3D11BlendState>("make a blend state",
                                    [&](auto made) { return device->CreateBlendState(&desc, made); });
}

ComPtr<ID3D11DepthStencilState> make_depth_stencil_state(const NativeDevice& device,
                                                         const RenderState& state) {
    const D3D11_DEPTH_STENCIL_DESC desc{.DepthEnable = state.depth.test,
                                        .DepthWriteMask = state.depth.write ? D3D11_DEPTH_WRITE_MASK_ALL
                                                                            : D3D11_DEPTH_WRITE_MASK_ZERO,
                                        .DepthFunc = static_cast<D3D11_COMPARISON_FUNC>(state.depth.compare),
                                        .StencilEnable = state.stencil.test,
                                        .StencilReadMask = state.stencil.read_mask,
                                        .StencilWriteMask = state.stencil.write_mask,
                                        .FrontFace = face_desc(state.stencil.front),
                                        .BackFace = face_desc(state.stencil.back)};
    return create<ID3D11DepthStencilState>(
        "make a depth state", [&](auto made) { return device->CreateDepthStencilState(&desc, made); });
}

ComPtr<ID3D11RasterizerState> make_raster_state(const NativeDevice& device, const RasterState& raster,
                                                int samples) {
    constexpr float most_steps = 1 << 30;
    const D3D11_RASTERIZER_DESC desc{
        .FillMode = raster.fill == FillMode::wireframe ? D3D11_FILL_WIREFRAME : D3D11_FILL_SOLID,
        .CullMode = static_cast<D3D11_CULL_MODE>(raster.cull),
        .FrontCounterClockwise = raster.front_counter_clockwise,
        .DepthBias = static_cast<INT>(std::lround(std::clamp(raster.depth_bias, -most_steps, most_steps))),
        .DepthBiasClamp = raster.depth_bias_clamp,
        .SlopeScaledDepthBias = raster.slope_scaled_depth_bias,
        .DepthClipEnable = raster.depth_clip,
        .ScissorEnable = TRUE,
        .MultisampleEnable = samples > 1};
    return create<ID3D11RasterizerState>(
        "make a raster state", [&](auto made) { return device->CreateRasterizerState(&desc, made); });
}

} // namespace southpaw::gpu::d3d11
