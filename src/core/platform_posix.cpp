#include "core/platform.hpp"

#include <southpaw/core/environment.hpp>
#include <southpaw/core/file.hpp>
#include <southpaw/core/file_watch.hpp>
#include <southpaw/core/names.hpp>

#include <unistd.h>
#include <utf8.h>

#include <clocale>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cwctype>

namespace southpaw {

std::filesystem::path to_path(std::string_view utf8) {
    return std::u8string(utf8.begin(), utf8.end());
}

std::string to_utf8(const std::filesystem::path& path) {
    const std::u8string text = path.u8string();
    return {text.begin(), text.end()};
}

std::optional<std::string> environment_variable(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr && *value != '\0' ? std::optional<std::string>(value) : std::nullopt;
}

FileStamp FileStamp::of(const std::filesystem::path& file) {
    std::error_code missing; // The results are then fixed values.
    return {std::filesystem::last_write_time(file, missing), std::filesystem::file_size(file, missing)};
}

std::filesystem::path platform::real_path(const std::filesystem::path& file, std::error_code& error) {
    return std::filesystem::weakly_canonical(file, error);
}

std::filesystem::path platform::file_identity(const std::filesystem::path& file) {
    std::error_code error;
    const std::filesystem::path real = real_path(file, error);
    return error ? file : real;
}

std::string platform::without_case(std::string_view utf8) {
    // The process's own locale may know no accents, or pair the letter i as Turkish does.
    static auto* const unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    if (unicode == nullptr) {
        return upper_case(utf8);
    }
    std::string key;
    for (const auto* next = utf8.begin(); next != utf8.end();) {
        utf8::append(towupper_l(utf8::next(next, utf8.end()), unicode), std::back_inserter(key));
    }
    return key;
}

std::optional<std::filesystem::path> platform::user_folder(UserFolder kind) {
    const bool is_cache = kind == UserFolder::cache;
    for (const auto& [variable, below] : {std::pair(is_cache ? "XDG_CACHE_HOME" : "XDG_CONFIG_HOME", ""),
                                          std::pair("HOME", is_cache ? "/.cache" : "/.config")}) {
        // A relative one would follow the working folder, and the convention is to pass it over.
        if (const auto folder = environment_variable(variable); folder && folder->starts_with('/')) {
            return *folder + below;
        }
    }
    return std::nullopt;
}

bool platform::is_stream(const std::filesystem::path& file) {
    std::error_code missing;
    return std::filesystem::is_other(file, missing);
}

void platform::write_message(std::string_view text) {
    std::fwrite(text.data(), 1, text.size(), stderr);
}

void platform::replace_interrupt_handler(SignalHandler from, SignalHandler to) {
    for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGPIPE, SIGXFSZ}) {
        struct sigaction action{};
        if (sigaction(number, nullptr, &action) == 0 && action.sa_handler == from) {
            action.sa_handler = to;
            action.sa_flags = SA_RESTART;
            sigaction(number, &action, nullptr);
        }
    }
}

void platform::send_to_process(int signal) {
    kill(getpid(), signal);
}

bool platform::is_wine() {
    return false;
}

} // namespace southpaw
