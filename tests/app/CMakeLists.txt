southpaw_add_tests(app
    SOURCES app_resources_test.cpp app_test.cpp gui_test.cpp input_test.cpp loop_test.cpp settings_test.cpp states_test.cpp
    LIBRARIES southpaw_gpu_test_support southpaw::app)

if(WIN32)
    southpaw_leave_out("the window tests that drive an X11 desktop")
    southpaw_add_tests(window SOURCES win32_window_test.cpp LIBRARIES southpaw_gpu_test_support southpaw::app)
    southpaw_add_platform_code(window_tests SOURCES win32_window_test.cpp)
    set_tests_properties(window PROPERTIES RUN_SERIAL ON) # It looks at the screen, which all tests share.
else()
    # These open real windows. Each starts a display and a window manager of its own.
    find_package(X11 REQUIRED)
    southpaw_add_tests(window
        SOURCES window_display_test.cpp window_input_test.cpp window_settings_test.cpp window_test.cpp
        LIBRARIES southpaw_gpu_test_support southpaw::app)
    southpaw_add_platform_code(window_tests SOURCES ../support/desktop.cpp LIBRARIES X11::X11 X11::Xrandr)
endif()

add_subdirectory(resources)
