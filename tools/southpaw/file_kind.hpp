#pragma once

#include <cstdint>
#include <filesystem>

namespace southpaw::tool {

enum class FileKind : std::uint8_t { model, effect, image, font };

/// By its ending, or else by its content. Throws FileError if it is none of them.
FileKind file_kind(const std::filesystem::path& file);

} // namespace southpaw::tool
