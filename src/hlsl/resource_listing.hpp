#pragma once

#include "hlsl/ir/program.hpp"
#include "hlsl/syntax/tree.hpp"

namespace southpaw::hlsl {

/// The layout of each constant buffer that a shader reads, and all its slots, as comments for people to read.
std::string list_resources(const ir::Program& program, const Unit& unit);

} // namespace southpaw::hlsl
