#include "app/resources/program_folder.hpp"

namespace southpaw::app {

std::optional<std::filesystem::path> program_folder() {
    std::error_code error;
    const std::filesystem::path program = std::filesystem::read_symlink("/proc/self/exe", error);
    return error ? std::nullopt : std::optional(program.parent_path());
}

} // namespace southpaw::app
