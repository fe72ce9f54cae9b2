#include "file_kind.hpp"

#include <southpaw/assets/font_file.hpp>
#include <southpaw/assets/image_file.hpp>
#include <southpaw/core/error.hpp>
#include <southpaw/core/names.hpp>
#include <southpaw/hlsl/precompiled.hpp>

#include <map>

namespace southpaw::tool {

FileKind file_kind(const std::filesystem::path& file) {
    using enum FileKind;
    // The ending goes first, so that a damaged file meets the reader that can say what is wrong with it.
    const std::map<std::string_view, FileKind> endings{
        {".x", model},    {".obj", model},  {".gltf", model},  {".glb", model}, {".fx", effect},
        {".fxh", effect}, {".fxo", effect}, {".hlsl", effect}, {".png", image}, {".jpg", image},
        {".jpeg", image}, {".bmp", image},  {".tga", image},   {".dds", image}, {".fnt", font}};
    if (const auto known = endings.find(lower_case(to_utf8(file.extension()))); known != endings.end()) {
        return known->second;
    }
    const Bytes content = read_file(file);
    if (hlsl::is_precompiled(content)) {
        return effect;
    }
    if (is_bitmap_font(content)) {
        return font;
    }
    if (is_image(content)) {
        return image;
    }
    throw FileError(file,
                    "is not a model (.x, .obj, .gltf, .glb), an effect (.fx), an image or a BMFont font");
}

} // namespace southpaw::tool
