#include "hlsl/effect/state_value.hpp"

#include "hlsl/effect/state_table.hpp"
#include "hlsl/ir/operations.hpp"
#include "hlsl/limits.hpp"

#include <southpaw/core/error.hpp>
#include <southpaw/core/log.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

namespace southpaw::hlsl {

namespace {

std::uint32_t read_uniform(UniformValues values, std::size_t buffer, std::size_t word) {
    if (buffer >= values.size() || word >= values[buffer].size() / 4) {
        throw UsageError("the uniform values are not those of this effect's buffers");
    }
    std::uint32_t bits = 0;
    std::memcpy(&bits, &values[buffer][word * 4], 4);
    return bits;
}

[[noreturn]] void refuse(const EffectData& effect, State state, std::uint32_t number,
                         std::string_view cause) {
    throw Error(fmt::format("{}: {} is computed as {}, {}", printable(effect.name), state_info(state).name,
                            static_cast<std::int32_t>(number), cause));
}

} // namespace

StateScalars evaluate(const Expression& expression, UniformValues values) {
    StateScalars result{};
    if (expression.is_constant()) {
        std::ranges::copy(expression.results, result.begin());
        return result;
    }
    std::array<std::uint32_t, limits::expression_steps> made; // Each is written before it is read.
    made[0] = 0;
    std::size_t next = 0;
    for (const auto& [operation, operands] : expression.steps) {
        const auto op = static_cast<ir::Op>(operation);
        made[next++] = op == ir::Op::constant ? operands[0]
                       : op == ir::Op::uniform
                           ? read_uniform(values, operands[1], operands[0])
                           : ir::evaluate(op, made[operands[0]], made[operands[1]], made[operands[2]]);
    }
    std::ranges::transform(expression.results, result.begin(),
                           [&](std::uint32_t step) { return made[step]; });
    return result;
}

StateScalars checked_value(const EffectData& effect, const StateAssignment& assignment,
                           UniformValues values) {
    StateScalars value = evaluate(assignment.value, values);
    if (assignment.value.is_constant()) {
        return value;
    }
    // D3DX takes -1 for the first, and effects rely on it.
    if (!assignment.choices.empty() && value[0] == ~0U) {
        value[0] = 0;
    }
    if (!assignment.choices.empty() && value[0] >= assignment.choices.size()) {
        refuse(effect, assignment.state, value[0],
               fmt::format("but its array has {} elements", assignment.choices.size()));
    }
    const StateType& type = state_info(assignment.state).type;
    if (!type.accepts(value[0])) {
        refuse(effect, assignment.state, value[0], "which is not a value that it can have");
    }
    return value;
}

} // namespace southpaw::hlsl
