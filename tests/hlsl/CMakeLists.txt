find_package(SPIRV-Headers REQUIRED)

southpaw_add_tests(hlsl
    SOURCES effect_test.cpp error_test.cpp language_test.cpp spirv_machine.cpp
    LIBRARIES southpaw::hlsl southpaw_dxbc_checker SPIRV-Headers::SPIRV-Headers)

if(WIN32)
    southpaw_leave_out("the tests that validate and disassemble SPIR-V")
    southpaw_add_sources(hlsl_tests SOURCES without_spirv_tools.cpp)
else()
    pkg_check_modules(SPIRV_TOOLS REQUIRED IMPORTED_TARGET SPIRV-Tools)
    southpaw_add_sources(hlsl_tests SOURCES shader_test.cpp spirv_tools.cpp LIBRARIES PkgConfig::SPIRV_TOOLS)
endif()
