#include "core/dxbc/code.hpp"

#include <southpaw/core/error.hpp>

#include <algorithm>

namespace southpaw::dxbc {

namespace {

constexpr std::uint32_t extended = 1U << 31;
constexpr int controls_shift = 11;
constexpr int length_shift = 24;
constexpr int index_shift = 22;
constexpr int modifier_shift = 6;

enum class IndexForm : std::uint8_t { offset = 0, relative = 2, both = 3 };

/// In the order of their numbers; compute shaders come after the two stages of tessellation.
constexpr std::array<std::optional<ShaderStage>, 6> program_types{
    ShaderStage::pixel, ShaderStage::vertex, ShaderStage::geometry, {}, {}, ShaderStage::compute};

std::size_t literal_words(const Operand& operand) {
    const bool is_scalar = operand.selection == Selection::scalar;
    return operand.file == File::literal        ? (is_scalar ? 1 : 4)
           : operand.file == File::wide_literal ? (is_scalar ? 2 : 4)
                                                : 0;
}

bool has_operand(Opcode declaration) {
    using enum Opcode;
    return (declaration >= dcl_resource && declaration <= dcl_index_range) ||
           (declaration >= dcl_input && declaration <= dcl_output_siv) || declaration == dcl_stream ||
           (declaration >= dcl_uav_typed && declaration <= dcl_resource_structured);
}

void put_operand(Words& words, const Operand& operand) {
    const std::size_t first = words.size();
    words.push_back(static_cast<std::uint32_t>(operand.selection) | operand.picks << 4 |
                    static_cast<std::uint32_t>(operand.file) << 12 | operand.dimensions << 20);
    if (operand.modifiers != 0) {
        words[first] |= extended;
        words.push_back(1 | operand.modifiers << modifier_shift);
    }
    for (std::uint32_t i = 0; i < operand.dimensions; ++i) {
        const auto& [offset, relative] = operand.indices[i];
        const IndexForm form = !relative     ? IndexForm::offset
                               : offset == 0 ? IndexForm::relative
                                             : IndexForm::both;
        words[first] |= static_cast<std::uint32_t>(form) << (index_shift + 3 * i);
        if (form != IndexForm::relative) {
            words.push_back(offset);
        }
        if (relative) {
            put_operand(words, Operand::of(File::temporary, relative->number, Selection::component,
                                           relative->component));
        }
    }
    std::copy_n(operand.literal.begin(), literal_words(operand), std::back_inserter(words));
}

void put_instruction(Words& words, const Instruction& instruction) {
    const std::size_t first = words.size();
    words.push_back(static_cast<std::uint32_t>(instruction.opcode) | instruction.controls << controls_shift);
    if (instruction.opcode == Opcode::custom_data) {
        words.push_back(static_cast<std::uint32_t>(instruction.data.size() + 2));
    }
    for (const std::uint32_t extension : instruction.extensions) {
        words.back() |= extended;
        words.push_back(extension);
    }
    for (const Operand& operand : instruction.operands) {
        put_operand(words, operand);
    }
    words.insert(words.end(), instruction.data.begin(), instruction.data.end());
    if (instruction.opcode != Opcode::custom_data) {
        words[first] |= static_cast<std::uint32_t>(words.size() - first) << length_shift;
    }
}

WordSpan take_words(WordSpan& rest, std::size_t count) {
    require(count <= rest.size(), "an instruction is cut short");
    const WordSpan taken = rest.first(count);
    rest = rest.subspan(count);
    return taken;
}

std::uint32_t take_word(WordSpan& rest) {
    return take_words(rest, 1)[0];
}

Index take_index(WordSpan& rest, IndexForm form) {
    require(form == IndexForm::offset || form == IndexForm::relative || form == IndexForm::both,
            "an index has 64 bits");
    Index index{form == IndexForm::relative ? 0 : take_word(rest)};
    if (form != IndexForm::offset) {
        constexpr std::uint32_t one_component_of_a_temporary = 0x10000A;
        const std::uint32_t token = take_word(rest);
        require((token & ~0x30U) == one_component_of_a_temporary, "an index is not a temporary register");
        index.relative = Lane{take_word(rest), token >> 4 & 3};
    }
    return index;
}

Operand take_operand(WordSpan& rest) {
    const std::uint32_t token = take_word(rest);
    Operand operand{.file = static_cast<File>(token >> 12 & 0xFF),
                    .selection = static_cast<Selection>(token & 0xF),
                    .picks = token >> 4 & 0xFF,
                    .modifiers = (token & extended) != 0 ? take_word(rest) >> modifier_shift : 0,
                    .dimensions = token >> 20 & 3};
    require(operand.dimensions <= operand.indices.size(), "an operand has three indices");
    for (std::uint32_t i = 0; i < operand.dimensions; ++i) {
        operand.indices[i] = take_index(rest, static_cast<IndexForm>(token >> (index_shift + 3 * i) & 7));
    }
    std::ranges::copy(take_words(rest, literal_words(operand)), operand.literal.begin());
    return operand;
}

Instruction take_instruction(WordSpan& code) {
    const std::uint32_t token = take_word(code);
    Instruction made{static_cast<Opcode>(token & 0xFF), token >> controls_shift & 0x1FFF};
    const bool is_data = made.opcode == Opcode::custom_data;
    WordSpan rest = take_words(code, is_data ? take_word(code) - 2 : (token >> length_shift & 0x7F) - 1);
    for (std::uint32_t last = token; !is_data && (last & extended) != 0;) {
        last = take_word(rest);
        made.extensions.push_back(last & ~extended);
    }
    if (has_operand(made.opcode)) {
        made.operands.push_back(take_operand(rest));
    }
    while (!rest.empty() && !is_declaration(made.opcode) && made.opcode != Opcode::interface_call) {
        made.operands.push_back(take_operand(rest));
    }
    made.data.assign(rest.begin(), rest.end());
    return made;
}

} // namespace

Code read_code(std::span<const Chunk> chunks) {
    WordSpan rest = find_chunk(chunks, {"SHDR", "SHEX"}).words;
    require(rest.size() >= 2 && rest[1] == rest.size(), "the length of its code is wrong");
    const std::uint32_t version = take_words(rest, 2)[0];
    const auto model = static_cast<Model>(version & 0xFF);
    if (version >> 16 >= program_types.size() || !program_types[version >> 16]) {
        throw Error("hull and domain shaders are not supported");
    }
    if (model != Model::v4_0 && model != Model::v4_1 && model != Model::v5_0) {
        throw Error("only shader models 4.0, 4.1 and 5.0 are supported");
    }
    Code code{*program_types[version >> 16], model};
    constexpr std::size_t most_parts = std::size_t{1} << 22; // Each takes up to twenty times its length.
    for (std::size_t parts = 0; !rest.empty();) {
        parts += 1 + code.instructions.emplace_back(take_instruction(rest)).operands.size();
        if (parts > most_parts) {
            throw Error("the DXBC has more than the limit of 4194304 instructions and operands");
        }
    }
    return code;
}

Chunk write_code(const Code& code) {
    const auto type =
        static_cast<std::uint32_t>(std::ranges::find(program_types, code.stage) - program_types.begin());
    Words words{type << 16 | static_cast<std::uint32_t>(code.model), 0};
    for (const Instruction& instruction : code.instructions) {
        put_instruction(words, instruction);
    }
    words[1] = static_cast<std::uint32_t>(words.size());
    // Direct3D 10 must not take code that it cannot run.
    const bool needs_direct3d11 = code.model == Model::v5_0 || code.stage == ShaderStage::compute ||
                                  std::ranges::any_of(code.instructions, [](const Instruction& instruction) {
                                      return instruction.opcode == Opcode::dcl_resource_raw ||
                                             instruction.opcode == Opcode::dcl_resource_structured;
                                  });
    return {tag(needs_direct3d11 ? "SHEX" : "SHDR"), std::move(words)};
}

Instruction declare_output(const Element& output) {
    Instruction made{
        Opcode::dcl_output, 0, {Operand::of(File::output, output.number, Selection::mask, output.mask)}};
    if (output.system != SystemName::none) {
        made.opcode = is_generated(output.system) ? Opcode::dcl_output_sgv : Opcode::dcl_output_siv;
        made.data = {static_cast<std::uint32_t>(output.system)};
    }
    return made;
}

} // namespace southpaw::dxbc
