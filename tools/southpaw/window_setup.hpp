#pragma once

#include "command_line.hpp"

#include <southpaw/app/app.hpp>

// What the viewer, the demo and `render` have in common.
namespace southpaw::tool {

/// From --backend and --adapter.
DeviceDesc device_desc(const PictureArguments& arguments);
/// From those, --size and --samples.
AppDesc app_desc(const PictureArguments& arguments, Size usual_size = {1280, 720});

/// F1 toggles full screen, and F2 steps through the monitor's sizes.
void obey_display_keys(const Keyboard& keys, App& app);
/// The same, and Esc quits.
void obey_window_keys(const Keyboard& keys, App& app);

} // namespace southpaw::tool
