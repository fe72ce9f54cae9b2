#include "gpu/d3d11/swap_chain.hpp"

#include "gpu/d3d11/own_shaders.hpp"

namespace southpaw::gpu::d3d11 {

namespace {

/// Without it, the flip model holds a window to the monitor's rate even with vsync off.
bool allows_tearing(IDXGIFactory2& factory) {
    const ComPtr<IDXGIFactory5> later = query<IDXGIFactory5>(factory);
    BOOL allows = FALSE;
    return later &&
           SUCCEEDED(
               later->CheckFeatureSupport(DXGI_FEATURE_PRESENT_ALLOW_TEARING, &allows, sizeof allows)) &&
           allows != FALSE;
}

} // namespace

D3dSwapChain::D3dSwapChain(Queue& queue, ShaderPool& pool, const NativeWindow& window,
                           const SwapChainDesc& desc)
    : queue_(queue), vsync_(desc.vsync),
      coverer_(pool.get(ShaderStage::vertex, viewport_coverer(), "present")),
      copier_(pool.get(ShaderStage::pixel, texel_copier(), "present")) {
    constexpr std::string_view action = "make a swap chain";
    const NativeDevice& device = queue.device();
    // It must be the factory that the device's adapter came from.
    const auto factory = create<IDXGIFactory2>(action, [&](auto made) {
        return device.dxgi_adapter->GetParent(__uuidof(IDXGIFactory2), reinterpret_cast<void**>(made));
    });
    flags_ = !desc.vsync && allows_tearing(*factory.Get()) ? DXGI_SWAP_CHAIN_FLAG_ALLOW_TEARING : 0;
    // The first picture gives the size. A size of 0 would mean the window's, which may be 0 too.
    const DXGI_SWAP_CHAIN_DESC1 chain{.Width = 8,
                                      .Height = 8,
                                      .Format = DXGI_FORMAT_B8G8R8A8_UNORM,
                                      .SampleDesc = {1, 0},
                                      .BufferUsage = DXGI_USAGE_RENDER_TARGET_OUTPUT,
                                      .BufferCount = to_uint(desc.back_buffers + 1),
                                      .Scaling = DXGI_SCALING_STRETCH,
                                      .SwapEffect = DXGI_SWAP_EFFECT_FLIP_DISCARD,
                                      .AlphaMode = DXGI_ALPHA_MODE_IGNORE,
                                      .Flags = flags_};
    const auto handle = std::bit_cast<HWND>(window.window);
    check(factory->CreateSwapChainForHwnd(device.handle.Get(), handle, &chain, nullptr, nullptr,
                                          handle_.GetAddressOf()),
          action);
    factory->MakeWindowAssociation(handle, DXGI_MWA_NO_WINDOW_CHANGES | DXGI_MWA_NO_ALT_ENTER);
}

D3dSwapChain::~D3dSwapChain() {
    back_buffer_.Reset();
    handle_.Reset();
    // Direct3D destroys objects late, and the window can have no new chain until this one is really gone.
    queue_.device().context->ClearState();
    queue_.device().context->Flush();
}

void D3dSwapChain::resize(Size size) {
    constexpr std::string_view action = "resize the swap chain";
    back_buffer_.Reset(); // Nothing may refer to the buffers, and nothing stays bound between submissions.
    size_ = {};
    check(handle_->ResizeBuffers(0, to_uint(size.width), to_uint(size.height), DXGI_FORMAT_UNKNOWN, flags_),
          action);
    const auto buffer = create<ID3D11Texture2D>(action, [&](auto made) {
        return handle_->GetBuffer(0, __uuidof(ID3D11Texture2D), reinterpret_cast<void**>(made));
    });
    check(queue_.device()->CreateRenderTargetView(buffer.Get(), nullptr, back_buffer_.GetAddressOf()),
          action);
    size_ = size;
}

void D3dSwapChain::present(D3dTexture& picture) {
    if (picture.desc().size != size_) {
        resize(picture.desc().size);
    }
    queue_.commands().add([this,
                           texels = picture.read_view(ResourceShape::texture_2d, picture.formats().as_bits)](
                              NativeContext& context) {
        const D3D11_VIEWPORT whole{0, 0, static_cast<float>(size_.width), static_cast<float>(size_.height),
                                   0, 1};
        context.OMSetRenderTargets(1, back_buffer_.GetAddressOf(), nullptr);
        context.RSSetViewports(1, &whole);
        context.IASetPrimitiveTopology(D3D11_PRIMITIVE_TOPOLOGY_TRIANGLELIST);
        set_shader(context, ShaderStage::vertex, coverer_.get());
        set_shader(context, ShaderStage::pixel, copier_.get());
        context.PSSetShaderResources(0, 1, &texels);
        context.Draw(3, 0);
        context.ClearState();
    });
    queue_.submit();
    check_vital(handle_->Present(vsync_ ? 1 : 0, flags_ != 0 ? DXGI_PRESENT_ALLOW_TEARING : 0),
                "show the frame");
}

} // namespace southpaw::gpu::d3d11
