# Optimising, full debug information and GNU ld would each add more time to the build than the tests take.
set(CMAKE_C_COMPILER clang-19)
set(CMAKE_CXX_COMPILER clang++-19)
set(CMAKE_CXX_FLAGS_INIT "${sanitizer_flags} -gline-tables-only")
set(CMAKE_EXE_LINKER_FLAGS_INIT -fuse-ld=lld)
