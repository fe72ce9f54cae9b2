if(NOT module STREQUAL app)
    set(CMAKE_DISABLE_FIND_PACKAGE_glfw3 TRUE)
endif()
find_package(southpaw REQUIRED COMPONENTS ${module})

if(module STREQUAL hlsl)
    add_executable(${module} ../compile.cpp)
else()
    file(CONFIGURE OUTPUT main.cpp CONTENT "int main() {}\n")
    add_executable(${module} ${CMAKE_CURRENT_BINARY_DIR}/main.cpp)
endif()

# With all of its code linked, any library or module that it uses without saying so is missed.
target_link_libraries(${module} PRIVATE
    -Wl,--whole-archive $<TARGET_FILE:southpaw::${module}> -Wl,--no-whole-archive southpaw::${module})
