// A build runs the compiler once for each shader, and loading the libraries for models and windows would take
// longer than compiling. So this program holds only the compiler, and leaves the other commands to
// southpaw-graphics, which stands beside it.

#include "commands.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>

namespace southpaw::tool {

namespace {

/// Makes every write that cannot be done fail, so that it is reported. The other program inherits this.
void let_writes_fail() {
    // The next file to be opened would take the number of a closed stream, and receive its text.
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        if (fcntl(stream, F_GETFD) == -1) {
            open("/dev/null", O_RDONLY);
        }
    }
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
}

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
    let_writes_fail();
    return run_command_line(argc, argv,
                            [argv](const Command& command) { return run_or_hand_over(command, argv); });
}
