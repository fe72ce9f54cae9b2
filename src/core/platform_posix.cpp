#include "core/platform.hpp"

#include <southpaw/core/environment.hpp>
#include <southpaw/core/file.hpp>
#include <southpaw/core/file_watch.hpp>

#include <cstdio>
#include <cstdlib>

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

bool platform::is_stream(const std::filesystem::path& file) {
    std::error_code missing;
    return std::filesystem::is_other(file, missing);
}

void platform::write_message(std::string_view text) {
    std::fwrite(text.data(), 1, text.size(), stderr);
}

} // namespace southpaw
