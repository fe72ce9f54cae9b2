#include "gpu/transient_ring.hpp"

#include "core/align.hpp"
#include "core/misuse.hpp"
#include "gpu/device_core.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

namespace southpaw::gpu {

namespace {

constexpr std::size_t chunk_size = std::size_t{2} << 20;
constexpr int most_idle_frames = 120;

} // namespace

std::size_t TransientRing::reserve(std::size_t size) {
    if (size == 0 || size > max_buffer_size) {
        misuse("cannot allocate {} bytes of transient memory; the range is 1 to {}", size, max_buffer_size);
    }
    if (current_ == nullptr || size > current_->size() - used_) {
        start_chunk(size);
    }
    const std::size_t offset = used_;
    used_ = align_up(offset + size, slot_alignment);
    return offset;
}

Transient TransientRing::allocate(std::size_t size) {
    const std::size_t offset = reserve(size);
    return {{current_->object().mapped + offset, size}, Access::transient(*current_, offset, size)};
}

BufferRange TransientRing::upload_range(std::span<const std::byte> content) {
    const std::size_t offset = reserve(content.size());
    BufferObject& chunk = current_->object();
    if (use_ == BufferUse::constants) {
        pending_.add(content, chunk.mapped + offset);
    } else { // A fan's indices are read again at once.
        std::memcpy(chunk.mapped + offset, content.data(), content.size());
    }
    return {&chunk, offset, content.size()};
}

BufferSlice TransientRing::upload(std::span<const std::byte> content) {
    const BufferRange range = upload_range(content);
    return Access::transient(*current_, range.offset, range.size);
}

void TransientRing::start_chunk(std::size_t least_size) {
    // Few sizes, so that a request that creeps up from frame to frame finds its chunk again.
    const std::size_t size = std::max(chunk_size, std::bit_ceil(least_size));
    auto chunk = std::ranges::find_if(chunks_, [&](const Chunk& other) {
        return other.phase == Phase::free && other.buffer->size() == size;
    });
    if (chunk == chunks_.end()) {
        chunk =
            chunks_.insert(chunk, {std::make_unique<BufferResource>(device_.shared_from_this(), size, use_)});
    }
    chunk->phase = Phase::recording;
    chunk->idle_frames = 0;
    current_ = chunk->buffer.get();
    used_ = 0;
}

void TransientRing::end_frame(Serial submitted, Serial finished) {
    for (Chunk& chunk : chunks_) {
        if (chunk.phase == Phase::recording) {
            chunk.phase = Phase::in_flight;
            chunk.serial = submitted;
        }
        if (chunk.serial <= finished) {
            chunk.phase = Phase::free;
            ++chunk.idle_frames;
        }
    }
    std::erase_if(chunks_, [](const Chunk& chunk) { return chunk.idle_frames > most_idle_frames; });
    current_ = nullptr;
}

void TransientRing::clear() {
    pending_.drop();
    chunks_.clear();
    current_ = nullptr;
}

std::size_t TransientRing::bytes_held() const {
    std::size_t total = 0;
    for (const Chunk& chunk : chunks_) {
        total += chunk.buffer->size();
    }
    return total;
}

} // namespace southpaw::gpu
