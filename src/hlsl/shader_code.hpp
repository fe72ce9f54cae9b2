#pragma once

#include "hlsl/lower/lowering.hpp"

namespace southpaw::hlsl {

/// The program in the context's forms, with slots in the order of its resources. Throws Unsupported, at
/// `location`, if one of them cannot hold it.
ShaderCode write_shader(const ir::Program& program, Context& context, Location location);

/// Those that the code has.
ShaderForms forms_of(const ShaderCode& code);

} // namespace southpaw::hlsl
