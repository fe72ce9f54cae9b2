#pragma once

#include "hlsl/ir/program.hpp"

#include <southpaw/hlsl/instancing.hpp>

namespace southpaw::hlsl::ir {

/// `buffer_count` is that of the effect.
UniformUse uniform_use(const Program& program, int buffer_count);

/// Makes a vertex shader read those uniforms from the `StructuredBuffer<uint4>` whose handle is `buffer`, and
/// a pixel shader from its inputs. The slots that it has stay as they are.
void take_from_instances(Program& program, std::span<const InstanceRegister> registers, std::uint32_t buffer);

} // namespace southpaw::hlsl::ir
