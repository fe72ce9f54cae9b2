#pragma once

#include "core/file_finder.hpp"

#include <southpaw/core/file.hpp>

namespace southpaw::assets {

/// Finds a file that `owner` names. The name often leads to a folder on its author's machine, so the file is
/// also looked for by its last part alone.
inline std::optional<std::filesystem::path> find_named_file(const std::filesystem::path& owner,
                                                            std::string_view name, FileFinder& finder) {
    const std::filesystem::path folder = owner.parent_path();
    const auto found = finder.find(folder, name);
    return found ? found : finder.find(folder, name.substr(name.find_last_of("/\\") + 1));
}

inline std::optional<std::filesystem::path> find_named_file(const std::filesystem::path& owner,
                                                            std::string_view name) {
    FileFinder finder;
    return find_named_file(owner, name, finder);
}

} // namespace southpaw::assets
