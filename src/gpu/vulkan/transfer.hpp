#pragma once

#include "gpu/vulkan/queue.hpp"
#include "gpu/vulkan/texture.hpp"

// Commands that move bytes and texels, each with its barriers.
namespace southpaw::gpu::vulkan {

void copy_buffer(const Queue& queue, BufferPlace from, BufferPlace to, std::size_t size);

/// Gives a new texture its content, and brings it to its resting layout.
void initialise_texture(Queue& queue, const VulkanTexture& texture, std::span<const std::byte> texels);
void write_texture(Queue& queue, const VulkanTexture& texture, const TextureRegion& region,
                   std::span<const std::byte> texels);
void copy_texture_to_buffer(const Queue& queue, const VulkanTexture& texture, BufferPlace to);

void generate_mips(const Queue& queue, const VulkanTexture& texture);
void resolve(const Queue& queue, const VulkanTexture& multisampled, const VulkanTexture& plain);

} // namespace southpaw::gpu::vulkan
