find_path(VULKAN_INCLUDE_DIR vulkan/vulkan_core.h REQUIRED)
find_path(VOLK_INCLUDE_DIR volk.c REQUIRED)
find_path(SPIRV_INCLUDE_DIR spirv/unified1/spirv.h REQUIRED)

southpaw_add_module(gpu
    USES core
    LIBRARIES ${CMAKE_DL_LIBS}
    SOURCES
        adapter_choice.cpp
        buffer.cpp
        cache_file.cpp
        context.cpp
        device.cpp
        device_core.cpp
        encoder.cpp
        fans.cpp
        gpu_timer.cpp
        link.cpp
        loss_guard.cpp
        object_cache.cpp
        recovery.cpp
        render_target.cpp
        shader.cpp
        slot_binder.cpp
        spirv_words.cpp
        swap_chain.cpp
        texture.cpp
        transient_ring.cpp
        vertex_layout.cpp
        vertex_types.cpp
        vulkan/api.cpp
        vulkan/barriers.cpp
        vulkan/buffer.cpp
        vulkan/descriptors.cpp
        vulkan/driver.cpp
        vulkan/formats.cpp
        vulkan/instance.cpp
        vulkan/logical_device.cpp
        vulkan/memory.cpp
        vulkan/physical_device.cpp
        vulkan/pipeline.cpp
        vulkan/pipeline_cache.cpp
        vulkan/pipeline_limits.cpp
        vulkan/queue.cpp
        vulkan/range_allocator.cpp
        vulkan/sampler.cpp
        vulkan/spirv_link.cpp
        vulkan/staging.cpp
        vulkan/swap_chain.cpp
        vulkan/texture.cpp
        vulkan/timer.cpp
        vulkan/transfer.cpp
)
target_include_directories(southpaw_gpu SYSTEM PRIVATE ${VULKAN_INCLUDE_DIR} ${VOLK_INCLUDE_DIR} ${SPIRV_INCLUDE_DIR})

# C cannot share the module's precompiled header.
add_library(southpaw_volk OBJECT vulkan/volk.c)
target_include_directories(southpaw_volk SYSTEM PRIVATE ${VULKAN_INCLUDE_DIR} ${VOLK_INCLUDE_DIR})
target_sources(southpaw_gpu PRIVATE $<TARGET_OBJECTS:southpaw_volk>)

if(WIN32)
    southpaw_add_platform_code(southpaw_gpu SOURCES vulkan/surface_windows.cpp)
else()
    find_package(X11 REQUIRED)
    southpaw_add_platform_code(southpaw_gpu SOURCES vulkan/surface_x11.cpp)
    target_include_directories(southpaw_gpu SYSTEM PRIVATE ${X11_X11_INCLUDE_PATH})
endif()

add_subdirectory(d3d11)
