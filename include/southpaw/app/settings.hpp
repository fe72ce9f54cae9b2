#pragma once

#include <southpaw/app/window.hpp>

#include <filesystem>

namespace southpaw {

/// What a user may choose about the picture.
struct GraphicsSettings {
    std::string adapter; ///< As in DeviceDesc. Empty is the preferred one.
    WindowMode mode = WindowMode::windowed;
    std::string monitor; ///< This and the next are as in Placement.
    DisplayMode display_mode;
    Size window_size{1280, 720}; ///< In window units, for `windowed`.
    bool vsync = true;
    int samples = 1;

    Placement placement() const { return {mode, monitor, display_mode}; }

    bool operator==(const GraphicsSettings&) const = default;
};

/// Replaces a monitor or a mode that is not there with something that works, and says what it has changed.
std::vector<std::string> fit_to_monitors(GraphicsSettings& settings, std::span<const Monitor> monitors);

/// "graphics.toml" in the program's folder within the user's configuration folder. Throws UsageError unless
/// `program` is a plain name, and Error if the system names no such folder.
std::filesystem::path settings_file(std::string_view program);

/// What the file says, on top of the defaults. Throws FileError if it cannot be read, is damaged, or is of a
/// later version.
GraphicsSettings load_settings(const std::filesystem::path& file, const GraphicsSettings& defaults = {});

/// Writes the file whole or not at all, and makes its folder. If it is there and cannot be loaded, it is
/// first copied to a new name beside it, which is returned. Throws FileError.
std::optional<std::filesystem::path> save_settings(const GraphicsSettings& settings,
                                                   const std::filesystem::path& file);

} // namespace southpaw
