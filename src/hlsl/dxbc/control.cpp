#include "hlsl/dxbc/selection.hpp"

namespace southpaw::hlsl::dxbc {

using ir::Op;

namespace {

constexpr int deepest_nesting = 64;
/// From here on, the rest is left for loops.
constexpr int deepest_if = 32;

std::uint32_t barrier_controls(std::uint32_t bits) {
    return ((bits & ir::barrier_threads) != 0 ? 1 : 0) | ((bits & ir::barrier_group_memory) != 0 ? 2 : 0) |
           ((bits & ir::barrier_device_memory) != 0 ? 8 : 0);
}

} // namespace

Selector::Condition Selector::condition(Value value) const {
    const bool is_opposite = code_[value].op == Op::logical_not;
    return {scalars(is_opposite ? code_[value].operands[0] : value)[0], !is_opposite};
}

/// Adds an instruction that ends a block.
void Selector::mark(Opcode opcode, const std::optional<Condition>& test) {
    Step step{opcode};
    if (test) {
        step.controls = test->nonzero ? if_nonzero : 0;
        step.arguments.emplace_back(test->value, Role::scalar);
    }
    schedule_.add(std::move(step));
    schedule_.end_block();
}

void Selector::open(const Construct& construct) {
    depth_ += construct.outer ? 0 : 1;
    if (depth_ > deepest_nesting) {
        draft_.refuse(fmt::format("loops and branches nested more than {} deep", deepest_nesting));
    }
    open_.push_back(construct);
    mark(construct.runs ? Opcode::begin_if : Opcode::begin_loop, construct.runs);
}

/// Unrolling nests deeper than Direct3D allows. So a deep `if` interrupts the one around it, and tests both
/// conditions.
void Selector::begin_if(const Condition& test) {
    if (depth_ < deepest_if || !open_.back().runs) {
        open({test});
        return;
    }
    close_if();
    const auto truth = [&](const Condition& one) {
        return one.nonzero ? one.value : compute(Opcode::bit_not, {one.value});
    };
    const Scalar outer = truth(*open_.back().runs);
    open({Condition{compute(Opcode::bit_and, {outer, truth(test)})}, outer});
}

void Selector::close_if() {
    if (schedule_.last(Opcode::begin_else) != nullptr) {
        schedule_.remove_last();
    }
    if (schedule_.last(Opcode::begin_if) != nullptr) {
        schedule_.remove_last();
        return;
    }
    if (schedule_.last(Opcode::break_out) != nullptr) {
        schedule_.remove_last();
        if (Step* const test = schedule_.last(Opcode::begin_if)) {
            test->opcode = Opcode::break_if;
            return;
        }
        mark(Opcode::break_out);
    }
    mark(Opcode::end_if);
}

void Selector::control(const ir::Instruction& instruction) {
    switch (instruction.op) {
    case Op::barrier: schedule_.add({Opcode::sync, barrier_controls(instruction.immediate)}); break;
    case Op::discard: mark(Opcode::discard, condition(instruction.operands[0])); break;
    case Op::emit_vertex:
    case Op::end_primitive: {
        const bool emits = instruction.op == Op::emit_vertex;
        if (draft_.model == Model::v5_0) {
            schedule_.add({emits ? Opcode::emit_stream : Opcode::cut_stream,
                           0,
                           {{Register::of(File::stream, 0), Role::whole}}});
            schedule_.end_block();
        } else {
            mark(emits ? Opcode::emit : Opcode::cut);
        }
        break;
    }
    case Op::begin_if: begin_if(condition(instruction.operands[0])); break;
    case Op::begin_else:
        if (auto& [runs, outer] = open_.back(); outer) {
            close_if();
            runs->value = compute(Opcode::bit_xor, {*outer, runs->value});
            mark(Opcode::begin_if, runs);
        } else {
            runs->nonzero = !runs->nonzero;
            mark(Opcode::begin_else);
        }
        break;
    case Op::begin_loop: open({}); break;
    case Op::break_loop: mark(Opcode::break_out); break;
    case Op::continue_loop: mark(Opcode::continue_loop); break;
    case Op::end_loop:
        if (schedule_.last(Opcode::continue_loop) != nullptr) {
            schedule_.remove_last();
        }
        mark(Opcode::end_loop);
        open_.pop_back();
        --depth_;
        break;
    case Op::end_if: {
        const bool interrupts = open_.back().outer.has_value();
        close_if();
        open_.pop_back();
        if (interrupts) {
            mark(Opcode::begin_if, open_.back().runs);
        } else {
            --depth_;
        }
        break;
    }
    default: break;
    }
}

} // namespace southpaw::hlsl::dxbc
