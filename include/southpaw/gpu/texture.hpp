#pragma once

#include <southpaw/core/image.hpp>

#include <any>
#include <functional>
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

/// Gives a texture's texels again, after a loss or a reset. It must not use the device.
using ImageSource = std::function<Image()>;

/// Sources for `count` textures whose images are read together, as a font's pages are. Each image is held
/// only from that reading until its source has given it.
std::vector<ImageSource> split_source(std::size_t count, std::function<std::vector<Image>()> read_all);

/// An image on the GPU. Copies share it; it is released when the last has gone and the GPU is done. A
/// multisampled texture is resolved by itself whenever it is sampled, read or presented.
class Texture {
public:
    /// No texture. Its other members throw UsageError.
    Texture() = default;
    /// Throws UsageError if the adapter cannot hold it or do what the options ask.
    /// It keeps the image in main memory, unless it has a `source` and until it is written. If the source
    /// throws or gives another shape, the texture comes back as zeros, with a warning.
    Texture(Device& device, Image image, TextureOptions options = {}, ImageSource source = {});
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
    /// packed. Throws UsageError if the region is not inside its level or the texels are too few, and for a
    /// multisampled or depth texture.
    void write(const TextureRegion& region, std::span<const std::byte> texels, std::size_t pitch = 0) const;
    /// Fills each mip level from the one above. Throws UsageError for a format that the GPU cannot filter and
    /// draw to.
    void generate_mips() const;
    /// Every level and layer. Waits for the GPU, and ends the frame. Throws DeviceLost if it is a target or
    /// writable, and the device is lost; and UsageError if it has stencil.
    Image read() const;

    /// For reloading: this and all its copies trade their texels, size and format with `fresh`. Throws
    /// UsageError if either is a target, or if they differ in kind.
    void replace(const Texture& fresh) const;
    /// How many copies share it.
    long use_count() const { return resource_.use_count(); }

    /// A number that changes whenever the content may have.
    std::uint64_t revision() const;
    /// A place for something derived from the texture, which goes when the texture does. The canvas uses it.
    std::any& companion() const;

private:
    friend gpu::Access;

    std::shared_ptr<gpu::TextureResource> resource_;
};

} // namespace southpaw
