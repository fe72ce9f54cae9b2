#pragma once

#include <southpaw/core/image.hpp>

#include <any>
#include <memory>

namespace southpaw {

class Device;

namespace gpu {
class TextureResource;
struct Access;
} // namespace gpu

struct TextureOptions {
    bool target = false;   ///< Whether a RenderTarget may draw into it.
    bool writable = false; ///< Whether it may fill a u slot.
    int samples = 1;       ///< For a target. A count that the adapter lacks falls to the next lower one.
    std::string name;      ///< For messages and debuggers.
};

/// A part of one mip level of one layer.
struct TextureRegion {
    Rect rect;
    int mip = 0;
    int layer = 0; ///< Or the slice of a volume.
    /// Promises that no draw so far reads it, so that a write need not end the batch that is being gathered.
    bool unused = false;
};

/// An image on the GPU. Copies share it; it is released when the last has gone and the GPU is done. A
/// multisampled texture is resolved by itself whenever it is sampled, read or presented.
class Texture {
public:
    /// No texture. Its other members throw UsageError.
    Texture() = default;
    /// Throws UsageError if the adapter cannot hold it or do what the options ask.
    Texture(Device& device, Image image, TextureOptions options = {});
    /// All zero, or all 1 for a depth format.
    Texture(Device& device, const ImageDesc& desc, TextureOptions options = {});

    explicit operator bool() const { return resource_ != nullptr; }
    bool operator==(const Texture&) const = default;
    /// The same for all copies, and for no other texture that exists; 0 for no texture.
    std::uintptr_t identity() const { return reinterpret_cast<std::uintptr_t>(resource_.get()); }

    const ImageDesc& desc() const;
    const TextureOptions& options() const;
    Size size() const { return desc().size; }

    /// Takes effect between the draws before it and those after. Rows are `pitch` bytes apart; 0 means
    /// packed.
    void write(const TextureRegion& region, std::span<const std::byte> texels, std::size_t pitch = 0) const;
    /// Fills each mip level from the one above.
    void generate_mips() const;
    /// Every level and layer. Waits for the GPU, and ends the frame.
    Image read() const;

    /// A number that changes whenever the content may have.
    std::uint64_t revision() const;
    /// A place for something derived from the texture, which goes when the texture does. The canvas uses it.
    std::any& companion() const;

private:
    friend gpu::Access;

    std::shared_ptr<gpu::TextureResource> resource_;
};

} // namespace southpaw
