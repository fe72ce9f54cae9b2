# southpaw_find_library(<module> <name> [PKG_CONFIG] [OPTIONAL] [VERSION <least>] [DEBIAN <package>])
#
# Finds a library that a module's users must link too, and notes it: the installed package finds it again, and the
# .deb depends on <package>. A library that is only headers takes find_package and $<BUILD_INTERFACE:…> instead.
include(${CMAKE_CURRENT_LIST_DIR}/package/find_library.cmake)

function(southpaw_find_library module name)
    cmake_parse_arguments(PARSE_ARGV 2 ARG "OPTIONAL" "DEBIAN" "")
    southpaw_look_for(problem ${name} ${ARGN})
    if(problem AND ARG_OPTIONAL)
        return()
    elseif(problem)
        message(FATAL_ERROR "southpaw::${module} ${problem}")
    endif()
    set_property(GLOBAL APPEND PROPERTY SOUTHPAW_DEBIAN_PACKAGES ${ARG_DEBIAN})
    string(JOIN " " arguments ${name} ${ARGN})
    set_property(GLOBAL APPEND PROPERTY SOUTHPAW_LIBRARIES_OF_${module} "${arguments}")
endfunction()
