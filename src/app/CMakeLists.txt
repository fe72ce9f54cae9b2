find_package(glfw3 3.3 REQUIRED)

southpaw_add_module(app
    USES render
    LIBRARIES glfw
    SOURCES app.cpp clock.cpp frame.cpp monitor.cpp native_window.cpp window.cpp)
set_source_files_properties(native_window.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON) # Xlib's macros
