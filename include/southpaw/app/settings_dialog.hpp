#pragma once

#include <southpaw/app/settings.hpp>
#include <southpaw/gpu/adapter.hpp>

namespace southpaw {

/// What a dialog offers.
struct SettingsChoices {
    std::vector<AdapterInfo> adapters;
    std::vector<Monitor> monitors; ///< With none, there is no full screen.
    bool window_size = true;       ///< Whether the user may choose it.
};

/// The graphics dialog, in any context of Dear ImGui. It only gathers a choice; App::show_settings also
/// applies and saves that.
class SettingsDialog {
public:
    enum class Result : std::uint8_t { open, accepted, cancelled };

    SettingsDialog(GraphicsSettings settings, SettingsChoices choices);

    /// Call it in each of ImGui's frames until the result is not `open`.
    Result show();
    /// As the user has them so far.
    const GraphicsSettings& settings() const { return settings_; }

private:
    void choose_adapter();
    void choose_display();
    void choose_window_size(const Monitor* monitor);
    void choose_display_mode(const Monitor& monitor);
    void choose_samples();

    GraphicsSettings settings_;
    SettingsChoices choices_;
    bool keys_were_free_ = false; ///< Esc and Enter are not while a list is open, nor in the first frame.
};

} // namespace southpaw
