# southpaw_add_module(assets ...)
