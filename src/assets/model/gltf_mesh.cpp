#include "assets/model/gltf_mesh.hpp"

#include "assets/model/gltf_draco.hpp"
#include "assets/model/numbers.hpp"
#include "assets/model/weights.hpp"

#include <numeric>

namespace southpaw::assets {

namespace {

constexpr std::size_t triangle_list = 4;
constexpr std::size_t triangle_strip = 5;
constexpr std::size_t triangle_fan = 6;

class PrimitiveReader {
public:
    PrimitiveReader(const GltfData& data, const Json& primitive, const PrimitiveUse& use,
                    ModelBuilder& builder)
        : data_(data), primitive_(primitive), use_(use), builder_(builder),
          vertex_count_(whole_number(accessor_of("POSITION").at("count"))) {
        if (const Json& extensions = object_in(primitive, "extensions");
            extensions.contains(draco_extension)) {
            draco_ = decode_draco(data, extensions.at(draco_extension), builder);
            vertex_count_ = draco_->vertex_count;
        }
    }

    MeshData read() const {
        MeshData mesh{.positions = vectors<3>("POSITION"), .normals = vectors<3>("NORMAL")};
        for (const Vec2 stored : vectors<2>(fmt::format("TEXCOORD_{}", use_.surface.texcoord_set))) {
            mesh.texcoords.push_back(use_.surface.texcoord(stored));
        }
        if (has("COLOR_0") && GltfData::components_of(accessor_of("COLOR_0")) == 3) {
            for (const Vec3 color : vectors<3>("COLOR_0")) {
                mesh.colors.emplace_back(Color{color.r, color.g, color.b});
            }
        } else {
            for (const Vec4 color : vectors<4>("COLOR_0")) {
                mesh.colors.emplace_back(Color{color.r, color.g, color.b, color.a});
            }
        }
        if (has("NORMAL")) {
            for (const Vec4 tangent : vectors<4>("TANGENT")) {
                mesh.tangents.emplace_back(Vec3(tangent),
                                           -tangent.w); // Its sign is that of upwards, against v.
            }
        }
        if (use_.bone_count > 0 && has("JOINTS_0")) {
            mesh.bone_weights = bone_weights();
        }
        mesh.indices = triangles();
        // Making normals takes a vertex for each corner.
        const auto is_usable = [](Vec3 normal) { return normal != Vec3(0) && is_finite({normal, 0}); };
        const bool has_normals = !mesh.normals.empty() && std::ranges::all_of(mesh.normals, is_usable);
        builder_.spend(mesh.indices.size() * (has_normals ? 1 : 6));
        return mesh;
    }

private:
    bool has(const std::string& name) const { return primitive_.at("attributes").contains(name); }
    const Json& accessor_of(const std::string& name) const {
        return data_.item("accessors", primitive_.at("attributes").at(name));
    }

    std::vector<double> numbers(const std::string& name, std::size_t components) const {
        std::vector<double> values;
        if (draco_ && draco_->attributes.contains(name)) {
            values = draco_->attributes.at(name);
            GltfData::normalize(accessor_of(name), values);
        } else {
            values = data_.numbers(primitive_.at("attributes").at(name), components);
        }
        if (values.size() != vertex_count_ * components) {
            refuse("is damaged: a primitive's {} and POSITION differ in count", name);
        }
        return values;
    }

    void morph(const std::string& name, std::size_t components, std::vector<double>& values) const {
        const std::size_t changed = name == "TANGENT" ? 3 : components;
        const std::span<const Json> targets = list_in(primitive_, "targets");
        builder_.spend(targets.size());
        for (std::size_t i = 0; i < std::min(targets.size(), use_.morph_weights.size()); ++i) {
            if (const auto weight = use_.morph_weights[i].get<double>();
                weight != 0 && targets[i].contains(name)) {
                const std::vector<double> change = data_.numbers(targets[i].at(name), changed);
                for (std::size_t j = 0; j < std::min(vertex_count_ * changed, change.size()); ++j) {
                    values[j / changed * components + j % changed] += weight * change[j];
                }
            }
        }
    }

