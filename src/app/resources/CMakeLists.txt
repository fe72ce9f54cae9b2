find_package(Threads REQUIRED)

southpaw_extend_module(app
    LIBRARIES Threads::Threads
    SOURCES cache.cpp loaders.cpp properties.cpp resources.cpp workers.cpp)
