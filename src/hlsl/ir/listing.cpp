#include "hlsl/ir/program.hpp"

#include <fmt/core.h>

#include <bit>

namespace southpaw::hlsl::ir {

namespace {

std::string signature(std::string_view title, const std::vector<Varying>& varyings) {
    constexpr std::array<std::string_view, 3> kinds{"float", "int", "uint"};
    std::string text = fmt::format("// {}\n", title);
    for (std::size_t i = 0; i < varyings.size(); ++i) {
        const Varying& varying = varyings[i];
        text += fmt::format("//   {:<2} {:<24} {:<2} {}{}{}\n", i, varying.element.semantic,
                            varying.element.index, kinds[static_cast<int>(varying.element.kind)],
                            varying.components, varying.used ? "" : " (unused)");
    }
    return text + "//\n";
}

std::string slot_name(const Resource& resource) {
    return fmt::format("{}{}", slot_letter(resource.slot.slot_class), resource.slot.slot);
}

std::string operand_text(const Program& program, Value value) {
    const Instruction& source = program.code[value];
    if (source.op != Op::constant) {
        return fmt::format("%{}", value);
    }
    return source.kind == Kind::real      ? fmt::format("{:#}", std::bit_cast<float>(source.immediate))
           : source.kind == Kind::boolean ? fmt::format("{}", source.immediate != 0)
                                          : fmt::format("{}", static_cast<std::int32_t>(source.immediate));
}

std::string instruction_text(const Program& program, Value value) {
    const Instruction& instruction = program.code[value];
    const Op op = instruction.op;
    std::string text = instruction.kind == Kind::none ? "" : fmt::format("%{} = ", value);
    text += op_name(op);
    if (uses_resource(op)) {
        text += ' ' + slot_name(program.resources[instruction.resource]);
    } else if (op == Op::load_input || op == Op::store_output || op == Op::atomic_variable) {
        text += fmt::format(" #{}", instruction.resource);
    }
    if (uses_sampler(op)) {
        text += ' ' + slot_name(program.resources[instruction.sampler]);
    }
    if (instruction.immediate != 0 || op == Op::extract ||
        (op >= Op::load_constants && op <= Op::store_variable)) {
        text += fmt::format(" [{}]", instruction.immediate);
    }
    for (const Value operand : instruction.operands) {
        text += operand == no_value ? "" : ' ' + operand_text(program, operand);
    }
    return text;
}

} // namespace

std::string listing(const Program& program) {
    std::string text = signature("Inputs", program.inputs) + signature("Outputs", program.outputs);
    int depth = 0;
    for (Value value = 1; value < program.code.size(); ++value) {
        const Op op = program.code[value].op;
        depth -= op == Op::begin_else || op == Op::end_if || op == Op::end_loop ? 1 : 0;
        if (op != Op::constant) {
            text += fmt::format("{:{}}{}\n", "", 2 * std::min(depth, 32), instruction_text(program, value));
        }
        depth += op == Op::begin_if || op == Op::begin_else || op == Op::begin_loop ? 1 : 0;
    }
    return text;
}

} // namespace southpaw::hlsl::ir
