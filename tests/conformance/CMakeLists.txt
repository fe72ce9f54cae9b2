# These need Wine and MinGW, so they are no part of `all` or of CTest: `./run conformance` builds and runs them.
southpaw_add_program(conformance_tests
    SOURCES conformance_test.cpp random_set_up.cpp
    LIBRARIES southpaw_gpu_test_support southpaw::render GTest::gtest_main)

# GLM's headers are the host's. direct3d9/compile_flags.txt tells clang-tidy the same.
set(reference ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/direct3d9_reference.exe)
add_custom_command(OUTPUT ${reference}
    COMMAND x86_64-w64-mingw32-g++-posix -std=c++20 -I${PROJECT_SOURCE_DIR}/include -idirafter /usr/include
            -Wall -Wextra -Wno-missing-field-initializers
            $<$<BOOL:${SOUTHPAW_WARNINGS_AS_ERRORS}>:-Werror> -MD -MF ${reference}.d -MT ${reference}
            ${CMAKE_CURRENT_SOURCE_DIR}/direct3d9/reference.cpp -static -ld3d9 -o ${reference}
    DEPFILE ${reference}.d
    COMMAND_EXPAND_LISTS)
add_custom_target(direct3d9_reference DEPENDS ${reference})
add_dependencies(conformance_tests direct3d9_reference)
