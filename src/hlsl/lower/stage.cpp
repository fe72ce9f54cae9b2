#include "hlsl/lower/stage.hpp"

#include "hlsl/limits.hpp"

#include <algorithm>
#include <set>

namespace southpaw::hlsl {

void read_stage_attributes(ir::Program& program, const Function& function, Diagnostics& diagnostics) {
    const ShaderStage stage = program.profile.stage;
    const auto numbers = [&](std::string_view name, std::span<int> target, std::span<const int> most,
                             bool required) {
        const Attribute* const found = find_attribute(function.attributes, name);
        if (found == nullptr) {
            if (required) {
                diagnostics.error(function.location, "a {} shader needs the attribute [{}]",
                                  stage_name(stage), name);
            }
        } else if (std::ranges::equal(found->numbers, most,
                                      [](int number, int limit) { return number >= 1 && number <= limit; })) {
            std::ranges::copy(found->numbers, target.begin());
        } else {
            diagnostics.error(found->location, "[{}] needs {} constant numbers from 1 to {}", name,
                              most.size(), most[0]);
        }
    };
    constexpr int most_threads = limits::group_threads;
    if (stage == ShaderStage::compute) {
        std::array<int, 3>& group = program.thread_group;
        numbers("numthreads", group, std::array{most_threads, most_threads, 64}, true);
        if (group[0] * group[1] * group[2] > most_threads) {
            diagnostics.error(function.location, "a thread group may have at most {} threads", most_threads);
        }
    } else if (stage == ShaderStage::geometry) {
        numbers("maxvertexcount", {&program.max_vertices, 1}, std::array{1024}, true);
        numbers("instance", {&program.instances, 1}, std::array{32}, false);
    }
    program.early_depth =
        stage == ShaderStage::pixel && find_attribute(function.attributes, "earlydepthstencil") != nullptr;
}

void check_group_shared(const ir::Program& program, Diagnostics& diagnostics, Location location) {
    std::set<std::uint32_t> used;
    std::size_t bytes = 0;
    for (const ir::Instruction& instruction : program.code) {
        const std::uint32_t index =
            instruction.op == ir::Op::atomic_variable ? instruction.resource : instruction.immediate;
        const bool names_variable = instruction.op == ir::Op::atomic_variable ||
                                    instruction.op == ir::Op::load_variable ||
                                    instruction.op == ir::Op::store_variable;
        if (names_variable && program.variables[index].group_shared && used.insert(index).second) {
            bytes += std::size_t{4} * program.variables[index].length;
        }
    }
    if (bytes > limits::group_shared_bytes) {
        diagnostics.error(location, "the shader uses {} bytes of group-shared memory; the limit is {}", bytes,
                          limits::group_shared_bytes);
    }
}

void assign_locations(std::vector<ir::Varying>& varyings, Diagnostics& diagnostics, Location location) {
    std::uint32_t next = 0;
    int distances = 0;
    for (ir::Varying& varying : varyings) {
        if (varying.system == ir::SystemValue::target) {
            varying.element.location = varying.element.index;
        } else if (varying.system == ir::SystemValue::none && varying.used) {
            varying.element.location = next++;
        }
        distances += varying.is_distance() ? varying.components : 0;
    }
    if (next > limits::stage_registers || distances > 8) {
        diagnostics.error(location, "a stage may pass on at most {} registers, and 8 clip or cull distances",
                          limits::stage_registers);
    }
}

} // namespace southpaw::hlsl
