#pragma once

#include <southpaw/hlsl/pass_state.hpp>

#include <bit>

namespace southpaw::hlsl {

inline bool is_computed(const StateAssignment& assignment) {
    return !assignment.value.is_constant();
}

/// Throws Error if it is computed, and is not one that the state can have.
StateScalars checked_value(const EffectData& effect, const StateAssignment& assignment, UniformValues values);

inline float as_real(std::uint32_t bits) {
    return std::bit_cast<float>(bits);
}

inline Color as_color(const StateScalars& value) {
    return {as_real(value[0]), as_real(value[1]), as_real(value[2]), as_real(value[3])};
}

} // namespace southpaw::hlsl
