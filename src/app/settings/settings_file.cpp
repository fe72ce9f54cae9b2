#include "core/misuse.hpp"
#include "core/platform.hpp"
#include "core/toml.hpp"

#include <southpaw/app/settings.hpp>
#include <southpaw/core/file.hpp>
#include <southpaw/core/log.hpp>

namespace southpaw {

namespace fs = std::filesystem;

namespace {

constexpr int settings_version = 1;
constexpr std::array<std::string_view, 3> window_mode_names{"windowed", "borderless", "exclusive"};

Size read_size(const TomlValue& value, int least) {
    if (value.kind() != TomlValue::Kind::array || value.items().size() != 2) {
        value.fail("must be a width and a height, as in [1280, 720]");
    }
    return {value.items()[0].within(least, max_image_side), value.items()[1].within(least, max_image_side)};
}

GraphicsSettings read_settings(const TomlValue& top, GraphicsSettings settings) {
    if (const int version = top["version"].as<int>(); version != settings_version) {
        top["version"].fail(
            fmt::format("is {}, and this program reads version {}", version, settings_version));
    }
    top.allow_only({"version", "adapter", "mode", "monitor", "resolution", "refresh_hz", "window_size",
                    "vsync", "samples"});
    settings.adapter = top.get("adapter", settings.adapter);
    settings.monitor = top.get("monitor", settings.monitor);
    settings.vsync = top.get("vsync", settings.vsync);
    if (const TomlValue* mode = top.find("mode")) {
        settings.mode = static_cast<WindowMode>(mode->choice(window_mode_names));
    }
    if (const TomlValue* resolution = top.find("resolution")) {
        settings.display_mode.size = read_size(*resolution, 0);
    }
    if (const TomlValue* rate = top.find("refresh_hz")) {
        settings.display_mode.refresh_hz = rate->within(0, 10'000);
    }
    if (const TomlValue* size = top.find("window_size")) {
        settings.window_size = read_size(*size, 1);
    }
    if (const TomlValue* samples = top.find("samples")) {
        settings.samples = samples->within(1, 64);
    }
    return settings;
}

std::string settings_text(const GraphicsSettings& settings) {
    return fmt::format(
        "version = {}\n"
        "adapter = {} # Empty is the preferred one.\n"
        "mode = \"{}\" # Or another of windowed, borderless and exclusive.\n"
        "monitor = {} # For full screen. Empty is the one that the window is on.\n"
        "resolution = [{}, {}] # For exclusive. [0, 0] is the desktop's.\n"
        "refresh_hz = {} # 0 is the highest.\n"
        "window_size = [{}, {}]\n"
        "vsync = {}\n"
        "samples = {}\n",
        settings_version, toml_string(settings.adapter),
        window_mode_names.at(static_cast<std::size_t>(settings.mode)), toml_string(settings.monitor),
        settings.display_mode.size.width, settings.display_mode.size.height, settings.display_mode.refresh_hz,
        settings.window_size.width, settings.window_size.height, settings.vsync, settings.samples);
}

std::optional<fs::path> keep_if_damaged(const fs::path& file) {
    std::error_code error;
    if (!fs::exists(file, error)) {
        return std::nullopt;
    }
    try {
        load_settings(file);
        return std::nullopt;
    } catch (const FileError&) {
        fs::path copy;
        for (int number = 1; copy.empty() || fs::exists(copy, error); ++number) {
            copy = fs::path(file).concat(fmt::format(".kept-{}", number));
        }
        write_file(copy, read_file(file));
        return copy;
    }
}

} // namespace

fs::path settings_file(std::string_view program) {
    if (program.empty() || program.ends_with('.') ||
        program.find_first_of("/\\:") != std::string_view::npos) {
        misuse("settings cannot be saved under '{}'; that must be the plain name of a folder",
               printable(program));
    }
    const std::optional<fs::path> folder = platform::user_folder(platform::UserFolder::settings);
    if (!folder) {
        throw Error("there is no folder for settings: HOME, or on Windows LOCALAPPDATA, must name one");
    }
    return *folder / to_path(program) / "graphics.toml";
}

GraphicsSettings load_settings(const fs::path& file, const GraphicsSettings& defaults) {
    return read_settings(TomlValue::read(file), defaults);
}

std::optional<fs::path> save_settings(const GraphicsSettings& settings, const fs::path& file) {
    const std::string text = settings_text(settings);
    read_settings(TomlValue::parse(text, file), {}); // Nothing is written that could not be read.
    std::error_code ignored;                         // Writing will give the cause.
    fs::create_directories(file.parent_path(), ignored);
    std::optional<fs::path> kept = keep_if_damaged(file);
    write_file(file, std::as_bytes(std::span(text)));
    return kept;
}

} // namespace southpaw
