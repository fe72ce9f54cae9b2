#include "gpu/d3d11/bytecode.hpp"

#include "gpu/d3d11/assembly.hpp"
#include "gpu/d3d11/shader_edits.hpp"

#include <southpaw/core/error.hpp>
#include <southpaw/core/names.hpp>
#include <southpaw/core/render_state.hpp>
#include <southpaw/gpu/bytecode.hpp>
#include <southpaw/gpu/vertex_layout.hpp>

#include <algorithm>

// Everything comes from the declarations and the signatures, since the definitions may have been stripped.
namespace southpaw::gpu::d3d11 {

namespace {

using dxbc::File;
using dxbc::Instruction;
using dxbc::Opcode;

constexpr std::size_t most_bytecode_bytes = std::size_t{64} << 20;

std::vector<SignatureElement> describe_signature(const dxbc::Signature& signature, ShaderStage stage,
                                                 bool is_output) {
    std::vector<SignatureElement> elements;
    for (const dxbc::Element& element : signature) {
        const bool is_attribute = stage == ShaderStage::vertex && !is_output;
        const bool is_target = stage == ShaderStage::pixel && is_output;
        const bool is_passed = is_attribute ? !dxbc::is_generated(element.system)
                                            : is_target || element.system == dxbc::SystemName::none;
        if (!is_passed || element.number == dxbc::no_register || (element.used & element.mask) == 0) {
            continue;
        }
        dxbc::require(!is_target || element.number < max_color_targets, "it has too many targets");
        const std::string semantic = is_target      ? "SV_TARGET"
                                     : is_attribute ? VertexAttribute(element.name, {}, 0).semantic
                                                    : upper_case(element.name);
        elements.push_back({semantic, static_cast<int>(is_target ? element.number : element.index),
                            element.kind, element.number});
    }
    return elements;
}

void describe_texels(ShaderSlot& slot, const Instruction& declaration) {
    using enum ResourceShape;
    constexpr std::array shapes{none,
                                typed_buffer,
                                texture_2d,
                                texture_2d,
                                texture_2d_multisample,
                                texture_3d,
                                texture_cube,
                                texture_2d_array,
                                texture_2d_array,
                                texture_2d_multisample_array,
                                texture_cube_array};
    const std::uint32_t dimension = declaration.controls & dimension_bits;
    dxbc::require(dimension > 0 && dimension < shapes.size() && declaration.data.size() == 1,
                  "a texture has no shape");
    slot.shape = shapes[dimension];
    // A tbuffer's texels have no type of their own, and are read as uint.
    constexpr std::uint32_t signed_integer = 3;
    constexpr std::uint32_t unsigned_integer = 4;
    constexpr std::uint32_t mixed = 6;
    const std::uint32_t type = declaration.data[0] & 0xF;
    slot.number_kind = type == signed_integer                      ? NumberKind::signed_integer
                       : type == unsigned_integer || type == mixed ? NumberKind::unsigned_integer
                                                                   : NumberKind::floating;
}

std::optional<ShaderSlot> describe_slot(const Instruction& declaration) {
    constexpr std::array files{File::constants, File::sampler, File::resource, File::writable};
    const auto file =
        declaration.operands.empty() ? files.end() : std::ranges::find(files, declaration.operands[0].file);
    if (file == files.end()) {
        return std::nullopt;
    }
    const auto [number, registers] = declaration.operands[0].indices;
    ShaderSlot slot{.slot_class = static_cast<SlotClass>(file - files.begin()),
                    .slot = static_cast<int>(number.offset)};
    slot.name = slot_letter(slot.slot_class) + std::to_string(number.offset);
    if (slot.slot < 0 || slot.slot >= slot_count(slot.slot_class)) {
        throw Error("there is no slot " + slot.name);
    }
    switch (declaration.opcode) {
    case Opcode::dcl_constant_buffer:
        dxbc::require(registers.offset <= 4096, "a constant buffer is too long");
        slot.size = std::max(registers.offset, 1U) * 16;
        break;
    case Opcode::dcl_sampler: slot.compares = declaration.controls == 1; break;
    case Opcode::dcl_resource_raw:
    case Opcode::dcl_uav_raw: slot.shape = ResourceShape::byte_buffer; break;
    case Opcode::dcl_resource_structured:
    case Opcode::dcl_uav_structured:
        dxbc::require(declaration.data.size() == 1, "a structured buffer has no stride");
        slot.shape = ResourceShape::structured_buffer;
        slot.size = declaration.data[0];
        break;
    default: describe_texels(slot, declaration);
    }
    return slot;
}

/// The slot of that file which the instruction names.
std::optional<int> slot_in(const Instruction& instruction, File file) {
    const auto found = std::ranges::find(instruction.operands, file, &dxbc::Operand::file);
    return found != instruction.operands.end() ? std::optional(static_cast<int>(found->indices[0].offset))
                                               : std::nullopt;
}

void note_use(ShaderCode& shader, const Instruction& instruction) {
    const auto declared = [&](File file, SlotClass slot_class) {
        const auto found = std::ranges::find_if(shader.slots, [&](const ShaderSlot& slot) {
            return slot.slot_class == slot_class && slot.slot == slot_in(instruction, file);
        });
        dxbc::require(found != shader.slots.end(), "it uses a slot that it does not declare");
        return found;
    };
    switch (instruction.opcode) {
    case Opcode::sample_c:
    case Opcode::sample_c_lz:
    case Opcode::gather4_c:
    case Opcode::gather4_po_c: declared(File::resource, SlotClass::read)->compares = true; break;
    case Opcode::imm_atomic_alloc:
    case Opcode::imm_atomic_consume: {
        ShaderSlot counter = *declared(File::writable, SlotClass::write);
        counter.shape = ResourceShape::counter;
        if (std::ranges::find(shader.slots, counter) == shader.slots.end()) {
            shader.slots.push_back(std::move(counter));
        }
        break;
    }
    case Opcode::interface_call: throw Error("shaders with interfaces are not supported");
    default: break;
    }
}

void note_declaration(ShaderCode& shader, const Instruction& declaration) {
    using enum InputPrimitive;
    constexpr std::array primitives{none, point, line,           triangle,
                                    none, none,  line_adjacency, triangle_adjacency};
    if (declaration.opcode == Opcode::dcl_input_primitive) {
        if (declaration.controls >= primitives.size()) {
            throw Error("geometry shaders that take patches are not supported");
        }
        shader.input_primitive = primitives[declaration.controls];
    } else if (declaration.opcode == Opcode::dcl_thread_group &&
               declaration.data.size() == shader.thread_group.size()) {
        std::ranges::transform(declaration.data, shader.thread_group.begin(),
                               [](std::uint32_t count) { return static_cast<int>(count); });
    } else if (std::optional<ShaderSlot> slot = describe_slot(declaration)) {
        dxbc::require(std::ranges::find(shader.slots, slot->name, &ShaderSlot::name) == shader.slots.end(),
                      "it declares a slot twice");
        shader.slots.push_back(*std::move(slot));
    }
}

/// Gives the slots the names that the source had for them.
void name_slots(std::vector<ShaderSlot>& slots, dxbc::WordSpan definitions) {
    using enum SlotClass;
    constexpr std::size_t record_words = 8;
    constexpr std::array classes{constants, read, read,  sampler, write, read,
                                 write,     read, write, write,   write, write};
    dxbc::require(definitions.size() >= 4 &&
                      definitions[3] / 4 + std::size_t{definitions[2]} * record_words <= definitions.size(),
                  "its definitions are cut short");
    dxbc::require(definitions[2] <= 1024, "it defines more than the limit of 1024 resources");
    for (std::size_t i = 0; i < definitions[2]; ++i) {
        const dxbc::WordSpan record =
            definitions.subspan(definitions[3] / 4 + i * record_words, record_words);
        for (ShaderSlot& slot : slots) {
            // An array's record stands for several slots.
            if (record[1] < classes.size() && classes[record[1]] == slot.slot_class &&
                slot.slot - record[5] < record[6]) {
                slot.name = dxbc::name_at(definitions, record[0]);
            }
        }
    }
}

ShaderCode describe_bytecode(dxbc::WordSpan words) {
    if (!words.empty() && words[0] >> 17 == 0x7FFF) {
        throw Error("Direct3D 9's bytecode is not supported; load its source instead");
    }
    const std::vector<dxbc::Chunk> chunks = dxbc::read_container(words);
    if (std::ranges::count(chunks, dxbc::tag("FX10"), &dxbc::Chunk::tag) > 0) {
        throw Error("an effect that fxc has compiled is not supported; load its source instead");
    }
    const dxbc::Code code = dxbc::read_code(chunks);
    ShaderCode shader{.stage = code.stage,
                      .inputs = describe_signature(dxbc::read_inputs(chunks), code.stage, false),
                      .outputs = describe_signature(dxbc::read_outputs(chunks), code.stage, true)};
    for (const Instruction& instruction : code.instructions) {
        (dxbc::is_declaration(instruction.opcode) ? note_declaration : note_use)(shader, instruction);
    }
    if (const auto definitions = std::ranges::find(chunks, dxbc::tag("RDEF"), &dxbc::Chunk::tag);
        definitions != chunks.end()) {
        name_slots(shader.slots, definitions->words);
    }
    shader.dxbc = with_flat_textures(words);
    return shader;
}

} // namespace

std::vector<Sampling> find_bytecode_samplings(const ShaderCode& code) {
    std::vector<Sampling> samplings;
    for (const Instruction& instruction : dxbc::read_code(dxbc::read_container(code.dxbc)).instructions) {
        const std::optional<int> texture = slot_in(instruction, File::resource);
        const std::optional<int> sampler = slot_in(instruction, File::sampler);
        if (texture && sampler) {
            samplings.push_back({*texture, *sampler});
        }
    }
    return samplings;
}

} // namespace southpaw::gpu::d3d11

namespace southpaw {

ShaderCode load_bytecode(const std::filesystem::path& file) {
    return decode_bytecode(read_file(file, gpu::d3d11::most_bytecode_bytes), file);
}

ShaderCode decode_bytecode(std::span<const std::byte> content, const std::filesystem::path& name) {
    dxbc::Words words(content.size() / sizeof(std::uint32_t));
    std::ranges::copy(content.first(std::span(words).size_bytes()),
                      std::as_writable_bytes(std::span(words)).begin());
    try {
        ShaderCode shader = gpu::d3d11::describe_bytecode(words);
        shader.name = to_utf8(name);
        return shader;
    } catch (const Error& error) {
        throw FileError(name, error.what());
    }
}

} // namespace southpaw
