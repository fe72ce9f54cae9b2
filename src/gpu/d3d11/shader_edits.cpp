#include "gpu/d3d11/shader_edits.hpp"

#include "core/dxbc/link.hpp"
#include "gpu/d3d11/assembly.hpp"

#include <algorithm>
#include <utility>

namespace southpaw::gpu::d3d11 {

namespace {

using dxbc::File;
using dxbc::Instruction;
using dxbc::Opcode;
using dxbc::Operand;
using dxbc::Selection;

constexpr std::uint32_t w_mask = 8;

/// The statistics, the definitions and any debugging information would no longer be true.
dxbc::Words with_code(std::vector<dxbc::Chunk> chunks, const dxbc::Code& code) {
    std::erase_if(chunks, [](const dxbc::Chunk& chunk) {
        constexpr std::array kept{"ISGN", "ISG1", "OSGN", "OSG1", "OSG5", "SFI0"};
        return std::ranges::find(kept, chunk.tag, dxbc::tag) == kept.end();
    });
    chunks.push_back(dxbc::write_code(code));
    return dxbc::write_container(chunks);
}

/// Declares `count` more temporary registers, and gives the first one's number.
std::uint32_t add_temporaries(std::vector<Instruction>& code, std::uint32_t count) {
    auto declaration = std::ranges::find(code, Opcode::dcl_temps, &Instruction::opcode);
    if (declaration == code.end()) {
        declaration = code.insert(std::ranges::find_if_not(code, dxbc::is_declaration, &Instruction::opcode),
                                  {.opcode = Opcode::dcl_temps, .data = {0}});
    }
    dxbc::require(declaration->data.size() == 1, "its temporary registers have no number");
    return std::exchange(declaration->data[0], declaration->data[0] + count);
}

/// In model 5, an instruction repeats the dimension of the resource that it uses.
void set_dimension(Instruction& instruction, std::uint32_t dimension) {
    constexpr std::uint32_t tells_dimension = 2;
    for (std::uint32_t& extension : instruction.extensions) {
        extension = (extension & 0x3F) == tells_dimension ? tells_dimension | dimension << 6 : extension;
    }
}

/// One component of a source.
Operand component_of(Operand operand, std::uint32_t component) {
    if (operand.file == File::literal) {
        return scalar(operand.literal[operand.selection == Selection::scalar ? 0 : component]);
    }
    if (operand.selection == Selection::swizzle) {
        operand.selection = Selection::component;
        operand.picks = operand.picks >> 2 * component & 3;
    }
    return operand;
}

class BufferEditor {
public:
    explicit BufferEditor(std::span<const WrittenSlot> written) : written_(written) {}

    std::vector<Instruction> run(std::vector<Instruction> old) {
        spare_ = add_temporaries(old, 1);
        for (Instruction& instruction : old) {
            dxbc::is_declaration(instruction.opcode) ? declare(std::move(instruction))
                                                     : edit(std::move(instruction));
        }
        return std::move(made_);
    }

private:
    const WrittenSlot* find_written(const Operand& slot, bool is_counter) const {
        const auto found = std::ranges::find_if(written_, [&](const WrittenSlot& written) {
            return slot.file == File::writable && written.slot == slot.indices[0].offset &&
                   written.is_counter == is_counter;
        });
        return found != written_.end() ? &*found : nullptr;
    }

    /// Adds it, with its u slots moved.
    void add(Instruction instruction) {
        for (Operand& operand : instruction.operands) {
            if (operand.file == File::writable) {
                const WrittenSlot* const written = find_written(operand, false);
                dxbc::require(written != nullptr, "it uses a u slot that its description lacks");
                operand.indices[0].offset = written->moved_to;
            }
        }
        made_.push_back(std::move(instruction));
    }

