#pragma once

#include <imgui.h>
#include <imgui_internal.h>

namespace southpaw::app {

/// Starts a dialog in the middle of the window, which blocks the other panels. If true, end it with EndPopup.
inline bool begin_modal(const char* title) {
    if (!ImGui::IsPopupOpen(title)) {
        ImGui::OpenPopup(title);
    }
    ImGui::SetNextWindowPos(ImGui::GetMainViewport()->GetCenter(), ImGuiCond_Always, {0.5F, 0.5F});
    return ImGui::BeginPopupModal(title, nullptr,
                                  ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoMove);
}

inline bool escape_pressed() {
    return ImGui::IsKeyPressed(ImGui::GetKeyIndex(ImGuiKey_Escape), false);
}

/// Lets Enter press the highlighted item, for which ImGui itself takes only the space bar. True if there is
/// none, and Enter is for the default button.
inline bool handle_enter() {
    const bool pressed = ImGui::IsKeyPressed(ImGui::GetKeyIndex(ImGuiKey_Enter), false) ||
                         ImGui::IsKeyPressed(ImGui::GetKeyIndex(ImGuiKey_KeyPadEnter), false);
    if (!pressed || ImGui::IsWindowAppearing()) { // That press has opened the dialog.
        return false;
    }
    if (ImGui::GetIO().NavVisible) {
        ImGui::ActivateItem(ImGui::GetFocusID());
    }
    return !ImGui::GetIO().NavVisible;
}

inline bool modal_button(const char* label) {
    return ImGui::Button(label, {7 * ImGui::GetFontSize(), 0});
}

} // namespace southpaw::app
