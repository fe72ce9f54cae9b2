cmake_minimum_required(VERSION 3.22)
set(CMAKE_BUILD_TYPE Release CACHE STRING "Debug, Release, RelWithDebInfo or MinSizeRel")
project(game CXX)

set(SOUTHPAW_GIT_URL "" CACHE STRING "Where to fetch Southpaw from; if empty, an installed one is used")
set(SOUTHPAW_GIT_TAG main CACHE STRING "The branch, tag or commit to fetch")

if(SOUTHPAW_GIT_URL)
    include(FetchContent)
    FetchContent_Declare(southpaw GIT_REPOSITORY ${SOUTHPAW_GIT_URL} GIT_TAG ${SOUTHPAW_GIT_TAG})
    FetchContent_MakeAvailable(southpaw)
else()
    find_package(southpaw 0.1 REQUIRED)
endif()

add_executable(game main.cpp)
target_link_libraries(game PRIVATE southpaw::southpaw southpaw::program)
southpaw_add_effects(game effects/paint.fx)
