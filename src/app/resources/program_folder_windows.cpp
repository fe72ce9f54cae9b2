#include "app/resources/program_folder.hpp"

#include <windows.h>

namespace southpaw::app {

std::optional<std::filesystem::path> program_folder() {
    constexpr DWORD longest_path = 32'768;
    std::wstring program(longest_path, L'\0');
    program.resize(GetModuleFileNameW(nullptr, program.data(), longest_path));
    return program.empty() ? std::nullopt : std::optional(std::filesystem::path(program).parent_path());
}

} // namespace southpaw::app
