#pragma once

#include "hlsl/ir/program.hpp"
#include "hlsl/syntax/tree.hpp"

namespace southpaw::hlsl {

// What a stage asks of a shader, and allows it. Each reports what is past a limit.

/// Takes `[numthreads]`, `[maxvertexcount]` and their kin from the entry point.
void read_stage_attributes(ir::Program& program, const Function& function, Diagnostics& diagnostics);

void check_group_shared(const ir::Program& program, Diagnostics& diagnostics, Location location);

/// Numbers those that are used, in order. A target keeps its index.
void assign_locations(std::vector<ir::Varying>& varyings, Diagnostics& diagnostics, Location location);

} // namespace southpaw::hlsl
