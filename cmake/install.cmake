# What `cmake --install` and CPack hold.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package ${CMAKE_INSTALL_LIBDIR}/cmake/southpaw)

# Each part has a file of its own, so that a project can load one module without the libraries of the others.
function(southpaw_install_part name)
    install(TARGETS ${ARGN} EXPORT southpaw_${name} INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
    install(EXPORT southpaw_${name} NAMESPACE southpaw:: FILE ${name}-targets.cmake DESTINATION ${package})
endfunction()

get_property(modules GLOBAL PROPERTY SOUTHPAW_MODULES)
set(module_table "")
foreach(module ${modules})
    set(targets southpaw_${module})
    if(module STREQUAL app)
        list(APPEND targets southpaw_all)
    endif()
    southpaw_install_part(${module} ${targets})

    get_property(uses GLOBAL PROPERTY SOUTHPAW_USES_OF_${module})
    get_property(libraries GLOBAL PROPERTY SOUTHPAW_LIBRARIES_OF_${module})
    list(REMOVE_DUPLICATES libraries)
    string(APPEND module_table "    set(${module}_uses \"${uses}\")\n    set(${module}_libraries \"${libraries}\")\n")
endforeach()
list(JOIN modules " " modules)

southpaw_install_part(program southpaw_program)
if(WIN32)
    install(FILES cmake/windows/program.manifest cmake/windows/program.rc DESTINATION ${package})
    target_sources(southpaw_program INTERFACE $<INSTALL_INTERFACE:${package}/${southpaw_program_resource}>)
endif()

if(SOUTHPAW_PROGRAMS OR SOUTHPAW_TESTS)
    southpaw_install_part(tool southpaw)
    if(TARGET southpaw-graphics)
        install(TARGETS southpaw-graphics)
    endif()
endif()

configure_file(cmake/package/southpaw-config.cmake.in package/southpaw-config.cmake @ONLY)
write_basic_package_version_file(package/southpaw-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES
    ${PROJECT_BINARY_DIR}/package/southpaw-config.cmake
    ${PROJECT_BINARY_DIR}/package/southpaw-config-version.cmake
    cmake/package/effects.cmake
    cmake/package/find_library.cmake
    DESTINATION ${package})

install(DIRECTORY include/southpaw TYPE INCLUDE)
install(DIRECTORY template DESTINATION ${CMAKE_INSTALL_DATADIR}/southpaw PATTERN build EXCLUDE)
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES README.md CHANGELOG.md CONTRIBUTING.md LICENSE TYPE DOC)

# A project that holds Southpaw has its own CPack settings.
if(PROJECT_IS_TOP_LEVEL AND CMAKE_SYSTEM_NAME STREQUAL Linux)
    set(CPACK_GENERATOR DEB)
    set(CPACK_PACKAGE_CONTACT "The Southpaw authors")
    set(CPACK_PACKAGE_DESCRIPTION "Southpaw runs HLSL effects, DDS textures, .x models and BMFont fonts on Vulkan.
This package has its command line, static libraries, headers and CMake package.")
    set(CPACK_STRIP_FILES ON)
    set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
    set(CPACK_DEBIAN_PACKAGE_SECTION libdevel)

    # dpkg-shlibdeps finds what the programs link. The Vulkan loader is opened at run time.
    set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
    get_property(depends GLOBAL PROPERTY SOUTHPAW_DEBIAN_PACKAGES)
    list(REMOVE_DUPLICATES depends)
    string(JOIN ", " CPACK_DEBIAN_PACKAGE_DEPENDS libvulkan1 pkg-config ${depends})
    set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
        "mesa-vulkan-drivers | vulkan-icd, cmake (>= ${CMAKE_MINIMUM_REQUIRED_VERSION}), g++ | c++-compiler")
    include(CPack)
endif()
