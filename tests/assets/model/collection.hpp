#pragma once

#include "assets/model/models.hpp"

#include <southpaw/core/names.hpp>

#include <map>

/// The files of Debian's assimp-testmodels.
namespace southpaw::test {

inline std::filesystem::path collection_folder() {
    return "/usr/share/assimp/models";
}

/// Those that must be refused, and part of the message for each.
inline std::map<std::string, std::string> refused_models() {
    std::map<std::string, std::string> causes{
        {"FBX/transparentTest.fbx", "saved as text"},
        {"OBJ/number_formats.obj", "'3.1+e2'"},
        {"OBJ/point_cloud.obj", "no triangles"},
        {"OBJ/testline.obj", "no triangles"},
        {"OBJ/testpoints.obj", "no triangles"},
        {"glTF2/BoxTextured-glTF-techniqueWebGL/BoxTextured.gltf", "KHR_technique_webgl"},
        {"glTF2/BoxWithInfinites-glTF-Binary/BoxWithInfinites.glb", "not a finite number"},
        {"glTF2/IncorrectVertexArrays/Cube.gltf", "is damaged"},
        {"glTF2/IndexOutOfRange/AllIndicesOutOfRange.gltf", "an index that is not below"},
        {"glTF2/IndexOutOfRange/IndexOutOfRange.gltf", "an index that is not below"},
        {"glTF2/MissingBin/BoxTextured.gltf", "is missing"},
        {"glTF2/RecursiveNodes/RecursiveNodes.gltf", "its own ancestor"},
        {"glTF2/SchemaFailures/sceneWrongType.gltf", "is missing"},
        {"glTF2/TestNoRootNode/NoScene.gltf", "no triangles"},
        {"glTF2/TestNoRootNode/SceneWithoutNodes.gltf", "no triangles"},
        {"glTF2/wrongTypes/badArray.gltf", "is not a list"},
        {"glTF2/wrongTypes/badExtension.gltf", "is not valid glTF"},
        {"glTF2/wrongTypes/badNumber.gltf", "is not valid glTF"},
        {"glTF2/wrongTypes/badObject.gltf", "is not valid glTF"},

        {"glTF2/wrongTypes/badUint.gltf", "is damaged"},
        {"invalid/empty.obj", "is empty"},
        {"invalid/empty.x", "is empty"},
        {"invalid/malformed.obj", "is not a corner"},
        {"invalid/malformed2.obj", "corners"},
    };
    for (const int points_or_lines : {0, 1, 2, 3, 7, 8, 9, 10}) {
        causes[fmt::format("glTF2/glTF-Asset-Generator/Mesh_PrimitiveMode/Mesh_PrimitiveMode_{:02}.gltf",
                           points_or_lines)] = "no triangles";
    }
#ifdef SOUTHPAW_LACKS_DRACO
    causes["glTF2/draco/2CylinderEngine.gltf"] = "built without Draco";
#endif
    return causes;
}

/// The other models under one of its folders.
inline std::vector<std::filesystem::path> valid_models(const std::string& folder) {
    const std::map<std::string, std::string> refused = refused_models();
    std::vector<std::filesystem::path> files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(collection_folder() / folder)) {
        const std::string ending = lower_case(to_utf8(entry.path().extension()));
        if ((ending == ".x" || ending == ".obj" || ending == ".gltf" || ending == ".glb" ||
             ending == ".fbx") &&
            !refused.contains(entry.path().lexically_relative(collection_folder()).generic_string())) {
            files.push_back(entry.path());
        }
    }
    std::ranges::sort(files);
    return files;
}

inline ModelData load_quietly(const std::filesystem::path& file) {
    return load_model_data(file, Log([](LogLevel, std::string_view) {}));
}

} // namespace southpaw::test

#define SKIP_WITHOUT_COLLECTION()                                                                            \
    if (!std::filesystem::exists(southpaw::test::collection_folder()))                                       \
    GTEST_SKIP() << "assimp-testmodels is not installed"
