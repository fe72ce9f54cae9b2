#include "hlsl/ir/program.hpp"

#include <utility>

namespace southpaw::hlsl::ir {

namespace {

bool has_effect(const Instruction& instruction, const std::vector<Variable>& variables) {
    const Op op = instruction.op;
    return op == Op::store_output || op == Op::store_buffer || op == Op::store_texel ||
           (op >= Op::atomic && op <= Op::end_primitive) ||
           (op == Op::store_variable && variables[instruction.immediate].group_shared);
}

/// What else an instruction needs, beside its operands.
struct Links {
    Value parent = no_value;    ///< The `if` or loop around it.
    Value followers = no_value; ///< The first of a list: the rest of an `if`, or the jumps and end of a loop.
    Value next = no_value;      ///< In such a list, or in that of a variable's stores.
    bool live = false;
};

} // namespace

std::vector<Instruction> prune(const std::vector<Instruction>& instructions, const std::vector<Value>& order,
                               const std::vector<Variable>& variables, std::vector<Value>& results) {
    std::vector<Links> links(instructions.size());
    std::vector<Value> stores(variables.size(), no_value);
    std::vector<Value> pending;
    std::size_t live_count = 1;
    const auto need = [&](Value value) {
        if (value != no_value && !links[value].live) {
            links[value].live = true;
            pending.push_back(value);
            ++live_count;
        }
    };

    std::vector<Value> open{no_value};
    std::vector<Value> loops;
    for (const Value value : order) {
        const Instruction& instruction = instructions[value];
        const auto join = [&](Value& list) { links[value].next = std::exchange(list, value); };
        links[value].parent = open.back();
        switch (instruction.op) {
        case Op::begin_loop: loops.push_back(value); [[fallthrough]];
        case Op::begin_if: open.push_back(value); break;
        case Op::begin_else: join(links[open.back()].followers); break;
        case Op::end_loop: loops.pop_back(); [[fallthrough]];
        case Op::end_if:
            join(links[open.back()].followers);
            open.pop_back();
            break;
        case Op::break_loop:
        case Op::continue_loop: join(links[loops.back()].followers); break;
        case Op::store_variable: join(stores[instruction.immediate]); break;
        default: break;
        }
        if (has_effect(instruction, variables)) {
            need(value);
        }
    }
    for (const Value result : results) {
        need(result);
    }

    while (!pending.empty()) {
        const Value value = pending.back();
        pending.pop_back();
        const Instruction& instruction = instructions[value];
        for (const Value operand : instruction.operands) {
            need(operand);
        }
        need(links[value].parent);
        need(links[value].followers);
        need(links[value].next);
        if (instruction.op == Op::load_variable) {
            need(stores[instruction.immediate]);
        }
    }

    std::vector<Value> numbers(instructions.size(), no_value);
    std::vector<Instruction> code(1);
    code.reserve(live_count);
    const auto keep = [&](Value value) {
        numbers[value] = static_cast<Value>(code.size());
        for (Value& operand : code.emplace_back(instructions[value]).operands) {
            operand = numbers[operand];
        }
    };
    for (Value value = 1; value < instructions.size(); ++value) {
        const Op op = instructions[value].op;
        if (links[value].live && (op == Op::constant || op == Op::invalid)) {
            keep(value);
        }
    }
    for (const Value value : order) {
        if (links[value].live) {
            keep(value);
        }
    }
    for (Value& result : results) {
        result = numbers[result];
    }
    return code;
}

} // namespace southpaw::hlsl::ir
