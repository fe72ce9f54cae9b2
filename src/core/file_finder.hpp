#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace southpaw {

/// find_file for the many names of one file. It lists each folder once, however many of them are missing or
/// in another letter case, so it should not outlive that reading.
class FileFinder {
public:
    std::optional<std::filesystem::path> find(const std::filesystem::path& folder, std::string_view name);

private:
    std::optional<std::filesystem::path> find_entry(const std::filesystem::path& folder,
                                                    const std::filesystem::path& name);

    using Listing = std::map<std::string, std::filesystem::path>; ///< By the name without its case.

    std::map<std::filesystem::path, Listing> listings_;
};

} // namespace southpaw
