#pragma once

#include "gpu/resources.hpp"

namespace southpaw::gpu {

/// Holds a buffer, or else a value, which is uploaded again in each frame that uses it.
struct ConstantSlot {
    BufferSlice buffer;
    Bytes value;
    BufferRange uploaded;
    std::uint64_t uploaded_in = 0; ///< A frame token.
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

/// Slots of all stages, as bits. Slots that are seldom used together share a bit, which costs only a needless
/// look.
using SlotSet = std::uint64_t;

constexpr SlotSet slots_of(ShaderStage stage) {
    return SlotSet{0xFFFF} << 16 * static_cast<unsigned>(stage);
}

constexpr SlotSet slot_bit(ShaderStage stage, SlotClass slot_class, int slot) {
    const unsigned within_stage = (4 * static_cast<unsigned>(slot_class) + static_cast<unsigned>(slot)) % 16;
    return SlotSet{1} << (16 * static_cast<unsigned>(stage) + within_stage);
}

/// The parts of a DrawState that have changed since it last drew.
struct Changes {
    bool pipeline = true;
    bool dynamic = true;
    bool vertices = true;
    bool indices = true;
    SlotSet slots = ~SlotSet{0};

    static constexpr Changes none() { return {false, false, false, false, 0}; }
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
