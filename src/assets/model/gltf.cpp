#include "assets/model/gltf_draco.hpp"
#include "assets/model/gltf_material.hpp"
#include "assets/model/gltf_mesh.hpp"
#include "assets/model/numbers.hpp"
#include "assets/model/readers.hpp"

#include <bit>

namespace southpaw::assets {

namespace {

void check_extensions(const Json& document) {
    constexpr std::array<std::string_view, 8> known{draco_extension,
                                                    "KHR_lights_punctual",
                                                    "KHR_materials_emissive_strength",
                                                    "KHR_materials_pbrSpecularGlossiness",
                                                    "KHR_materials_specular",
                                                    "KHR_materials_unlit",
                                                    "KHR_mesh_quantization",
                                                    "KHR_texture_transform"};
    for (const Json& required : list_in(document, "extensionsRequired")) {
        if (const auto name = required.get<std::string>(); std::ranges::find(known, name) == known.end()) {
            refuse("needs the extension {:.60}, which is not supported", name);
        }
    }
}

Transform transform_in(const Json& node) {
    const auto scale = node.value("scale", std::array{1.0F, 1.0F, 1.0F});
    const auto [x, y, z, w] = node.value("rotation", std::array{0.0F, 0.0F, 0.0F, 1.0F});
    const auto offset = node.value("translation", std::array<float, 3>{});
    return {{scale[0], scale[1], scale[2]},
            Quaternion{x, y, z, w}.normalized(),
            {offset[0], offset[1], offset[2]}};
}

Interpolation interpolation_in(const Json& sampler) {
    const std::string name = sampler.value("interpolation", "LINEAR");
    if (name != "LINEAR" && name != "STEP" && name != "CUBICSPLINE") {
        refuse("is damaged: glTF has no interpolation '{:.40}'", name);
    }
    return name == "LINEAR" ? Interpolation::linear
           : name == "STEP" ? Interpolation::step
                            : Interpolation::cubic;
}

class GltfReader {
public:
    GltfReader(const GltfData& data, ModelBuilder& builder)
        : data_(data), builder_(builder), sources_(list_in(data.document(), "nodes")),
          nodes_(sources_.size()) {}

    void read() {
        add_nodes();
        for (const std::size_t index : shown_) {
            if (sources_[index].contains("mesh")) {
                for (const ModelPart& part : parts_of(sources_[index])) {
                    builder_.add_part(*nodes_[index], part);
                }
            }
        }
        for (const Json& animation : list_in(data_.document(), "animations")) {
            add_clip(animation);
        }
        builder_.convert_from_right_handed();
    }

private:
    int node_at(const Json& index) const { return *nodes_[data_.index_in("nodes", index)]; }

    /// All of them, as a skin may use some that are in no scene. Only those of one scene show their meshes.
    void add_nodes() {
        std::vector<bool> has_parent(sources_.size());
        for (const Json& node : sources_) {
            for (const Json& child : list_in(node, "children")) {
                if (has_parent[data_.index_in("nodes", child)]) {
                    refuse("is damaged: node {} has two parents", whole_number(child));
                }
                has_parent[whole_number(child)] = true;
            }
        }
        const Json& document = data_.document();
        std::vector<bool> in_scene(sources_.size(), !document.contains("scenes"));
        if (document.contains("scenes")) {
            for (const Json& node :
                 list_in(data_.item("scenes", document.value("scene", Json(0))), "nodes")) {
                in_scene[data_.index_in("nodes", node)] = true;
            }
        }
        for (std::size_t i = 0; i < sources_.size(); ++i) {
            if (!has_parent[i]) {
                add_tree(i, std::nullopt, in_scene[i], 0);
            }
        }
        if (const auto lost = std::ranges::find(nodes_, std::optional<int>()); lost != nodes_.end()) {
            refuse("is damaged: node {} is, or is under, a node that is its own ancestor",
                   lost - nodes_.begin());
        }
    }

    void add_tree(std::size_t index, std::optional<int> parent, bool is_shown, int depth) {
        if (depth > max_model_depth) {
            refuse("has nodes nested more than {} deep", max_model_depth);
        }
        const Json& source = sources_[index];
        const std::string name = source.value("name", "");
        nodes_[index] =
            source.contains("matrix")
                ? builder_.add_node(name, parent,
                                    matrix_at(source.at("matrix").get<std::array<double, 16>>(), 0))
                : builder_.add_node(name, parent, transform_in(source));
        if (is_shown) {
            shown_.push_back(index);
        }
        for (const Json& child : list_in(source, "children")) {
            add_tree(whole_number(child), nodes_[index], is_shown, depth + 1);
        }
    }

    int skin_at(const Json& index) {
        const auto [entry, is_new] = skins_.try_emplace(whole_number(index));
        if (is_new) {
            const Json& source = data_.item("skins", index);
            const std::span<const Json> joints = list_in(source, "joints");
            const bool has_matrices = source.contains("inverseBindMatrices");
            const auto matrices =
                has_matrices ? data_.numbers(source.at("inverseBindMatrices"), 16) : std::vector<double>();
            if (has_matrices && matrices.size() < 16 * joints.size()) {
                refuse("is damaged: a skin has {} joints and {} matrices", joints.size(),
                       matrices.size() / 16);
            }
            Skin skin;
            for (std::size_t i = 0; i < joints.size(); ++i) {
                skin.bones.push_back({node_at(joints[i]), has_matrices ? matrix_at(matrices, i) : Matrix()});
            }
            entry->second = builder_.add_skin(std::move(skin));
        }
        return entry->second;
    }

