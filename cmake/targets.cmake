# Where sources are batched, as they are for clang-tidy, those of one folder go together.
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
        target_compile_options(${target} PRIVATE /W4 /utf-8 $<$<BOOL:${SOUTHPAW_WARNINGS_AS_ERRORS}>:/WX>)
    else()
        # Descriptor structs are meant to be initialised in part.
        target_compile_options(${target} PRIVATE
            -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wno-missing-field-initializers
            $<$<BOOL:${SOUTHPAW_WARNINGS_AS_ERRORS}>:-Werror>)
    endif()

    set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
    get_target_property(sources ${target} SOURCES)
    southpaw_group_sources(${target} ${sources})
endfunction()

# Makes the library southpaw::<name>. USES are other modules; LIBRARIES stay out of its public headers.
function(southpaw_add_module name)
    cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" "SOURCES;USES;LIBRARIES")
    set(target southpaw_${name})
    add_library(${target} STATIC ${ARG_SOURCES})
    add_library(southpaw::${name} ALIAS ${target})
    list(TRANSFORM ARG_USES PREPEND southpaw::)
    target_include_directories(${target} PUBLIC ${PROJECT_SOURCE_DIR}/include PRIVATE ${PROJECT_SOURCE_DIR}/src)
    target_link_libraries(${target} PUBLIC ${ARG_USES} PRIVATE fmt::fmt ${ARG_LIBRARIES})
    southpaw_configure_target(${target})
endfunction()

# Adds a subfolder's sources, and the libraries that they need, to a module.
function(southpaw_extend_module name)
    cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" "SOURCES;LIBRARIES")
    target_sources(southpaw_${name} PRIVATE ${ARG_SOURCES})
    target_link_libraries(southpaw_${name} PRIVATE ${ARG_LIBRARIES})
    southpaw_group_sources(southpaw_${name} ${ARG_SOURCES})
endfunction()

function(southpaw_add_program target)
    cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" "SOURCES;LIBRARIES")
    add_executable(${target} ${ARG_SOURCES})
    target_link_libraries(${target} PRIVATE ${ARG_LIBRARIES})
    southpaw_configure_target(${target})
endfunction()
