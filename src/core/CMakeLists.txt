southpaw_find_library(core glm DEBIAN libglm-dev)
southpaw_find_library(core tomlplusplus DEBIAN libtomlplusplus-dev)
find_package(utf8cpp REQUIRED)

southpaw_add_module(core
    LIBRARIES tomlplusplus::tomlplusplus $<BUILD_INTERFACE:utf8cpp>
    SOURCES encoding.cpp error.cpp file.cpp file_set.cpp file_watch.cpp format.cpp geometry.cpp held_interrupts.cpp
            image.cpp log.cpp matrix.cpp names.cpp quaternion.cpp toml.cpp toml_parse.cpp)
target_link_libraries(southpaw_core PUBLIC glm::glm)
southpaw_extend_module(core SOURCES dxbc/code.cpp dxbc/container.cpp dxbc/link.cpp dxbc/signature.cpp)

if(WIN32)
    southpaw_add_platform_code(southpaw_core SOURCES platform_windows.cpp)
else()
    southpaw_add_platform_code(southpaw_core SOURCES platform_posix.cpp)
endif()

if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    # From -O2 on, GCC trusts an inline function to spare the registers that its own copy spares, though the linker may
    # take another object's copy. A program shares such functions with Southpaw, so it needs the option too.
    target_compile_options(southpaw_core PUBLIC -fno-ipa-ra)
endif()
