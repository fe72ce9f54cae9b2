#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

namespace southpaw {

/// The file of the regular face that Font::system would choose, for a library that draws its own text, as
/// Dear ImGui does. Nothing if no TrueType or OpenType font is installed.
std::optional<std::filesystem::path> find_system_font(std::string_view family);

} // namespace southpaw
