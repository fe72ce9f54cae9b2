#pragma once

#include "app/notices.hpp"

#include <southpaw/app/app.hpp>

namespace southpaw::app {

/// An App's window, device and swap chain, kept in step with its settings. Headless, it has only the device.
class Screen {
public:
    Screen(const AppDesc& desc, GraphicsSettings settings, Notices& notices);

    /// With the window's size and mode as they are now.
    GraphicsSettings settings() const;
    /// Between frames.
    void apply(GraphicsSettings wanted);

    FrameSurface surface() const;
    /// Ends the device's frame.
    void present(const Texture& picture);

    Device& device() { return *device_; }
    Window* window() { return window_ ? &*window_ : nullptr; }

private:
    void open_device(const std::string& adapter);
    void change_adapter(const std::string& adapter);
    void place_window(GraphicsSettings wanted);
    DeviceDesc device_desc(const std::string& adapter) const;

    AppDesc desc_;
    Notices& notices_;
    GraphicsSettings settings_;
    std::optional<Window> window_;
    std::optional<Device> device_;
    std::optional<SwapChain> swap_chain_;
};

} // namespace southpaw::app
