#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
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

/// A key that is the same for names that differ only in the case of their letters, accented ones too.
std::string without_case(std::string_view utf8);

enum class UserFolder : std::uint8_t { settings, cache };

/// Where the system keeps such files of this user's, if it says. The folder may not exist yet.
std::optional<std::filesystem::path> user_folder(UserFolder kind);

/// Whether it is a device or a pipe.
bool is_stream(const std::filesystem::path& file);

/// Writes UTF-8 to standard error. A failure has nowhere to be reported.
void write_message(std::string_view text);

using SignalHandler = void (*)(int);

/// For each signal by which a user, a closed pipe or a limit stops a process, if its handler is now `from`.
void replace_interrupt_handler(SignalHandler from, SignalHandler to);
/// Unlike std::raise, it does not depend on what the calling thread blocks.
void send_to_process(int signal);

bool is_wine();

} // namespace southpaw::platform
