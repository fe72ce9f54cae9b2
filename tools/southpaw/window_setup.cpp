#include "window_setup.hpp"

#include <algorithm>

namespace southpaw::tool {

namespace {

/// The primary monitor's next size after `size`, and after the largest the smallest.
std::optional<Size> next_mode(Size size) {
    const std::vector<Monitor> monitors = list_monitors();
    if (monitors.empty() || monitors[0].modes.empty()) {
        return std::nullopt;
    }
    const std::vector<DisplayMode>& modes = monitors[0].modes;
    const auto order = [](Size s) { return std::pair(s.width * s.height, s.width); };
    const auto larger =
        std::ranges::find_if(modes, [&](const DisplayMode& mode) { return order(mode.size) > order(size); });
    return larger != modes.end() ? larger->size : modes.front().size;
}

void obey_display_keys(const Keyboard& keys, App& app) {
    if (app.window() == nullptr || !(keys.pressed(Key::f1) || keys.pressed(Key::f2))) {
        return;
    }
    GraphicsSettings settings = app.settings();
    const bool windowed = settings.mode == WindowMode::windowed;
    if (keys.pressed(Key::f1)) {
        settings.mode = windowed ? WindowMode::borderless : WindowMode::windowed;
    } else if (windowed) {
        // From the size that was asked for in window units, so that each press moves on at any density.
        settings.window_size = next_mode(settings.window_size).value_or(settings.window_size);
    } else if (const auto mode = next_mode(app.window()->pixel_size())) {
        settings.mode = WindowMode::exclusive;
        settings.display_mode = {*mode};
    }
    app.apply_settings(settings);
}

} // namespace

DeviceDesc device_desc(const PictureArguments& arguments) {
    return {.backend = arguments.backend.empty() ? Backend::automatic : backend_from_name(arguments.backend),
            .adapter = arguments.adapter};
}

AppDesc app_desc(const PictureArguments& arguments) {
    return {.size = arguments.size.value_or(AppDesc().size),
            .samples = arguments.samples,
            .device = device_desc(arguments)};
}

std::vector<int> sample_counts(const AdapterInfo& adapter) {
    std::vector<int> counts;
    for (int count = 1; count <= 64; count *= 2) {
        if (adapter.fit_samples(count, {Format::rgba8, Format::depth24_stencil8}) == count) {
            counts.push_back(count);
        }
    }
    return counts;
}

void obey_window_keys(const Keyboard& keys, App& app) {
    if (keys.pressed(Key::escape)) {
        app.quit();
    }
    obey_display_keys(keys, app);
}

} // namespace southpaw::tool
