#include "compiling.hpp"

#include <spirv/unified1/GLSL.std.450.h>
#include <spirv/unified1/spirv.hpp11>

#include <algorithm>

namespace southpaw::test {

namespace {

using Words = std::vector<std::uint32_t>;
using Span = std::span<const std::uint32_t>;
using enum spv::Op;

/// An interpreter that shares nothing with the compiler. It throws on what SPIR-V leaves undefined.
class Machine {
public:
    Machine(Span code, Span constants)
        : code_(code), constants_(constants), values_(code[3]), memory_(code[3]), labels_(code[3]) {
        for (std::size_t place = header_words; place < code.size(); place += code[place] >> 16) {
            if (static_cast<spv::Op>(code[place] & 0xFFFF) == OpLabel) {
                labels_[code[place + 1]] = place;
            }
        }
    }

    Words run() {
        for (std::size_t place = header_words;;) {
            const auto op = static_cast<spv::Op>(code_[place] & 0xFFFF);
            const Span words = code_.subspan(place + 1, (code_[place] >> 16) - 1);
            place += words.size() + 1;
            if (op == OpReturn) {
                return memory_[output_];
            }
            if (op == OpBranch || op == OpBranchConditional) {
                place = labels_[op == OpBranch ? words[0] : words[scalar(words[0]) != 0 ? 1 : 2]];
            } else if (op == OpStore) {
                const Words& pointer = values_[words[0]];
                const Words& value = values_[words[1]];
                Words& target = memory_[pointer[0]];
                target.resize(std::max(target.size(), pointer[1] + value.size()));
                std::ranges::copy(value, target.begin() + pointer[1]);
            } else if (op >= OpConstantTrue ? op != OpFunction && op != OpDecorate &&
                                                  op != OpMemberDecorate && op < OpLoopMerge
                                            : op == OpExtInst) {
                values_[words[1]] = compute(op, words[1], words.subspan(2));
            }
        }
    }

private:
    static constexpr std::size_t header_words = 5;

    std::uint32_t scalar(std::uint32_t id) const { return values_[id].at(0); }

    /// A pointer is a variable, an offset and a width.
    Words compute(spv::Op op, std::uint32_t result, Span operands) {
        switch (op) {
        case OpConstant: return {operands[0]};
        case OpConstantTrue: return {1};
        case OpConstantFalse: return {0};
        case OpConstantComposite:
        case OpCompositeConstruct: {
            Words all(operands.size());
            std::ranges::transform(operands, all.begin(), [&](std::uint32_t id) { return scalar(id); });
            return all;
        }
        case OpCompositeExtract: return {values_[operands[0]].at(operands[1])};
        case OpBitcast: return values_[operands[0]];
        case OpSelect: return values_[operands[scalar(operands[0]) != 0 ? 1 : 2]];
        case OpLogicalNot: return {1 - scalar(operands[0])};
        case OpExtInst: return {extended(operands[1], scalar(operands[2]), scalar(operands[3]))};
        case OpVariable: {
            const auto storage = static_cast<spv::StorageClass>(operands[0]);
            output_ = storage == spv::StorageClass::Output ? result : output_;
            memory_[result] = storage == spv::StorageClass::Uniform
                                  ? Words(constants_.begin(), constants_.end())
                              : operands.size() > 1 ? values_[operands[1]]
                                                    : Words();
            return {result, 0, 1};
        }
        case OpAccessChain: {
            const std::uint32_t width = operands.size() == 3 ? 4 : 1;
            return {operands[0], scalar(operands.back()) * width, width};
        }
        case OpLoad: {
            const Words& pointer = values_[operands[0]];
            Words loaded(pointer[2]);
            for (std::size_t i = 0; i < loaded.size(); ++i) {
                loaded[i] = memory_[pointer[0]].at(pointer[1] + i);
            }
            return loaded;
        }
        default: return {binary(op, scalar(operands[0]), scalar(operands[1]))};
        }
    }

    static std::uint32_t extended(std::uint32_t instruction, std::uint32_t a, std::uint32_t b) {
        switch (instruction) {
        case GLSLstd450UMin: return std::min(a, b);
        case GLSLstd450UMax: return std::max(a, b);
        case GLSLstd450SMin: return std::min<std::int32_t>(a, b);
        case GLSLstd450SMax: return std::max<std::int32_t>(a, b);
        default: throw Error("the test's machine lacks an extended instruction");
        }
    }

    static std::uint32_t binary(spv::Op op, std::uint32_t a, std::uint32_t b) {
        if (((op == OpUDiv || op == OpUMod) && b == 0) ||
            (op >= OpShiftRightLogical && op <= OpShiftLeftLogical && b > 31)) {
            throw Error("the code's result is undefined");
        }
        const auto truth = [](bool value) { return value ? 1U : 0U; };
        const auto signed_a = static_cast<std::int32_t>(a);
        switch (op) {
        case OpIAdd: return a + b;
        case OpISub: return a - b;
        case OpIMul: return a * b;
        case OpUDiv: return a / b;
        case OpUMod: return a % b;
        case OpLogicalAnd:
        case OpBitwiseAnd: return a & b;
        case OpLogicalOr:
        case OpBitwiseOr: return a | b;
        case OpBitwiseXor: return a ^ b;
        case OpShiftLeftLogical: return a << b;
        case OpShiftRightLogical: return a >> b;
        case OpShiftRightArithmetic: return signed_a >> b;
        case OpIEqual: return truth(a == b);
        case OpINotEqual: return truth(a != b);
        case OpULessThan: return truth(a < b);
        case OpUGreaterThanEqual: return truth(a >= b);
        case OpSLessThan: return truth(signed_a < static_cast<std::int32_t>(b));
        case OpSGreaterThanEqual: return truth(signed_a >= static_cast<std::int32_t>(b));
        default: throw Error("the test's machine lacks instruction " + std::to_string(static_cast<int>(op)));
        }
    }

    Span code_;
    Span constants_;
    std::vector<Words> values_;
    std::vector<Words> memory_;
    std::vector<std::size_t> labels_;
    std::uint32_t output_ = 0;
};

} // namespace

Words run_spirv(Span code, Span constants) {
    return Machine(code, constants).run();
}

} // namespace southpaw::test
