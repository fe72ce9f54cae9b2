#pragma once

#include <southpaw/core/file.hpp>

namespace southpaw {

/// As read_file, but text that starts with a byte order mark of UTF-16 comes as UTF-8. Any other file comes
/// as it is. Throws FileError for damaged UTF-16 too.
Bytes read_as_utf8(const std::filesystem::path& file, std::size_t limit = max_file_size);

} // namespace southpaw
