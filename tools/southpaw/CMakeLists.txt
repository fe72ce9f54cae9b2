add_library(southpaw_command_line OBJECT command_line.cpp compile_command.cpp fxc_command.cpp)
target_link_libraries(southpaw_command_line PUBLIC southpaw::hlsl fmt::fmt PRIVATE CLI11::CLI11)
target_compile_definitions(southpaw_command_line PRIVATE SOUTHPAW_VERSION="${PROJECT_VERSION}")
southpaw_configure_target(southpaw_command_line)

# What `render` and `view` show, and the viewer. It is a library so that tests can run it without a window.
add_library(southpaw_viewer STATIC
    file_kind.cpp
    subject/applied_effect.cpp
    subject/built_in_meshes.cpp
    subject/image_content.cpp
    subject/model_content.cpp
    subject/subject.cpp
    viewer/content_panel.cpp
    viewer/document.cpp
    viewer/look.cpp
    viewer/overlays.cpp
    viewer/parameter_hints.cpp
    viewer/parameter_panel.cpp
    viewer/side_panel.cpp
    viewer/steering.cpp
    viewer/viewer.cpp
    window_setup.cpp)
target_include_directories(southpaw_viewer PUBLIC .)
target_link_libraries(southpaw_viewer PUBLIC southpaw::southpaw PRIVATE southpaw_command_line)
southpaw_configure_target(southpaw_viewer)

add_subdirectory(demo)

# main.cpp says why there are two programs. For Windows the libraries are linked in, so there is one.
if(WIN32)
    set(full_program southpaw)
else()
    set(full_program southpaw-graphics)
endif()

southpaw_add_program(${full_program}
    SOURCES
        convert_commands.cpp
        demo_command.cpp
        graphics_main.cpp
        info_command.cpp
        inspect_command.cpp
        render_command.cpp
        view_command.cpp
    LIBRARIES southpaw_command_line southpaw_demo southpaw_viewer nlohmann_json::nlohmann_json)

if(NOT WIN32)
    southpaw_add_program(southpaw SOURCES main.cpp LIBRARIES southpaw_command_line)
    if(SOUTHPAW_PROGRAMS OR SOUTHPAW_TESTS) # Precompiling effects does not need it.
        add_dependencies(southpaw southpaw-graphics)
    endif()
endif()
add_executable(southpaw::tool ALIAS southpaw)
set_target_properties(southpaw PROPERTIES EXPORT_NAME tool)