    void declare(Instruction declaration) {
        const bool is_read = declaration.opcode == Opcode::dcl_resource_structured;
        if (is_read || declaration.opcode == Opcode::dcl_uav_structured) {
            constexpr std::uint32_t globally_coherent = 1 << 5;
            const Operand& slot = declaration.operands[0];
            dxbc::require(declaration.data.size() == 1, "a structured buffer has no stride");
            strides_[{slot.file, slot.indices[0].offset}] = std::exchange(declaration.data, {})[0];
            declaration.opcode = is_read ? Opcode::dcl_resource_raw : Opcode::dcl_uav_raw;
            declaration.controls &= globally_coherent;
            if (const WrittenSlot* const counter = find_written(slot, true)) {
                made_.push_back({Opcode::dcl_uav_raw, 0, {Operand::of(File::writable, counter->moved_to)}});
            }
            if (!is_read && find_written(slot, false) == nullptr) {
                return; // Only its counter is used.
            }
        }
        add(std::move(declaration));
    }

    /// 0 unless the operand is a structured buffer.
    std::uint32_t stride_of(const Operand& operand) const {
        const auto found = strides_.find({operand.file, operand.indices[0].offset});
        return found != strides_.end() ? found->second : 0;
    }

    Operand byte_address(const Operand& index, std::uint32_t stride, const Operand& offset) {
        made_.push_back(
            {Opcode::imad, 0, {written_to(File::temporary, spare_, 1), index, scalar(stride), offset}});
        return Operand::of(File::temporary, spare_, Selection::component);
    }

    void count(const Instruction& instruction) {
        const WrittenSlot* const counter = find_written(instruction.operands[1], true);
        dxbc::require(counter != nullptr, "it uses a counter that its description lacks");
        // Going up gives the count before, and going down the count after.
        const bool goes_up = instruction.opcode == Opcode::imm_atomic_alloc;
        made_.push_back(
            {Opcode::imm_atomic_iadd,
             0,
             {written_to(File::temporary, spare_, 1), Operand::of(File::writable, counter->moved_to),
              scalar(0), scalar(goes_up ? 1 : ~0U)}});
        made_.push_back(
            {Opcode::iadd,
             0,
             {instruction.operands[0], read_from(File::temporary, spare_, 0), scalar(goes_up ? 0 : ~0U)}});
    }

    void edit(Instruction instruction) {
        std::vector<Operand>& operands = instruction.operands;
        const auto buffer =
            std::ranges::find_if(operands, [&](const Operand& one) { return stride_of(one) != 0; });
        if (buffer == operands.end()) {
            return add(std::move(instruction));
        }
        const std::uint32_t stride = stride_of(*buffer);
        constexpr std::uint32_t raw_buffer = 11;
        set_dimension(instruction, raw_buffer);

        const Opcode opcode = instruction.opcode;
        if (opcode == Opcode::imm_atomic_alloc || opcode == Opcode::imm_atomic_consume) {
            dxbc::require(operands.size() == 2, "an instruction has the wrong number of operands");
            count(instruction);
        } else if (opcode == Opcode::bufinfo) {
            const Operand result = std::exchange(operands[0], written_to(File::temporary, spare_, 1));
            add(std::move(instruction));
            made_.push_back({Opcode::udiv,
                             0,
                             {result, Operand{}, read_from(File::temporary, spare_, 0), scalar(stride)}});
        } else if (opcode == Opcode::ld_structured || opcode == Opcode::store_structured) {
            dxbc::require(operands.size() == 4, "an instruction has the wrong number of operands");
            operands[1] = byte_address(operands[1], stride, operands[2]);
            operands.erase(operands.begin() + 2);
            instruction.opcode = opcode == Opcode::ld_structured ? Opcode::ld_raw : Opcode::store_raw;
            add(std::move(instruction));
        } else { // An atomic operation, whose next operand has the index and the offset.
            dxbc::require(buffer + 1 != operands.end(), "an instruction has the wrong number of operands");
            buffer[1] = byte_address(component_of(buffer[1], 0), stride, component_of(buffer[1], 1));
            add(std::move(instruction));
        }
    }

