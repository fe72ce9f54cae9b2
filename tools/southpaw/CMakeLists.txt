southpaw_add_program(southpaw
    SOURCES
        command_line.cpp
        demo.cpp
        effect_subject.cpp
        file_kind.cpp
        info_command.cpp
        main.cpp
        picture_commands.cpp
        subject.cpp
    LIBRARIES southpaw::southpaw CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json)
target_compile_definitions(southpaw PRIVATE SOUTHPAW_VERSION="${PROJECT_VERSION}")
