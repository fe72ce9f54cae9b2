find_package(utf8cpp REQUIRED)
southpaw_find_library(app glfw3 VERSION 3.3 DEBIAN libglfw3-dev)
if(VCPKG_TOOLCHAIN)
    southpaw_find_library(app imgui)
    set(imgui imgui::imgui)
else()
    southpaw_find_library(app imgui PKG_CONFIG DEBIAN libimgui-dev)
    set(imgui PkgConfig::imgui)
endif()

southpaw_add_module(app
    USES render
    LIBRARIES glfw $<BUILD_INTERFACE:utf8cpp>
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
        notices.cpp
        screen.cpp
        settings/fit_to_monitors.cpp
        settings/settings_dialog.cpp
        settings/settings_file.cpp
        settings/settings_flow.cpp
        settings/settings_store.cpp
        states.cpp
        window.cpp
        window_events.cpp
)
target_link_libraries(southpaw_app PUBLIC ${imgui}) # For <southpaw/app/imgui.hpp>.
southpaw_embed_shaders(southpaw_app imgui)

if(WIN32)
    southpaw_add_platform_code(southpaw_app SOURCES native_window_windows.cpp)
else()
    southpaw_add_platform_code(southpaw_app SOURCES native_window_x11.cpp)
endif()

add_subdirectory(resources)
