#pragma once

#include "hlsl/lower/lowering.hpp"

#include <southpaw/hlsl/compiler.hpp>

namespace southpaw::hlsl {

/// Fills in the buffers and parameters, all but their state blocks. Gives the parameter of each handle, or
/// StateAssignment::null for an object that is none.
std::vector<SlotSource> reflect_uniforms(Context& context, EffectData& effect);

std::vector<Annotation> reflect_annotations(Context& context, const std::vector<Variable*>& annotations);

/// The effect of a checked unit whose buffers are laid out. Throws CompileError.
EffectData build_effect(Context& context);

/// Sees a shader, and may change it, before its code is written.
using ProgramEditor = std::function<void(ir::Program&, const Unit&)>;

/// One shader of `effect`, which was built from the same unit but for the epilogue, if there is one. Nothing
/// if there is no such shader.
std::optional<ShaderVariant> build_variant(Context& context, const EffectData& effect, int shader,
                                           const Function* epilogue, const ProgramEditor& edit);

} // namespace southpaw::hlsl
