#pragma once

#include "gpu/spirv_words.hpp"

namespace southpaw::gpu::d3d11 {

/// As find_samplings, from the DXBC.
std::vector<Sampling> find_bytecode_samplings(const ShaderCode& code);

} // namespace southpaw::gpu::d3d11
