#pragma once

#include "gpu/pending_writes.hpp"
#include "gpu/resources.hpp"

namespace southpaw::gpu {

/// Hands out mapped memory in order, from chunks that come round again when the GPU is done with them. It
/// grows with a frame's needs, and gives back chunks that have lain idle.
class TransientRing {
public:
    TransientRing(DeviceCore& device, BufferUse use) : device_(device), use_(use) {}

    Transient allocate(std::size_t size);
    BufferSlice upload(std::span<const std::byte> content);
    /// The same for the encoder, which needs no handle.
    BufferRange upload_range(std::span<const std::byte> content);
    /// Must come before anything is submitted: uploads may not have reached their memory yet.
    void complete_uploads() { pending_.flush(); }
    void end_frame(Serial submitted, Serial finished);
    void clear();

    std::size_t bytes_held() const;

private:
    enum class Phase : std::uint8_t { free, recording, in_flight };

    struct Chunk {
        std::unique_ptr<BufferResource> buffer;
        Phase phase = Phase::free;
        Serial serial = 0;
        int idle_frames = 0;
    };

    /// Gives an offset in the current chunk.
    std::size_t reserve(std::size_t size);
    void start_chunk(std::size_t least_size);

    DeviceCore& device_;
    BufferUse use_;
    std::vector<Chunk> chunks_;
    BufferResource* current_ = nullptr;
    std::size_t used_ = 0;
    PendingWrites pending_;
};

} // namespace southpaw::gpu
