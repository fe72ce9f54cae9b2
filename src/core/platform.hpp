#pragma once

#include <filesystem>
#include <string_view>

// What the standard library does not do alike everywhere. Each platform has its own source, which also
// defines to_path, to_utf8, environment_variable and FileStamp::of.
namespace southpaw::platform {

/// Where a write to the file would land, with links followed. The file need not exist.
std::filesystem::path real_path(const std::filesystem::path& file, std::error_code& error);

/// Whether it is a device or a pipe.
bool is_stream(const std::filesystem::path& file);

/// Writes UTF-8 to standard error. A failure has nowhere to be reported.
void write_message(std::string_view text);

} // namespace southpaw::platform
