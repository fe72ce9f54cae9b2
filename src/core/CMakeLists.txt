find_package(glm REQUIRED)

southpaw_add_module(core
    SOURCES error.cpp file.cpp format.cpp geometry.cpp image.cpp log.cpp matrix.cpp names.cpp quaternion.cpp)
target_link_libraries(southpaw_core PUBLIC glm::glm)
