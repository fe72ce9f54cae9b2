#pragma once

#include <southpaw/core/render_state.hpp>
#include <southpaw/core/sampler_state.hpp>
#include <southpaw/hlsl/effect_data.hpp>

#include <functional>
#include <span>

// Turns the states that an effect assigns into the plain descriptions that a device takes.
namespace southpaw::hlsl {

/// The present content of each of EffectData::buffers, from which states may be computed.
using UniformValues = std::span<const Bytes>;

/// The bits of a value's scalars, followed by zeros.
using StateScalars = std::array<std::uint32_t, 16>;

StateScalars evaluate(const Expression& expression, UniformValues values);

/// What the passes of a technique have set so far. It is a plain value, and copying it allocates nothing.
class PassState {
public:
    static constexpr int callers_shader = -1; ///< No pass has set the stage.
    static constexpr int no_shader = -2;      ///< A pass set it to NULL.

    explicit PassState(const RenderState& callers);

    /// Sets the pass's states on top. Throws Error if a computed state or shader index is out of range.
    void apply(const EffectData& effect, const Pass& pass, UniformValues values);

    RenderState render_state() const;
    /// An index into EffectData::shaders, or one of the two constants.
    int shader(ShaderStage stage) const { return shaders_[static_cast<int>(stage)]; }

private:
    void assign(const EffectData& effect, const StateAssignment& assignment, UniformValues values);
    void assign_block(const EffectData& effect, State state, SlotSource block, UniformValues values);
    void assign_blend(State state, int index, std::uint32_t value);
    void assign_depth_stencil(State state, std::uint32_t value);
    void assign_raster(State state, std::uint32_t value);

    RenderState state_;
    std::array<int, shader_stage_count> shaders_{callers_shader, callers_shader, callers_shader,
                                                 callers_shader};
    // While these are off, Direct3D 9 remembers the alpha equation and the second face, but does not use
    // them.
    bool separate_alpha_;
    bool two_sided_stencil_;
};

/// Whether any of the pass's states or shaders is computed from uniforms.
bool depends_on_uniforms(const Pass& pass);

/// As effects spell it.
std::string_view state_name(State state);

/// Whether the pass may set states that are no part of a PassState: those of slots, fixed function and the
/// rest.
bool has_other_states(const Pass& pass);

using StateVisitor = std::function<void(const StateAssignment&, const StateScalars&)>;

/// Visits those states in order, within state blocks too. Throws as PassState::apply does.
void for_each_other_state(const EffectData& effect, const Pass& pass, UniformValues values,
                          const StateVisitor& visit);

struct SamplerSetup {
    SamplerState state;
    std::optional<SlotSource> texture; ///< The parameter that its `Texture` state names.
    bool srgb = false;                 ///< Direct3D 9's `SRGBTexture`.
    bool depends_on_uniforms = false;
    bool has_states = false; ///< False for a bare `sampler s;`, which the program is meant to set up.
};

/// The states of a sampler parameter, over the defaults of the Direct3D that it was written for.
SamplerSetup sampler_setup(const EffectData& effect, SlotSource sampler, UniformValues values);

struct SlotSetup {
    SamplerState state;
    std::optional<bool> srgb; ///< Nothing unless the pass sets `SRGBTexture`.
};

/// The sampler states that a pass sets for one index, such as `MinFilter[2]`, on top of `before`.
SlotSetup slot_setup(const EffectData& effect, const Pass& pass, int index, const SamplerState& before,
                     UniformValues values);

} // namespace southpaw::hlsl
