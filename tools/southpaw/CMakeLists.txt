add_library(southpaw_command_line OBJECT command_line.cpp compile_command.cpp fxc_command.cpp)
target_link_libraries(southpaw_command_line PUBLIC southpaw::hlsl fmt::fmt PRIVATE CLI11::CLI11)
target_compile_definitions(southpaw_command_line PRIVATE SOUTHPAW_VERSION="${PROJECT_VERSION}")
southpaw_configure_target(southpaw_command_line)

# main.cpp says why there are two programs. For Windows the libraries are linked in, so there is one.
if(WIN32)
    set(full_program southpaw)
else()
    set(full_program southpaw-graphics)
endif()

southpaw_add_program(${full_program}
    SOURCES
        convert_commands.cpp
        demo.cpp
        effect_subject.cpp
        file_kind.cpp
        graphics_main.cpp
        info_command.cpp
        inspect_command.cpp
        picture_commands.cpp
        subject.cpp
    LIBRARIES southpaw_command_line southpaw::southpaw nlohmann_json::nlohmann_json)

if(NOT WIN32)
    southpaw_add_program(southpaw SOURCES main.cpp LIBRARIES southpaw_command_line)
    add_dependencies(southpaw southpaw-graphics)
endif()
