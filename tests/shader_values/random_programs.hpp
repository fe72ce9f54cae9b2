#pragma once

#include "shader_values/program_generator.hpp"
#include "support/gpu_test.hpp"

#include <functional>

namespace southpaw::test {

/// Runs a RandomProgram in another way than the one under test.
using Reference = std::function<std::vector<float>(const RandomProgram&, const ShaderCode& ours,
                                                   std::span<const std::byte> inputs)>;

/// The results of a RandomProgram's code.
std::vector<float> run_program(Device& device, const RandomProgram& program, const ShaderCode& code,
                               std::span<const std::byte> inputs);

/// Expects that random programs give the same on the device as by the reference. SOUTHPAW_SEEDS says how many
/// to try, and SOUTHPAW_FIRST_SEED where to start.
void compare_random_programs(Device& device, const Reference& reference);

} // namespace southpaw::test
