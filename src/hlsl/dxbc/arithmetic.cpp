#include "hlsl/dxbc/selection.hpp"

#include <algorithm>

namespace southpaw::hlsl::dxbc {

using ir::Op;

namespace {

constexpr std::uint32_t sign_bit = 1U << 31;

/// Of an operation that is one instruction with the same operands.
Opcode opcode_of(Op op) {
    using enum Opcode;
    switch (op) {
    case Op::multiply: return mul;
    case Op::divide: return div;
    case Op::minimum: return min;
    case Op::maximum: return max;
    case Op::floor: return round_ni;
    case Op::ceiling: return round_pi;
    case Op::truncate: return round_z;
    case Op::round_to_even: return round_ne;
    case Op::fraction: return frc;
    case Op::square_root: return sqrt;
    case Op::inverse_square_root: return rsq;
    case Op::exp2: return exp;
    case Op::log2: return log;
    case Op::equal: return eq;
    case Op::not_equal: return ne;
    case Op::less: return lt;
    case Op::greater_equal: return ge;
    case Op::integer_add: return iadd;
    case Op::signed_minimum: return imin;
    case Op::signed_maximum: return imax;
    case Op::unsigned_minimum: return umin;
    case Op::unsigned_maximum: return umax;
    case Op::bit_and:
    case Op::logical_and: return bit_and;
    case Op::bit_or:
    case Op::logical_or: return bit_or;
    case Op::bit_xor: return bit_xor;
    case Op::logical_not: return bit_not;
    case Op::count_bits: return countbits;
    case Op::reverse_bits: return bfrev;
    case Op::lowest_bit: return firstbit_lo;
    case Op::integer_equal: return ieq;
    case Op::integer_not_equal: return ine;
    case Op::signed_less: return ilt;
    case Op::signed_greater_equal: return ige;
    case Op::unsigned_less: return ult;
    case Op::unsigned_greater_equal: return uge;
    case Op::real_to_signed: return ftoi;
    case Op::real_to_unsigned: return ftou;
    case Op::signed_to_real: return itof;
    case Op::unsigned_to_real: return utof;
    case Op::real_to_half: return f32tof16;
    default: return f16tof32;
    }
}

/// Literals take no modifiers.
Scalar opposite(Scalar value, ir::Kind kind = ir::Kind::real) {
    if (value.where.file == File::literal) {
        return Scalar::literal(kind == ir::Kind::real ? value.part ^ sign_bit : 0 - value.part);
    }
    value.modifiers ^= negated;
    return value;
}

/// The operands of an operation that commutes, in an order that is the same for each lane of a vector.
std::pair<Scalar, Scalar> in_order(const Scalar& a, const Scalar& b) {
    const auto rank = [](const Scalar& value) {
        return std::pair(value.where.file == File::literal, value.where);
    };
    return rank(b) < rank(a) ? std::pair(b, a) : std::pair(a, b);
}

std::size_t count_registers(std::span<const Scalar> values) {
    std::size_t count = 1;
    for (std::size_t i = 1; i < values.size(); ++i) {
        count += values[i].is_beside(values[i - 1]) ? 0 : 1;
    }
    return count;
}

} // namespace

Scalar Selector::compute(Opcode opcode, std::initializer_list<Argument> operands, std::uint32_t controls) {
    Step step{opcode, controls};
    step.arguments.reserve(operands.size() + 1);
    step.arguments.push_back(Schedule::result());
    step.arguments.insert(step.arguments.end(), operands);
    return schedule_.compute(std::move(step));
}

Scalar Selector::arithmetic(Value value) {
    const ir::Instruction& instruction = code_[value];
    const Op op = instruction.op;
    const std::uint32_t controls = facts_[value].saturated ? saturates : 0;
    if (op == Op::add || op == Op::subtract) {
        return sum(value, controls);
    }
    Scalar a = operand(instruction, 0);
    Scalar b = instruction.operands[1] != ir::no_value ? operand(instruction, 1) : a;
    if (ir::commutes(op)) {
        std::tie(a, b) = in_order(a, b);
    }
    // Some instructions have two results.
    const Argument result = Schedule::result();
    const Argument null;
    switch (op) {
    case Op::negate: return opposite(a);
    case Op::absolute:
        return a.where.file == File::literal ? Scalar::literal(a.part & ~sign_bit)
                                             : Scalar{a.where, a.part, absolute};
    case Op::saturate:
        return facts_[instruction.operands[0]].saturated ? a : compute(Opcode::mov, {a}, saturates);
    case Op::sine: return schedule_.compute({Opcode::sincos, controls, {result, null, a}});
    case Op::cosine: return schedule_.compute({Opcode::sincos, controls, {null, result, a}});
    case Op::integer_subtract: return compute(Opcode::iadd, {a, opposite(b, ir::Kind::integer)});
    case Op::integer_multiply: return schedule_.compute({Opcode::imul, 0, {null, result, a, b}});
    case Op::unsigned_divide: return schedule_.compute({Opcode::udiv, 0, {result, null, a, b}});
    case Op::unsigned_remainder: return schedule_.compute({Opcode::udiv, 0, {null, result, a, b}});
    case Op::shift_left:
    case Op::signed_shift_right:
    case Op::unsigned_shift_right: // Model 4 has one count for all lanes.
        b.part %= b.where.file == File::literal ? 32 : 4;
        return compute(op == Op::shift_left           ? Opcode::ishl
                       : op == Op::signed_shift_right ? Opcode::ishr
                                                      : Opcode::ushr,
                       {a, {b, Role::scalar}});
    case Op::highest_bit: { // The instruction counts from the top, and Wine gives 32 for no bit.
        const Scalar from_top = compute(Opcode::firstbit_hi, {a});
        return compute(Opcode::movc,
                       {a, compute(Opcode::bit_xor, {from_top, Scalar::literal(31)}), Scalar::literal(~0U)});
    }
    case Op::select: return select(instruction);
    case Op::real_to_bits: return schedule_.without_modifiers(a);
    case Op::bits_to_real: return a;
    default: break;
    }
    return instruction.operands[1] != ir::no_value ? compute(opcode_of(op), {a, b}, controls)
                                                   : compute(opcode_of(op), {a}, controls);
}

std::pair<Scalar, Scalar> Selector::factors(Value product) const {
    return in_order(operand(code_[product], 0), operand(code_[product], 1));
}

Scalar Selector::sum(Value value, std::uint32_t controls) {
    if (facts_[value].products != 0) {
        return sum_of_products(value, controls);
    }
    const ir::Instruction& instruction = code_[value];
    const auto signed_term = [&](const Scalar& term) {
        return instruction.op == Op::subtract ? opposite(term) : term;
    };
    if (facts_[instruction.operands[1]].fused) {
        const auto [a, b] = factors(instruction.operands[1]);
        return compute(Opcode::mad, {signed_term(a), b, operand(instruction, 0)}, controls);
    }
    const Scalar second = signed_term(operand(instruction, 1));
    if (facts_[instruction.operands[0]].fused) {
        const auto [a, b] = factors(instruction.operands[0]);
        return compute(Opcode::mad, {a, b, second}, controls);
    }
    const auto [a, b] = in_order(operand(instruction, 0), second);
    return compute(Opcode::add, {a, b}, controls);
}

Scalar Selector::sum_of_products(Value value, std::uint32_t controls) {
    const std::size_t count = facts_[value].products;
    Scalars left(count);
    Scalars right(count);
    for (std::size_t i = count; i-- > 0; value = code_[value].operands[0]) {
        std::tie(left[i], right[i]) = factors(i == 0 ? value : code_[value].operands[1]);
    }
    // Gathering a vector pays when a whole matrix is likely to take it.
    const std::size_t most_registers_left = count > 2 && right[0].where.file == File::constants ? 2 : 1;
    if (count_registers(right) == 1 && count_registers(left) <= most_registers_left) {
        constexpr std::array dots{Opcode::dp2, Opcode::dp3, Opcode::dp4};
        return compute(dots[count - 2], {schedule_.gather(left), schedule_.gather(right)}, controls);
    }
    Scalar total = compute(Opcode::mul, {left[0], right[0]});
    for (std::size_t i = 1; i < count; ++i) {
        total = compute(Opcode::mad, {left[i], right[i], total}, i + 1 == count ? controls : 0);
    }
    return total;
}

Scalar Selector::select(const ir::Instruction& instruction) {
    const Scalar test = operand(instruction, 0);
    const Scalar if_true = operand(instruction, 1);
    const Scalar if_false = operand(instruction, 2);
    return if_false == Scalar::literal(0) && if_true.modifiers == 0
               ? compute(Opcode::bit_and, {test, if_true})
               : compute(Opcode::movc, {test, if_true, if_false});
}

Scalar Selector::derivative(const ir::Instruction& instruction) {
    using enum Opcode;
    constexpr std::array opcodes{deriv_rtx_coarse, deriv_rty_coarse, deriv_rtx_coarse,
                                 deriv_rty_coarse, deriv_rtx_fine,   deriv_rty_fine};
    const Opcode old = instruction.immediate % 2 == 0 ? deriv_rtx : deriv_rty;
    return compute(draft_.model == Model::v5_0 ? opcodes[instruction.immediate] : old,
                   {operand(instruction, 0)});
}

} // namespace southpaw::hlsl::dxbc
