# southpaw_add_module(hlsl ...)
