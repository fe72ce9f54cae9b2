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
    /// Besides the one on show, from 1 to 7; the driver may insist on more. 1 lags least, and 2 keeps the
    /// rate up when a frame is late.
    int back_buffers = 2;

    bool operator==(const SwapChainDesc&) const = default;
};

/// Shows textures in a window, which must outlive it. It follows the window's size by itself.
class SwapChain {
public:
    /// Throws DeviceError if the adapter cannot show anything in that window.
    SwapChain(Device& device, const NativeWindow& window, const SwapChainDesc& desc = {});
    ~SwapChain();
    SwapChain(SwapChain&&) noexcept;
    SwapChain& operator=(SwapChain&&) noexcept;

    const SwapChainDesc& desc() const;
    /// Holds from the next picture on.
    void set_desc(const SwapChainDesc& desc);

    /// Shows a flat colour texture over the whole window, without its alpha, and ends the frame.
    void present(const Texture& picture);

private:
    std::unique_ptr<gpu::SwapChainResource> resource_;
};

} // namespace southpaw