    Surface surface_of(const Json& primitive) {
        if (!primitive.contains("material")) {
            return {builder_.default_material()};
        }
        const auto [entry, is_new] = surfaces_.try_emplace(whole_number(primitive.at("material")));
        if (is_new) {
            entry->second =
                add_gltf_surface(data_, data_.item("materials", primitive.at("material")), builder_);
        }
        return entry->second;
    }

    /// Nodes share the parts of a mesh if they skin and morph it alike.
    const std::vector<ModelPart>& parts_of(const Json& node) {
        const Json key =
            Json::array({node.at("mesh"), node.value("skin", Json()), node.value("weights", Json())});
        const auto [entry, is_new] = parts_.try_emplace(key.dump());
        if (!is_new) {
            return entry->second;
        }
        const Json& mesh = data_.item("meshes", node.at("mesh"));
        PrimitiveUse use{.morph_weights = list_in(node.contains("weights") ? node : mesh, "weights")};
        if (node.contains("skin")) {
            use.bone_count = list_in(data_.item("skins", node.at("skin")), "joints").size();
        }
        for (const Json& primitive : list_in(mesh, "primitives")) {
            builder_.spend(4 * object_cost);
            if (!has_triangles(primitive)) {
                builder_.warn("points and lines are not supported, and are left out");
                continue;
            }
            use.surface = surface_of(primitive);
            MeshData read = read_primitive(data_, primitive, use, builder_);
            const auto skin =
                read.bone_weights.empty() ? std::nullopt : std::optional(skin_at(node.at("skin")));
            entry->second.push_back(
                {builder_.add_mesh(std::move(read), Shading::flat), use.surface.material, skin});
        }
        return entry->second;
    }

    template <class T>
    Track<T> read_track(const Json& sampler) const {
        constexpr int components = sizeof(T) / sizeof(float);
        const std::vector<double> times = data_.numbers(sampler.at("input"), 1);
        const std::vector<double> values = data_.numbers(sampler.at("output"), components);
        Track<T> track{.interpolation = interpolation_in(sampler)};
        const std::size_t count = times.size() * (track.interpolation == Interpolation::cubic ? 3 : 1);
        if (values.size() != count * components) {
            refuse("is damaged: an animation has {} values where its times call for {}",
                   values.size() / components, count);
        }
        for (const double time : times) {
            track.times.push_back(static_cast<float>(time));
        }
        for (std::size_t i = 0; i < count; ++i) {
            track.values.push_back(std::bit_cast<T>(vector_at<components>(values, i)));
        }
        return track;
    }

    void add_clip(const Json& animation) {
        const std::span<const Json> samplers = list_in(animation, "samplers");
        std::map<int, Channel> channels;
        for (const Json& source : list_in(animation, "channels")) {
            const std::size_t sampler = whole_number(source.at("sampler"));
            if (sampler >= samplers.size()) {
                refuse("is damaged: an animation has no sampler {}", sampler);
            }
            const Json& target = source.at("target");
            const auto path = target.at("path").get<std::string>();
            if (path == "weights") {
                builder_.warn("morph targets are not animated: they stay at their resting weights");
            } else if (path == "scale") {
                channels[node_at(target.at("node"))].scale = read_track<Vec3>(samplers[sampler]);
            } else if (path == "rotation") {
                channels[node_at(target.at("node"))].rotation = read_track<Quaternion>(samplers[sampler]);
            } else if (path == "translation") {
                channels[node_at(target.at("node"))].translation = read_track<Vec3>(samplers[sampler]);
            } else {
                builder_.warn(
                    fmt::format("the animation of a '{:.40}' is not supported, and is left out", path));
            }
        }
        Clip clip{animation.value("name", "")};
        for (auto& [node, channel] : channels) {
            clip.channels.emplace_back(std::move(channel)).node = node;
        }
        builder_.add_clip(std::move(clip));
    }

    const GltfData& data_;
    ModelBuilder& builder_;
    std::span<const Json> sources_;         ///< The file's nodes.
    std::vector<std::optional<int>> nodes_; ///< Their numbers in the model.
    std::vector<std::size_t> shown_;
    std::map<std::size_t, int> skins_;
    std::map<std::size_t, Surface> surfaces_;
    std::map<std::string, std::vector<ModelPart>> parts_;
};

} // namespace

void read_gltf(ByteView content, ModelBuilder& builder) {
    try {
        const GltfData data(content, builder);
        check_extensions(data.document());
        GltfReader(data, builder).read();
    } catch (const Json::exception& error) {
        const std::string_view cause = error.what(); // It starts with a code in brackets.
        refuse("is not valid glTF:{:.200}", cause.substr(cause.find(']') + 1));
    }
}

} // namespace southpaw::assets
