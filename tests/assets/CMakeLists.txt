pkg_check_modules(libdeflate REQUIRED IMPORTED_TARGET libdeflate)

add_subdirectory(font)
add_subdirectory(image)
add_subdirectory(model)
