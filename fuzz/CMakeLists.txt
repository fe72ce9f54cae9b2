find_package(ZLIB REQUIRED)

# Other builds compile this too, so that it keeps up with the library.
add_library(southpaw_fuzz_targets OBJECT mutator.cpp targets.cpp)
target_include_directories(southpaw_fuzz_targets PUBLIC ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(southpaw_fuzz_targets PUBLIC southpaw::assets southpaw::hlsl fmt::fmt ZLIB::ZLIB)
southpaw_configure_target(southpaw_fuzz_targets)

if(SOUTHPAW_FUZZ)
    target_compile_definitions(southpaw_core PRIVATE SOUTHPAW_FUZZING)

    # The few parsers of the modules gpu and render need no device, and the rest would double the time of the build.
    set(parsers gpu/d3d11/bytecode.cpp gpu/d3d11/shader_edits.cpp gpu/vertex_layout.cpp render/scene/camera.cpp
        render/scene_file/named_files.cpp render/scene_file/object_plan.cpp render/scene_file/plan.cpp
        render/scene_file/surroundings.cpp render/scene_file/values.cpp)
    list(TRANSFORM parsers PREPEND ${PROJECT_SOURCE_DIR}/src/)
    southpaw_add_program(southpaw_fuzz SOURCES ${parsers} LIBRARIES southpaw_fuzz_targets)
    target_link_options(southpaw_fuzz PRIVATE -fsanitize=fuzzer)
endif()
