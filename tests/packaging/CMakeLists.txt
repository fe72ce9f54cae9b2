# `check` builds these outside the checkout. Here they are only for clang-tidy.
add_library(southpaw_consumers_for_lint OBJECT EXCLUDE_FROM_ALL modules/compile.cpp ../../template/main.cpp)
target_link_libraries(southpaw_consumers_for_lint PRIVATE southpaw::southpaw)
set_target_properties(southpaw_consumers_for_lint PROPERTIES UNITY_BUILD OFF)
