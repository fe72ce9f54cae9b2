#pragma once

#include <southpaw/core/file.hpp>

namespace southpaw {

struct OutputFile {
    std::filesystem::path name;
    std::span<const std::byte> content;
};

/// As write_file, for files that belong together: none replaces an older one until all have been written.
void write_files(std::span<const OutputFile> files);

} // namespace southpaw
