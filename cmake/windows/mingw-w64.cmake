# Toolchain for building on Linux for Windows. `build-libraries`, beside this file, fills SOUTHPAW_WINDOWS_LIBRARIES.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)

set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc-posix)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++-posix)
set(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres)
set(CMAKE_CROSSCOMPILING_EMULATOR ${CMAKE_CURRENT_LIST_DIR}/run-in-wine)

# A static program needs no DLL but those of Windows. GNU ld takes minutes to link what lld links in a second, and
# Debian's compiler ignores -fuse-ld.
set(CMAKE_EXE_LINKER_FLAGS_INIT "-static -fno-use-linker-plugin \"-specs=${CMAKE_CURRENT_LIST_DIR}/lld.specs\"")

# A batch of sources has more sections than the plain object format counts. src/core/CMakeLists.txt explains the other
# option, which the libraries need too.
set(CMAKE_CXX_FLAGS_INIT "-Wa,-mbig-obj -fno-ipa-ra")

# Nothing of the host's may be found.
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES SOUTHPAW_WINDOWS_LIBRARIES)
set(CMAKE_FIND_ROOT_PATH ${SOUTHPAW_WINDOWS_LIBRARIES})
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(ENV{PKG_CONFIG_LIBDIR} ${SOUTHPAW_WINDOWS_LIBRARIES}/lib/pkgconfig)
set(ENV{PKG_CONFIG_PATH} "")
