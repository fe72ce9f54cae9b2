#include "hlsl/limits.hpp"
#include "hlsl/lower/lowering.hpp"

#include <algorithm>
#include <utility>

namespace southpaw::hlsl {

void Context::spend(std::size_t amount, Location location) {
    work += amount;
    if (work > limits::total_work) {
        diagnostics.fatal(location, "the effect is too large; the limit is {} operations in all",
                          limits::total_work);
    }
}

Lowering::Lowering(Context& context, Mode mode, ir::Profile profile)
    : math(profile.direct3d9()), program{.profile = profile}, context_(context), mode_(mode),
      running_(new_cell(math.boolean(true))) {}

Lowering::~Lowering() {
    constexpr std::size_t instruction_cost = 8; // Each is also pruned, written and kept.
    context_.work += instruction_cost * math.size();
}

void Lowering::spend(std::size_t work) {
    work_ += work;
    const std::size_t spent = work_ + math.size();
    if (spent > limits::shader_work) {
        context_.diagnostics.fatal(location_,
                                   "inlining and unrolling make this too large; the limit is {} operations",
                                   limits::shader_work);
    }
    context_.spend(work, location_);
}

Nesting Lowering::nest(Location location) {
    location_ = location;
    spend(1);
    return {depth_, limits::inlined_nesting, context_.diagnostics, location};
}

Value Lowering::invalid(ir::Kind kind, Location location, std::string message, bool unsupported) {
    spend(message.size());
    faults_.push_back({location, std::move(message), unsupported});
    return math.emit(
        {.op = Op::invalid, .kind = kind, .immediate = static_cast<std::uint32_t>(faults_.size() - 1)});
}

/// Makes the fault something that the present code needs, so that only a dead branch can remove it.
void Lowering::report_now(Value fault) {
    math.emit({.op = Op::barrier, .operands = {fault}});
}

void Lowering::report(const Fault& fault) {
    if (fault.unsupported) {
        throw Unsupported{fault.location, fault.message};
    }
    context_.diagnostics.error(fault.location, "{}", fault.message);
}

void Lowering::report_faults(const std::vector<ir::Instruction>& code) {
    for (const ir::Instruction& instruction : code) {
        if (instruction.op == Op::invalid) {
            report(faults_[instruction.immediate]);
        }
    }
}

std::optional<std::vector<std::uint32_t>> Lowering::constant(const Expr& expr) {
    std::vector<std::uint32_t> bits;
    for (const Value value : evaluate(expr)) {
        if (!math.known(value)) {
            return std::nullopt;
        }
        bits.push_back(*math.known(value));
    }
    return bits;
}

Expression Lowering::expression(Values values, Location location) {
    std::vector<Value> results(values.begin(), values.end());
    const std::vector<ir::Instruction> code = math.pruned(results);
    report_faults(code);
    const bool is_constant =
        std::ranges::all_of(results, [&](Value value) { return code[value].op == Op::constant; });
    Expression made;
    for (const Value value : results) {
        made.results.push_back(is_constant ? code[value].immediate : value - 1);
    }
    if (is_constant) {
        return made;
    }
    if (code.size() > limits::expression_steps) {
        context_.diagnostics.error(location, "this state is too complex; the limit is {} operations",
                                   limits::expression_steps);
    }
    for (const ir::Instruction& instruction : std::span(code).subspan(1)) {
        Step step{static_cast<std::uint8_t>(instruction.op), {instruction.immediate, instruction.resource}};
        if (ir::is_scalar(instruction.op)) {
            for (std::size_t i = 0; i < step.operands.size(); ++i) {
                step.operands[i] = std::max(instruction.operands[i], 1U) - 1;
            }
        } else if (instruction.op > Op::uniform && instruction.op != Op::invalid &&
                   instruction.op != Op::barrier) {
            context_.diagnostics.error(location, "outside a shader, nothing can be computed with resources, "
                                                 "or with a loop that cannot be unrolled");
        }
        made.steps.push_back(step);
    }
    return made;
}

std::pair<std::vector<std::uint32_t>, Value> Lowering::choices(const Expr& expr) {
    Place whole = place(expr);
    std::vector<std::uint32_t> offsets{whole.offset};
    Value index = math.integer(0);
    for (const Place::Step& step : std::exchange(whole.steps, {})) {
        std::vector<std::uint32_t> inner;
        for (const std::uint32_t offset : offsets) {
            for (std::uint32_t i = 0; i < step.count; ++i) {
                inner.push_back(offset + i * step.stride);
            }
        }
        offsets = std::move(inner);
        const Value count = math.integer(step.count);
        const Value combined =
            math.scalar(Op::integer_add, math.scalar(Op::integer_multiply, index, count), step.index);
        const Value in_range =
            math.known(index) ? math.boolean(true) : math.scalar(Op::unsigned_less, step.index, count);
        index = math.select(in_range, combined, math.integer(INT32_MAX));
    }

    std::vector<std::uint32_t> handles;
    // A handle that `?:` has chosen becomes a choice of indices.
    const std::function<Value(Value)> index_of = [&](Value handle) {
        const Nesting nesting = nest(expr.location);
        const ir::Instruction source = math[handle];
        if (source.op == Op::select) {
            const Value if_true = index_of(source.operands[1]);
            return math.select(source.operands[0], if_true, index_of(source.operands[2]));
        }
        handles.push_back(math.known(handle).value_or(null_handle));
        return source.op == Op::constant  ? math.integer(static_cast<std::uint32_t>(handles.size() - 1))
               : source.op == Op::invalid ? handle
                                          : invalid(ir::Kind::integer, expr.location,
                                                    "this object cannot be chosen when a pass is applied");
    };
    for (const std::uint32_t offset : offsets) {
        whole.offset = offset;
        const Value chosen = index_of(read(whole)[0]);
        if (offsets.size() == 1) {
            index = chosen;
        } else if (!math.known(chosen)) {
            index = invalid(ir::Kind::integer, expr.location, "the elements of this array must be constant");
        }
    }
    return {std::move(handles), index};
}

void Lowering::finish() {
    std::vector<Value> no_results;
    program.code = math.pruned(no_results);
    program.variables = math.take_variables();
    report_faults(program.code);

    std::vector<ir::Resource> used;
    std::vector<int> indices(program.resources.size(), -1);
    const auto use = [&](std::uint16_t& index) -> ir::Resource& {
        if (indices[index] < 0) {
            indices[index] = static_cast<int>(used.size());
            used.push_back(program.resources[index]);
            if (used.back().fault != no_value) {
                report(faults_[math[used.back().fault].immediate]);
            }
        }
        index = static_cast<std::uint16_t>(indices[index]);
        return used[index];
    };
    for (ir::Instruction& instruction : program.code) {
        const Op op = instruction.op;
        if (op == Op::load_input || op == Op::store_output) {
            (op == Op::load_input ? program.inputs : program.outputs)[instruction.resource].used = true;
        }
        if (!ir::uses_resource(op)) {
            continue;
        }
        const bool compares = ir::uses_sampler(op) && instruction.operands[3] != no_value;
        if (ir::uses_sampler(op)) {
            use(instruction.sampler).slot.compares |= compares;
        }
        ir::Resource& resource = use(instruction.resource);
        resource.slot.compares |= compares;
        resource.is_read |= op == Op::load_texel || op == Op::atomic;
        if (op == Op::load_constants) {
            // A computed index may reach as far as its array does, which the load carries as its sampler.
            const std::uint32_t registers =
                std::max<std::uint32_t>(instruction.immediate + 1, std::exchange(instruction.sampler, 0));
            resource.slot.size = std::max(resource.slot.size, registers * 16);
        }
    }
    program.resources = std::move(used);
}

} // namespace southpaw::hlsl
