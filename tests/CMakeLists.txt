find_package(GTest REQUIRED)
include(GoogleTest)

# Tests take far longer to optimise than to run.
add_compile_options($<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>)

add_library(southpaw_test_support STATIC support/files.cpp support/pictures.cpp)
target_include_directories(southpaw_test_support PUBLIC . ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(southpaw_test_support PUBLIC southpaw::core fmt::fmt GTest::gmock GTest::gtest)
target_compile_definitions(southpaw_test_support PRIVATE SOUTHPAW_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
southpaw_configure_target(southpaw_test_support)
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

# Makes the program <name>_tests, and one CTest test of each of its cases.
function(southpaw_add_tests name)
    cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" "SOURCES;LIBRARIES")
    southpaw_add_program(${name}_tests
        SOURCES ${ARG_SOURCES}
        LIBRARIES southpaw_test_support GTest::gtest_main ${ARG_LIBRARIES})
    gtest_discover_tests(${name}_tests TEST_PREFIX ${name}. DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES)
endfunction()

function(southpaw_leave_out what)
    message(NOTICE "Left out on ${CMAKE_SYSTEM_NAME}: ${what}")
endfunction()

add_subdirectory(core)
add_subdirectory(dxbc)
add_subdirectory(hlsl)
add_subdirectory(gpu)
if(WIN32)
    return()
endif()
add_subdirectory(assets)
add_subdirectory(render)
add_subdirectory(shader_values)
add_subdirectory(app)
add_subdirectory(programs)
add_subdirectory(conformance EXCLUDE_FROM_ALL)
