// A build runs the compiler once for each shader, and loading the libraries for models and windows would take
// longer than compiling. So this program holds only the compiler, and leaves the other commands to
// southpaw-graphics, which stands beside it.

#include "commands.hpp"

#include <unistd.h>

#include <cerrno>

namespace southpaw::tool {

namespace {

int run_or_hand_over(const Command& command, char** argv) {
    if (const auto* compile = std::get_if<CompileCommand>(&command)) {
        return run(*compile);
    }
    if (const auto* fxc = std::get_if<FxcCommand>(&command)) {
        return run(*fxc);
    }
    const std::filesystem::path other =
        std::filesystem::read_symlink("/proc/self/exe").replace_filename("southpaw-graphics");
    execv(other.c_str(), argv);
    throw FileError(other, "cannot be run: " + std::generic_category().message(errno));
}

} // namespace

} // namespace southpaw::tool

int main(int argc, char** argv) {
    using namespace southpaw::tool;
    return run_command_line(argc, argv,
                            [argv](const Command& command) { return run_or_hand_over(command, argv); });
}
