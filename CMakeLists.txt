cmake_minimum_required(VERSION 3.22)
project(southpaw VERSION 0.1.0 DESCRIPTION "A rendering engine in the Direct3D tradition" LANGUAGES C CXX)

option(SOUTHPAW_PROGRAMS "Build the command line, the examples and the benchmark" ${PROJECT_IS_TOP_LEVEL})
option(SOUTHPAW_TESTS "Build the tests, and the programs that they run" ${PROJECT_IS_TOP_LEVEL})
option(SOUTHPAW_INSTALL "Have `cmake --install` install Southpaw" ${PROJECT_IS_TOP_LEVEL})
option(SOUTHPAW_WARNINGS_AS_ERRORS "Fail the build on a compiler warning" OFF)
option(SOUTHPAW_FUZZ "Build the fuzzer; the preset 'fuzz' has the flags for it" OFF)

if(NOT PROJECT_IS_TOP_LEVEL AND NOT DEFINED CMAKE_UNITY_BUILD)
    set(CMAKE_UNITY_BUILD ON) # Nobody edits it there, and it builds several times sooner.
endif()
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

include(cmake/embed_shaders.cmake)
include(cmake/libraries.cmake)
include(cmake/package/effects.cmake)

find_package(PkgConfig REQUIRED)
southpaw_find_library(core fmt DEBIAN libfmt-dev)
if(VCPKG_TOOLCHAIN) # Its version has renamed the target.
    find_package(utf8cpp REQUIRED)
    add_library(utf8cpp ALIAS utf8cpp::utf8cpp)
endif()

include(cmake/targets.cmake)

add_subdirectory(src/core)
add_subdirectory(src/hlsl)
add_subdirectory(src/assets)
add_subdirectory(src/gpu)
add_subdirectory(src/render)
add_subdirectory(src/app)

add_library(southpaw_all INTERFACE)
add_library(southpaw::southpaw ALIAS southpaw_all)
set_target_properties(southpaw_all PROPERTIES EXPORT_NAME southpaw)
target_link_libraries(southpaw_all INTERFACE southpaw::app)

if(SOUTHPAW_PROGRAMS OR SOUTHPAW_TESTS)
    find_package(CLI11 REQUIRED)
    find_package(nlohmann_json REQUIRED)
    add_subdirectory(tools/southpaw)
    add_subdirectory(examples)
    add_subdirectory(bench)
else()
    # It is built only if the project precompiles effects.
    find_package(CLI11 QUIET)
    find_package(nlohmann_json REQUIRED)
    if(CLI11_FOUND)
        add_subdirectory(tools/southpaw EXCLUDE_FROM_ALL)
    endif()
endif()

if(SOUTHPAW_INSTALL)
    include(cmake/install.cmake)
endif()

if(SOUTHPAW_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()

if(SOUTHPAW_FUZZ OR (SOUTHPAW_TESTS AND NOT WIN32))
    add_subdirectory(fuzz)
endif()
