# Each is run from examples/assets, where its files are.
foreach(example hello)
    southpaw_add_program(${example} SOURCES ${example}.cpp LIBRARIES southpaw::southpaw)
endforeach()
