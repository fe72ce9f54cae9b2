#pragma once

#include <optional>
#include <string>

namespace southpaw {

/// The value of an environment variable. One that is empty counts as not set.
std::optional<std::string> environment_variable(const char* name);

} // namespace southpaw