    std::span<const WrittenSlot> written_;
    std::map<std::pair<File, std::uint32_t>, std::uint32_t> strides_;
    std::uint32_t spare_ = 0; ///< A temporary register that the shader does not use.
    std::vector<Instruction> made_;
};

/// Moves a layer from y to z, and puts `y` in its place. The operand becomes the temporary register.
void widen(Operand& operand, std::uint32_t temporary, float y, std::vector<Instruction>& code) {
    code.push_back({Opcode::mov, 0, {written_to(File::temporary, temporary), operand}});
    code.push_back({Opcode::mov,
                    0,
                    {written_to(File::temporary, temporary, 4),
                     read_from(File::temporary, temporary, swizzle("yyyy"))}});
    code.push_back({Opcode::mov, 0, {written_to(File::temporary, temporary, 2), floats({y, y, y, y})}});
    operand = read_from(File::temporary, temporary);
}

/// For an instruction whose operand `at` is a texture that had one dimension. It may add to `code` what must
/// come before.
void flatten(Instruction& instruction, std::size_t at, std::uint32_t temporaries,
             std::vector<Instruction>& code) {
    std::vector<Operand>& operands = instruction.operands;
    if (instruction.opcode == Opcode::resinfo) {
        for (std::uint32_t i = 0; i < 4; ++i) { // The count of layers has moved from y to z.
            operands[at].picks ^= component_of(operands[at], i).picks == 1 ? 3U << 2 * i : 0;
        }
        return;
    }
    const std::size_t address = at == 2 ? 1 : at + 1;
    const bool has_gradients = instruction.opcode == Opcode::sample_d;
    dxbc::require(operands.size() > (has_gradients ? 5 : address),
                  "an instruction has the wrong number of operands");
    const bool is_sampled = std::ranges::count(operands, File::sampler, &Operand::file) > 0;
    widen(operands[address], temporaries, is_sampled ? 0.5F : 0, code);
    if (has_gradients) {
        widen(operands[4], temporaries + 1, 0, code);
        widen(operands[5], temporaries + 2, 0, code);
    }
}

/// Adds the input, and gives its register. What the rasteriser makes must stay last, and moves up.
std::uint32_t add_passed_position(dxbc::Signature& inputs, std::vector<Instruction>& code) {
    std::uint32_t added = 0;
    for (const dxbc::Element& input : inputs) {
        added = dxbc::is_generated(input.system) ? added : std::max(added, input.number + 1);
    }
    for (dxbc::Element& input : inputs) {
        input.number += input.number >= added && input.number != dxbc::no_register ? 1 : 0;
    }
    for (Instruction& instruction : code) {
        for (Operand& operand : instruction.operands) {
            operand.indices[0].offset +=
                operand.file == File::input && operand.indices[0].offset >= added ? 1 : 0;
        }
    }
    inputs.push_back(
        {.name = std::string(dxbc::passed_position), .number = added, .mask = 0xF, .used = w_mask});
    constexpr std::uint32_t with_perspective = 2;
    code.insert(std::ranges::find(code, Opcode::dcl_temps, &Instruction::opcode),
                {Opcode::dcl_input_ps, with_perspective, {written_to(File::input, added, w_mask)}});
    return added;
}

/// The components of its result that the instruction takes from channels that the texture lacks.
std::uint32_t missing_components(const Instruction& instruction, std::span<const NarrowTexture> textures) {
    constexpr std::array reads{Opcode::ld, Opcode::sample, Opcode::sample_l, Opcode::sample_d,
                               Opcode::sample_b};
    if (std::ranges::find(reads, instruction.opcode) == reads.end() || instruction.operands.size() < 3) {
        return 0;
    }
    const Operand& slot = instruction.operands[2];
    const auto texture = std::ranges::find(textures, slot.indices[0].offset, &NarrowTexture::slot);
    std::uint32_t missing = 0;
    for (std::uint32_t i = 0; i < 4 && texture != textures.end(); ++i) {
        missing |= component_of(slot, i).picks >= texture->channels ? 1U << i : 0;
    }
    return missing & instruction.operands[0].picks;
}

} // namespace

dxbc::Words with_plain_buffers(dxbc::WordSpan shader, std::span<const WrittenSlot> written) {
    std::vector<dxbc::Chunk> chunks = dxbc::read_container(shader);
    dxbc::Code code = dxbc::read_code(chunks);
    code.instructions = BufferEditor(written).run(std::move(code.instructions));
    return with_code(std::move(chunks), code);
}

dxbc::Words with_flat_textures(dxbc::WordSpan shader) {
    std::vector<dxbc::Chunk> chunks = dxbc::read_container(shader);
    dxbc::Code code = dxbc::read_code(chunks);
    const std::uint32_t temporaries = add_temporaries(code.instructions, 3);
    std::map<std::pair<File, std::uint32_t>, std::uint32_t> dimensions; ///< The new ones.
    for (Instruction& instruction : std::exchange(code.instructions, {})) {
        constexpr std::uint32_t texture_1d = 2;
        constexpr std::uint32_t texture_1d_array = 7;
        const std::uint32_t dimension = instruction.controls & dimension_bits;
        const bool declares_texture =
            instruction.opcode == Opcode::dcl_resource || instruction.opcode == Opcode::dcl_uav_typed;
        for (std::size_t i = 0; i < instruction.operands.size(); ++i) {
            const std::pair slot(instruction.operands[i].file, instruction.operands[i].indices[0].offset);
            if (declares_texture && (dimension == texture_1d || dimension == texture_1d_array)) {
                dimensions[slot] = dimension + 1; // Each one's flat twin has the next number.
                ++instruction.controls;
            } else if (dimensions.contains(slot)) {
                set_dimension(instruction, dimensions[slot]);
                flatten(instruction, i, temporaries, code.instructions);
            }
        }
        code.instructions.push_back(std::move(instruction));
    }
    return dimensions.empty() ? dxbc::Words(shader.begin(), shader.end())
                              : with_code(std::move(chunks), code);
}

dxbc::Words with_passed_w(dxbc::WordSpan pixel_shader) {
    std::vector<dxbc::Chunk> chunks = dxbc::read_container(pixel_shader);
    dxbc::Signature inputs = dxbc::read_inputs(chunks);
    const auto found = std::ranges::find(inputs, dxbc::SystemName::position, &dxbc::Element::system);
    if (found == inputs.end() || (found->used & w_mask) == 0 || dxbc::register_count(inputs) == 32) {
        return {pixel_shader.begin(), pixel_shader.end()};
    }
    const auto position = found->number;
    const auto used = found->used;
    dxbc::Code code = dxbc::read_code(chunks);
    std::vector<Instruction>& list = code.instructions;
    const std::uint32_t copy = add_temporaries(list, 1);
    const std::uint32_t passed = add_passed_position(inputs, list);
    const auto body = std::ranges::find_if_not(list, dxbc::is_declaration, &Instruction::opcode);
    for (Instruction& instruction : std::span(body, list.end())) {
        for (Operand& operand : instruction.operands) {
            if (operand.file == File::input && operand.indices[0].offset == position) {
                operand.file = File::temporary;
                operand.indices[0].offset = copy;
            }
        }
    }
    list.insert(
        body,
        {{Opcode::mov, 0, {written_to(File::temporary, copy, used), read_from(File::input, position)}},
         {Opcode::mov, 0, {written_to(File::temporary, copy, w_mask), read_from(File::input, passed)}}});
    chunks[&dxbc::find_chunk(chunks, {"ISGN", "ISG1"}) - chunks.data()] =
        dxbc::write_inputs(std::move(inputs));
    return with_code(std::move(chunks), code);
}

dxbc::Words with_missing_channels_as_one(dxbc::WordSpan shader, std::span<const NarrowTexture> textures) {
    std::vector<dxbc::Chunk> chunks = dxbc::read_container(shader);
    dxbc::Code code = dxbc::read_code(chunks);
    for (const Instruction& instruction : std::exchange(code.instructions, {})) {
        code.instructions.push_back(instruction);
        if (const std::uint32_t missing = missing_components(instruction, textures); missing != 0) {
            Operand result = instruction.operands[0];
            result.picks = missing;
            code.instructions.push_back({Opcode::mov, 0, {result, floats({1, 1, 1, 1})}});
        }
    }
    return with_code(std::move(chunks), code);
}

} // namespace southpaw::gpu::d3d11
