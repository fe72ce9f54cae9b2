#pragma once

#include <filesystem>

namespace southpaw::app {

/// Where the system keeps this user's settings. It may not exist yet. Throws Error if there is no such place.
std::filesystem::path configuration_folder();

} // namespace southpaw::app
