find_package(GTest REQUIRED)
include(GoogleTest)

# Tests take far longer to optimise than to run.
add_compile_options($<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>)

add_library(southpaw_test_support STATIC support/files.cpp support/pictures.cpp)
target_include_directories(southpaw_test_support PUBLIC . ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(southpaw_test_support PUBLIC southpaw::core fmt::fmt GTest::gmock GTest::gtest)
target_compile_definitions(southpaw_test_support PUBLIC SOUTHPAW_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
southpaw_configure_target(southpaw_test_support)
southpaw_precompile_headers(southpaw_test_support <random> <gmock/gmock.h>)
if(WIN32)
    southpaw_add_platform_code(southpaw_test_support SOURCES support/process_windows.cpp)
else()
    southpaw_add_platform_code(southpaw_test_support SOURCES support/process_posix.cpp)
endif()

# Nothing refers to this, so it is linked as an object.
add_library(southpaw_no_user_cache OBJECT support/no_user_cache.cpp)
southpaw_configure_target(southpaw_no_user_cache)
target_sources(southpaw_test_support INTERFACE $<TARGET_OBJECTS:southpaw_no_user_cache>)

add_library(southpaw_gpu_test_support STATIC support/gpu_test.cpp)
target_link_libraries(southpaw_gpu_test_support PUBLIC southpaw_test_support southpaw::gpu southpaw::hlsl)
southpaw_configure_target(southpaw_gpu_test_support)

function(southpaw_add_whole_test name program backend)
    add_test(NAME ${name} COMMAND ${program} --gtest_brief=1)
    set_tests_properties(${name} PROPERTIES ENVIRONMENT SOUTHPAW_BACKEND=${backend} TIMEOUT 900)
endfunction()

# Makes the program <name>_tests, and one CTest test of each of its cases. For Windows the whole program is one test,
# because a process takes Wine longer to start than most cases take to run.
function(southpaw_add_tests name)
    cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" "SOURCES;LIBRARIES")
    southpaw_add_program(${name}_tests
        SOURCES ${ARG_SOURCES}
        LIBRARIES southpaw_test_support GTest::gtest_main ${ARG_LIBRARIES})
    southpaw_reuse_headers(${name}_tests southpaw_test_support)
    if(WIN32)
        southpaw_add_whole_test(${name} ${name}_tests d3d11)
    else()
        gtest_discover_tests(${name}_tests TEST_PREFIX ${name}. DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES)
    endif()
endfunction()

function(southpaw_leave_out what)
    message(NOTICE "Left out on ${CMAKE_SYSTEM_NAME}: ${what}")
endfunction()

add_subdirectory(core)
add_subdirectory(dxbc)
add_subdirectory(hlsl)
add_subdirectory(assets)
add_subdirectory(gpu)
add_subdirectory(render)
add_subdirectory(shader_values)
add_subdirectory(app)
add_subdirectory(demo)
add_subdirectory(programs)
add_subdirectory(packaging)
add_subdirectory(limits)

if(NOT WIN32)
    include(threads.cmake)
endif()

if(WIN32)
    # Direct3D 11 serves all of the above. These two also go through what Vulkan does differently on Windows.
    foreach(name gpu window)
        southpaw_add_whole_test(${name}.vulkan ${name}_tests vulkan)
    endforeach()
    set_tests_properties(window.vulkan PROPERTIES RUN_SERIAL ON)
    southpaw_leave_out("the comparison with Direct3D 9")
else()
    add_subdirectory(conformance EXCLUDE_FROM_ALL)
endif()
