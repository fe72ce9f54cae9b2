#include "gpu/cache_file.hpp"

#include "core/hash.hpp"
#include "core/platform.hpp"

#include <southpaw/core/environment.hpp>

#include <cstring>

namespace southpaw::gpu {

namespace fs = std::filesystem;

fs::path cache_folder(const DeviceDesc& desc) {
    if (desc.cache_folder) {
        return *desc.cache_folder;
    }
    if (const auto chosen = environment_variable("SOUTHPAW_CACHE")) {
        return *chosen == "off" ? fs::path() : to_path(*chosen);
    }
    const std::optional<fs::path> folder = platform::user_folder(platform::UserFolder::cache);
    return folder ? *folder / "southpaw" : fs::path();
}

std::uint64_t CacheFile::checksum(std::span<const std::byte> content) const {
    return hash_of(version_, std::string_view(reinterpret_cast<const char*>(content.data()), content.size()));
}

Bytes CacheFile::read() const {
    try {
        std::uint64_t stored = 0;
        Bytes content = read_file(file_, most_bytes + sizeof stored);
        if (content.size() < sizeof stored) {
            return {};
        }
        std::memcpy(&stored, &content[content.size() - sizeof stored], sizeof stored);
        content.resize(content.size() - sizeof stored);
        return stored == checksum(content) ? std::move(content) : Bytes();
    } catch (const FileError&) {
        return {};
    }
}

void CacheFile::write(Bytes content) const {
    content.resize(content.size() <= most_bytes ? content.size() : 0);
    const std::array sum{checksum(content)};
    content.insert(content.end(), bytes_of(sum).begin(), bytes_of(sum).end());
    std::error_code left_to_write_file;
    fs::create_directories(file_.parent_path(), left_to_write_file);
    try {
        write_file(file_, content);
    } catch (const FileError&) {
        return;
    }
}

} // namespace southpaw::gpu
