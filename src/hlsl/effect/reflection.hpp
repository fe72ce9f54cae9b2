#pragma once

#include "hlsl/lower/lowering.hpp"

#include <southpaw/hlsl/effect_data.hpp>

namespace southpaw::hlsl {

/// Fills in the buffers and parameters, all but their state blocks. Gives the parameter of each handle, or
/// StateAssignment::null for an object that is none.
std::vector<SlotSource> reflect_uniforms(Context& context, EffectData& effect);

std::vector<Annotation> reflect_annotations(Context& context, const std::vector<Variable*>& annotations);

/// The effect of a checked unit whose buffers are laid out. Throws CompileError.
EffectData build_effect(Context& context);

} // namespace southpaw::hlsl
