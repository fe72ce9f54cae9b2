#pragma once

#include "assets/content.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"

#include <southpaw/assets/image_file.hpp>
#include <southpaw/assets/pose.hpp>

#include <fmt/core.h>

#include <random>

namespace southpaw::test {

using testing::ElementsAre;
using testing::HasSubstr;

/// Rounded, and with no negative zero.
inline std::string text_of(Vec3 v) {
    const Vec3 rounded = glm::round(v * 1000.0F) / 1000.0F + 0.0F;
    return fmt::format("{} {} {}", rounded.x, rounded.y, rounded.z);
}

/// Calls `visit` with each mesh, its material and its place in the model. A skinned mesh comes posed.
template <class Visit>
void for_each_part(const ModelData& model, const Pose& pose, Visit visit) {
    std::vector<Matrix> to_model;
    pose.nodes_to_model(to_model);
    for (std::size_t node = 0; node < model.nodes.size(); ++node) {
        for (const ModelPart part : model.nodes[node].parts) {
            const MeshData& mesh = model.meshes.at(part.mesh);
            if (part.skin) {
                visit(posed_mesh(mesh, model.skins.at(*part.skin), to_model),
                      model.materials.at(part.material), Matrix());
            } else {
                visit(mesh, model.materials.at(part.material), to_model[node]);
            }
        }
    }
}

template <class Visit>
void for_each_part(const ModelData& model, Visit visit) {
    for_each_part(model, Pose(Skeleton(model)), visit);
}

/// The position of each corner of each triangle, in the model's space.
inline std::string corners_of(const ModelData& model, const Pose& pose) {
    std::string text;
    for_each_part(model, pose, [&](const MeshData& mesh, const MaterialData&, const Matrix& transform) {
        for (const std::uint32_t index : mesh.indices) {
            text += fmt::format("({})", text_of(transform.transform_point(mesh.positions.at(index))));
        }
    });
    return text;
}

inline std::string corners_of(const ModelData& model) {
    return corners_of(model, Pose(Skeleton(model)));
}

inline std::string corners_at(const ModelData& model, double time, int clip = 0) {
    return corners_of(model, Pose(Skeleton(model)).sample(clip, time, Playback::hold));
}

inline std::string texcoords_of(const MeshData& mesh) {
    std::string text;
    for (const std::uint32_t index : mesh.indices) {
        text += fmt::format("({})", text_of({mesh.texcoords.at(index), 0}));
    }
    return text;
}

inline void expect_sound(const ModelData& model) {
    const auto is_unit = [](Vec3 v) { return std::abs(length(v) - 1) < 1e-4F; };
    for (const MeshData& mesh : model.meshes) {
        const std::size_t count = mesh.positions.size();
        EXPECT_EQ(mesh.indices.size() % 3, 0);
        EXPECT_LT(std::ranges::max(mesh.indices), count);
        EXPECT_EQ(mesh.normals.size(), count);
        EXPECT_TRUE(std::ranges::all_of(mesh.normals, is_unit) &&
                    std::ranges::all_of(mesh.tangents, is_unit));
        for (const std::size_t size :
             {mesh.texcoords.size(), mesh.colors.size(), mesh.tangents.size(), mesh.bone_weights.size()}) {
            EXPECT_TRUE(size == 0 || size == count);
        }
        EXPECT_TRUE(std::ranges::all_of(mesh.bone_weights, [](const BoneWeights& vertex) {
            return std::abs(dot(vertex.weights, Vec4(1)) - 1) < 1e-4F;
        }));
    }
    // Posing throws if a bone, a node or a track is out of place.
    Pose pose{Skeleton(model)};
    for (int clip = 0; clip < std::ssize(model.clips); ++clip) {
        pose.sample(clip, 0.3);
    }
    for_each_part(model, pose, [&](const MeshData&, const MaterialData& m, const Matrix&) {
        for (const auto map : {m.texture, m.normal_map, m.specular_map, m.emissive_map}) {
            EXPECT_LT(map.value_or(-1), std::ssize(model.images));
        }
    });
}

class ModelFile : public testing::Test {
protected:
    ModelFile() {
        save_png(Image({1, 1}, {255, 0, 0}), put("red tile.png", ""));
        save_png(Image({1, 1}, {0, 0, 255, 128}), put("glass.png", ""));
    }

    std::filesystem::path put(const std::string& name, std::string_view content) const {
        return folder.write("données/日本語/" + name, content);
    }

