#pragma once

#include <southpaw/hlsl/compiler.hpp>

namespace southpaw::hlsl {

/// Compiles the text that an effect holds, with `more` behind it. It does not repeat the warnings. Throws
/// CompileError.
EffectData recompile(const EffectData& effect, std::string_view more,
                     ShaderForms forms = native_shader_forms);

} // namespace southpaw::hlsl
