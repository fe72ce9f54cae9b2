# Toolchain for ThreadSanitizer.
set(sanitizer_flags -fsanitize=thread)
include(${CMAKE_CURRENT_LIST_DIR}/clang.cmake)
