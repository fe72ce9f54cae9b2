#pragma once

#include "gpu/seam.hpp"

namespace southpaw::gpu {

/// Everything that decides which pipeline a draw or a dispatch needs.
struct PipelineKey {
    std::array<const ShaderCode*, shader_stage_count> shaders{};
    VertexLayout layout;
    Topology topology = Topology::triangles;
    RenderState state;
    TargetFormats targets;

    const ShaderCode* shader(ShaderStage stage) const { return shaders[static_cast<int>(stage)]; }
    bool operator==(const PipelineKey&) const = default;
};

/// Matches vertex attributes, stages and targets by semantic. The result points into the key. Throws
/// UsageError if they do not fit each other or the adapter.
PipelineDesc link_pipeline(const PipelineKey& key, const AdapterInfo& adapter);

/// Throws UsageError unless the shader has the code that the adapter's back end takes.
void check_form(const ShaderCode& shader, const AdapterInfo& adapter);

std::string_view number_kind_name(NumberKind kind);

} // namespace southpaw::gpu
