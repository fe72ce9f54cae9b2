# What `./run threads` builds and runs: the tests in which Southpaw's code is on several threads at once.
add_custom_target(threaded_tests)
add_dependencies(threaded_tests gpu_tests image_tests resources_tests southpaw-graphics)

# Other threads save the pictures of a sequence. The tests of the programs would need all examples built.
add_test(NAME threads.sequence COMMAND southpaw-graphics render ${PROJECT_SOURCE_DIR}/examples/assets/paw.x
    --size 64x64 --frames 12 -o sequence.png)
set_tests_properties(threads.sequence PROPERTIES ENVIRONMENT SOUTHPAW_CACHE=off)

file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/threaded_tests.regex "^(gpu.CacheFile|image.LargeJpeg|resources|threads)[.]")
