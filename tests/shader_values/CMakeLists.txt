southpaw_add_tests(shader_values
    SOURCES drawing_test.cpp intrinsic_test.cpp language_test.cpp random_programs.cpp resource_test.cpp value_test.cpp
    LIBRARIES southpaw_dxbc_checker southpaw_gpu_test_support southpaw::render)

if(WIN32)
    southpaw_leave_out("the comparison with glslang")
    southpaw_add_sources(shader_values_tests SOURCES back_ends_test.cpp)
else()
    # glslang's package uses these without finding them.
    find_package(Threads REQUIRED)
    find_package(SPIRV-Tools-opt CONFIG REQUIRED)
    find_package(SPIRV-Tools-link CONFIG REQUIRED)
    find_package(glslang CONFIG REQUIRED)
    southpaw_add_sources(shader_values_tests
        SOURCES glslang_test.cpp
        LIBRARIES glslang::SPIRV glslang::glslang-default-resource-limits)
endif()
