#pragma once

#include <filesystem>
#include <string_view>

// What the standard library does not do alike everywhere. Each platform has its own source, which also
// defines to_path, to_utf8, environment_variable and FileStamp::of.
namespace southpaw::platform {

/// Whether a file cannot be replaced while it is read, nor read while it is replaced. Editors, virus scanners
/// and our own workers then get in each other's way for a moment.
#ifdef _WIN32
inline constexpr bool locks_open_files = true;
#else
inline constexpr bool locks_open_files = false;
#endif

/// Where a write to the file would land, with links followed. The file need not exist.
std::filesystem::path real_path(const std::filesystem::path& file, std::error_code& error);

/// A key that is the same for every spelling of a file's path.
std::filesystem::path file_identity(const std::filesystem::path& file);

/// Whether it is a device or a pipe.
bool is_stream(const std::filesystem::path& file);

/// Writes UTF-8 to standard error. A failure has nowhere to be reported.
void write_message(std::string_view text);

} // namespace southpaw::platform
