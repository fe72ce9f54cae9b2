southpaw_add_tests(model
    SOURCES animation_test.cpp collection_test.cpp fbx_test.cpp model_test.cpp pose_test.cpp
    LIBRARIES southpaw::assets)
if(NOT draco_FOUND)
    target_compile_definitions(model_tests PRIVATE SOUTHPAW_LACKS_DRACO)
endif()

# Assimp reads the same files independently, and the two results are compared.
pkg_check_modules(assimp IMPORTED_TARGET assimp)
if(assimp_FOUND)
    target_sources(model_tests PRIVATE reference_test.cpp)
    target_link_libraries(model_tests PRIVATE PkgConfig::assimp)
    southpaw_group_sources(model_tests reference_test.cpp)
    # It compares a million vertices.
    set_source_files_properties(reference_test.cpp PROPERTIES
        COMPILE_OPTIONS $<$<NOT:$<BOOL:${MSVC}>>:-O2> SKIP_PRECOMPILE_HEADERS ON)
endif()
