southpaw_add_program(southpaw_bench
    SOURCES main.cpp measure.cpp scenes.cpp southpaw_engine.cpp
    LIBRARIES southpaw::render CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json)

# Each peer takes part if it is installed.
find_package(SDL2 QUIET)
if(SDL2_FOUND)
    target_sources(southpaw_bench PRIVATE sdl_engine.cpp)
    target_link_libraries(southpaw_bench PRIVATE SDL2::SDL2)
    target_compile_definitions(southpaw_bench PRIVATE SOUTHPAW_BENCH_SDL)
endif()

find_package(OpenGL QUIET COMPONENTS OpenGL EGL)
if(OpenGL_OpenGL_FOUND AND OpenGL_EGL_FOUND)
    target_sources(southpaw_bench PRIVATE opengl_engine.cpp)
    target_link_libraries(southpaw_bench PRIVATE OpenGL::OpenGL OpenGL::EGL)
    target_compile_definitions(southpaw_bench PRIVATE SOUTHPAW_BENCH_OPENGL)
endif()

find_package(raylib QUIET)
if(raylib_FOUND AND SDL2_FOUND)
    target_sources(southpaw_bench PRIVATE raylib_engine.cpp)
    target_link_libraries(southpaw_bench PRIVATE raylib)
    target_compile_definitions(southpaw_bench PRIVATE SOUTHPAW_BENCH_RAYLIB)
endif()
