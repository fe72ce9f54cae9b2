#include "file_kind.hpp"

#include <southpaw/assets/font_file.hpp>
#include <southpaw/assets/image_file.hpp>
#include <southpaw/core/encoding.hpp>
#include <southpaw/core/error.hpp>
#include <southpaw/core/names.hpp>
#include <southpaw/hlsl/precompiled.hpp>

#include <algorithm>
#include <map>

namespace southpaw::tool {

namespace fs = std::filesystem;

std::optional<FileKind> kind_by_ending(const fs::path& file) {
    using enum FileKind;
    static const std::map<std::string_view, FileKind> endings{
        {".x", model},   {".obj", model},  {".gltf", model}, {".glb", model},   {".fbx", model},
        {".fx", effect}, {".fxh", effect}, {".fxo", effect}, {".hlsl", effect}, {".spfx", effect},
        {".png", image}, {".jpg", image},  {".jpeg", image}, {".bmp", image},   {".tga", image},
        {".dds", image}, {".fnt", font},   {".ttf", font},   {".otf", font},    {".ttc", font},
        {".toml", scene}};
    const auto known = endings.find(lower_case(to_utf8(file.extension())));
    return known != endings.end() ? std::optional(known->second) : std::nullopt;
}

FileKind file_kind(const fs::path& file) {
    // The ending goes first, so that a damaged file meets the reader that can say what is wrong with it.
    if (const std::optional<FileKind> kind = kind_by_ending(file)) {
        return *kind;
    }
    const Bytes content = read_as_utf8(file);
    if (hlsl::is_precompiled(content)) {
        return FileKind::effect;
    }
    if (is_bitmap_font(content) || is_outline_font(content)) {
        return FileKind::font;
    }
    if (is_image(content)) {
        return FileKind::image;
    }
    throw FileError(file,
                    "is not a model (.x, .obj, .gltf, .glb, .fbx), an effect (.fx, .hlsl), a scene (.toml), "
                    "an image or a font");
}

std::vector<fs::path> files_beside(const fs::path& file, bool effects) {
    std::vector<fs::path> files;
    std::error_code error;
    for (fs::directory_iterator entry(file.has_parent_path() ? file.parent_path() : ".", error), end;
         !error && entry != end; entry.increment(error)) {
        const fs::path name = entry->path().filename();
        const std::optional<FileKind> kind = kind_by_ending(name);
        const bool is_header = equal_ignoring_case(to_utf8(name.extension()), ".fxh");
        if (std::error_code ignored;
            kind && (kind == FileKind::effect) == effects && !is_header && entry->is_regular_file(ignored)) {
            files.push_back(file.parent_path() / name);
        }
    }
    std::ranges::sort(files, {}, [](const fs::path& path) { return lower_case(to_utf8(path)); });
    return files;
}

} // namespace southpaw::tool
