cmake_minimum_required(VERSION 3.22)
project(southpaw VERSION 0.1.0 DESCRIPTION "A rendering engine in the Direct3D tradition" LANGUAGES C CXX)

option(SOUTHPAW_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(SOUTHPAW_WARNINGS_AS_ERRORS "Fail the build on a compiler warning" OFF)

set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

include(cmake/targets.cmake)

find_package(PkgConfig REQUIRED)
find_package(fmt REQUIRED)

add_subdirectory(src/core)
add_subdirectory(src/hlsl)
add_subdirectory(src/assets)

if(SOUTHPAW_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
