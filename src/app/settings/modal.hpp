#pragma once

#include <imgui.h>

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

inline bool enter_pressed() {
    return ImGui::IsKeyPressed(ImGui::GetKeyIndex(ImGuiKey_Enter), false) ||
           ImGui::IsKeyPressed(ImGui::GetKeyIndex(ImGuiKey_KeyPadEnter), false);
}

/// Enter on the last item. ImGui itself takes only the space bar.
inline bool item_entered() {
    return ImGui::IsItemFocused() && !ImGui::IsWindowAppearing() && enter_pressed();
}

inline bool modal_button(const char* label) {
    return ImGui::Button(label, {7 * ImGui::GetFontSize(), 0}) || item_entered();
}

} // namespace southpaw::app
