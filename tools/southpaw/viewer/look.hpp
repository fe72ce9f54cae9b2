#pragma once

#include <southpaw/app/imgui.hpp>

#include <span>
#include <string_view>

// The viewer's colours, fonts and layout of rows.
namespace southpaw::tool::look {

inline const ImVec4 accent{1.00F, 0.66F, 0.28F, 1};
inline const ImVec4 dim{0.56F, 0.58F, 0.63F, 1};
inline const ImVec4 warning{0.95F, 0.80F, 0.42F, 1};
inline const ImVec4 error{1.00F, 0.52F, 0.48F, 1};

/// A window that stays where it is put.
inline constexpr ImGuiWindowFlags fixed_window = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                                                 ImGuiWindowFlags_NoMove |
                                                 ImGuiWindowFlags_NoFocusOnAppearing;

/// Before ImGui's first frame.
void install();
ImFont* code_font();

/// These take any text as it is, with no formatting.
void text(std::string_view text);
void text(std::string_view text, const ImVec4& color);
void wrapped(std::string_view text, const ImVec4& color);
/// For the item before.
void tooltip(std::string_view text);

void heading(const char* title);
/// Starts a row: the label on the left, and the next item across the rest. Returns whether the pointer is
/// over the label.
bool label(std::string_view name, bool highlighted = false);
/// A row that cannot be changed.
void fact(std::string_view name, std::string_view value);
/// A swatch across the rest of the row, which opens a picker. It takes three or four numbers, and returns
/// whether they were changed.
bool edit_color(std::span<double> numbers);
/// An entry of an open list. Returns whether it was clicked.
bool option(int id, const std::string& name, bool selected, bool enabled = true);

} // namespace southpaw::tool::look
