# Each is run from examples/assets, where its files are.
add_custom_target(examples)
foreach(example
        hello window triangle textured_cube lit_cube texture_stages blending fog msaa render_to_texture compute effect)
    southpaw_add_program(${example} SOURCES ${example}.cpp LIBRARIES southpaw::southpaw)
    add_dependencies(examples ${example})
endforeach()