    ModelData load(const std::string& name, std::string_view content) {
        const Log log([&](LogLevel, std::string_view message) { warnings.emplace_back(message); });
        ModelData model = load_model_data(put(name, content), log);
        expect_sound(model);
        return model;
    }

    /// Changes one byte at a time, and returns how many of the results were refused.
    int load_damaged(const std::string& name, const std::string& content, int rounds) {
        std::mt19937 random(1);
        int refused = 0;
        for (int round = 0; round < rounds; ++round) {
            std::string damaged = content;
            damaged[random() % damaged.size()] =
                static_cast<char>(round % 2 == 0 ? random() : '0' + random() % 10);
            try {
                load(name, damaged);
            } catch (const FileError&) {
                ++refused;
            }
        }
        return refused;
    }

    TempFolder folder;
    std::vector<std::string> warnings;
};

// One triangle in each format: upright, facing the viewer, with its third corner the farthest.

inline constexpr std::string_view triangle = "(0 0 0)(0 2 0)(1 0 0.5)";
inline constexpr std::string_view triangle_texcoords = "(0.1 0.9 0)(0.1 0.2 0)(1 0.9 0)";

inline std::string x_mesh(std::string_view children = "") {
    return fmt::format("Mesh m {{\n3; 0;0;0;, 0;2;0;, 1;0;.5;;\n1; 3;0,1,2;;\n"
                       "MeshTextureCoords {{ 3; 0.1;0.9;, 0.1;0.2;, 1;0.9;; }}\n{}}}",
                       children);
}

inline std::string x_text(std::string_view objects) {
    return fmt::format("xof 0303txt 0032\n{}", objects);
}

/// The members are pieces of JSON.
struct Gltf {
    std::string attributes;
    std::string material = "{}";
    std::string nodes = R"({"mesh":0})";
    std::string rest;
    std::string accessors;

    static std::string buffer() {
        return f32({0, 0, 0, 1, 0, -0.5F, 0, 2, 0}) + f32({0.1F, 0.9F, 1, 0.9F, 0.1F, 0.2F}) +
               u8({0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0}) + u8({255, 0, 0, 0, 255, 0, 0, 0, 255, 0, 0, 0});
    }

    std::string json(std::string_view uri, std::size_t image_bytes = 0) const {
        return fmt::format(R"({{"asset":{{"version":"2.0"}},"buffers":[{{{}"byteLength":{}}}],
"bufferViews":[{{"buffer":0,"byteLength":84}},{{"buffer":0,"byteOffset":84,"byteLength":{}}}],
"accessors":[{{"bufferView":0,"componentType":5126,"count":3,"type":"VEC3"}},
{{"bufferView":0,"byteOffset":36,"componentType":5126,"count":3,"type":"VEC2"}},
{{"bufferView":0,"byteOffset":60,"componentType":5121,"count":3,"type":"VEC4"}},
{{"bufferView":0,"byteOffset":72,"componentType":5121,"normalized":true,"count":3,"type":"VEC4"}},
{{"bufferView":0,"byteOffset":72,"componentType":5121,"normalized":true,"count":3,"type":"VEC3"}},
{{"bufferView":0,"byteOffset":72,"componentType":5121,"count":3,"type":"SCALAR"}}{}],
"meshes":[{{"primitives":[{{"material":0,"attributes":{{"POSITION":0,"TEXCOORD_0":1{}}}}}]}}],
"materials":[{}],"nodes":[{}]{}}})",
                           uri, 84 + image_bytes, image_bytes, accessors, attributes, material, nodes, rest);
    }

    std::string glb(const std::string& image = "") const {
        const auto size = [](const std::string& data) { return static_cast<std::uint32_t>(data.size()); };
        const std::string text = json("", image.size());
        const std::string binary = buffer() + image;
        const std::string chunks =
            u32({size(text)}) + "JSON" + text + u32({size(binary)}) + "BIN" + zeros(1) + binary;
        return "glTF" + u32({2, 12 + size(chunks)}) + chunks;
    }
};

inline Gltf skinned_gltf() {
    return {.attributes = R"(,"JOINTS_0":2,"WEIGHTS_0":3)",
            .nodes = R"({"mesh":0,"skin":0,"translation":[9,9,9]},
                        {"name":"same","translation":[1,0,0],"children":[2]},{"name":"same","translation":[0,0,3]})",
            .rest = R"(,"skins":[{"joints":[1,2]}])"};
}

} // namespace southpaw::test
