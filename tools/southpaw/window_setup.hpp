#pragma once

#include "command_line.hpp"

#include <southpaw/app/app.hpp>

// What the commands that use a device have in common.
namespace southpaw::tool {

/// From --backend and --adapter.
DeviceDesc device_desc(const PictureArguments& arguments);
/// From those, --size and --samples.
AppDesc app_desc(const PictureArguments& arguments);

/// Those that the adapter has for an ordinary picture, rising from 1.
std::vector<int> sample_counts(const AdapterInfo& adapter);

/// Esc quits, F1 toggles full screen, and F2 steps through the monitor's sizes.
void obey_window_keys(const Keyboard& keys, App& app);

} // namespace southpaw::tool
