# Where sources are batched, those of one folder go together. So the names in their unnamed namespaces must differ.
function(southpaw_group_sources target)
    foreach(source ${ARGN})
        cmake_path(ABSOLUTE_PATH source)
        cmake_path(GET source PARENT_PATH folder)
        cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
        string(MAKE_C_IDENTIFIER ${folder} group)
        set_source_files_properties(${source} TARGET_DIRECTORY ${target} PROPERTIES UNITY_GROUP ${group})
    endforeach()
endfunction()

# The language level and warnings that all of Southpaw's own code is built with.
function(southpaw_configure_target target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    if(MSVC)
        target_compile_options(${target} PRIVATE
            /W4 /bigobj /permissive- /utf-8 /Zc:preprocessor $<$<BOOL:${SOUTHPAW_WARNINGS_AS_ERRORS}>:/WX>)
    else()
        # In a batch, a name would be said to shadow those of other files.
        set(shadow -Wshadow)
        if(CMAKE_UNITY_BUILD)
            set(shadow $<$<CXX_COMPILER_ID:GNU>:-Wshadow=local>)
        endif()
        # Descriptor structs are meant to be initialised in part.
        target_compile_options(${target} PRIVATE
            -Wall -Wextra -Wpedantic ${shadow} -Wconversion -Wno-sign-conversion -Wno-missing-field-initializers
            $<$<BOOL:${SOUTHPAW_WARNINGS_AS_ERRORS}>:-Werror>)
        # Clang 19 finds a deprecated call within the std::stable_sort of GCC 12's library.
        target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)
    endif()

    if(WIN32)
        target_compile_definitions(${target} PRIVATE
            NOMINMAX UNICODE WIN32_LEAN_AND_MEAN _CRT_SECURE_NO_WARNINGS _WIN32_WINNT=0x0A00)
    endif()

    set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
    get_target_property(sources ${target} SOURCES)
    southpaw_group_sources(${target} ${sources})
endfunction()

# Even a batch spends much of its time on system headers, so those that most need are compiled once. A target that
# reuses them must have the options of `holder`, and at least its macros.
function(southpaw_precompile_headers holder)
    if(CMAKE_UNITY_BUILD AND NOT MSVC)
        target_precompile_headers(${holder} PRIVATE <algorithm> <chrono> <cmath> <filesystem> <functional> <map>
            <memory> <optional> <ranges> <span> <unordered_map> <variant> <vector> <fmt/format.h> ${ARGN})
    endif()
endfunction()

function(southpaw_reuse_headers target holder)
    if(CMAKE_UNITY_BUILD AND NOT MSVC)
        target_precompile_headers(${target} REUSE_FROM ${holder})
    endif()
endfunction()

file(CONFIGURE OUTPUT nothing.cc CONTENT "")
add_library(southpaw_system_headers OBJECT EXCLUDE_FROM_ALL ${CMAKE_CURRENT_BINARY_DIR}/nothing.cc)
target_link_libraries(southpaw_system_headers PRIVATE fmt::fmt)
southpaw_configure_target(southpaw_system_headers)
set_target_properties(southpaw_system_headers PROPERTIES UNITY_BUILD OFF)
southpaw_precompile_headers(southpaw_system_headers)

# Makes the library southpaw::<name>. USES are other modules; LIBRARIES stay out of its public headers.
function(southpaw_add_module name)
    cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" "SOURCES;USES;LIBRARIES")
    set(target southpaw_${name})
    add_library(${target} STATIC ${ARG_SOURCES})
    add_library(southpaw::${name} ALIAS ${target})
    set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
    set_property(GLOBAL APPEND PROPERTY SOUTHPAW_MODULES ${name})
    set_property(GLOBAL PROPERTY SOUTHPAW_USES_OF_${name} ${ARG_USES})
    list(TRANSFORM ARG_USES PREPEND southpaw::)
    target_include_directories(${target}
        PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
        PRIVATE ${PROJECT_SOURCE_DIR}/src)
    target_link_libraries(${target} PUBLIC ${ARG_USES} PRIVATE fmt::fmt ${ARG_LIBRARIES})
    southpaw_configure_target(${target})
    southpaw_reuse_headers(${target} southpaw_system_headers)
endfunction()

# Adds sources, and the libraries that they need, to a target.
function(southpaw_add_sources target)
    cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" "SOURCES;LIBRARIES")
    target_sources(${target} PRIVATE ${ARG_SOURCES})
    target_link_libraries(${target} PRIVATE ${ARG_LIBRARIES})
    southpaw_group_sources(${target} ${ARG_SOURCES})
endfunction()

# The same, from a subfolder to its module.
function(southpaw_extend_module name)
    southpaw_add_sources(southpaw_${name} ${ARGN})
endfunction()

# Adds code for one operating system. It is batched apart, which keeps the macros of <windows.h> and Xlib from the rest.
function(southpaw_add_platform_code target)
    cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" "SOURCES;LIBRARIES")
    southpaw_add_sources(${target} ${ARGN})
    set_property(SOURCE ${ARG_SOURCES} TARGET_DIRECTORY ${target} APPEND_STRING PROPERTY UNITY_GROUP _platform)
endfunction()

# A program that links southpaw::program has on Windows what it has on Linux: UTF-8 arguments, and 8 MiB of stack.
add_library(southpaw_program INTERFACE)
add_library(southpaw::program ALIAS southpaw_program)
set_target_properties(southpaw_program PROPERTIES EXPORT_NAME program)
if(MINGW)
    set(southpaw_program_resource program.rc)
    target_link_options(southpaw_program INTERFACE LINKER:--stack,8388608)
elseif(WIN32)
    set(southpaw_program_resource program.manifest)
    target_link_options(southpaw_program INTERFACE LINKER:/STACK:8388608)
endif()
if(WIN32)
    target_sources(southpaw_program
        INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_LIST_DIR}/windows/${southpaw_program_resource}>)
endif()

function(southpaw_add_program target)
    cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" "SOURCES;LIBRARIES")
    add_executable(${target} ${ARG_SOURCES})
    target_link_libraries(${target} PRIVATE southpaw::program ${ARG_LIBRARIES})
    southpaw_configure_target(${target})
endfunction()
