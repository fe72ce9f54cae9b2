#pragma once

#include <southpaw/gpu/device.hpp>

namespace southpaw::gpu {

/// The one that the descriptor, the environment or the system names; empty for none.
std::filesystem::path cache_folder(const DeviceDesc& desc);

/// A file of what a driver has compiled. Drivers trust such data blindly, so it has a checksum. Being only a
/// cache, it never fails: what cannot be read is empty, and what cannot be written is dropped.
class CacheFile {
public:
    /// Every program on the machine adds to it and reads it all. Past this it starts again.
    static constexpr std::size_t most_bytes = std::size_t{32} << 20;

    /// Content that was written under another `version` is not read.
    CacheFile(std::filesystem::path file, std::uint64_t version)
        : file_(std::move(file)), version_(version) {}

    Bytes read() const;
    /// Whole or not at all, so that several programs may write at once.
    void write(Bytes content) const;

private:
    std::uint64_t checksum(std::span<const std::byte> content) const;

    std::filesystem::path file_;
    std::uint64_t version_;
};

} // namespace southpaw::gpu
