#pragma once

#include "gpu/slot_binder.hpp"

namespace southpaw::gpu {

/// Turns contexts' draws into the driver's passes and commands, leaving out whatever is already set.
class Encoder {
public:
    explicit Encoder(DeviceCore& device) : device_(device), binder_(device) {}

    /// Waits for the next pass on the target, and becomes its start.
    void clear(const RenderTarget& target, const Clear& values);
    void draw(DrawState& state, const Draw& draw, bool indexed);
    void warm_up(const DrawState& state);
    void dispatch(DrawState& state, int x, int y, int z);

    /// Does any waiting clear, and leaves the driver outside a pass.
    void end_pass();
    /// Must be called before a pipeline leaves the cache.
    void forget_pipeline();
    /// Lets go of its resources, and of a pass that a failure has left open.
    void release();

    std::uint64_t draws() const { return draws_; }
    std::uint64_t triangles() const { return triangles_; }
    std::uint64_t passes() const { return passes_; }

private:
    /// What the driver has been told in this pass.
    struct Sent {
        const PipelineObject* pipeline = nullptr;
        std::optional<DynamicState> dynamic;
        std::array<BufferRange, max_vertex_streams> vertices{};
        BufferRange indices;
        IndexType index_type = IndexType::uint16;
    };

    void begin_pass();
    void forget_pass();
    void choose_pipeline(const Pipeline& pipeline);
    void gather_bindings(DrawState& state, SlotSet changed);
    void send_pipeline_and_bindings();
    void send_dynamic_state(const DrawState& state);
    void send_vertices(const DrawState& state);
    void send_indices(const BufferSlice& indices, IndexType type);
    void send_fan(const DrawState& state, const Draw& draw, bool indexed);
    BufferRange geometry_range(const BufferSlice& slice, std::size_t alignment, std::string_view what) const;

    DeviceCore& device_;
    SlotBinder binder_;

    RenderTarget target_; ///< Of the open pass, or of the waiting clear.
    Clear clear_;
    bool in_pass_ = false;
    bool srgb_write_ = false;
    Sent sent_;

    const DrawState* last_drawn_ = nullptr; ///< Only this one's Changes are relative to what was sent.
    const Pipeline* pipeline_ = nullptr;
    std::vector<Binding> bindings_;
    std::vector<std::uint32_t> changed_bindings_;

    std::uint64_t draws_ = 0;
    std::uint64_t triangles_ = 0;
    std::uint64_t passes_ = 0;
};

} // namespace southpaw::gpu
