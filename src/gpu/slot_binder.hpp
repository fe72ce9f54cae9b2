#pragma once

#include "gpu/draw_state.hpp"
#include "gpu/object_cache.hpp"

#include <map>

namespace southpaw::gpu {

/// Throws UsageError if what a shader writes is also bound elsewhere, even another part of it, since Direct3D
/// would unbind one of the two. Only the mips of a texture can be written side by side.
void check_hazards(const Pipeline& pipeline, std::span<const Binding> bindings,
                   std::span<const BufferObject* const> geometry);

/// Checks what a context holds in a slot against what the shader declares there, and finds the driver's
/// objects.
class SlotBinder {
public:
    explicit SlotBinder(DeviceCore& device) : device_(device) {}

    /// Says whether `binding` has changed. Throws UsageError for a mismatch. It may end the open pass, to
    /// make or resolve a texture.
    bool update(Binding& binding, const Pipeline::Slot& slot, DrawState& state);

    void clear() { blanks_.clear(); }

private:
    bool update_constants(BufferRange& bound, const Pipeline::Slot& slot, StageSlots& slots);
    Binding bind_object(const Pipeline::Slot& slot, const DrawState& state);
    Binding bind_sampler(const Pipeline::Slot& slot, const StageSlots& slots);
    Binding bind_buffer(const Pipeline::Slot& slot, const BufferSlice& buffer);
    Binding bind_texture(const Pipeline::Slot& slot, const ResourceSlot& held, const DrawState& state);
    BufferRange aligned_range(const Pipeline::Slot& slot, const BufferSlice& buffer, BufferUse use);

    /// What an empty t slot reads.
    TextureResource& blank_texture(const Pipeline::Slot& slot);

    DeviceCore& device_;
    std::map<std::tuple<ResourceShape, Format, bool>, std::unique_ptr<TextureResource>> blanks_;
};

} // namespace southpaw::gpu
