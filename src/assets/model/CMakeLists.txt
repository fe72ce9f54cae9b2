find_package(nlohmann_json REQUIRED)
pkg_check_modules(assimp REQUIRED IMPORTED_TARGET assimp)

southpaw_extend_module(assets
    LIBRARIES nlohmann_json::nlohmann_json PkgConfig::assimp
    SOURCES
        animation.cpp
        assimp_import.cpp
        builder.cpp
        geometry.cpp
        gltf.cpp
        gltf_data.cpp
        gltf_material.cpp
        model_file.cpp
        mtl.cpp
        obj.cpp
        pose.cpp
        x_model.cpp
        x_syntax.cpp
)
