#pragma once

#include "gpu/seam.hpp"

namespace southpaw::gpu::vulkan {

/// A stage's SPIR-V, fitted into its pipeline. Direct3D joins stages by semantic and gives each its own
/// slots; Vulkan joins them by location and has one set of bindings. So:
///
/// - slot n of the stage becomes binding `first_binding + n`;
/// - inputs take the locations of the `earlier` stage's outputs, or become constants if nothing feeds them;
/// - outputs that nothing reads are removed, and a second source for blending is marked as one.
std::vector<std::uint32_t> link_spirv(const LinkedStage& stage, const ShaderCode* earlier,
                                      std::uint32_t first_binding);

} // namespace southpaw::gpu::vulkan
