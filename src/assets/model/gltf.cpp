// Assimp trusts a glTF file's references, drops bad faces in silence, and misreads integer attributes and
// bones with equal names. So it gets a checked copy: one buffer of plain numbers, and numbers for names.

#include "assets/model/gltf_material.hpp"
#include "assets/model/readers.hpp"
#include "assets/text.hpp"

namespace southpaw::assets {

namespace {

constexpr std::size_t max_numbers = std::size_t{1} << 27; // In all attributes and indices.
constexpr std::size_t triangle_list = 4;
constexpr std::size_t triangle_fan = 6;
constexpr int uint16_code = 5123;
constexpr int uint32_code = 5125;
constexpr int float_code = 5126;
constexpr const char* draco = "KHR_draco_mesh_compression";

void check_extensions(const Json& document) {
    constexpr std::array<std::string_view, 6> known{draco,
                                                    "KHR_lights_punctual",
                                                    "KHR_materials_pbrSpecularGlossiness",
                                                    "KHR_materials_unlit",
                                                    "KHR_mesh_quantization",
                                                    "KHR_texture_transform"};
    for (const Json& required : list_in(document, "extensionsRequired")) {
        if (const auto name = required.get<std::string>(); std::ranges::find(known, name) == known.end()) {
            refuse("needs the extension {:.60}, which is not supported", name);
        }
    }
}

/// The nodes of the scene that is shown. Checks that all nodes form trees.
std::vector<std::size_t> scene_roots(const GltfData& data) {
    const std::span<const Json> nodes = list_in(data.document(), "nodes");
    std::vector<std::optional<std::size_t>> parents(nodes.size());
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        for (const Json& child : list_in(nodes[i], "children")) {
            if (std::exchange(parents[data.index_in("nodes", child)], i)) {
                refuse("is damaged: node {} has two parents", whole_number(child));
            }
        }
    }
    std::set<std::size_t> roots;
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        std::size_t top = i;
        for (int depth = 0; parents[top]; top = *parents[top]) {
            if (++depth > max_model_depth) {
                refuse("node {} is its own ancestor, or more than {} deep", i, max_model_depth);
            }
        }
        roots.insert(top);
    }
    if (data.document().contains("scenes")) {
        roots.clear();
        for (const Json& node :
             list_in(data.item("scenes", data.document().value("scene", Json(0))), "nodes")) {
            if (const std::size_t index = data.index_in("nodes", node); !parents[index]) {
                roots.insert(index);
            }
        }
    }
    return {roots.begin(), roots.end()};
}

void copy_members(const Json& from, std::initializer_list<const char*> keys, Json& to) {
    for (const char* key : keys) {
        if (from.contains(key)) {
            to[key] = from.at(key);
        }
    }
}

class GltfRewriter {
public:
    GltfRewriter(const GltfData& data, ModelBuilder& builder) : data_(data), builder_(builder) {}

    void import() {
        const Json& source = data_.document();
        output_ = {{"asset", {{"version", "2.0"}}}, {"scene", 0}};
        add("scenes", {{"nodes", scene_roots(data_)}});
        add("extensionsUsed", draco);
        const std::span<const Json> materials = list_in(source, "materials");
        for (std::size_t i = 0; i < materials.size(); ++i) {
            add("materials", {{"name", std::to_string(i)}});
        }
        for (const Json& skin : list_in(source, "skins")) {
            add_skin(skin);
        }
        for (const Json& node : list_in(source, "nodes")) {
            add_node(node);
        }
        if (!output_.contains("meshes")) {
            return;
        }
        add("buffers", {{"uri", "model.bin"}, {"byteLength", buffer_.size()}});
        const std::string text = output_.dump();
        import_with_assimp(
            {.main_file = "model.gltf",
             .files = {{"model.gltf", bytes_of(text)}, {"model.bin", buffer_}},
             .shading = Shading::flat,
             .add_surface = [&](std::size_t i) { return add_gltf_surface(data_, materials[i], builder_); },
             .original_node_name = [&](const std::string& name) { return node_name(name); }},
            builder_);
    }

private:
    std::size_t add(const char* list, Json item) {
        output_[list].push_back(std::move(item));
        return output_[list].size() - 1;
    }

    std::size_t add_view(ByteView bytes) {
        const std::size_t offset = (buffer_.size() + 3) / 4 * 4;
        buffer_.resize(offset);
        buffer_.insert(buffer_.end(), bytes.begin(), bytes.end());
        return add("bufferViews", {{"buffer", 0}, {"byteOffset", offset}, {"byteLength", bytes.size()}});
    }

