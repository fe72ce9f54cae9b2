# Toolchain for AddressSanitizer, with its leak check, and UBSan.
string(JOIN " " sanitizer_flags -fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS
    # glslang has no type information.
    -fno-sanitize=vptr
    # These shorten the build.
    -fsanitize-address-outline-instrumentation -fsanitize-address-use-after-return=never
    "\"-fsanitize-ignorelist=${CMAKE_CURRENT_LIST_DIR}/ignored.txt\"")
include(${CMAKE_CURRENT_LIST_DIR}/clang.cmake)
