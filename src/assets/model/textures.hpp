#pragma once

#include "assets/reading.hpp"
#include "core/file_finder.hpp"

#include <southpaw/assets/model_file.hpp>

#include <map>

namespace southpaw::assets {

/// A `bump` map is a normal map unless it is grey: exporters put both kinds under that name.
enum class MapKind : std::uint8_t { diffuse, normal, bump, specular, emissive };

struct TextureSource {
    std::filesystem::path owner; ///< The file that names it.
    std::string name;
    ByteView embedded; ///< If it is empty, `name` is that of a file. It must stay until the model is read.
};

/// The images of a model, each read once.
class ModelTextures {
public:
    struct Loaded {
        std::optional<int> image;
        std::string problem; ///< Why there is none.
    };

    /// Throws BadContent if the images together pass their limit.
    Loaded load(const TextureSource& source);
    int placeholder();
    const Image& image(int index) const { return images_[index]; }

    // Many materials may ask about one image, so these remember their answers.
    bool is_grey(int index);
    /// A mask that is nearly all on or off is better cut out than blended, as that needs no sorting.
    Transparency transparency_of(int mask);

    /// Hands over the images that the materials use, and renumbers their maps to suit.
    std::vector<Image> take_used(std::span<MaterialData> materials);

private:
    int add(Image image);

    FileFinder finder_;
    std::vector<Image> images_;
    std::map<std::filesystem::path, Loaded> files_;
    std::map<const std::byte*, Loaded> embedded_; ///< By their place, as one may have many names.
    std::map<int, bool> greys_;
    std::map<int, Transparency> masks_;
    std::size_t bytes_ = 0;
    std::optional<int> placeholder_;
};

} // namespace southpaw::assets
