#pragma once

#include <southpaw/core/image.hpp>

namespace southpaw {

/// Reads a PNG, JPEG, BMP, TGA or DDS file, recognised by its content. Throws FileError.
///
/// A DDS keeps its format, mips, faces and slices wherever a GPU has that format; other files become
/// `rgba8`. Colour-space tags are not applied. The alpha mode is `opaque` if the file can hold no alpha, or
/// if it is `rgba8` or BC1 and uses none.
Image load_image(const std::filesystem::path& file);

/// The same from memory; `name` stands for the file in errors.
Image decode_image(std::span<const std::byte> content, const std::filesystem::path& name = "<memory>");

/// Whether the content starts as a file that decode_image knows. TGA has no signature, so it is a guess
/// there.
bool is_image(std::span<const std::byte> content);

/// The top level of the first layer or slice as `rgba8` with straight alpha. A lone channel becomes grey,
/// signed channels map -1 to 0 and 1 to 255, and floats and integers are clamped.
Image to_rgba8(const Image& image);
/// The same for every level, layer and slice.
Image all_to_rgba8(Image image);

/// One mip level of one layer, face or slice, as a flat image of the same format. Throws UsageError if there
/// is none such.
Image image_part(const Image& image, int mip, int layer = 0);

/// Adds the full chain of mips to an image of any kind that has one level. One that has more, or is
/// compressed, is returned as it is. Colours are weighted by their alpha, so cut-outs get no dark fringes.
Image with_mips(Image image);

/// Saves to_rgba8(image) as an 8-bit RGBA PNG, whole or not at all. Throws FileError.
void save_png(const Image& image, const std::filesystem::path& file);

} // namespace southpaw
