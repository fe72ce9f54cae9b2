#pragma once

#include "gpu/resources.hpp"

namespace southpaw::gpu {

/// Hands out mapped memory in order, from chunks that come round again when the GPU is done with them. It
/// grows with a frame's needs, and gives back chunks that have lain idle.
class TransientRing {
public:
    TransientRing(DeviceCore& device, BufferUse use) : device_(device), use_(use) {}

    Transient allocate(std::size_t size);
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

    void start_chunk(std::size_t least_size);

    DeviceCore& device_;
    BufferUse use_;
    std::vector<Chunk> chunks_;
    BufferResource* current_ = nullptr;
    std::size_t used_ = 0;
};

} // namespace southpaw::gpu
