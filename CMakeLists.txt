cmake_minimum_required(VERSION 3.22)
project(southpaw VERSION 0.1.0 DESCRIPTION "A rendering engine in the Direct3D tradition" LANGUAGES C CXX)

option(SOUTHPAW_PROGRAMS "Build the command line, the examples and the benchmark" ${PROJECT_IS_TOP_LEVEL})
option(SOUTHPAW_TESTS "Build the tests, and the programs that they run" ${PROJECT_IS_TOP_LEVEL})
option(SOUTHPAW_WARNINGS_AS_ERRORS "Fail the build on a compiler warning" OFF)

set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

include(cmake/embed_shaders.cmake)
include(cmake/targets.cmake)

find_package(PkgConfig REQUIRED)
find_package(fmt REQUIRED)
if(VCPKG_TOOLCHAIN) # Its version has renamed the target.
    find_package(utf8cpp REQUIRED)
    add_library(utf8cpp ALIAS utf8cpp::utf8cpp)
endif()

add_subdirectory(src/core)
add_subdirectory(src/hlsl)
add_subdirectory(src/assets)
add_subdirectory(src/gpu)
add_subdirectory(src/render)
add_subdirectory(src/app)

add_library(southpaw::southpaw ALIAS southpaw_app)

if(SOUTHPAW_PROGRAMS OR SOUTHPAW_TESTS)
    find_package(CLI11 REQUIRED)
    find_package(nlohmann_json REQUIRED)
    add_subdirectory(tools/southpaw)
    add_subdirectory(examples)
    add_subdirectory(bench)
endif()

if(SOUTHPAW_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
