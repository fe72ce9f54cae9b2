#include "viewer/look.hpp"

#include <southpaw/assets/system_font.hpp>
#include <southpaw/core/file.hpp>

#include <algorithm>
#include <array>
#include <cstring>

namespace southpaw::tool::look {

namespace {

/// With no font installed, ImGui's own stands in.
void add_font(std::string_view family, float size) {
    // Latin, Greek, Cyrillic and punctuation.
    static constexpr std::array<ImWchar, 7> letters{0x20, 0x17f, 0x370, 0x4ff, 0x2010, 0x2027, 0};
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    const std::optional<std::filesystem::path> file = find_system_font(family);
    if (!file) {
        atlas.AddFontDefault();
        return;
    }
    const Bytes content = read_file(*file);
    void* owned = std::memcpy(ImGui::MemAlloc(content.size()), content.data(), content.size());
    atlas.AddFontFromMemoryTTF(owned, static_cast<int>(content.size()), size, nullptr, letters.data());
}

void set_colors(ImGuiStyle& style) {
    const auto set = [&](std::initializer_list<ImGuiCol> uses, const ImVec4& color) {
        for (const ImGuiCol use : uses) {
            style.Colors[use] = color;
        }
    };
    const auto grey = [](float level) { return ImVec4(level, level * 1.04F, level * 1.18F, 1); };
    const auto faint = [](float alpha) { return ImVec4(accent.x, accent.y, accent.z, alpha); };
    set({ImGuiCol_Text}, {0.90F, 0.91F, 0.93F, 1});
    set({ImGuiCol_TextDisabled}, dim);
    set({ImGuiCol_WindowBg, ImGuiCol_ScrollbarBg}, grey(0.115F));
    set({ImGuiCol_PopupBg}, grey(0.15F));
    set({ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_Separator}, grey(0.19F));
    set({ImGuiCol_FrameBgHovered, ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered, ImGuiCol_Border,
         ImGuiCol_ScrollbarGrab},
        grey(0.25F));
    set({ImGuiCol_FrameBgActive, ImGuiCol_ButtonActive, ImGuiCol_HeaderActive}, grey(0.3F));
    set({ImGuiCol_CheckMark}, accent);
    set({ImGuiCol_SliderGrab, ImGuiCol_TextSelectedBg}, faint(0.55F));
    set({ImGuiCol_SliderGrabActive}, faint(0.85F));
    set({ImGuiCol_Header}, faint(0.25F));
}

} // namespace

void install() {
    add_font("sans-serif", 16);
    add_font("monospace", 15);
    ImGuiIO& io = ImGui::GetIO();
    io.ConfigDragClickToInputText = true;
    ImGuiStyle& style = ImGui::GetStyle();
    style.WindowPadding = {14, 8};
    style.FramePadding = {7, 3};
    style.ItemSpacing = {8, 5};
    style.WindowBorderSize = 0;
    style.FrameRounding = style.GrabRounding = style.PopupRounding = 3;
    style.GrabMinSize = 7;
    style.ScrollbarSize = 11;
    style.IndentSpacing = 12;
    style.WindowMinSize = {1, 1};
    set_colors(style);
}

ImFont* code_font() {
    return ImGui::GetIO().Fonts->Fonts.back();
}

void text(std::string_view text) {
    ImGui::TextUnformatted(text.data(), text.data() + text.size());
}

void text(std::string_view text, const ImVec4& color) {
    ImGui::PushStyleColor(ImGuiCol_Text, color);
    look::text(text);
    ImGui::PopStyleColor();
}

void wrapped(std::string_view text, const ImVec4& color) {
    ImGui::PushTextWrapPos();
    look::text(text, color);
    ImGui::PopTextWrapPos();
}

void tooltip(std::string_view text) {
    if (ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) && !ImGui::IsAnyItemActive()) {
        ImGui::BeginTooltip();
        ImGui::PushTextWrapPos(420);
        look::text(text);
        ImGui::PopTextWrapPos();
        ImGui::EndTooltip();
    }
}

void heading(const char* title) {
    ImGui::Dummy({0, 6});
    text(title, dim);
    ImGui::Separator();
}

bool label(std::string_view name, bool highlighted) {
    constexpr float column = 166;
    const ImVec2 start = ImGui::GetCursorScreenPos();
    const ImVec2 size(std::max(column - ImGui::GetCursorPosX(), 1.0F), ImGui::GetFrameHeight());
    const ImVec4 clip(start.x, start.y, start.x + size.x - 4, start.y + size.y);
    ImGui::GetWindowDrawList()->AddText(nullptr, 0, {start.x, start.y + ImGui::GetStyle().FramePadding.y},
                                        highlighted ? ImGui::GetColorU32(accent)
                                                    : ImGui::GetColorU32(ImGuiCol_Text),
                                        name.data(), name.data() + name.size(), 0, &clip);
    ImGui::Dummy(size);
    const bool hovered = ImGui::IsItemHovered();
    ImGui::SameLine(0, 0);
    ImGui::SetNextItemWidth(-FLT_MIN);
    return hovered;
}

void fact(std::string_view name, std::string_view value) {
    label(name);
    ImGui::AlignTextToFramePadding();
    text(value, dim);
}

bool edit_color(std::span<double> numbers) {
    std::array<float, 4> color{0, 0, 0, 1};
    std::ranges::transform(numbers, color.begin(), [](double number) { return static_cast<float>(number); });
    const ImGuiColorEditFlags flags =
        ImGuiColorEditFlags_Float | ImGuiColorEditFlags_HDR |
        (numbers.size() == 4 ? ImGuiColorEditFlags_AlphaBar : ImGuiColorEditFlags_NoAlpha);
    if (ImGui::ColorButton("##swatch", {color[0], color[1], color[2], color[3]}, flags,
                           {ImGui::GetContentRegionAvail().x, ImGui::GetFrameHeight()})) {
        ImGui::OpenPopup("picker");
    }
    bool changed = false;
    if (ImGui::BeginPopup("picker")) {
        changed = ImGui::ColorPicker4("##color", color.data(),
                                      flags | ImGuiColorEditFlags_NoSidePreview |
                                          ImGuiColorEditFlags_NoSmallPreview);
        ImGui::EndPopup();
    }
    std::ranges::copy(std::span(color).first(numbers.size()), numbers.begin());
    return changed;
}

bool option(int id, const std::string& name, bool selected, bool enabled) {
    ImGui::PushID(id);
    const bool clicked =
        ImGui::Selectable(name.c_str(), selected, enabled ? 0 : ImGuiSelectableFlags_Disabled);
    if (selected) {
        ImGui::SetItemDefaultFocus();
    }
    ImGui::PopID();
    return clicked;
}

} // namespace southpaw::tool::look
