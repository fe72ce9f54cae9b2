# Gives a target each of the named files of shaders/ as a string, in "shaders/<name>.hpp".
function(southpaw_embed_shaders target)
    foreach(name ${ARGN})
        set(file ${PROJECT_SOURCE_DIR}/shaders/${name}.fx)
        set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
        file(READ ${file} text)
        file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/embedded/shaders/${name}.hpp @ONLY CONTENT [[
#pragma once
namespace southpaw::shaders {
inline constexpr const char* @name@_fx = R"hlsl(@text@)hlsl";
}
]])
    endforeach()
    target_include_directories(${target} SYSTEM PRIVATE ${PROJECT_BINARY_DIR}/embedded)
endfunction()
