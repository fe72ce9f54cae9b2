# Each source is a program, to be run from examples/assets, where its files are.
add_custom_target(examples)
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
foreach(source ${sources})
    cmake_path(GET source STEM example)
    southpaw_add_program(${example} SOURCES ${source} LIBRARIES southpaw::southpaw)
    add_dependencies(examples ${example})

    # Programs cannot be batched, but they can share the header, which takes longer to compile than they do.
    set_target_properties(${example} PROPERTIES UNITY_BUILD OFF)
    if(first_example)
        target_precompile_headers(${example} REUSE_FROM ${first_example})
    elseif(CMAKE_UNITY_BUILD)
        set(first_example ${example})
        target_precompile_headers(${example} PRIVATE <southpaw/southpaw.hpp>)
    endif()

    file(STRINGS ${source} directives REGEX "^#include")
    list(APPEND includes ${directives})
    string(APPEND bodies "namespace { namespace ${example}_example {\n#include \"${source}\"\n} }\n")
endforeach()

# For the same reason clang-tidy reads all examples as one source, which is never built.
list(REMOVE_DUPLICATES includes)
list(JOIN includes "\n" includes)
file(CONFIGURE OUTPUT all_examples.cxx CONTENT "${includes}\n${bodies}" @ONLY)
add_library(southpaw_examples_for_lint OBJECT EXCLUDE_FROM_ALL ${CMAKE_CURRENT_BINARY_DIR}/all_examples.cxx)
target_link_libraries(southpaw_examples_for_lint PRIVATE southpaw::southpaw)
set_target_properties(southpaw_examples_for_lint PROPERTIES UNITY_BUILD OFF)
