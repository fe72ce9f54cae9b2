# Uses each installed module alone. Imported targets belong to their folder, so each module gets one.
cmake_minimum_required(VERSION 3.22)
project(modules CXX)

foreach(module core hlsl assets gpu render app)
    add_subdirectory(one ${module})
endforeach()
