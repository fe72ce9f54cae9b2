southpaw_add_tests(app
    SOURCES app_test.cpp gui_test.cpp input_test.cpp loop_test.cpp settings_test.cpp states_test.cpp
    LIBRARIES southpaw_gpu_test_support southpaw::app)

# These open real windows. Each starts a display and a window manager of its own.
find_package(X11 REQUIRED)
add_library(southpaw_desktop_support STATIC ../support/desktop.cpp)
target_link_libraries(southpaw_desktop_support PUBLIC southpaw_test_support PRIVATE X11::X11 X11::Xrandr)
southpaw_configure_target(southpaw_desktop_support)
set_source_files_properties(../support/desktop.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

southpaw_add_tests(window
    SOURCES window_display_test.cpp window_input_test.cpp window_settings_test.cpp window_test.cpp
    LIBRARIES southpaw_desktop_support southpaw_gpu_test_support southpaw::app)

add_subdirectory(resources)
