#pragma once

#include "assets/model/geometry.hpp"
#include "assets/model/textures.hpp"

#include <southpaw/assets/model_file.hpp>

#include <map>
#include <set>

namespace southpaw::assets {

inline constexpr int max_model_depth = 256; ///< Of nodes inside nodes.
/// About what a small object or a string takes, in the unit of ModelBuilder::spend.
inline constexpr std::size_t object_cost = 16;
/// The same for looking for a file.
inline constexpr std::size_t lookup_cost = 2048;

/// A material, and the texture coordinates that it wants.
struct Surface {
    int material = 0;
    std::size_t texcoord_set = 0;
    Matrix texcoord_transform; ///< From the file's (u, v, 0) to ours.

    Vec2 texcoord(Vec2 stored) const { return texcoord_transform.transform_point({stored, 0}); }
};

/// For formats whose v runs upwards.
inline Matrix flip_v() {
    return Matrix::scaling({1, -1, 1}) * Matrix::translation({0, 1, 0});
}

/// Collects a model from the reader of any format, checks each piece, and loads the textures. Its functions
/// throw BadContent.
class ModelBuilder {
public:
    ModelBuilder(std::filesystem::path file, Log log, const ModelOptions& options)
        : file_(std::move(file)), log_(std::move(log)), options_(options) {}

    const std::filesystem::path& file() const { return file_; }
    const ModelOptions& options() const { return options_; }
    /// Names the model, and says each thing once. After many warnings it falls silent.
    void warn(const std::string& message);
    /// Counts numbers that are about to be made, or work or memory that is worth as many, so that a small
    /// file cannot ask for much of either. Shared data counts at each use.
    void spend(std::size_t numbers);
    /// Each byte of the model's files adds to what may be spent.
    void allow_for(std::size_t file_bytes) { max_numbers_ += 4 * file_bytes; }

    int add_node(std::string name, std::optional<int> parent, const Matrix& transform);
    int add_node(std::string name, std::optional<int> parent, const Transform& transform);
    /// The first of that name.
    std::optional<int> find_node(const std::string& name) const;
    const Matrix& node_to_model(int node) const { return node_to_model_[node]; }

    int add_mesh(MeshData mesh, Shading shading);
    int add_material(MaterialData material);
    int default_material();
    int add_skin(Skin skin);
    void add_part(int node, ModelPart part);
    /// It lasts until its last key, if that is later than its duration.
    void add_clip(Clip clip);

    /// Gives the material a map. One that is missing or unreadable gets a warning, and a placeholder if it is
    /// the diffuse map.
    void set_map(MaterialData& material, MapKind kind, const TextureSource& source);
    /// Lets the alpha of the diffuse map cut out or blend. Returns whether there is any.
    bool use_texture_alpha(MaterialData& material);

    /// For a reader to call last, if it has given right-handed data with anticlockwise front faces.
    void convert_from_right_handed();
    ModelData finish();

private:
    std::filesystem::path file_;
    Log log_;
    ModelOptions options_;
    ModelData model_;
    ModelTextures textures_;
    std::vector<Matrix> node_to_model_;
    std::map<std::string, int> nodes_by_name_;
    std::optional<int> default_material_;
    std::size_t numbers_ = 0;
    std::size_t max_numbers_ = std::size_t{1} << 25;
    std::size_t placed_triangles_ = 0;
    std::size_t placed_meshes_ = 0;
    std::set<std::string> warnings_;
};

/// For formats older than alpha modes. Their exporters fill what they do not use with zeros, and nobody means
/// an invisible surface, or a map multiplied by black.
void settle_legacy_material(MaterialData& material);

} // namespace southpaw::assets
