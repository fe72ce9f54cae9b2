#include "app/settings/configuration_folder.hpp"

#include <southpaw/core/environment.hpp>
#include <southpaw/core/error.hpp>
#include <southpaw/core/file.hpp>

namespace southpaw::app {

std::filesystem::path configuration_folder() {
    // Not the roaming one: settings name this machine's adapter and monitor.
    if (const auto folder = environment_variable("LOCALAPPDATA")) {
        return to_path(*folder);
    }
    throw Error("there is no folder for settings: LOCALAPPDATA is not set");
}

} // namespace southpaw::app
