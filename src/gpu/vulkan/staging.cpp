#include "gpu/vulkan/staging.hpp"

#include "core/align.hpp"

#include <algorithm>

namespace southpaw::gpu::vulkan {

namespace {

constexpr std::size_t staging_granule = std::size_t{1} << 20;
constexpr std::size_t staging_alignment = 3 * 64; ///< Some texels have 12 bytes.
constexpr Serial most_idle_submissions = 120;

} // namespace

Staging::Room Staging::reserve(std::size_t size, Serial user) {
    // A small request leaves a large chunk alone, so that the latter can fall idle.
    const std::size_t wanted = align_up(size, staging_granule);
    auto chunk = std::ranges::find_if(chunks_, [&](const Chunk& other) {
        return (other.used == 0 || other.last_user == user) && other.used + size <= other.size &&
               other.size <= 2 * wanted;
    });
    if (chunk == chunks_.end()) {
        chunk = chunks_.insert(
            chunk, {std::make_unique<VulkanBuffer>(device_, pool_, wanted, MemoryUse::staging), wanted});
    }
    const std::size_t offset = chunk->used;
    chunk->used += (size + staging_alignment - 1) / staging_alignment * staging_alignment;
    chunk->last_user = user;
    return {{chunk->buffer->handle(), offset}, chunk->buffer->mapped + offset};
}

void Staging::recycle(Serial finished) {
    for (Chunk& chunk : chunks_) {
        chunk.used = chunk.last_user <= finished ? 0 : chunk.used;
    }
    std::erase_if(chunks_,
                  [&](const Chunk& chunk) { return chunk.last_user + most_idle_submissions < finished; });
}

} // namespace southpaw::gpu::vulkan
