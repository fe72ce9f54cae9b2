#pragma once

#include "gpu/d3d11/shader_edits.hpp"
#include "gpu/seam.hpp"

// The shaders of a pipeline, as Direct3D 11 must have them. Nothing here needs Windows.
namespace southpaw::gpu::d3d11 {

/// Targets and u slots share this many places.
inline constexpr std::uint32_t output_places = 8;

struct Program {
    struct Slot {
        const ShaderCode* shader;
        const ShaderSlot* declared;
        std::uint32_t number; ///< Direct3D's, which for a u slot is not the declared one.
    };

    /// Empty for a stage that is left out.
    std::array<dxbc::Words, shader_stage_count> stages;
    /// In the order of the seam's bindings.
    std::vector<Slot> slots;
    /// The u slots of all stages follow the targets, without gaps.
    std::uint32_t first_written = 0;
    std::uint32_t written_count = 0;
};

/// Throws UsageError for what Direct3D 11 cannot do.
Program link_program(const PipelineDesc& desc);

} // namespace southpaw::gpu::d3d11
