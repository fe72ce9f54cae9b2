#pragma once

#include "hlsl/ir/program.hpp"

namespace southpaw::hlsl::spirv {

/// The shader with its SPIR-V. Its slots are in the order of the program's resources.
ShaderCode write(const ir::Program& program);

} // namespace southpaw::hlsl::spirv
