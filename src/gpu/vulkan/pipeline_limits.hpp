#pragma once

#include "gpu/seam.hpp"
#include "gpu/vulkan/physical_device.hpp"

namespace southpaw::gpu::vulkan {

/// Returns `desc`, or throws UsageError. HLSL allows what Direct3D's level 11 does, which is more than Vulkan
/// promises, and a driver need not check.
const PipelineDesc& within_limits(const PipelineDesc& desc, const PhysicalDevice& physical);
const PipelineDesc& within_limits(PipelineDesc&& desc, const PhysicalDevice& physical) = delete;

} // namespace southpaw::gpu::vulkan
