#include "hlsl/spirv/translation.hpp"
#include "hlsl/spirv/writer.hpp"

#include <spirv/unified1/GLSL.std.450.h>

#include <algorithm>
#include <bit>

namespace southpaw::hlsl::spirv {

using ir::Op;
using enum spv::Op;

namespace {

/// OpNop if SPIR-V has no instruction with the same meaning.
spv::Op core_instruction(Op op) {
    switch (op) {
    case Op::add: return OpFAdd;
    case Op::subtract: return OpFSub;
    case Op::multiply: return OpFMul;
    case Op::divide: return OpFDiv;
    case Op::negate: return OpFNegate;
    case Op::equal: return OpFOrdEqual;
    case Op::not_equal: return OpFUnordNotEqual;
    case Op::less: return OpFOrdLessThan;
    case Op::greater_equal: return OpFOrdGreaterThanEqual;
    case Op::integer_add: return OpIAdd;
    case Op::integer_subtract: return OpISub;
    case Op::integer_multiply: return OpIMul;
    case Op::bit_and: return OpBitwiseAnd;
    case Op::bit_or: return OpBitwiseOr;
    case Op::bit_xor: return OpBitwiseXor;
    case Op::count_bits: return OpBitCount;
    case Op::reverse_bits: return OpBitReverse;
    case Op::integer_equal: return OpIEqual;
    case Op::integer_not_equal: return OpINotEqual;
    case Op::signed_less: return OpSLessThan;
    case Op::signed_greater_equal: return OpSGreaterThanEqual;
    case Op::unsigned_less: return OpULessThan;
    case Op::unsigned_greater_equal: return OpUGreaterThanEqual;
    case Op::logical_and: return OpLogicalAnd;
    case Op::logical_or: return OpLogicalOr;
    case Op::logical_not: return OpLogicalNot;
    case Op::select: return OpSelect;
    case Op::signed_to_real: return OpConvertSToF;
    case Op::unsigned_to_real: return OpConvertUToF;
    case Op::real_to_bits:
    case Op::bits_to_real: return OpBitcast;
    case Op::compose: return OpCompositeConstruct;
    default: return OpNop;
    }
}

GLSLstd450 extended_instruction(Op op) {
    switch (op) {
    case Op::minimum: return GLSLstd450NMin;
    case Op::maximum: return GLSLstd450NMax;
    case Op::absolute: return GLSLstd450FAbs;
    case Op::floor: return GLSLstd450Floor;
    case Op::ceiling: return GLSLstd450Ceil;
    case Op::truncate: return GLSLstd450Trunc;
    case Op::round_to_even: return GLSLstd450RoundEven;
    case Op::fraction: return GLSLstd450Fract;
    case Op::square_root: return GLSLstd450Sqrt;
    case Op::inverse_square_root: return GLSLstd450InverseSqrt;
    case Op::exp2: return GLSLstd450Exp2;
    case Op::log2: return GLSLstd450Log2;
    case Op::sine: return GLSLstd450Sin;
    case Op::cosine: return GLSLstd450Cos;
    case Op::signed_minimum: return GLSLstd450SMin;
    case Op::signed_maximum: return GLSLstd450SMax;
    case Op::unsigned_minimum: return GLSLstd450UMin;
    case Op::unsigned_maximum: return GLSLstd450UMax;
    case Op::lowest_bit: return GLSLstd450FindILsb;
    case Op::highest_bit: return GLSLstd450FindUMsb;
    default: return GLSLstd450Bad;
    }
}

} // namespace

Words write(const ir::Program& program) {
    return Translation(program).run();
}

Words Translation::run() {
    declare_stage();
    declare_varyings(program_.inputs, spv::StorageClass::Input, inputs_);
    declare_varyings(program_.outputs, spv::StorageClass::Output, outputs_);
    for (const ir::Resource& resource : program_.resources) {
        declare_resource(resource);
    }
    store_default_point_size();
    for (ir::Value value = 1; value < program_.code.size(); ++value) {
        ids_[value] = translate(program_.code[value]);
    }
    constexpr std::array models{spv::ExecutionModel::Vertex, spv::ExecutionModel::Geometry,
                                spv::ExecutionModel::Fragment, spv::ExecutionModel::GLCompute};
    return module_.finish(models[static_cast<int>(program_.profile.stage)]);
}

Id Translation::type(Kind kind, int width) {
    Id& id = plain_types_[static_cast<int>(kind)][width];
    if (id == 0) {
        id = width > 1               ? module_.type(OpTypeVector, {type(kind), width})
             : kind == Kind::boolean ? module_.type(OpTypeBool)
             : kind == Kind::real    ? module_.type(OpTypeFloat, {32})
                                     : module_.type(OpTypeInt, {32, 0});
    }
    return id;
}

Id Translation::type(NumberKind kind, int width) {
    if (kind != NumberKind::signed_integer) {
        return type(kind == NumberKind::floating ? Kind::real : Kind::integer, width);
    }
    const Id scalar = module_.type(OpTypeInt, {32, 1});
    return width > 1 ? module_.type(OpTypeVector, {scalar, width}) : scalar;
}

Id Translation::constant(Kind kind, std::uint32_t bits) {
    Id& id = constants_[std::uint64_t{bits} << 8 | static_cast<std::uint64_t>(kind)];
    if (id == 0) {
        id = kind == Kind::boolean
                 ? module_.constant(bits != 0 ? OpConstantTrue : OpConstantFalse, type(kind))
                 : module_.constant(OpConstant, type(kind), {&bits, 1});
    }
    return id;
}

Id Translation::real(float value) {
    return constant(Kind::real, std::bit_cast<std::uint32_t>(value));
}

Id Translation::translate(const Instruction& instruction) {
    if (ir::is_scalar(instruction.op) || instruction.op == Op::compose) {
        return scalar(instruction);
    }
    if (ir::uses_resource(instruction.op) || instruction.op == Op::atomic_variable) {
        return access(instruction);
    }
    switch (instruction.op) {
    case Op::constant: return constant(instruction.kind, instruction.immediate);
    case Op::extract:
        return module_.value(OpCompositeExtract, type(instruction.kind),
                             {operand(instruction, 0), instruction.immediate});
    case Op::load_input: return load_input(instruction);
    case Op::derivative: return derivative(instruction);
    case Op::load_variable:
        return module_.value(OpLoad, type(instruction.kind),
                             {variable_pointer(instruction.immediate, instruction.operands[0])});
    case Op::store_variable:
        module_.statement(OpStore, {variable_pointer(instruction.immediate, instruction.operands[0]),
                                    operand(instruction, 1)});
        break;
    case Op::store_output: store_output(instruction); break;
    case Op::barrier: barrier(instruction.immediate); break;
    case Op::emit_vertex: module_.statement(OpEmitVertex); break;
    case Op::end_primitive: module_.statement(OpEndPrimitive); break;
    default: control(instruction);
    }
    return 0;
}

Id Translation::scalar(const Instruction& instruction) {
    std::array<Id, 4> storage{};
    std::ranges::transform(instruction.operands, storage.begin(),
                           [&](ir::Value value) { return ids_[value]; });
    const std::span<const Id> operands(storage.begin(), std::ranges::find(storage, 0U));
    const Id result_type = type(instruction.kind, instruction.width);
    if (const spv::Op op = core_instruction(instruction.op); op != OpNop) {
        const Id id = module_.value(op, result_type, {}, operands);
        if (program_.precise && instruction.op <= Op::divide) {
            module_.decorate(id, spv::Decoration::NoContraction);
        }
        return id;
    }
    const GLSLstd450 extended = extended_instruction(instruction.op);
    return extended != GLSLstd450Bad ? module_.extended(result_type, extended, operands)
                                     : guarded_scalar(instruction);
}

/// The operations that Direct3D defines for more operands than SPIR-V does.
Id Translation::guarded_scalar(const Instruction& instruction) {
    const Id a = operand(instruction, 0);
    const Id b = operand(instruction, 1);
    const Instruction& right = program_.code[instruction.operands[1]];
    const bool is_known = right.op == Op::constant;
    const auto shift = [&](spv::Op op) {
        return integer_op(
            op, a, is_known ? integer(right.immediate % 32) : integer_op(OpBitwiseAnd, b, integer(31)));
    };
    const auto divide = [&](spv::Op op) {
        if (is_known) {
            return right.immediate == 0 ? integer(~0U) : integer_op(op, a, b);
        }
        const Id by_zero = module_.value(OpIEqual, type(Kind::boolean), {b, integer(0)});
        const Id divisor = module_.extended(type(Kind::integer), GLSLstd450UMax, std::array{b, integer(1)});
        return module_.value(OpSelect, type(Kind::integer),
                             {by_zero, integer(~0U), integer_op(op, a, divisor)});
    };
    switch (instruction.op) {
    case Op::saturate:
        return module_.extended(type(Kind::real), GLSLstd450NClamp, std::array{a, real(0), real(1)});
    case Op::shift_left: return shift(OpShiftLeftLogical);
    case Op::signed_shift_right: return shift(OpShiftRightArithmetic);
    case Op::unsigned_shift_right: return shift(OpShiftRightLogical);
    case Op::unsigned_divide: return divide(OpUDiv);
    case Op::unsigned_remainder: return divide(OpUMod);
    case Op::real_to_half: {
        const Id pair = module_.value(OpCompositeConstruct, type(Kind::real, 2), {a, real(0)});
        return module_.extended(type(Kind::integer), GLSLstd450PackHalf2x16, {&pair, 1});
    }
    case Op::half_to_real:
        return module_.value(OpCompositeExtract, type(Kind::real),
                             {module_.extended(type(Kind::real, 2), GLSLstd450UnpackHalf2x16, {&a, 1}), 0});
    default: return to_integer(instruction);
    }
}

/// What is out of range becomes the nearest integer, and NaN becomes 0.
Id Translation::to_integer(const Instruction& instruction) {
    const bool is_signed = instruction.op == Op::real_to_signed;
    const Id number = operand(instruction, 0);
    const Id boolean = type(Kind::boolean);
    const Id word = type(Kind::integer);
    const Id raised = module_.extended(type(Kind::real), GLSLstd450NMax,
                                       std::array{number, real(is_signed ? -0x1p31F : 0)});
    Id converted = module_.value(is_signed ? OpConvertFToS : OpConvertFToU, word, {raised});
    if (is_signed) {
        converted =
            module_.value(OpSelect, word, {module_.value(OpIsNan, boolean, {number}), integer(0), converted});
    }
    const Id is_too_large =
        module_.value(OpFOrdGreaterThanEqual, boolean, {number, real(is_signed ? 0x1p31F : 0x1p32F)});
    return module_.value(OpSelect, word,
                         {is_too_large, integer(is_signed ? INT32_MAX : UINT32_MAX), converted});
}

Id Translation::derivative(const Instruction& instruction) {
    constexpr std::array ops{OpDPdx, OpDPdy, OpDPdxCoarse, OpDPdyCoarse, OpDPdxFine, OpDPdyFine};
    if (instruction.immediate > static_cast<std::uint32_t>(ir::Derivative::y)) {
        module_.require(spv::Capability::DerivativeControl);
    }
    return module_.value(ops[instruction.immediate], type(Kind::real), {operand(instruction, 0)});
}

Id Translation::variable_pointer(std::uint32_t index, ir::Value element) {
    const ir::Variable& variable = program_.variables[index];
    const spv::StorageClass storage = variable.group_shared    ? spv::StorageClass::Workgroup
                                      : variable.table.empty() ? spv::StorageClass::Function
                                                               : spv::StorageClass::Private;
    Id& id = variables_[index];
    if (id == 0) {
        const Id whole =
            variable.length == 0 ? type(variable.kind) : array_type(type(variable.kind), variable.length);
        Words table(variable.table.size());
        std::ranges::transform(variable.table, table.begin(),
                               [&](std::uint32_t bits) { return constant(variable.kind, bits); });
        id = storage == spv::StorageClass::Function
                 ? module_.local_variable(whole)
                 : module_.variable(storage, whole,
                                    table.empty() ? 0 : module_.constant(OpConstantComposite, whole, table));
    }
    return element == ir::no_value
               ? id
               : module_.value(OpAccessChain, module_.pointer(storage, type(variable.kind)),
                               {id, ids_[element]});
}

void Translation::end_block(Id next) {
    if (in_block_) {
        module_.statement(OpBranch, {next});
    }
    in_block_ = false;
}

void Translation::begin_block(Id label) {
    module_.statement(OpLabel, {label});
    in_block_ = true;
}

void Translation::control(const Instruction& instruction) {

    switch (instruction.op) {
    case Op::discard:
    case Op::begin_if: {
        const Id first = module_.new_id();
        const Construct made{module_.new_id(), module_.new_id()};
        module_.statement(OpSelectionMerge, {made.merge, spv::SelectionControlMask::MaskNone});
        module_.statement(OpBranchConditional, {operand(instruction, 0), first,
                                                instruction.op == Op::discard ? made.merge : made.second});
        begin_block(first);
        open_.push_back(made);
        if (instruction.op == Op::discard) {
            module_.require(spv::Capability::DemoteToHelperInvocation);
            module_.statement(OpDemoteToHelperInvocation);
            control({.op = Op::end_if});
        }
        break;
    }
    case Op::begin_else:
        end_block(open_.back().merge);
        begin_block(open_.back().second);
        break;
    case Op::begin_loop: {
        const Id body = module_.new_id();
        const Construct made =
            open_.emplace_back(Construct{module_.new_id(), module_.new_id(), module_.new_id()});
        loops_.push_back(made);
        end_block(made.header);
        begin_block(made.header);
        module_.statement(OpLoopMerge, {made.merge, made.second, spv::LoopControlMask::MaskNone});
        end_block(body);
        begin_block(body);
        break;
    }
    case Op::break_loop: end_block(loops_.back().merge); break;
    case Op::continue_loop: end_block(loops_.back().second); break;
    case Op::end_loop:
        loops_.pop_back();
        end_block(open_.back().second);
        begin_block(open_.back().second);
        end_block(open_.back().header);
        [[fallthrough]];
    default:
        end_block(open_.back().merge);
        begin_block(open_.back().merge);
        open_.pop_back();
    }
}

void Translation::barrier(std::uint32_t bits) {
    using Mask = spv::MemorySemanticsMask;
    const bool has_device = (bits & ir::barrier_device_memory) != 0;
    const Mask group = (bits & ir::barrier_group_memory) != 0 ? Mask::WorkgroupMemory : Mask::MaskNone;
    const Id semantics = integer(Word(Mask::AcquireRelease | group |
                                      (has_device ? Mask::UniformMemory | Mask::ImageMemory : Mask::MaskNone))
                                     .bits);
    const Id workgroup = integer(Word(spv::Scope::Workgroup).bits);
    const Id scope = has_device ? integer(Word(spv::Scope::Device).bits) : workgroup;
    if ((bits & ir::barrier_threads) != 0) {
        module_.statement(OpControlBarrier, {workgroup, scope, semantics});
    } else {
        module_.statement(OpMemoryBarrier, {scope, semantics});
    }
}

} // namespace southpaw::hlsl::spirv
