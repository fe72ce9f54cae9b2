#pragma once

#include "render/effect_program.hpp"
#include "render/effect_values.hpp"
#include "render/fixed_function/attachment.hpp"

namespace southpaw::render {

/// Sets a context up for one pass of an effect, and keeps it up to date as parameters change.
class EffectBinder {
public:
    EffectBinder(EffectProgram& program, const EffectValues& values);

    void buffer_changed(int buffer) {
        uploads_[buffer].frame = never;
        numbers_changed_ = true;
    }
    void numbers_changed();
    void object_changed() { objects_changed_ = true; }

    /// Sets the states of passes 0 to `pass` on top of the context's, and binds what their shaders use.
    /// Those are the program's own, unless `variants` has others.
    void bind(Context& context, const hlsl::Technique& technique, int pass, ConstantsLifetime lifetime,
              fixed::ShaderVariants* variants = nullptr);
    /// Sends the same context whatever has changed since.
    void refresh(Context& context);
    /// Adds what a Direct3D 9 pass needs of fixed function. That depends on the geometry, so it is for each
    /// draw.
    void add_fixed_function(Context& context);

private:
    static constexpr std::uint64_t never = UINT64_MAX;

    struct Upload {
        BufferSlice slice;
        std::uint64_t frame = never; ///< In which the slice holds the buffer's values.
        std::uint64_t round = 0;     ///< Of binding, in which it was made.
    };

    void set_states(Context& context);
    void set_slot_states(Context& context, const hlsl::Pass& pass);
    void set_remaining_states(Context& context, const hlsl::Pass& pass);
    void bind_slots(Context& context, bool objects_too);
    void bind_object(Context& context, ShaderStage stage, const ShaderSlot& slot, hlsl::SlotSource source);
    fixed::Pipeline& pipeline() const;
    void bind_constants(Context& context, ShaderStage stage, int slot, int buffer, bool even_if_unchanged);
    const hlsl::SamplerSetup& sampler_setup(hlsl::SlotSource sampler);

    EffectProgram& program_;
    const EffectValues& values_;
    std::vector<Upload> uploads_;
    std::vector<std::vector<std::optional<hlsl::SamplerSetup>>> samplers_; ///< By parameter, then by element.

    // The pass that was last bound.
    std::span<const hlsl::Pass> passes_;
    fixed::ShaderVariants* variants_ = nullptr;
    bool direct3d9_ = false;
    bool has_other_states_ = false; ///< Whether any state is no part of a hlsl::PassState.
    RenderState callers_state_;
    ConstantsLifetime lifetime_ = ConstantsLifetime::frame;
    fixed::Attachment* callers_fixed_function_ = nullptr;
    std::array<const hlsl::Shader*, shader_stage_count> shaders_{};
    bool depends_on_numbers_ = false; ///< Whether any state, shader or sampler is computed from uniforms.
    std::uint64_t frame_ = 0;
    std::uint64_t round_ = 0;
    bool numbers_changed_ = false;
    bool objects_changed_ = false;
};

} // namespace southpaw::render