    template <class T>
    std::size_t add_accessor(const std::vector<double>& numbers, std::size_t components) {
        const std::vector<T> stored(numbers.begin(), numbers.end());
        const std::string type = components == 1    ? "SCALAR"
                                 : components == 16 ? "MAT4"
                                                    : fmt::format("VEC{}", components);
        return add("accessors", {{"bufferView", add_view(std::as_bytes(std::span(stored)))},
                                 {"componentType", std::is_same_v<T, float> ? float_code
                                                   : sizeof(T) == 2         ? uint16_code
                                                                            : uint32_code},
                                 {"count", numbers.size() / components},
                                 {"type", type}});
    }

    /// Of an accessor whose elements must have that many components. Shared data counts at each use.
    const Json& accessor(const Json& index, std::size_t components) {
        const Json& found = data_.item("accessors", index);
        if (GltfData::components_of(found) != components) {
            refuse("is damaged: accessor {} has the wrong type for its use", whole_number(index));
        }
        number_count_ += whole_number(found.at("count")) * components;
        if (number_count_ > max_numbers) {
            refuse("its meshes hold more than the limit of {} numbers", max_numbers);
        }
        return found;
    }

    std::vector<double> indices(const Json& index, std::size_t components, std::size_t limit) {
        std::vector<double> numbers = data_.numbers(accessor(index, components));
        if (!std::ranges::all_of(numbers, [&](double number) { return is_index(number, limit); })) {
            refuse("is damaged: accessor {} has an index that is not below {}", whole_number(index), limit);
        }
        return numbers;
    }

    void add_skin(const Json& skin) {
        std::vector<std::size_t> joints;
        for (const Json& joint : list_in(skin, "joints")) {
            joints.push_back(data_.index_in("nodes", joint));
        }
        std::vector<double> matrices(16 * joints.size());
        if (skin.contains("inverseBindMatrices")) {
            matrices = data_.numbers(accessor(skin.at("inverseBindMatrices"), 16));
        } else {
            for (std::size_t i = 0; i < matrices.size(); ++i) {
                matrices[i] = i % 16 % 5 == 0 ? 1 : 0; // The diagonals.
            }
        }
        if (joints.empty() || matrices.size() < 16 * joints.size()) {
            refuse("is damaged: a skin has {} joints and {} matrices", joints.size(), matrices.size() / 16);
        }
        add("skins", {{"joints", joints}, {"inverseBindMatrices", add_accessor<float>(matrices, 16)}});
    }

    /// With the morph targets at their resting weights.
    std::vector<double> morphed(const Json& primitive, const std::string& name, std::size_t components,
                                std::span<const Json> weights) {
        std::vector<double> numbers =
            data_.numbers(accessor(primitive.at("attributes").at(name), components));
        const std::span<const Json> targets = list_in(primitive, "targets");
        for (std::size_t i = 0; i < std::min(targets.size(), weights.size()); ++i) {
            if (const auto weight = weights[i].get<double>(); weight != 0 && targets[i].contains(name)) {
                const std::vector<double> change = data_.numbers(accessor(targets[i].at(name), components));
                for (std::size_t j = 0; j < std::min(numbers.size(), change.size()); ++j) {
                    numbers[j] += weight * change[j];
                }
            }
        }
        return numbers;
    }

    /// The attributes that matter, and how many components each has.
    std::map<std::string, std::size_t> wanted_attributes(const Json& attributes, bool is_skinned) const {
        std::map<std::string, std::size_t> wanted{{"POSITION", 3}};
        if (attributes.contains("NORMAL")) {
            wanted["NORMAL"] = 3;
        }
        if (attributes.contains("COLOR_0")) {
            wanted["COLOR_0"] =
                GltfData::components_of(data_.item("accessors", attributes.at("COLOR_0"))) == 3 ? 3 : 4;
        }
        const auto want_sets = [&](std::initializer_list<const char*> kinds, std::size_t components) {
            constexpr int most_sets = 8;
            for (int set = 0; set < most_sets && attributes.contains(*kinds.begin() + std::to_string(set));
                 ++set) {
                for (const char* kind : kinds) {
                    wanted[kind + std::to_string(set)] = components;
                }
            }
        };
        want_sets({"TEXCOORD_"}, 2);
        if (is_skinned) {
            want_sets({"JOINTS_", "WEIGHTS_"}, 4);
        }
        return wanted;
    }

    /// Assimp fills in the accessors of a compressed primitive, so they pass as they are.
    std::size_t add_compressed_accessor(const Json& index, std::size_t components) {
        Json copy;
        copy_members(accessor(index, components), {"componentType", "count", "type"}, copy);
        return add("accessors", copy);
    }

