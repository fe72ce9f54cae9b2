#pragma once

#include <southpaw/hlsl/effect_data.hpp>

namespace southpaw::render {

/// Gives a file that has a function `main` and no technique one pass, with that as its pixel shader. Any
/// other is returned as it is. Throws hlsl::CompileError.
hlsl::EffectData with_implied_technique(hlsl::EffectData effect);

} // namespace southpaw::render
