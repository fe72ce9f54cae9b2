# These work on DXBC alone, so every system builds and tests them.
southpaw_extend_module(gpu SOURCES bytecode.cpp own_shaders.cpp program.cpp shader_edits.cpp)

if(WIN32)
    southpaw_add_platform_code(southpaw_gpu
        LIBRARIES d3d11 dxgi dxguid
        SOURCES
            api.cpp
            buffer.cpp
            driver.cpp
            formats.cpp
            native_device.cpp
            pipeline.cpp
            pipeline_slots.cpp
            queue.cpp
            shaders.cpp
            states.cpp
            swap_chain.cpp
            texture.cpp
            timer.cpp
            transfer.cpp)
endif()
