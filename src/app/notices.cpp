#include "app/notices.hpp"

#include <southpaw/core/file.hpp>

#include <imgui.h>

#include <algorithm>
#include <ranges>

namespace southpaw::app {

namespace {

constexpr std::size_t most_notices = 5;
constexpr std::size_t longest_notice = 2000;

/// Draws a box of text that ends at `bottom`, and returns where the next may end. It is no window of ImGui's,
/// so it takes no input, and shows in its first frame.
float draw_notice(std::string_view text, ImU32 background, float bottom) {
    constexpr float margin = 6;
    const char* begin = text.data();
    const char* end = begin + std::min(text.size(), longest_notice);
    const float wrap = std::max(ImGui::GetIO().DisplaySize.x - 4 * margin, 1.0F);
    const ImVec2 size = ImGui::CalcTextSize(begin, end, false, wrap);
    const float top = std::max(bottom - size.y - 3 * margin, 0.0F); // The start of a long one matters most.
    ImDrawList& list = *ImGui::GetForegroundDrawList();
    list.AddRectFilled({margin, top}, {size.x + 3 * margin, top + size.y + 2 * margin}, background);
    list.AddText(nullptr, 0, {2 * margin, top + margin}, IM_COL32_WHITE, begin, end, wrap);
    return top;
}

/// Without the resource's folder, which would take much of a small window.
std::string error_notice(const ReloadError& error) {
    const std::string folder = to_utf8(error.file.parent_path() / "");
    std::string cause = error.message.substr(0, longest_notice);
    const bool has_folder = error.file.parent_path().has_relative_path();
    for (std::size_t at = 0; has_folder && (at = cause.find(folder, at)) != std::string::npos;) {
        cause.erase(at, folder.size());
    }
    return to_utf8(error.file.filename()) + " stays as it was:\n" + cause;
}

} // namespace

void Notices::add(std::string_view message) {
    constexpr float seconds_to_notice = 3;
    constexpr float letters_a_second = 20;
    const std::string text(message.substr(0, longest_notice));
    std::erase_if(notices_, [&](const Notice& notice) { return notice.text == text; });
    if (notices_.size() == most_notices) {
        notices_.erase(notices_.begin());
    }
    notices_.push_back({text, seconds_to_notice + static_cast<float>(text.size()) / letters_a_second});
}

void Notices::warn(std::string_view message) {
    log_.warning(message);
    add(message);
}

void Notices::show(float delta, std::span<const ReloadError> errors) {
    float bottom = ImGui::GetIO().DisplaySize.y;
    for (std::size_t i = 0; i < errors.size() && bottom > 0; ++i) {
        bottom = draw_notice(error_notice(errors[i]), IM_COL32(128, 16, 16, 235), bottom);
    }
    for (Notice& notice : std::views::reverse(notices_)) {
        bottom = bottom > 0 ? draw_notice(notice.text, IM_COL32(32, 32, 40, 235), bottom) : 0;
        notice.seconds_left -= delta;
    }
    std::erase_if(notices_, [](const Notice& notice) { return notice.seconds_left <= 0; });
}

} // namespace southpaw::app
