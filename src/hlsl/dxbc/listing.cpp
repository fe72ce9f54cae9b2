#include "hlsl/dxbc/draft.hpp"
#include "hlsl/dxbc/opcodes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>

namespace southpaw::hlsl::dxbc {

namespace {

using Names = std::initializer_list<std::string_view>;

std::string_view nth(std::uint32_t index, Names names) {
    return names.begin()[index];
}

std::string mask_text(std::uint32_t mask, std::string_view gap = "") {
    std::string text;
    for (int i = 0; i < 4; ++i) {
        text += (mask >> i & 1) != 0 ? std::string_view(&"xyzw"[i], 1) : gap;
    }
    return text;
}

std::string_view file_name(File file) {
    switch (file) {
    case File::temporary: return "r";
    case File::input: return "v";
    case File::output: return "o";
    case File::array: return "x";
    case File::sampler: return "s";
    case File::resource: return "t";
    case File::constants: return "cb";
    case File::table: return "icb";
    case File::primitive_id: return "vPrim";
    case File::depth: return "oDepth";
    case File::output_coverage: return "oMask";
    case File::stream: return "m";
    case File::writable: return "u";
    case File::group_shared: return "g";
    case File::thread_id: return "vThreadID";
    case File::group_id: return "vThreadGroupID";
    case File::group_thread_id: return "vThreadIDInGroup";
    case File::input_coverage: return "vCoverage";
    case File::group_index: return "vThreadIDInGroupFlattened";
    case File::invocation_id: return "vGSInstanceID";
    case File::depth_greater: return "oDepthGE";
    case File::depth_less: return "oDepthLE";
    default: return "null";
    }
}

/// Bits have no type, so this takes those that would be an everyday float for one.
std::string number_text(std::uint32_t bits) {
    const float size = std::abs(std::bit_cast<float>(bits));
    return size > 1e-20F && size < 1e20F ? fmt::format("{:#}", std::bit_cast<float>(bits))
           : bits + 0x10000 < 0x20000    ? fmt::format("{}", static_cast<std::int32_t>(bits))
                                         : fmt::format("{:#010x}", bits);
}

std::string numbers_text(WordSpan words) {
    std::vector<std::string> numbers;
    std::ranges::transform(words, std::back_inserter(numbers), number_text);
    return fmt::to_string(fmt::join(numbers, ", "));
}

std::string operand_text(const Operand& operand) {
    if (operand.file == File::literal) {
        return fmt::format(
            "l({})",
            numbers_text(std::span(operand.literal).first(operand.selection == Selection::scalar ? 1 : 4)));
    }
    std::string text(file_name(operand.file));
    for (std::uint32_t i = 0; i < operand.dimensions; ++i) {
        const auto& [offset, relative] = operand.indices[i];
        const bool is_bare =
            i == 0 && operand.file != File::table && (operand.file != File::input || operand.dimensions == 1);
        text += relative ? fmt::format("[r{}.{} + {}]", relative->number, "xyzw"[relative->component], offset)
                : is_bare ? fmt::format("{}", offset)
                          : fmt::format("[{}]", offset);
    }
    if (operand.selection == Selection::mask) {
        text += '.' + mask_text(operand.picks);
    } else if (operand.selection == Selection::swizzle || operand.selection == Selection::component) {
        text += '.';
        for (int i = 0; i < (operand.selection == Selection::swizzle ? 4 : 1); ++i) {
            text += "xyzw"[operand.picks >> 2 * i & 3];
        }
    }
    text = (operand.modifiers & absolute) != 0 ? '|' + text + '|' : text;
    return (operand.modifiers & negated) != 0 ? '-' + text : text;
}

std::string flags_text(std::uint32_t flags, Names names, std::string_view between) {
    std::vector<std::string_view> set;
    for (std::uint32_t i = 0; i < names.size(); ++i) {
        if ((flags >> i & 1) != 0) {
            set.push_back(nth(i, names));
        }
    }
    return fmt::to_string(fmt::join(set, between));
}

std::string typed_resource_text(const Instruction& declaration) {
    const std::uint32_t samples = declaration.opcode == Opcode::dcl_resource ? declaration.controls >> 5 : 0;
    return fmt::format("_{0}{1} ({2},{2},{2},{2}) {3}",
                       nth(declaration.controls & 0x1F,
                           {"", "buffer", "texture1d", "texture2d", "texture2dms", "texture3d", "texturecube",
                            "texture1darray", "texture2darray", "texture2dmsarray", "texturecubearray"}),
                       samples != 0                     ? fmt::format("({})", samples)
                       : declaration.controls >> 5 != 0 ? "_glc"
                                                        : "",
                       nth(declaration.data[0] & 0xF, {"", "unorm", "snorm", "sint", "uint", "float"}),
                       operand_text(declaration.operands[0]));
}

std::string varying_text(const Instruction& declaration) {
    return fmt::format(" {}{}{}",
                       nth(declaration.controls, {"", "constant ", "linear ", "linear centroid ",
                                                  "linear noperspective ", "linear noperspective centroid ",
                                                  "linear sample ", "linear noperspective sample "}),
                       operand_text(declaration.operands[0]),
                       nth(declaration.data.empty() ? 0 : declaration.data[0],
                           {"", ", position", ", clip_distance", ", cull_distance",
                            ", rendertarget_array_index", ", viewport_array_index", ", vertex_id",
                            ", primitive_id", ", instance_id", ", is_front_face", ", sampleIndex"}));
}

/// What follows the name.
std::string declaration_text(const Instruction& declaration) {
    const std::uint32_t controls = declaration.controls;
    const Words& data = declaration.data;
    if (declaration.opcode >= Opcode::dcl_input && declaration.opcode <= Opcode::dcl_output_siv) {
        return varying_text(declaration);
    }
    switch (declaration.opcode) {
    case Opcode::custom_data: {
        std::vector<std::string> rows;
        for (std::size_t i = 0; i < data.size(); i += 4) {
            rows.push_back(numbers_text(std::span(data).subspan(i, 4)));
        }
        return fmt::format(" {{ {{ {} }} }}", fmt::join(rows, " },\n                              { "));
    }
    case Opcode::dcl_resource:
    case Opcode::dcl_uav_typed: return typed_resource_text(declaration);
    case Opcode::dcl_constant_buffer:
        return fmt::format(" cb{}[{}], {}Indexed", declaration.operands[0].indices[0].offset,
                           declaration.operands[0].indices[1].offset,
                           nth(controls, {"immediate", "dynamic"}));
    case Opcode::dcl_sampler:
        return fmt::format(" {}, mode_{}", operand_text(declaration.operands[0]),
                           nth(controls, {"default", "comparison"}));
    case Opcode::dcl_output_topology:
        return fmt::format(" {}", nth(controls / 2, {"pointlist", "linestrip", "trianglestrip"}));
    case Opcode::dcl_input_primitive:
        return fmt::format(
            " {}", nth(controls, {"", "point", "line", "triangle", "", "", "lineadj", "triangleadj"}));
    case Opcode::dcl_indexable_temp: return fmt::format(" x{}[{}], {}", data[0], data[1], data[2]);
    case Opcode::dcl_global_flags:
        return ' ' + flags_text(controls,
                                {"refactoringAllowed", "", "forceEarlyDepthStencil",
                                 "enableRawAndStructuredBuffers"},
                                " | ");
    default: break;
    }
    std::string text = flags_text(controls >> 5, {"_glc", "", "", "", "", "", "", "_opc"}, "") + ' ';
    if (!declaration.operands.empty()) {
        text += operand_text(declaration.operands[0]) + (data.empty() ? "" : ", ");
    }
    return text + fmt::to_string(fmt::join(data, ", "));
}

std::string statement_text(const Instruction& instruction) {
    const std::uint32_t controls = instruction.controls;
    std::string text;
    switch (instruction.opcode) {
    case Opcode::begin_if:
    case Opcode::break_if:
    case Opcode::discard: text = controls == if_nonzero ? "_nz" : "_z"; break;
    case Opcode::resinfo:
    case Opcode::sample_info: text = "_uint"; break;
    case Opcode::sync:
        text = flags_text(controls >> 3, {"_uglobal"}, "") + flags_text(controls >> 1, {"_g"}, "") +
               flags_text(controls, {"_t"}, "");
        break;
    default: text = controls == saturates ? "_sat" : "";
    }
    if (instruction.extensions.size() % 2 == 1) { // The other two repeat the resource's declaration.
        const auto offset = [&](int axis) {
            return static_cast<std::int32_t>(instruction.extensions[0] << (19 - 4 * axis)) >> 28;
        };
        text += fmt::format("_aoffimmi({},{},{})", offset(0), offset(1), offset(2));
    }
    for (std::size_t i = 0; i < instruction.operands.size(); ++i) {
        text += (i == 0 ? " " : ", ") + operand_text(instruction.operands[i]);
    }
    return text;
}

std::string signature_text(std::string_view title, const Signature& signature) {
    std::string text = fmt::format("// {} signature:\n"
                                   "// Name                      Index   Mask Register  Format   Used\n",
                                   title);
    for (const Element& element : signature) {
        text += fmt::format("// {:<25} {:>5} {:>6} {:>8} {:>7} {:>6}\n", element.name, element.index,
                            mask_text(element.mask, " "),
                            element.number == no_register ? "N/A" : fmt::to_string(element.number),
                            nth(static_cast<std::uint32_t>(element.kind), {"float", "int", "uint"}),
                            mask_text(element.used, " "));
    }
    return text + "//\n";
}

} // namespace

std::string listing(WordSpan container) {
    const std::vector<Chunk> chunks = read_container(container);
    const Code code = read_code(chunks);
    std::string text = signature_text("Input", read_inputs(chunks)) +
                       signature_text("Output", read_outputs(chunks)) + profile_name(code) + '\n';
    int depth = 0;
    for (const Instruction& instruction : code.instructions) {
        using enum Opcode;
        const Opcode opcode = instruction.opcode;
        depth -= opcode == begin_else || opcode == end_if || opcode == end_loop ? 1 : 0;
        text +=
            fmt::format("{:{}}{}{}\n", "", 2 * depth, opcode_info(opcode).name,
                        is_declaration(opcode) ? declaration_text(instruction) : statement_text(instruction));
        depth += opcode == begin_if || opcode == begin_else || opcode == begin_loop ? 1 : 0;
    }
    return text;
}

} // namespace southpaw::hlsl::dxbc
