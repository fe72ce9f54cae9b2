add_library(southpaw_dxbc_checker STATIC blob.cpp code_rules.cpp definition_rules.cpp machine.cpp signature_rules.cpp)
target_link_libraries(southpaw_dxbc_checker PRIVATE southpaw::core)
southpaw_configure_target(southpaw_dxbc_checker)
if(WIN32)
    southpaw_add_platform_code(southpaw_dxbc_checker SOURCES disassembler.cpp LIBRARIES d3dcompiler)
endif()

southpaw_add_tests(dxbc
    SOURCES engine_test.cpp instancing_test.cpp link_test.cpp rules_test.cpp writer_test.cpp
    LIBRARIES southpaw::hlsl southpaw_dxbc_checker)
