#include "app/settings/settings_flow.hpp"

#include "app/settings/modal.hpp"

#include <cmath>
#include <utility>

namespace southpaw::app {

void SettingsFlow::settle() {
    if (wanted_) {
        screen_.apply(*std::exchange(wanted_, std::nullopt));
    }
    if (std::exchange(save_when_applied_, false)) {
        store_.save(screen_.settings());
    }
}

void SettingsFlow::open() {
    if (!is_open()) {
        accepted_ = false;
        dialog_.emplace(settings(), SettingsChoices{list_adapters(backend_),
                                                    screen_.window() != nullptr ? list_monitors()
                                                                                : std::vector<Monitor>(),
                                                    resizable_});
    }
}

void SettingsFlow::show(float delta) {
    if (dialog_) {
        show_dialog();
    } else if (before_trial_) {
        show_question(delta);
    }
    ImGuiConfigFlags& flags = ImGui::GetIO().ConfigFlags;
    if (is_open() && !own_gui_flags_) {
        own_gui_flags_ = flags;
        flags |= ImGuiConfigFlags_NavEnableKeyboard | ImGuiConfigFlags_NavEnableGamepad;
    } else if (!is_open() && own_gui_flags_) {
        flags = *std::exchange(own_gui_flags_, std::nullopt);
    }
}

void SettingsFlow::show_dialog() {
    const SettingsDialog::Result result = dialog_->show();
    if (result == SettingsDialog::Result::accepted) {
        const GraphicsSettings before = settings();
        const GraphicsSettings& chosen = dialog_->settings();
        request(chosen);
        accepted_ = true;
        if (chosen.mode == WindowMode::exclusive && !chosen.display_mode.size.empty() &&
            chosen.placement() != before.placement()) {
            before_trial_ = before;
            trial_seconds_left_ = 15;
        } else {
            save_when_applied_ = true;
        }
    }
    if (result != SettingsDialog::Result::open) {
        dialog_.reset();
    }
}

void SettingsFlow::show_question(float delta) {
    trial_seconds_left_ -= delta;
    if (!begin_modal("Keep this mode?")) {
        return;
    }
    ImGui::Text("The one before comes back in %d s.", static_cast<int>(std::ceil(trial_seconds_left_)));
    const bool keep = modal_button("Keep") || handle_enter();
    ImGui::SameLine();
    const bool undo = modal_button("Go back") || escape_pressed() || trial_seconds_left_ <= 0;
    if (undo) {
        request(*before_trial_);
    }
    if (keep || undo) {
        accepted_ = save_when_applied_ = !undo;
        before_trial_.reset();
        ImGui::CloseCurrentPopup();
    }
    ImGui::EndPopup();
}

} // namespace southpaw::app