    /// Empty if the primitive lacks the attribute.
    template <int N>
    std::vector<glm::vec<N, float>> vectors(const std::string& name) const {
        if (!has(name)) {
            return {};
        }
        std::vector<double> values = numbers(name, N);
        morph(name, N, values);
        std::vector<glm::vec<N, float>> result(vertex_count_);
        for (std::size_t i = 0; i < result.size(); ++i) {
            result[i] = vector_at<N>(values, i);
        }
        return result;
    }

    std::vector<BoneWeights> bone_weights() const {
        WeightTable table(vertex_count_, builder_);
        for (int set = 0; has(fmt::format("JOINTS_{}", set)); ++set) {
            builder_.spend(object_cost);
            const std::vector<double> joints = numbers(fmt::format("JOINTS_{}", set), 4);
            const std::vector<double> weights = numbers(fmt::format("WEIGHTS_{}", set), 4);
            for (std::size_t i = 0; i < joints.size(); ++i) {
                if (weights[i] == 0) {
                    continue;
                }
                if (!is_index(joints[i], use_.bone_count)) {
                    refuse("is damaged: a vertex follows joint {} of a skin that has {}", joints[i],
                           use_.bone_count);
                }
                const std::size_t vertex = i / 4;
                const auto bone = static_cast<std::size_t>(joints[i]);
                table.add(static_cast<double>(vertex), bone, static_cast<float>(weights[i]));
            }
        }
        return table.finish(0);
    }

    std::vector<std::uint32_t> corners() const {
        if (!draco_ && !primitive_.contains("indices")) {
            std::vector<std::uint32_t> in_order(vertex_count_);
            std::iota(in_order.begin(), in_order.end(), 0);
            return in_order;
        }
        const std::vector<double> stored =
            draco_ ? draco_->indices : data_.numbers(primitive_.at("indices"), 1);
        std::vector<std::uint32_t> indices(stored.size());
        std::ranges::transform(stored, indices.begin(), [&](double index) {
            if (!is_index(index, vertex_count_)) {
                refuse("is damaged: a primitive has an index that is not below {}", vertex_count_);
            }
            return static_cast<std::uint32_t>(index);
        });
        return indices;
    }

    std::vector<std::uint32_t> triangles() const {
        std::vector<std::uint32_t> given = corners();
        const std::size_t mode = draco_ ? triangle_list : whole_number(primitive_, "mode", triangle_list);
        if (mode > triangle_fan || given.size() < 3 || (mode == triangle_list && given.size() % 3 != 0)) {
            refuse("is damaged: a primitive of mode {} has {} corners", mode, given.size());
        }
        if (mode == triangle_list) {
            return given;
        }
        std::vector<std::uint32_t> list;
        for (std::size_t i = 2; i < given.size(); ++i) {
            if (mode == triangle_strip) {
                list.insert(list.end(), {given[i - 2], given[i - 1 + i % 2], given[i - i % 2]});
            } else {
                list.insert(list.end(), {given[0], given[i - 1], given[i]});
            }
        }
        return list;
    }

    const GltfData& data_;
    const Json& primitive_;
    const PrimitiveUse& use_;
    ModelBuilder& builder_;
    std::size_t vertex_count_;
    std::optional<DracoPrimitive> draco_;
};

} // namespace

bool has_triangles(const Json& primitive) {
    return whole_number(primitive, "mode", triangle_list) >= triangle_list &&
           primitive.at("attributes").contains("POSITION");
}

MeshData read_primitive(const GltfData& data, const Json& primitive, const PrimitiveUse& use,
                        ModelBuilder& builder) {
    return PrimitiveReader(data, primitive, use, builder).read();
}

} // namespace southpaw::assets
