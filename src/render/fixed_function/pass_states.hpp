#pragma once

#include <southpaw/core/fixed_function_state.hpp>
#include <southpaw/hlsl/pass_state.hpp>

namespace southpaw::render::fixed {

/// Whether it is a part of a FixedFunctionState, or belongs with those.
constexpr bool is_fixed_function(hlsl::State state) {
    return state >= hlsl::State::alpha_test_enable && state < hlsl::State::srgb_write_enable;
}

/// Sets one of those states. False if the value asks for something that is not supported.
bool assign(FixedFunctionState& state, const hlsl::StateAssignment& assignment,
            const hlsl::StateScalars& value);

} // namespace southpaw::render::fixed
