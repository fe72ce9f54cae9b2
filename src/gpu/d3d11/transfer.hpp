#pragma once

#include "gpu/d3d11/queue.hpp"
#include "gpu/d3d11/texture.hpp"

// Moves texels to, from and between textures.
namespace southpaw::gpu::d3d11 {

/// No command refers to a new texture, so this need not wait its turn.
void initialise_texture(NativeContext& context, D3dTexture& texture, std::span<const std::byte> texels);
void write_texture(Queue& queue, const D3dTexture& texture, const TextureRegion& region,
                   std::span<const std::byte> texels);
void read_texture(Queue& queue, const D3dTexture& texture, std::span<std::byte> texels);
void generate_mips(Queue& queue, D3dTexture& texture);
void resolve(Queue& queue, const D3dTexture& multisampled, const D3dTexture& plain);

} // namespace southpaw::gpu::d3d11
