#pragma once

#include <span>
#include <string>
#include <string_view>

namespace southpaw {

/// Case means that of ASCII letters, whatever the locale.
bool equal_ignoring_case(std::string_view a, std::string_view b);
std::string lower_case(std::string_view text);
std::string upper_case(std::string_view text);

/// The end of a message about an unknown name: "; did you mean 'a' or 'b'?" for the known names that are
/// nearest to it, or nothing if none is near.
std::string suggest_names(std::string_view unknown, std::span<const std::string_view> known);

} // namespace southpaw
