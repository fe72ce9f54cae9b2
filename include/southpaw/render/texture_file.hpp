#pragma once

#include <southpaw/gpu/texture.hpp>

namespace southpaw {

struct TextureFileOptions {
    /// Makes mips for a file that has none and is not compressed. Sprites rarely want them; 3D surfaces do.
    bool mips = false;
    /// Texels of this colour become transparent. The texture is then `rgba8`, whatever the file holds.
    std::optional<Rgba8> color_key;

    bool operator==(const TextureFileOptions&) const = default;
};

/// Reads any file that load_image does. Compressed data goes to the GPU as it is. Throws FileError.
/// Each call makes a texture of its own; Resources::load shares and reloads them.
Texture load_texture(Device& device, const std::filesystem::path& file,
                     const TextureFileOptions& options = {});

/// The same from a file's content; `name` stands for the file in errors.
Texture decode_texture(Device& device, std::span<const std::byte> content,
                       const TextureFileOptions& options = {},
                       const std::filesystem::path& name = "<memory>");

/// What load_texture's textures have in place of a copy in main memory: it reads the file again.
ImageSource texture_source(const std::filesystem::path& file, const TextureFileOptions& options = {});

/// What load_texture and decode_texture do to an image before it goes to the GPU. It needs no device, so any
/// thread may call it.
Image prepare_image(Image image, const TextureFileOptions& options);

} // namespace southpaw
