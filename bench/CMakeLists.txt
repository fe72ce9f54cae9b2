find_package(JPEG REQUIRED)

southpaw_add_program(southpaw_bench
    SOURCES
        cases.cpp
        chart.cpp
        contest.cpp
        files.cpp
        main.cpp
        measure.cpp
        scenes.cpp
        southpaw.cpp
    LIBRARIES southpaw::render CLI11::CLI11 fmt::fmt JPEG::JPEG nlohmann_json::nlohmann_json)
target_include_directories(southpaw_bench PRIVATE .)

if(WIN32)
    southpaw_add_platform_code(southpaw_bench SOURCES process_windows.cpp)
else()
    southpaw_add_platform_code(southpaw_bench SOURCES process_posix.cpp)
    include(peers/peers.cmake)
endif()
