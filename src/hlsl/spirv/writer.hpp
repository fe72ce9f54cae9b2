#pragma once

#include "hlsl/ir/program.hpp"

namespace southpaw::hlsl::spirv {

/// The module, in the form that docs/architecture.md states.
std::vector<std::uint32_t> write(const ir::Program& program);

} // namespace southpaw::hlsl::spirv
