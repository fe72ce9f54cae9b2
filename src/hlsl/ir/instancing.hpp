#pragma once

#include "hlsl/ir/program.hpp"

#include <southpaw/hlsl/instancing.hpp>

namespace southpaw::hlsl::ir {

/// `buffer_count` is that of the effect.
UniformUse uniform_use(const Program& program, int buffer_count);

/// Makes a vertex or pixel shader read those uniforms from its inputs. Its slots stay as they are.
void take_from_instances(Program& program, std::span<const InstanceRegister> registers);

} // namespace southpaw::hlsl::ir
