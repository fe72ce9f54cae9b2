#pragma once

#include "core/dxbc/container.hpp"

#include <southpaw/core/render_state.hpp>

// What Vulkan does by itself and Direct3D 11 needs a shader for. The gpu module has no compiler, so these are
// written as instructions.
namespace southpaw::gpu::d3d11 {

/// A vertex shader that covers the viewport with three vertices, and needs no input.
dxbc::Words viewport_coverer();
/// A pixel shader that gives each pixel the texel of t0 that lies at the same place.
dxbc::Words texel_copier();
/// A geometry shader that passes on the corners of each triangle that is not culled, as points.
dxbc::Words point_filler(dxbc::WordSpan vertex_shader, const RasterState& raster);

} // namespace southpaw::gpu::d3d11
