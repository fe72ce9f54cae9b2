#include "app/settings/settings_store.hpp"

#include "app/units.hpp"

#include <southpaw/core/environment.hpp>

namespace southpaw::app {

SettingsStore::SettingsStore(const AppDesc& desc, Notices& notices) : notices_(notices) {
    if (desc.headless || desc.settings_name.empty()) {
        return;
    }
    try {
        file_ = settings_file(desc.settings_name);
    } catch (const UsageError&) {
        throw;
    } catch (const Error& error) {
        notices_.warn(error.what());
    }
}

GraphicsSettings SettingsStore::load(const AppDesc& desc) {
    GraphicsSettings own{.adapter = desc.device.adapter,
                         .mode = desc.mode,
                         .window_size = desc.size,
                         .vsync = desc.vsync,
                         .samples = desc.samples};
    if (std::error_code ignored; !file_ || !std::filesystem::exists(*file_, ignored)) {
        return own;
    }
    GraphicsSettings saved;
    try {
        saved = load_settings(*file_, own);
    } catch (const FileError& error) {
        notices_.warn(fmt::format("{} (the file is kept, and the default settings are used)", error.what()));
        return own;
    }
    has_saved_ = true;

    // What is asked for in this run goes before what was saved in another.
    if (!own.adapter.empty() || environment_variable("SOUTHPAW_ADAPTER")) {
        saved.adapter = own.adapter;
    }
    if (!desc.resizable) {
        saved.window_size = own.window_size;
    } else if (const std::vector<Monitor> monitors = list_monitors(); !monitors.empty()) {
        const Size room = to_units(monitors[0].current.size, desc.scale.value_or(monitors[0].scale));
        saved.window_size = {std::min(saved.window_size.width, room.width),
                             std::min(saved.window_size.height, room.height)};
    }
    return saved;
}

void SettingsStore::save(const GraphicsSettings& settings) {
    if (!file_) {
        return;
    }
    try {
        if (const auto kept = save_settings(settings, *file_)) {
            notices_.warn(printable("the settings that could not be read are kept as " + to_utf8(*kept)));
        }
        has_saved_ = true;
    } catch (const FileError& error) {
        notices_.warn(fmt::format("the settings are not saved: {}", error.what()));
    }
}

} // namespace southpaw::app
