#pragma once

#include <southpaw/gpu/texture.hpp>

namespace southpaw {

struct TextureFileOptions {
    /// Makes mips for a file that has none and is not compressed. Sprites rarely want them; 3D surfaces do.
    bool mips = false;
};

/// Reads any file that load_image does. Throws FileError.
Texture load_texture(Device& device, const std::filesystem::path& file,
                     const TextureFileOptions& options = {});

} // namespace southpaw
