find_package(SPIRV-Headers REQUIRED)
pkg_check_modules(SPIRV_TOOLS REQUIRED IMPORTED_TARGET SPIRV-Tools)

southpaw_add_tests(hlsl
    SOURCES effect_test.cpp error_test.cpp language_test.cpp shader_test.cpp spirv_machine.cpp
    LIBRARIES southpaw::hlsl PkgConfig::SPIRV_TOOLS SPIRV-Headers::SPIRV-Headers)
