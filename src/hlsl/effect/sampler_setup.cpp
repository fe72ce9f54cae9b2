#include "hlsl/effect/state_value.hpp"

#include <algorithm>

namespace southpaw::hlsl {

namespace {

constexpr std::uint32_t most_anisotropy = 16;

/// A sampler while its states are being set. Some of them mean something only together.
struct SamplerDraft {
    SamplerState state;
    bool has_mips = true;
    bool is_anisotropic = false;
    std::uint32_t anisotropy = 1;
    bool compares = false;
    Compare compare = Compare::never;
    std::optional<bool> srgb;

    void assign(State name, const StateScalars& scalars) {
        // Direct3D 9 has a filter for each use, and Direct3D 10 a bit.
        constexpr std::uint32_t linear = 2;
        constexpr std::uint32_t anisotropic = 3;
        constexpr std::uint32_t mip_bit = 1;
        constexpr std::uint32_t mag_bit = 4;
        constexpr std::uint32_t min_bit = 16;
        constexpr std::uint32_t anisotropic_bit = 64;
        constexpr std::uint32_t comparison_bit = 128;
        const auto filter = [](bool is_linear) { return is_linear ? Filter::linear : Filter::point; };

        const std::uint32_t value = scalars[0];
        switch (name) {
        case State::address_u: state.address_u = static_cast<AddressMode>(value); break;
        case State::address_v: state.address_v = static_cast<AddressMode>(value); break;
        case State::address_w: state.address_w = static_cast<AddressMode>(value); break;
        case State::border_color: state.border_color = as_color(scalars); break;
        case State::min_filter:
        case State::mag_filter:
            (name == State::min_filter ? state.min_filter : state.mag_filter) = filter(value >= linear);
            is_anisotropic = is_anisotropic || value == anisotropic;
            break;
        case State::mip_filter:
            state.mip_filter = filter(value >= linear);
            has_mips = value != 0;
            break;
        case State::filter:
            state.min_filter = filter((value & min_bit) != 0);
            state.mag_filter = filter((value & mag_bit) != 0);
            state.mip_filter = filter((value & mip_bit) != 0);
            is_anisotropic = (value & anisotropic_bit) != 0;
            compares = compares || (value & comparison_bit) != 0;
            has_mips = true;
            break;
        case State::max_anisotropy: anisotropy = std::clamp(value, 1U, most_anisotropy); break;
        case State::max_mip_level: state.min_lod = static_cast<float>(value); break;
        case State::mip_map_lod_bias:
        case State::mip_lod_bias: state.mip_bias = as_real(value); break;
        case State::min_lod: state.min_lod = as_real(value); break;
        case State::max_lod: state.max_lod = as_real(value); break;
        case State::comparison_func: compare = static_cast<Compare>(value); break;
        case State::srgb_texture: srgb = value != 0; break;
        default: break;
        }
    }

    SamplerState finished() const {
        SamplerState made = state;
        made.max_lod = has_mips ? std::max(state.max_lod, state.min_lod) : state.min_lod;
        made.max_anisotropy = is_anisotropic ? static_cast<int>(anisotropy) : 1;
        made.compare = compares ? std::optional(compare) : std::nullopt;
        return made;
    }
};

} // namespace

SamplerSetup sampler_setup(const EffectData& effect, SlotSource sampler, UniformValues values) {
    const Parameter& parameter = effect.parameters.at(sampler.index);
    const StateBlock& block = parameter.blocks.at(sampler.element);
    SamplerSetup setup{.depends_on_uniforms = std::ranges::any_of(block.states, is_computed),
                       .has_states = !block.states.empty()};
    SamplerDraft draft{.state = block.direct3d9 ? SamplerState::of(Filter::point, AddressMode::wrap)
                                                : SamplerState(),
                       .has_mips = !block.direct3d9,
                       .anisotropy = block.direct3d9 ? 1 : most_anisotropy,
                       .compares = parameter.type.name == "SamplerComparisonState"};
    for (const StateAssignment& assignment : block.states) {
        const StateScalars value = checked_value(effect, assignment, values);
        if (assignment.state == State::texture) {
            const SlotSource texture = assignment.choices[value[0]];
            setup.texture = texture.index == StateAssignment::null ? std::nullopt : std::optional(texture);
        } else {
            draft.assign(assignment.state, value);
        }
    }
    setup.state = draft.finished();
    setup.srgb = draft.srgb.value_or(false);
    return setup;
}

SlotSetup slot_setup(const EffectData& effect, const Pass& pass, int index, const SamplerState& before,
                     UniformValues values) {
    SamplerDraft draft{.state = before,
                       .has_mips = before.max_lod > before.min_lod,
                       .is_anisotropic = before.max_anisotropy > 1,
                       .anisotropy = static_cast<std::uint32_t>(before.max_anisotropy),
                       .compares = before.compare.has_value(),
                       .compare = before.compare.value_or(Compare::never)};
    draft.state.max_lod = draft.has_mips ? before.max_lod : SamplerState().max_lod;
    const auto assign = [&](const StateAssignment& assignment, const StateScalars& value) {
        if (assignment.index == index) {
            draft.assign(assignment.state, value);
        }
    };
    for_each_other_state(effect, pass, values, std::cref(assign));
    return {draft.finished(), draft.srgb};
}

} // namespace southpaw::hlsl