    Json rewrite_primitive(const Json& primitive, std::span<const Json> weights, bool is_skinned) {
        const Json& attributes = primitive.at("attributes");
        const std::size_t vertices =
            whole_number(data_.item("accessors", attributes.at("POSITION")).at("count"));
        const std::size_t mode = whole_number(primitive, "mode", triangle_list);
        Json result{{"mode", mode}};
        if (primitive.contains("material")) {
            result["material"] = data_.index_in("materials", primitive.at("material"));
        }
        const Json compressed = primitive.value("extensions", Json::object()).value(draco, Json());
        if (!compressed.is_null()) {
            result["extensions"][draco]["bufferView"] = add_view(data_.view(compressed.at("bufferView")));
        }

        for (const auto& [name, components] : wanted_attributes(attributes, is_skinned)) {
            const Json& index = attributes.at(name);
            if (whole_number(data_.item("accessors", index).at("count")) != vertices) {
                refuse("is damaged: a primitive's {} and POSITION differ in count", name);
            }
            Json& added = result["attributes"][name];
            if (!compressed.is_null() && compressed.at("attributes").contains(name)) {
                result["extensions"][draco]["attributes"][name] =
                    whole_number(compressed.at("attributes").at(name));
                if (data_.item("accessors", index).at("componentType") != float_code && name != "COLOR_0" &&
                    !name.starts_with("JOINTS_")) {
                    refuse("has a Draco-compressed {} of integers, which is not supported", name);
                }
                added = add_compressed_accessor(index, components);
            } else if (name.starts_with("JOINTS_")) {
                added = add_accessor<std::uint16_t>(indices(index, components, 1 << 16), components);
            } else {
                added = add_accessor<float>(morphed(primitive, name, components, weights), components);
            }
        }

        std::size_t corners = vertices;
        if (primitive.contains("indices")) {
            const Json& index = primitive.at("indices");
            corners = whole_number(data_.item("accessors", index).at("count"));
            result["indices"] = compressed.is_null()
                                    ? add_accessor<std::uint32_t>(indices(index, 1, vertices), 1)
                                    : add_compressed_accessor(index, 1);
        }
        if (mode > triangle_fan || corners < 3 || (mode == triangle_list && corners % 3 != 0)) {
            refuse("is damaged: a primitive of mode {} has {} corners", mode, corners);
        }
        return result;
    }

    /// Nothing if it has no triangles.
    std::optional<std::size_t> add_mesh(const Json& node) {
        const Json& mesh = data_.item("meshes", node.at("mesh"));
        const std::span<const Json> weights = list_in(node.contains("weights") ? node : mesh, "weights");
        Json primitives;
        for (const Json& primitive : list_in(mesh, "primitives")) {
            if (whole_number(primitive, "mode", triangle_list) < triangle_list) {
                builder_.warn("points and lines are not supported, and are left out");
            } else if (primitive.at("attributes").contains("POSITION")) {
                primitives.push_back(rewrite_primitive(primitive, weights, node.contains("skin")));
            }
        }
        return primitives.empty() ? std::nullopt : std::optional(add("meshes", {{"primitives", primitives}}));
    }

    void add_node(const Json& node) {
        Json copy{{"name", std::to_string(list_in(output_, "nodes").size())}};
        for (const Json& child : list_in(node, "children")) {
            copy["children"].push_back(whole_number(child));
        }
        copy_members(node, {"matrix", "translation", "rotation", "scale"}, copy);
        if (node.contains("mesh")) {
            // Assimp keeps the bones in the mesh, so nodes share one only if they pose it alike.
            Json pose;
            copy_members(node, {"mesh", "skin", "weights"}, pose);
            const auto [entry, is_new] = meshes_by_pose_.try_emplace(pose.dump());
            if (is_new) {
                entry->second = add_mesh(node);
            }
            if (entry->second) {
                copy["mesh"] = *entry->second;
                if (node.contains("skin")) {
                    copy["skin"] = data_.index_in("skins", node.at("skin"));
                }
            }
        }
        add("nodes", copy);
    }

    std::string node_name(const std::string& number) const {
        const auto index = to_number<std::size_t>(number); // Assimp adds a root above several.
        return index ? data_.item("nodes", *index).value("name", "") : "";
    }

    const GltfData& data_;
    ModelBuilder& builder_;
    Json output_;
    Bytes buffer_;
    std::size_t number_count_ = 0;
    std::map<std::string, std::optional<std::size_t>> meshes_by_pose_;
};

} // namespace

void read_gltf(ByteView content, ModelBuilder& builder) {
    try {
        const GltfData data(content, builder.file());
        check_extensions(data.document());
        GltfRewriter(data, builder).import();
    } catch (const Json::exception& error) {
        const std::string_view cause = error.what(); // It starts with a code in brackets.
        refuse("is not valid glTF:{:.200}", cause.substr(cause.find(']') + 1));
    }
}

} // namespace southpaw::assets
