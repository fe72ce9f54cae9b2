find_package(nlohmann_json REQUIRED)

southpaw_extend_module(assets
    LIBRARIES $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>
    SOURCES
        animation.cpp
        base64.cpp
        builder.cpp
        fbx.cpp
        fbx_animation.cpp
        fbx_document.cpp
        fbx_geometry.cpp
        fbx_material.cpp
        fbx_syntax.cpp
        geometry.cpp
        gltf.cpp
        gltf_data.cpp
        gltf_draco.cpp
        gltf_material.cpp
        gltf_mesh.cpp
        handedness.cpp
        model_file.cpp
        mtl.cpp
        obj.cpp
        polygon.cpp
        pose.cpp
        textures.cpp
        weights.cpp
        x_animation.cpp
        x_model.cpp
        x_syntax.cpp
)

# Without Draco, a glTF file that needs it is refused.
southpaw_find_library(assets draco PKG_CONFIG OPTIONAL DEBIAN libdraco-dev)
if(draco_FOUND)
    target_link_libraries(southpaw_assets PRIVATE PkgConfig::draco)
    target_compile_definitions(southpaw_assets PRIVATE SOUTHPAW_HAS_DRACO)
endif()
