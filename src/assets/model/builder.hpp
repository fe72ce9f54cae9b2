#pragma once

#include "assets/model/geometry.hpp"
#include "assets/reading.hpp"

#include <southpaw/assets/model_file.hpp>

#include <map>
#include <set>

namespace southpaw::assets {

inline constexpr int max_model_depth = 256; ///< Of nodes inside nodes.

/// Collects a model from the reader of any format, checks each piece, and loads the textures. Its functions
/// throw BadContent.
class ModelBuilder {
public:
    ModelBuilder(std::filesystem::path file, Log log) : file_(std::move(file)), log_(std::move(log)) {}

    const std::filesystem::path& file() const { return file_; }
    /// Names the model, and says each thing once.
    void warn(const std::string& message);

    int add_node(std::string name, std::optional<int> parent, const Matrix& transform);
    /// The first of that name.
    std::optional<int> find_node(const std::string& name) const;
    const Matrix& node_to_model(int node) const { return node_to_model_[node]; }
    /// A node that moves nothing, for skinned meshes: their bones have placed them already.
    int node_for_skins();

    int add_mesh(MeshData mesh, Shading shading);
    int add_material(MaterialData material);
    int default_material();
    void add_part(int node, ModelPart part) { model_.nodes[node].parts.push_back(part); }

    /// The image that the file `owner` names, or a placeholder.
    int image_from_file(const std::filesystem::path& owner, std::string_view name);
    int embedded_image(std::size_t number, ByteView content);
    const Image& image(int index) const { return model_.images[index]; }

    ModelData finish();

private:
    int add_image(Image image);
    int placeholder(const std::string& reason);

    std::filesystem::path file_;
    Log log_;
    ModelData model_;
    std::vector<Matrix> node_to_model_;
    std::map<std::string, int> nodes_by_name_;
    std::map<std::filesystem::path, int> images_by_file_;
    std::map<std::size_t, int> embedded_images_;
    std::size_t image_bytes_ = 0;
    std::optional<int> node_for_skins_;
    std::optional<int> default_material_;
    std::optional<int> placeholder_;
    std::set<std::string> warnings_;
};

/// For formats older than alpha modes. Their exporters fill what they do not use with zeros, and nobody means
/// an invisible surface, or a texture multiplied by black.
void settle_legacy_material(MaterialData& material);

} // namespace southpaw::assets
