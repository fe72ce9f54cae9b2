#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <vector>

namespace southpaw::tool {

enum class FileKind : std::uint8_t { model, effect, image, font, scene };

std::optional<FileKind> kind_by_ending(const std::filesystem::path& file);

/// By its ending, or else by its content. Throws FileError if it is none of them.
FileKind file_kind(const std::filesystem::path& file);

/// The effects in a file's folder, or else its files of the other kinds, in order of name.
std::vector<std::filesystem::path> files_beside(const std::filesystem::path& file, bool effects);

} // namespace southpaw::tool
