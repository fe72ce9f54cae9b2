#include "app/settings/configuration_folder.hpp"

#include <southpaw/core/environment.hpp>
#include <southpaw/core/error.hpp>

namespace southpaw::app {

std::filesystem::path configuration_folder() {
    // A relative one would follow the working folder, and the convention is to pass it over.
    if (const auto folder = environment_variable("XDG_CONFIG_HOME"); folder && folder->starts_with('/')) {
        return *folder;
    }
    if (const auto home = environment_variable("HOME")) {
        return std::filesystem::path(*home) / ".config";
    }
    throw Error("there is no folder for settings: neither XDG_CONFIG_HOME nor HOME is set");
}

} // namespace southpaw::app
