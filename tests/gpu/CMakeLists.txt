southpaw_add_tests(gpu
    SOURCES adapter_test.cpp bytecode_test.cpp cache_file_test.cpp d3d11_program_test.cpp draw_test.cpp
            lifetime_test.cpp loss_test.cpp misuse_test.cpp stages_test.cpp state_test.cpp texture_test.cpp
            vulkan_limits_test.cpp
    LIBRARIES southpaw_gpu_test_support southpaw_dxbc_checker)
target_include_directories(gpu_tests SYSTEM PRIVATE ${VULKAN_INCLUDE_DIR} ${VOLK_INCLUDE_DIR})
