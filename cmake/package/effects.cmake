# southpaw_add_effects(<target> <file>… [DESTINATION <folder>] [DEFINES <name[=value]>…] [INCLUDE_FOLDERS <folder>…])
#
# Precompiles each file to <name>.spfx beside the target's program, or in DESTINATION from there. A file is compiled
# again when it or anything that it includes has changed.
function(southpaw_add_effects target)
    cmake_parse_arguments(PARSE_ARGV 1 ARG "" "DESTINATION" "DEFINES;INCLUDE_FOLDERS")
    if(NOT TARGET ${target} OR NOT DEFINED ARG_UNPARSED_ARGUMENTS)
        message(FATAL_ERROR "southpaw_add_effects takes a target, and then at least one file")
    endif()
    southpaw_find_compiler(compiler)

    list(TRANSFORM ARG_DEFINES PREPEND -D OUTPUT_VARIABLE options)
    foreach(folder IN LISTS ARG_INCLUDE_FOLDERS)
        cmake_path(ABSOLUTE_PATH folder NORMALIZE)
        list(APPEND options -I ${folder})
    endforeach()

    # CMake cannot name a target's folder among a command's outputs, so the effects are made aside and copied.
    get_target_property(calls ${target} SOUTHPAW_EFFECT_CALLS)
    get_target_property(results ${target} SOUTHPAW_EFFECTS)
    if(NOT calls)
        set(calls 0)
    endif()
    math(EXPR calls "${calls} + 1")
    set(step ${target}_effects_${calls})
    set(work ${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${step}.dir)

    set(outputs "")
    foreach(source IN LISTS ARG_UNPARSED_ARGUMENTS)
        cmake_path(ABSOLUTE_PATH source NORMALIZE)
        cmake_path(GET source STEM LAST_ONLY name)
        cmake_path(APPEND ARG_DESTINATION ${name}.spfx OUTPUT_VARIABLE result)
        if(result IN_LIST results)
            message(FATAL_ERROR "Two effects of ${target} would be ${result}; give ${source} another DESTINATION")
        endif()
        list(APPEND results ${result})

        set(output ${work}/${name}.spfx)
        add_custom_command(OUTPUT ${output}
            COMMAND ${compiler} compile ${source} ${options} -o ${output} --depfile ${output}.d
            DEPENDS ${source} ${compiler}
            DEPFILE ${output}.d
            COMMENT "Compiling effect ${result}"
            VERBATIM)
        list(APPEND outputs ${output})
    endforeach()
    set_target_properties(${target} PROPERTIES SOUTHPAW_EFFECT_CALLS ${calls} SOUTHPAW_EFFECTS "${results}")
    file(MAKE_DIRECTORY ${work})

    # In a script, because under older policies a command that names the target's folder waits for the target.
    set(destination $<TARGET_FILE_DIR:${target}>)
    cmake_path(APPEND destination "${ARG_DESTINATION}")
    file(GENERATE OUTPUT ${work}/place$<CONFIG>.cmake CONTENT "
        set(outputs [[${outputs}]])
        file(MAKE_DIRECTORY [[${destination}]])
        execute_process(COMMAND [[${CMAKE_COMMAND}]] -E copy_if_different \${outputs} [[${destination}]]
            COMMAND_ERROR_IS_FATAL ANY)")
    add_custom_target(${step}
        COMMAND ${CMAKE_COMMAND} -P ${work}/place$<CONFIG>.cmake
        DEPENDS ${outputs}
        COMMENT "Placing the effects of ${target}"
        VERBATIM)
    add_dependencies(${target} ${step})
endfunction()

# The `southpaw` that runs on the building machine: a target, or a path.
function(southpaw_find_compiler result)
    if(TARGET southpaw::tool AND NOT CMAKE_CROSSCOMPILING AND NOT SOUTHPAW_COMPILER)
        set(${result} southpaw::tool PARENT_SCOPE)
        return()
    endif()
    find_program(SOUTHPAW_COMPILER southpaw NO_CMAKE_FIND_ROOT_PATH DOC "The program that precompiles effects")
    if(NOT SOUTHPAW_COMPILER)
        message(FATAL_ERROR "Precompiling effects needs a `southpaw` that runs on this machine. Set SOUTHPAW_COMPILER "
                            "to one. In a native build, Southpaw makes its own if CLI11 (libcli11-dev) is installed.")
    endif()
    set(${result} ${SOUTHPAW_COMPILER} PARENT_SCOPE)
endfunction()
