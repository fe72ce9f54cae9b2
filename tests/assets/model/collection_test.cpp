#include "assets/model/collection.hpp"

namespace southpaw::test {
namespace {

TEST(ModelCollection, EveryValidFileLoads) {
    SKIP_WITHOUT_COLLECTION();
    for (const auto& [folder, count] : {std::pair("X", 9), {"OBJ", 17}, {"glTF2", 22}, {"FBX", 18}}) {
        const std::vector<std::filesystem::path> files = valid_models(folder);
        EXPECT_GE(files.size(), count) << folder;
        for (const std::filesystem::path& file : files) {
            SCOPED_TRACE(file);
            EXPECT_NO_THROW(expect_sound(load_quietly(file)));
        }
    }
}

TEST(ModelCollection, EveryOtherIsRefusedWithItsCause) {
    SKIP_WITHOUT_COLLECTION();
    for (const auto& refusal : refused_models()) {
        EXPECT_ERROR(FileError, refusal.second, load_quietly(collection_folder() / refusal.first))
            << refusal.first;
    }
    for (const std::filesystem::path& file : valid_models("glTF")) {
        EXPECT_ERROR(FileError, "only version 2", load_quietly(file)) << file;
    }
}

TEST(ModelCollection, EmbeddedTexturesAreRead) {
    SKIP_WITHOUT_COLLECTION();
    for (const char* name :
         {"FBX/embedded_ascii/box.FBX", "FBX/embedded_ascii/box_embedded_texture_fragmented.fbx",
          "FBX/box_orphant_embedded_texture.fbx", "glTF2/BoxTextured-glTF-Binary/BoxTextured.glb"}) {
        const ModelData model = load_quietly(collection_folder() / name);
        EXPECT_NE(model.images.at(model.materials.at(0).texture.value()).at(0, 0), Rgba8(255, 0, 255))
            << name;
    }
}

TEST(ModelCollection, StoredTangentsPointTheWayThatTheCoordinatesGrow) {
    SKIP_WITHOUT_COLLECTION();
    for (const char* name : {"FBX/huesitos.fbx", "FBX/cubes_with_names.fbx"}) {
        const MeshData mesh = load_quietly(collection_folder() / name).meshes.at(0);
        ASSERT_FALSE(mesh.tangents.empty() || mesh.texcoords.empty()) << name;
        Vec2 agreement(0);
        for (std::size_t i = 1; i < mesh.indices.size(); i += 3) {
            const std::uint32_t a = mesh.indices[i - 1];
            const std::uint32_t b = mesh.indices[i];
            const Vec3 edge = mesh.positions[b] - mesh.positions[a];
            const Vec3 along_u = mesh.tangents[a];
            const Vec3 along_v = cross(mesh.normals[a], along_u) * mesh.tangents[a].w;
            agreement +=
                Vec2(dot(edge, along_u), dot(edge, along_v)) * (mesh.texcoords[b] - mesh.texcoords[a]);
        }
        EXPECT_TRUE(agreement.x > 0 && agreement.y > 0) << name;
    }
}

TEST_F(ModelFile, ADamagedOrCutBinaryFbxGivesASoundModelOrAFileError) {
    SKIP_WITHOUT_COLLECTION();
    const std::string content = content_of(collection_folder() / "FBX/huesitos.fbx");
    EXPECT_GT(load_damaged("a.fbx", content, 100), 0);
    constexpr std::size_t footer = 200;
    for (std::size_t length = 1; length + footer < content.size(); length += 1009) {
        EXPECT_ERROR(FileError, "a.fbx", load("a.fbx", content.substr(0, length))) << length;
    }
}

TEST(ModelSamples, LoadWholeWithTheirFacesTurnedTheWayOfTheirNormals) {
    SKIP_WITHOUT_SAMPLES();
    const std::vector<std::pair<std::string, std::size_t>> image_counts{
        {"castle/building_castle_blue.gltf", 1},
        {"cup/cup.obj", 1},
        {"dwarf/Dwarf.x", 6},
        {"greenman/greenman.glb", 1},
        {"teapot/teapot.x", 0},
        {"tiger/tiger.x", 1}};
    for (const auto& [name, images] : image_counts) {
        SCOPED_TRACE(name);
        const Log log([](LogLevel, std::string_view message) { ADD_FAILURE() << message; });
        const ModelData model = load_model_data(samples_folder() / "models" / name, log);
        expect_sound(model);
        EXPECT_EQ(model.images.size(), images);
        float agreement = 0;
        float area = 0;
        float volume = 0;
        for_each_part(model, [&](const MeshData& mesh, const MaterialData& material, const Matrix&) {
            EXPECT_EQ(material.transparency, Transparency::opaque);
            for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
                const auto corner = [&](int n) { return mesh.positions[mesh.indices[i + n]]; };
                const Vec3 front = cross(corner(1) - corner(0), corner(2) - corner(0));
                agreement += dot(front, mesh.normals[mesh.indices[i]]);
                area += length(front);
                volume += dot(front, corner(0));
            }
        });
        EXPECT_GT(agreement / area, 0.7F);
        EXPECT_GT(volume, 0) << "the fronts face inwards";
    }
}

} // namespace
} // namespace southpaw::test
