#include "process.hpp"

#include <southpaw/core/error.hpp>

#include <fmt/core.h>
#include <malloc.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <ctime>

namespace southpaw::bench {

namespace {

/// Standard output belongs to the results, so whatever a library prints goes to standard error.
[[noreturn]] void be_the_child(const std::function<std::string()>& work, int pipe_end) {
    dup2(STDERR_FILENO, STDOUT_FILENO);
    std::string answer;
    int status = EXIT_SUCCESS;
    try {
        answer = work();
    } catch (const std::exception& error) {
        answer = error.what();
        status = EXIT_FAILURE;
    }
    std::FILE* stream = fdopen(pipe_end, "wb");
    std::fwrite(answer.data(), 1, answer.size(), stream);
    _exit(std::fclose(stream) == 0 ? status : EXIT_FAILURE);
}

} // namespace

double process_cpu_ms() {
    return 1000.0 * static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
}

std::optional<double> peak_memory_mib() {
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return static_cast<double>(usage.ru_maxrss) / 1024;
}

std::string run_apart(const std::function<std::string()>& work) {
    std::array<int, 2> ends{};
    std::fflush(nullptr);
    malloc_trim(0); // Or the child would find free memory that is resident already.
    const pid_t child = pipe(ends.data()) == 0 ? fork() : -1;
    if (child < 0) {
        throw Error("cannot start a process");
    }
    if (child == 0) {
        close(ends[0]);
        be_the_child(work, ends[1]);
    }
    close(ends[1]);
    std::string answer;
    std::array<char, 1 << 16> part{};
    for (ssize_t length = 0; (length = read(ends[0], part.data(), part.size())) > 0;) {
        answer.append(part.data(), length);
    }
    close(ends[0]);
    int status = 0;
    waitpid(child, &status, 0);
    if (WIFSIGNALED(status)) {
        throw Error(fmt::format("it was ended by signal {}", WTERMSIG(status)));
    }
    if (WEXITSTATUS(status) != EXIT_SUCCESS) {
        throw Error(answer);
    }
    return answer;
}

} // namespace southpaw::bench
