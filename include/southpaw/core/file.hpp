#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace southpaw {

using Bytes = std::vector<std::byte>;

inline constexpr std::size_t max_file_size = std::size_t{1} << 30;

/// These are right on Windows too, where a path's own conversions go by the code page.
std::filesystem::path to_path(std::string_view utf8);
std::string to_utf8(const std::filesystem::path& path);

/// The whole file. Throws FileError if it cannot be read or is longer than `limit`.
Bytes read_file(const std::filesystem::path& file, std::size_t limit = max_file_size);

/// The content of a text file, without its byte order mark; `file` names it in errors. Throws FileError if
/// it holds a zero byte, as UTF-16 and binary files do.
std::string_view as_text(std::span<const std::byte> content, const std::filesystem::path& file);

/// Writes the file whole or not at all: a failure throws FileError and leaves an older file as it was, as an
/// interrupt does.
void write_file(const std::filesystem::path& file, std::span<const std::byte> content);

/// Looks for a file that another file names, as Windows would from `folder`: backslashes separate, and the
/// case of letters does not matter. An exact match is preferred.
std::optional<std::filesystem::path> find_file(const std::filesystem::path& folder, std::string_view name);

} // namespace southpaw
