#pragma once

#include <southpaw/core/color.hpp>
#include <southpaw/core/file.hpp>
#include <southpaw/core/format.hpp>
#include <southpaw/core/rect.hpp>

#include <span>

namespace southpaw {

inline constexpr int max_image_side = 16384;
inline constexpr int max_image_layers = 2048; ///< And slices of a volume.
inline constexpr std::size_t max_image_bytes = std::size_t{1} << 30;

enum class ImageKind : std::uint8_t { flat, cube, volume };

/// What the alpha channel means. `opaque` promises that it is 1 everywhere.
enum class AlphaMode : std::uint8_t { straight, premultiplied, opaque };

/// One mip level of one layer. Rows run from the top, slices from the front, and neither is padded.
struct ImageLevel {
    Size size;
    int depth = 1;
    std::size_t offset = 0;
    std::size_t row_bytes = 0; ///< Of a row of blocks, if the format is compressed.
    std::size_t byte_count = 0;
};

/// The shape of an image or texture. Its data is ordered as in a DDS file: layer by layer, each with its
/// mips.
struct ImageDesc {
    Size size;
    Format format = Format::rgba8;
    ImageKind kind = ImageKind::flat;
    int depth = 1;
    int layers = 1; ///< A cube has six: +x, -x, +y, -y, +z, -z.
    int mips = 1;
    AlphaMode alpha = AlphaMode::straight;

    /// Why no image can have this shape, or nothing if one can. The other members need a valid shape.
    std::string fault() const;

    /// The number of levels down to 1×1.
    int full_mip_count() const;
    ImageLevel level(int mip, int layer = 0) const;
    std::size_t byte_count() const;

    bool operator==(const ImageDesc&) const = default;
};

/// Texels in the CPU's memory.
class Image {
public:
    /// All zero. Throws UsageError if `desc` has a fault.
    explicit Image(const ImageDesc& desc);
    /// Also throws UsageError unless `data` has exactly the length that `desc` needs.
    Image(const ImageDesc& desc, Bytes data);
    /// An `rgba8` image of one colour.
    Image(Size size, Rgba8 fill);

    const ImageDesc& desc() const { return desc_; }
    Size size() const { return desc_.size; }
    /// Says what the texels mean, and changes none of them.
    void set_alpha_mode(AlphaMode alpha) { desc_.alpha = alpha; }

    /// Every level and layer, where ImageDesc::level says.
    std::span<std::byte> bytes() { return data_; }
    std::span<const std::byte> bytes() const { return data_; }

    /// The top level of the first layer or slice. These throw UsageError unless the format is `rgba8`.
    std::span<Rgba8> pixels();
    std::span<const Rgba8> pixels() const;
    /// Also throws UsageError outside the image.
    Rgba8& at(int x, int y) { return pixels()[pixel_index(x, y)]; }
    Rgba8 at(int x, int y) const { return pixels()[pixel_index(x, y)]; }

private:
    std::size_t pixel_count() const;
    std::size_t pixel_index(int x, int y) const;

    ImageDesc desc_;
    Bytes data_;
};

} // namespace southpaw
