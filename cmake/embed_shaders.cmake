# The text of a file of shaders/, with the files that it includes in place. Each starts a new raw string, because
# MSVC limits their length.
function(southpaw_read_shader name result)
    set(file ${PROJECT_SOURCE_DIR}/shaders/${name})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
    file(READ ${file} text)
    while(text MATCHES "#include \"([^\"]+)\"")
        set(directive "${CMAKE_MATCH_0}")
        southpaw_read_shader(${CMAKE_MATCH_1} included)
        string(REPLACE "${directive}" ")hlsl\" R\"hlsl(${included}" text "${text}")
    endwhile()
    set(${result} "${text}" PARENT_SCOPE)
endfunction()

# Gives a target each of the effects, named from shaders/, as a string in "shaders/<name>.hpp".
function(southpaw_embed_shaders target)
    foreach(path ${ARGN})
        southpaw_read_shader(${path}.fx text)
        cmake_path(GET path FILENAME name)
        file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/embedded/shaders/${name}.hpp @ONLY CONTENT [[
#pragma once
namespace southpaw::shaders {
inline constexpr const char* @name@_fx = R"hlsl(@text@)hlsl";
}
]])
    endforeach()
    target_include_directories(${target} SYSTEM PRIVATE ${PROJECT_BINARY_DIR}/embedded)
endfunction()
