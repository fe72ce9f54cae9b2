find_package(glfw3 3.3 REQUIRED)
find_package(utf8cpp REQUIRED)
pkg_check_modules(imgui REQUIRED IMPORTED_TARGET GLOBAL imgui)

southpaw_add_module(app
    USES render
    LIBRARIES glfw utf8cpp
    SOURCES
        app.cpp
        capture.cpp
        clock.cpp
        frame.cpp
        gamepad_reader.cpp
        gui/gui.cpp
        gui/gui_input.cpp
        gui/gui_renderer.cpp
        input.cpp
        monitor.cpp
        native_window_x11.cpp
        notices.cpp
        screen.cpp
        settings/configuration_folder_xdg.cpp
        settings/fit_to_monitors.cpp
        settings/settings_dialog.cpp
        settings/settings_file.cpp
        settings/settings_flow.cpp
        settings/settings_store.cpp
        states.cpp
        window.cpp
        window_events.cpp
)
target_link_libraries(southpaw_app PUBLIC PkgConfig::imgui) # For <southpaw/app/imgui.hpp>.
southpaw_embed_shaders(southpaw_app imgui)
set_source_files_properties(native_window_x11.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON) # Xlib's macros

add_subdirectory(resources)
