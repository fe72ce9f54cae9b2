#pragma once

#include "app/screen.hpp"
#include "app/settings/settings_store.hpp"

#include <southpaw/app/settings_dialog.hpp>

namespace southpaw::app {

/// Takes a choice from the dialog to the screen and then to the file. A new mode of the monitor may show
/// nothing at all, so it is undone unless the user says that it is to be kept.
class SettingsFlow {
public:
    SettingsFlow(const AppDesc& desc, Screen& screen, SettingsStore& store)
        : backend_(desc.device.backend), resizable_(desc.resizable), screen_(screen), store_(store) {}

    GraphicsSettings settings() const { return wanted_ ? *wanted_ : screen_.settings(); }
    /// Leaves out a mode that is still on trial: the user may be quitting because it shows nothing.
    void save() { store_.save(before_trial_ ? *before_trial_ : settings()); }
    void request(const GraphicsSettings& settings) { wanted_ = settings; }
    /// Between frames: applies what has been requested.
    void settle();

    void open();
    bool is_open() const { return dialog_ || before_trial_; }
    bool was_accepted() const { return accepted_; }
    /// Within a frame of ImGui.
    void show(float delta);

private:
    void show_dialog();
    void show_question(float delta);

    Backend backend_;
    bool resizable_;
    Screen& screen_;
    SettingsStore& store_;

    std::optional<GraphicsSettings> wanted_;
    bool save_when_applied_ = false;
    std::optional<SettingsDialog> dialog_;
    bool accepted_ = false;
    std::optional<GraphicsSettings> before_trial_;
    float trial_seconds_left_ = 0;
    std::optional<int> own_gui_flags_; ///< The program's, while a dialog adds keyboard and gamepad to them.
};

} // namespace southpaw::app
