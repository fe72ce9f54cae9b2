#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace southpaw::test {

#ifdef _WIN32
inline constexpr bool on_windows = true;
#else
inline constexpr bool on_windows = false;
#endif

/// The environment variable that says where settings are saved.
inline constexpr const char* settings_variable = on_windows ? "LOCALAPPDATA" : "XDG_CONFIG_HOME";

struct Outcome {
    int status = 0; ///< Negative if a signal ended it.
    std::string out;
    std::string err;
};

/// Past these a program's allocations fail, or it is ended. Wine does not enforce them.
struct Caps {
    int cpu_seconds = 0;
    std::size_t memory_bytes = 0;
};

struct Invocation {
    std::vector<std::string> arguments;   ///< The first is the program.
    std::vector<std::string> environment; ///< "NAME=value", on top of the test's own.
    std::filesystem::path folder = ".";
    std::optional<Caps> caps;
};

/// Runs a program to its end, on Linux with the validation layers on. No shell sees the arguments.
Outcome run_program(const Invocation& invocation);

/// For this process and those that it starts. Southpaw takes an empty one for not set.
void set_environment_variable(const std::string& name, const std::string& value);

/// One of the programs that are built beside the tests.
std::string built_program(std::string_view name);

} // namespace southpaw::test
