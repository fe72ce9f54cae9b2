#pragma once

#include "gpu/d3d11/queue.hpp"
#include "gpu/d3d11/shaders.hpp"
#include "gpu/d3d11/texture.hpp"

namespace southpaw::gpu::d3d11 {

/// A chain of the flip model. Its buffers follow the picture's size, and DXGI stretches them over the window.
/// It never takes the screen itself: a window that covers a monitor is flipped straight to it.
class D3dSwapChain final : public SwapChainObject {
public:
    D3dSwapChain(Queue& queue, ShaderPool& pool, const NativeWindow& window, const SwapChainDesc& desc);
    ~D3dSwapChain() override;

    void present(D3dTexture& picture);

private:
    void resize(Size size);

    Queue& queue_;
    bool vsync_;
    UINT flags_ = 0;
    NativeShader coverer_;
    NativeShader copier_;
    ComPtr<IDXGISwapChain1> handle_;
    ComPtr<ID3D11RenderTargetView> back_buffer_;
    Size size_;
};

} // namespace southpaw::gpu::d3d11
