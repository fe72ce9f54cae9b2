#include "assets/model/fbx_geometry.hpp"

#include "assets/model/numbers.hpp"
#include "assets/model/polygon.hpp"

namespace southpaw::assets {

namespace {

struct FbxCorner {
    std::size_t number = 0;
    std::size_t point = 0;
    std::size_t polygon = 0;
};

/// An attribute of `N` numbers, which a file may give by corner, by point, by polygon or once, and directly
/// or through indices.
template <int N>
class FbxLayer {
public:
    FbxLayer(const FbxRecord& element, std::string_view values, std::string_view indices)
        : name_(element.name), values_(element[values].numbers) {
        const std::string_view mapping = element["MappingInformationType"].text();
        if (mapping == "ByPolygonVertex") {
            key_ = &FbxCorner::number;
        } else if (mapping.starts_with("ByVert") || mapping == "ByControlPoint") {
            key_ = &FbxCorner::point;
        } else if (mapping == "ByPolygon") {
            key_ = &FbxCorner::polygon;
        } else if (mapping == "NoMappingInformation") {
            values_ = {};
        } else if (mapping != "AllSame" && !values_.empty()) {
            refuse("has a {} that is mapped '{:.40}', which is not supported", name_, mapping);
        }
        if (element["ReferenceInformationType"].text().starts_with("Index")) {
            indices_ = element[indices].numbers;
        }
    }

    explicit operator bool() const { return !values_.empty(); }

    glm::vec<N, float> at(const FbxCorner& corner, float absent = 0) const {
        const std::size_t key = key_ != nullptr ? corner.*key_ : 0;
        if (!indices_.empty() && key >= indices_.size()) {
            refuse("is damaged: a {} has too few indices", name_);
        }
        const double index = indices_.empty() ? static_cast<double>(key) : indices_[key];
        if (values_.empty() || index == -1) {
            return glm::vec<N, float>(absent);
        }
        if (!is_index(index, values_.size() / N)) {
            refuse("is damaged: a {} has no value {}", name_, index);
        }
        return vector_at<N>(values_, static_cast<std::size_t>(index));
    }

private:
    std::string_view name_;
    std::span<const double> values_;
    std::span<const double> indices_;
    std::size_t FbxCorner::* key_ = nullptr;
};

/// The set of that name, or else the first.
FbxLayer<2> texcoord_layer(const FbxObject& geometry, std::string_view name) {
    const std::vector<FbxRecord>& elements = geometry.record->children;
    const auto found = std::ranges::find_if(elements, [&](const FbxRecord& element) {
        return element.name == "LayerElementUV" && !name.empty() && element["Name"].text() == name;
    });
    return {found != elements.end() ? *found : geometry["LayerElementUV"], "UV", "UVIndex"};
}

class FbxGeometryReader {
public:
    FbxGeometryReader(const FbxObject& geometry, const FbxSlots& slots, std::span<const BoneWeights> weights,
                      ModelBuilder& builder)
        : builder_(builder), geometry_(geometry), slots_(slots), weights_(weights),
          points_(geometry["Vertices"].numbers),
          normals_(geometry["LayerElementNormal"], "Normals", "NormalsIndex"),
          tangents_(geometry["LayerElementTangent"], "Tangents", "TangentsIndex"),
          binormals_(geometry["LayerElementBinormal"], "Binormals", "BinormalsIndex"),
          colors_(geometry["LayerElementColor"], "Colors", "ColorIndex"),
          materials_(geometry["LayerElementMaterial"], "Materials", "") {}

    std::map<int, MeshData> read() {
        std::vector<FbxCorner> polygon;
        FbxCorner corner;
        for (const double stored : geometry_["PolygonVertexIndex"].numbers) {
            const double point =
                stored < 0 ? -stored - 1 : stored; // The last of each polygon is complemented.
            if (!is_index(point, points_.size() / 3)) {
                refuse("is damaged: a face of '{}' uses point {} of {}", geometry_.name, point,
                       points_.size() / 3);
            }
            corner.point = static_cast<std::size_t>(point);
            polygon.push_back(corner);
            ++corner.number;
            if (stored < 0) {
                add_face(polygon);
                polygon.clear();
                ++corner.polygon;
            }
        }
        if (!polygon.empty()) {
            refuse("is damaged: the last face of '{}' does not end", geometry_.name);
        }
        return std::move(meshes_);
    }

private:
    void add_face(std::span<const FbxCorner> polygon) {
        if (polygon.size() < 3) {
            return;
        }
        if (polygon.size() > 4) { // The rest have been paid for with their indices.
            builder_.spend(8 * polygon.size());
        }
        const FbxSurface& used = slots_(materials_.at(polygon[0]).x);
        MeshData& mesh = meshes_[used.surface.material];
        auto texcoords = texcoords_.find(&used);
        if (texcoords == texcoords_.end()) {
            texcoords = texcoords_.emplace(&used, texcoord_layer(geometry_, used.texcoord_set)).first;
        }
        for (const FbxCorner& corner : polygon) {
            mesh.positions.push_back(vector_at<3>(points_, corner.point));
            mesh.normals.push_back(normals_.at(corner));
            if (texcoords->second) {
                mesh.texcoords.push_back(used.surface.texcoord(texcoords->second.at(corner)));
            }
            if (colors_) {
                const Vec4 color = colors_.at(corner, 1);
                mesh.colors.emplace_back(Color{color.r, color.g, color.b, color.a});
            }
            if (normals_ && tangents_ && binormals_) { // The file's v runs upwards.
                mesh.tangents.push_back(
                    signed_tangent(mesh.normals.back(), tangents_.at(corner), -binormals_.at(corner)));
            }
            if (!weights_.empty()) {
                mesh.bone_weights.push_back(weights_[corner.point]);
            }
        }
        add_polygon(mesh, polygon.size(), builder_);
    }

    ModelBuilder& builder_;
    const FbxObject& geometry_;
    const FbxSlots& slots_;
    std::span<const BoneWeights> weights_;
    std::span<const double> points_;
    FbxLayer<3> normals_;
    FbxLayer<3> tangents_;
    FbxLayer<3> binormals_;
    FbxLayer<4> colors_;
    FbxLayer<1> materials_;
    std::map<const FbxSurface*, FbxLayer<2>> texcoords_;
    std::map<int, MeshData> meshes_;
};

} // namespace

std::map<int, MeshData> read_fbx_geometry(const FbxObject& geometry, const FbxSlots& slots,
                                          std::span<const BoneWeights> weights, ModelBuilder& builder) {
    return FbxGeometryReader(geometry, slots, weights, builder).read();
}

} // namespace southpaw::assets
