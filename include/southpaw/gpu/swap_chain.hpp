#pragma once

#include <southpaw/gpu/texture.hpp>

namespace southpaw {

namespace gpu {
class SwapChainResource;
}

/// A window of the operating system's: on Linux, an X11 Display and Window.
struct NativeWindow {
    void* display = nullptr;
    std::uintptr_t window = 0;
};

struct SwapChainDesc {
    bool vsync = true;
};

/// Shows textures in a window, which must outlive it. It follows the window's size by itself.
class SwapChain {
public:
    /// Throws DeviceError if the adapter cannot show anything in that window.
    SwapChain(Device& device, const NativeWindow& window, const SwapChainDesc& desc = {});
    ~SwapChain();
    SwapChain(SwapChain&&) noexcept;
    SwapChain& operator=(SwapChain&&) noexcept;

    /// Shows a flat colour texture over the whole window, without its alpha, and ends the frame.
    void present(const Texture& picture);

private:
    std::unique_ptr<gpu::SwapChainResource> resource_;
};

} // namespace southpaw
