#include "assets/model/fbx_animation.hpp"
#include "assets/model/fbx_geometry.hpp"
#include "assets/model/numbers.hpp"
#include "assets/model/readers.hpp"
#include "assets/model/weights.hpp"

namespace southpaw::assets {

namespace {

/// From the file's axes and units to metres, with x to the right, y up and z to the front.
Matrix standard_axes(const FbxProperties& settings) {
    const auto metres = static_cast<float>(settings.number("UnitScaleFactor", 1) / 100);
    Matrix matrix = Matrix::scaling(0);
    int ours = 0;
    for (const std::string name : {"CoordAxis", "UpAxis", "FrontAxis"}) {
        const double theirs = settings.number(name, ours);
        if (!is_index(theirs, 3) || matrix[static_cast<int>(theirs)] != Vec4(0) || metres <= 0) {
            refuse("is damaged: its {} is {}, and its unit {} m", name, theirs, metres);
        }
        matrix[static_cast<int>(theirs)][ours++] = settings.number(name + "Sign", 1) < 0 ? -metres : metres;
    }
    return matrix;
}

class FbxReader {
public:
    FbxReader(const FbxDocument& document, ModelBuilder& builder)
        : document_(document), builder_(builder), materials_(document, builder) {}

    void read() {
        const int root = builder_.add_node("", std::nullopt, standard_axes(document_.settings()));
        add_children(document_.scene(), root, nullptr, 0);
        // Only now, as a mesh may name bones that follow it.
        for (const FbxObject* model : models_) {
            place_geometry(*model);
        }
        for (const FbxObject* stack : document_.objects_of("AnimationStack")) {
            add_fbx_clip(*stack, nodes_, builder_);
        }
        builder_.convert_from_right_handed();
    }

private:
    using Objects = std::vector<const FbxObject*>;

    void add_children(const FbxObject& parent, int parent_node, const FbxJoint* parent_joint, int depth) {
        if (depth > max_model_depth) {
            refuse("has nodes nested more than {} deep", max_model_depth);
        }
        for (const auto& [model, property] : parent.inputs) {
            if (model->type != "Model" || !property.empty()) { // A camera's target is linked to a property.
                continue;
            }
            const FbxJoint joint(model->properties, parent_joint);
            const int node = builder_.add_node(model->name, parent_node, joint.transform(joint.rest()));
            if (!nodes_.try_emplace(model, FbxNode{node, joint}).second) {
                refuse("is damaged: node '{}' has two parents", model->name);
            }
            models_.push_back(model);
            add_children(*model, node, &joint, depth + 1);
        }
    }

    void place_geometry(const FbxObject& model) {
        const Objects geometries = model.inputs_of("Geometry");
        if (geometries.empty()) {
            return;
        }
        const Transform offset = geometric_transform(model.properties);
        const int own = nodes_.at(&model).node;
        const int holder = offset == Transform() ? own : builder_.add_node("", own, offset);
        const Objects materials = model.inputs_of("Material");
        for (const FbxObject* geometry : geometries) {
            if (geometry->kind != "Mesh") {
                builder_.warn(
                    fmt::format("{:.40} geometry is not supported, and is left out", geometry->kind));
                continue;
            }
            builder_.spend(materials.size());
            const auto [entry, is_new] = parts_.try_emplace({geometry, materials});
            if (is_new) {
                entry->second = add_parts(*geometry, materials, holder, offset.matrix());
            }
            for (const ModelPart& part : entry->second) {
                builder_.add_part(holder, part);
            }
        }
    }

    std::vector<ModelPart> add_parts(const FbxObject& geometry, const Objects& materials, int holder,
                                     const Matrix& offset) {
        builder_.spend(geometry.search_cost() * (1 + materials.size()) + geometry["Vertices"].numbers.size() +
                       4 * geometry["PolygonVertexIndex"].numbers.size());
        std::optional<Skinning> skinning;
        for (const FbxObject* deformer : geometry.inputs_of("Deformer")) {
            if (deformer->kind == "Skin" && !skinning) {
                skinning = read_skin(*deformer, geometry["Vertices"].numbers.size() / 3, holder, offset);
            } else {
                builder_.warn(
                    deformer->kind == "BlendShape"
                        ? "morph targets are not supported, and are left out"
                        : fmt::format("a {:.40} deformer is not supported, and is left out", deformer->kind));
            }
        }
        const FbxSlots slots = [&](double slot) -> const FbxSurface& {
            return materials_.surface_of(
                is_index(slot, materials.size()) ? materials[static_cast<std::size_t>(slot)] : nullptr);
        };
        std::vector<ModelPart> parts;
        for (auto& [material, mesh] : read_fbx_geometry(
                 geometry, slots, skinning ? skinning->weights : std::span<const BoneWeights>(), builder_)) {
            parts.push_back({builder_.add_mesh(std::move(mesh), Shading::smooth), material,
                             skinning ? std::optional(skinning->skin) : std::nullopt});
        }
        return parts;
    }

    Skinning read_skin(const FbxObject& deformer, std::size_t point_count, int holder, const Matrix& offset) {
        Skin skin;
        WeightTable table(point_count, builder_);
        builder_.spend(deformer.inputs.size());
        for (const FbxObject* cluster : deformer.inputs_of("Deformer")) {
            const std::vector<double>& points = (*cluster)["Indexes"].numbers;
            const std::vector<double>& weights = (*cluster)["Weights"].numbers;
            const std::vector<double>& to_bone = (*cluster)["Transform"].numbers;
            if (points.size() != weights.size() || to_bone.size() != 16) {
                refuse("is damaged: bone '{}' lacks its matrix or some of its weights", cluster->name);
            }
            builder_.spend(cluster->search_cost() + points.size() + to_bone.size());
            const Objects bones = cluster->inputs_of("Model");
            if (bones.empty() || !nodes_.contains(bones[0])) {
                builder_.warn(
                    fmt::format("bone '{}' is ignored: it has no node in the scene", cluster->name));
                continue;
            }
            for (std::size_t i = 0; i < points.size(); ++i) {
                table.add(points[i], skin.bones.size(), static_cast<float>(weights[i]));
            }
            skin.bones.push_back({nodes_.at(bones[0]).node, offset * matrix_at(to_bone, 0)});
        }
        return table.finish(std::move(skin), holder);
    }

    const FbxDocument& document_;
    ModelBuilder& builder_;
    FbxMaterials materials_;
    FbxNodes nodes_;
    Objects models_; ///< In the order of their nodes.
    std::map<std::pair<const FbxObject*, Objects>, std::vector<ModelPart>>
        parts_; ///< By geometry and materials.
};

} // namespace

void read_fbx(ByteView content, ModelBuilder& builder) {
    const FbxDocument document(content, builder);
    FbxReader(document, builder).read();
}

} // namespace southpaw::assets
