#include "app/screen.hpp"

#include "app/units.hpp"

namespace southpaw::app {

Screen::Screen(const AppDesc& desc, GraphicsSettings settings, Notices& notices)
    : desc_(desc), notices_(notices), settings_(std::move(settings)) {
    check_window_size(settings_.window_size);
    check_scale(desc.scale.value_or(1));
    if (!desc.headless) {
        window_.emplace(WindowDesc{desc.title, settings_.window_size, desc.resizable, desc.scale});
    }
    try {
        open_device(settings_.adapter);
    } catch (const DeviceError& error) {
        if (settings_.adapter == desc.device.adapter) {
            throw;
        }
        open_device(desc.device.adapter);
        notices_.warn(fmt::format("the saved adapter cannot be used, so '{}' is: {}", device_->adapter().name,
                                  error.what()));
    }
    if (window_) {
        place_window(settings_);
    }
}

DeviceDesc Screen::device_desc(const std::string& adapter) const {
    DeviceDesc desc = desc_.device;
    desc.adapter = adapter;
    return desc;
}

void Screen::open_device(const std::string& adapter) {
    device_.emplace(device_desc(adapter));
    if (window_) {
        swap_chain_.emplace(*device_, window_->native(), SwapChainDesc{settings_.vsync, desc_.back_buffers});
    }
    settings_.adapter = adapter;
}

GraphicsSettings Screen::settings() const {
    GraphicsSettings settings = settings_;
    if (window_) {
        const Placement placement = window_->placement();
        settings.mode = placement.mode;
        settings.monitor = placement.monitor;
        settings.display_mode = placement.display_mode;
        settings.window_size = window_->windowed_size();
    }
    return settings;
}

void Screen::apply(GraphicsSettings wanted) {
    if (wanted.adapter != settings_.adapter) {
        change_adapter(wanted.adapter);
        wanted.adapter = settings_.adapter;
    }
    if (window_) {
        swap_chain_->set_desc({wanted.vsync, desc_.back_buffers});
        // First, so that a window that comes back from full screen has the new size at once.
        if (wanted.window_size != window_->windowed_size()) {
            window_->set_windowed_size(wanted.window_size);
        }
        place_window(wanted);
    }
    settings_ = std::move(wanted);
}

void Screen::change_adapter(const std::string& adapter) {
    const std::uint64_t generation = device_->generation();
    try {
        device_->reset(device_desc(adapter));
        settings_.adapter = adapter;
    } catch (const Error& error) {
        if (device_->generation() != generation) { // It started, but cannot hold something or show anything.
            device_->reset(device_desc(settings_.adapter));
        }
        notices_.warn(fmt::format("the adapter stays '{}': {}", device_->adapter().name, error.what()));
    }
}

void Screen::place_window(GraphicsSettings wanted) {
    if (wanted.placement() == window_->placement()) {
        return;
    }
    for (const std::string& change : fit_to_monitors(wanted, list_monitors())) {
        notices_.warn(change);
    }
    try {
        window_->place(wanted.placement());
    } catch (const DeviceError& error) { // It is on a monitor with other modes, or the system refuses.
        notices_.warn(error.what());
    }
}

FrameSurface Screen::surface() const {
    if (window_) {
        return {window_->pixel_size(), window_->scale(), settings_.samples};
    }
    const float scale = desc_.scale.value_or(1);
    return {to_pixels(settings_.window_size, scale), scale, settings_.samples};
}

void Screen::present(const Texture& picture) {
    if (window_ && !window_->is_minimized()) {
        swap_chain_->present(picture);
    } else {
        device_->end_frame();
    }
}

} // namespace southpaw::app
