#include "support/files.hpp"
#include "support/process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdlib>

namespace southpaw::test {

Outcome run_program(const Invocation& invocation) {
    std::vector<std::string> words{"env", "--chdir", invocation.folder, "SOUTHPAW_VALIDATION=1"};
    words.insert(words.end(), invocation.environment.begin(), invocation.environment.end());
    if (const std::optional<Caps>& caps = invocation.caps) {
        words.insert(words.end(), {"prlimit", "--cpu=" + std::to_string(caps->cpu_seconds),
                                   "--data=" + std::to_string(caps->memory_bytes)});
    }
    words.insert(words.end(), invocation.arguments.begin(), invocation.arguments.end());
    std::vector<char*> argv;
    argv.reserve(words.size() + 1);
    for (std::string& word : words) {
        argv.push_back(word.data());
    }
    argv.push_back(nullptr);

    const TempFolder streams;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, (streams / "out").c_str(), O_WRONLY | O_CREAT,
                                     0600);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, (streams / "err").c_str(), O_WRONLY | O_CREAT,
                                     0600);
    pid_t child = 0;
    const int error = posix_spawnp(&child, argv[0], &actions, nullptr, argv.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) {
        throw std::system_error(error, std::generic_category(), invocation.arguments[0]);
    }
    int status = 0;
    waitpid(child, &status, 0);
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status), content_of(streams / "out"),
            content_of(streams / "err")};
}

void set_environment_variable(const std::string& name, const std::string& value) {
    setenv(name.c_str(), value.c_str(), 1);
}

std::string built_program(std::string_view name) {
    return std::filesystem::read_symlink("/proc/self/exe").parent_path() / name;
}

} // namespace southpaw::test
