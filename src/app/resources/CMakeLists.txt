southpaw_find_library(app Threads)

southpaw_extend_module(app
    LIBRARIES Threads::Threads
    SOURCES cache.cpp loaders.cpp properties.cpp resources.cpp workers.cpp)

if(WIN32)
    southpaw_add_platform_code(southpaw_app SOURCES program_folder_windows.cpp)
else()
    southpaw_add_platform_code(southpaw_app SOURCES program_folder_linux.cpp)
endif()
