#include "core/dxbc/link.hpp"

#include "core/dxbc/code.hpp"

#include <southpaw/core/error.hpp>
#include <southpaw/core/names.hpp>

#include <algorithm>
#include <bit>
#include <utility>

namespace southpaw::dxbc {

namespace {

/// One output of the linked shader.
struct Route {
    Element to;
    const Element* from = nullptr; ///< Null if the shader has no such output.
};

const Element* find_source(const Signature& outputs, const Element& input) {
    const auto found = std::ranges::find_if(outputs, [&](const Element& output) {
        return input.name == passed_position
                   ? output.system == SystemName::position
                   : output.index == input.index && equal_ignoring_case(output.name, input.name);
    });
    return found != outputs.end() ? &*found : nullptr;
}

std::vector<Route> find_routes(const Signature& outputs, const Signature& inputs, bool feeds_rasteriser) {
    std::vector<Route> routes;
    for (const Element& input : inputs) {
        const Element* const source = find_source(outputs, input);
        // The pipeline has values of its own for the layer and all that follows it.
        if (input.number == no_register || (source == nullptr && input.system >= SystemName::layer)) {
            continue;
        }
        if (feeds_rasteriser && source != nullptr && is_distance(input.system) &&
            std::popcount(input.mask) < std::popcount(source->mask)) {
            throw Error("a pixel shader that reads " + input.name + " must declare all its components");
        }
        routes.push_back({input, source});
        routes.back().to.used = input.mask;
    }
    // What only the rasteriser reads comes last, and shares registers as it did before.
    const std::uint32_t first_free = register_count(inputs);
    std::map<std::uint32_t, std::uint32_t> moved;
    for (const Element& output : outputs) {
        if (feeds_rasteriser && output.system != SystemName::none &&
            std::ranges::find(routes, &output, &Route::from) == routes.end()) {
            routes.push_back({output, &output});
            routes.back().to.number =
                moved.try_emplace(output.number, first_free + static_cast<std::uint32_t>(moved.size()))
                    .first->second;
        }
    }
    return routes;
}

bool is_in_place(const Signature& outputs, const Signature& inputs) {
    return std::ranges::all_of(inputs, [&](const Element& input) {
        const Element* const source = find_source(outputs, input);
        if (source != nullptr && input.number != no_register) {
            return source->number == input.number && source->mask == input.mask &&
                   (input.used & ~source->used) == 0;
        }
        return input.number == no_register ||
               (is_generated(input.system) && input.number >= register_count(outputs));
    });
}

/// From the temporaries that have taken the place of the old outputs.
std::vector<Instruction> copies(const std::vector<Route>& routes, std::uint32_t first_temporary) {
    std::vector<Instruction> list;
    for (const auto& [to, from] : routes) {
        const std::uint32_t one = to.kind == NumberKind::floating ? std::bit_cast<std::uint32_t>(1.0F) : 1;
        const bool is_diffuse = to.index == 0 && equal_ignoring_case(to.name, "COLOR");
        std::uint32_t copied = 0;
        std::uint32_t swizzle = 0;
        std::array<std::uint32_t, 4> defaults{};
        for (int i = 0; i < std::popcount(to.mask); ++i) {
            const int target = std::countr_zero(to.mask) + i;
            const int source = from != nullptr ? std::countr_zero(from->mask) + i : 0;
            if (from != nullptr && ((from->mask & from->used) >> source & 1) != 0) {
                copied |= 1U << target;
                swizzle |= source << 2 * target;
            }
            defaults[target] = (from != nullptr ? i == 3 : is_diffuse) ? one : 0;
        }
        const auto move = [&, number = to.number](std::uint32_t mask, const Operand& value) {
            list.push_back(
                {Opcode::mov, 0, {Operand::of(File::output, number, Selection::mask, mask), value}});
        };
        if (copied != 0) {
            move(copied,
                 Operand::of(File::temporary, first_temporary + from->number, Selection::swizzle, swizzle));
        }
        if (copied != to.mask) {
            move(to.mask & ~copied, Operand::literals(defaults));
        }
    }
    return list;
}

bool sends_vertex(Opcode opcode, ShaderStage stage) {
    using enum Opcode;
    return stage == ShaderStage::vertex ? opcode == ret || opcode == ret_if
                                        : opcode == emit || opcode == emit_then_cut ||
                                              opcode == emit_stream || opcode == emit_then_cut_stream;
}

/// The shader writes to new temporaries, which are copied out wherever a vertex is complete.
void reroute(Code& code, const std::vector<Route>& routes, std::uint32_t old_registers) {
    std::vector<Instruction> old = std::exchange(code.instructions, {});
    std::vector<Instruction>& made = code.instructions;
    const auto body = std::ranges::find_if_not(old, is_declaration, &Instruction::opcode);
    std::uint32_t temporaries = 0;
    for (const Instruction& declaration : std::span(old.begin(), body)) {
        if (declaration.opcode == Opcode::dcl_temps && !declaration.data.empty()) {
            temporaries = declaration.data[0];
        } else if (declaration.opcode == Opcode::dcl_index_range &&
                   declaration.operands[0].file == File::output) {
            throw Error("a shader that indexes its outputs must have the next stage's signature");
        } else if (declaration.opcode == Opcode::dcl_stream &&
                   declaration.operands[0].indices[0].offset != 0) {
            throw Error("geometry shaders with several streams are not supported");
        } else if (!declares_output(declaration.opcode)) {
            made.push_back(declaration);
        }
    }
    for (const Route& route : routes) {
        made.push_back(declare_output(route.to));
    }
    made.push_back({.opcode = Opcode::dcl_temps, .data = {temporaries + std::max(old_registers, 1U)}});

    const std::vector<Instruction> moves = copies(routes, temporaries);
    for (Instruction& instruction : std::span(body, old.end())) {
        if (sends_vertex(instruction.opcode, code.stage)) {
            made.insert(made.end(), moves.begin(), moves.end());
        }
        for (Operand& operand : instruction.operands) {
            if (operand.file == File::output) {
                operand.file = File::temporary;
                operand.indices[0].offset += temporaries;
            }
        }
        made.push_back(std::move(instruction));
    }
}

/// The pixel shader with its SV_PrimitiveID as an ordinary input.
Words with_passed_primitive_id(WordSpan reader) {
    std::vector<Chunk> chunks = read_container(reader);
    Signature inputs = read_inputs(chunks);
    for (Element& input : inputs) {
        if (input.system == SystemName::primitive_id) {
            input.name = passed_primitive_id;
            input.system = SystemName::none;
        }
    }
    Code code = read_code(chunks);
    for (Instruction& instruction : code.instructions) {
        if (instruction.opcode == Opcode::dcl_input_ps_sgv &&
            instruction.data == Words{static_cast<std::uint32_t>(SystemName::primitive_id)}) {
            instruction.opcode = Opcode::dcl_input_ps;
            instruction.data.clear();
        }
    }
    chunks[&find_chunk(chunks, {"ISGN", "ISG1"}) - chunks.data()] = write_inputs(std::move(inputs));
    chunks[&find_chunk(chunks, {"SHDR", "SHEX"}) - chunks.data()] = write_code(code);
    return write_container(chunks);
}

} // namespace

void join(Words& writer, Words& reader) {
    if (std::ranges::count(read_outputs(read_container(writer)), passed_primitive_id, &Element::name) != 0) {
        reader = with_passed_primitive_id(reader);
    }
    writer = link(writer, reader);
}

Words link(WordSpan writer, WordSpan reader) {
    const std::vector<Chunk> old = read_container(writer);
    const std::vector<Chunk> next = read_container(reader);
    const Signature outputs = read_outputs(old);
    const Signature inputs = read_inputs(next);
    if (is_in_place(outputs, inputs)) {
        return {writer.begin(), writer.end()};
    }
    const std::vector<Route> routes =
        find_routes(outputs, inputs, read_code(next).stage == ShaderStage::pixel);
    Signature linked;
    std::ranges::transform(routes, std::back_inserter(linked), &Route::to);
    if (register_count(linked) > 32) {
        throw Error("more than 32 registers would pass between the stages");
    }
    Code code = read_code(old);
    reroute(code, routes, register_count(outputs));
    if (code.stage == ShaderStage::vertex && register_count(linked) > 16) {
        code.model = std::max(code.model, Model::v4_1);
    }
    // The statistics and any debugging information would no longer be true.
    std::vector<Chunk> chunks;
    const auto keep = [&](std::string_view name) {
        std::ranges::copy_if(old, std::back_inserter(chunks),
                             [&](const Chunk& chunk) { return chunk.tag == tag(name); });
    };
    std::ranges::for_each(std::array{"RDEF", "ISGN", "ISG1"}, keep);
    chunks.push_back(write_outputs(std::move(linked), code.has_streams()));
    chunks.push_back(write_code(code));
    std::ranges::for_each(std::array{"SFI0", "IFCE"}, keep);
    return write_container(chunks);
}

} // namespace southpaw::dxbc
