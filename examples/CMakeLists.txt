# Each source is a program, to be run from examples/assets, where its files are.
add_custom_target(examples)
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
foreach(source ${sources})
    cmake_path(GET source STEM example)
    southpaw_add_program(${example} SOURCES ${source} LIBRARIES southpaw::southpaw)
    add_dependencies(examples ${example})
endforeach()
