#pragma once

#include <filesystem>
#include <optional>

namespace southpaw::app {

/// The folder of the running program's file, if the system tells.
std::optional<std::filesystem::path> program_folder();

} // namespace southpaw::app
