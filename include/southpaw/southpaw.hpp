#pragma once

// All of Southpaw but Dear ImGui (app/imgui.hpp) and the headers of hlsl/ that only a tool needs. A program
// that uses one module can include just its headers.

#include <southpaw/app/app.hpp>
#include <southpaw/app/monitor.hpp>
#include <southpaw/assets/font_bake.hpp>
#include <southpaw/assets/image_edit.hpp>
#include <southpaw/assets/system_font.hpp>
#include <southpaw/core/encoding.hpp>
#include <southpaw/core/error.hpp>
#include <southpaw/core/file_set.hpp>
#include <southpaw/core/geometry.hpp>
#include <southpaw/core/lerp.hpp>
#include <southpaw/core/quaternion.hpp>
#include <southpaw/gpu/bytecode.hpp>
#include <southpaw/gpu/gpu_timer.hpp>
#include <southpaw/gpu/vertex_types.hpp>
#include <southpaw/hlsl/effect_file.hpp>
#include <southpaw/render/camera_controllers.hpp>
#include <southpaw/render/fixed_function.hpp>
#include <southpaw/render/post_chain.hpp>
#include <southpaw/render/scene_file.hpp>
#include <southpaw/render/shapes.hpp>
