add_library(southpaw_demo STATIC
    art.cpp demo.cpp game.cpp hud.cpp level.cpp menu.cpp swarm.cpp walker.cpp world_painter.cpp)
target_link_libraries(southpaw_demo PUBLIC southpaw::southpaw PRIVATE fmt::fmt)
target_include_directories(southpaw_demo INTERFACE ..)
southpaw_embed_shaders(southpaw_demo
    ../examples/assets/bloom ../tools/southpaw/demo/water ../tools/southpaw/demo/wisp)
southpaw_configure_target(southpaw_demo)
