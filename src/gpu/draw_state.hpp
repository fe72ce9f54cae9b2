#pragma once

#include "gpu/resources.hpp"

namespace southpaw::gpu {

struct ConstantSlot {
    Bytes value;        ///< If it was set from a value: uploaded again in each frame that uses it.
    BufferSlice buffer; ///< Empty while `value` waits for its upload.
};

/// A t or u slot.
struct ResourceSlot {
    Texture texture;
    BufferSlice buffer;
    int mip = 0;
    TexelDecoding decoding = TexelDecoding::none;
};

/// Each table is only as long as its highest slot, so that a context is cheap to copy.
struct StageSlots {
    std::vector<ConstantSlot> constants;
    std::vector<SamplerState> samplers;
    std::vector<ResourceSlot> reads;
    std::vector<ResourceSlot> writes;
};

/// The parts of a DrawState that have changed since it last drew.
struct Changes {
    bool pipeline = true;
    bool dynamic = true;
    bool constants = true;
    bool resources = true;
    bool geometry = true;

    static constexpr Changes none() { return {false, false, false, false, false}; }
};

/// The content of a Context.
struct DrawState {
    std::shared_ptr<DeviceCore> device;
    RenderTarget target;
    std::optional<Viewport> viewport;
    std::optional<Rect> scissor;
    RenderState render_state;
    std::array<Shader, shader_stage_count> shaders;
    std::array<StageSlots, shader_stage_count> slots;
    Topology topology = Topology::triangles;
    VertexLayout layout;
    std::vector<BufferSlice> vertices;
    BufferSlice indices;
    IndexType index_type = IndexType::uint16;
    std::shared_ptr<DrawHook> hook;
    Changes changed;
};

} // namespace southpaw::gpu
