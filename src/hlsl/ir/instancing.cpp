#include "hlsl/ir/instancing.hpp"

#include "hlsl/limits.hpp"

#include <southpaw/hlsl/numbers.hpp>

#include <algorithm>
#include <map>
#include <numeric>

namespace southpaw::hlsl {

namespace {

/// Gathers words of constant buffers into their registers.
class RegisterSet {
public:
    void add(const UniformRegister& words) { words_[{words.buffer, words.index}] |= words.words; }
    void add_word(int buffer, std::uint32_t word) {
        add({buffer, word / 4, static_cast<std::uint8_t>(1U << word % 4)});
    }
    void add_read_by(const Expression& expression) {
        for (const auto& [operation, operands] : expression.steps) {
            if (static_cast<ir::Op>(operation) == ir::Op::uniform) {
                add_word(static_cast<int>(operands[1]), operands[0]);
            }
        }
    }

    std::vector<UniformRegister> list() const {
        std::vector<UniformRegister> all;
        all.reserve(words_.size());
        for (const auto& [place, words] : words_) {
            all.push_back({place.first, place.second, words});
        }
        return all;
    }

private:
    std::map<std::pair<int, std::uint32_t>, std::uint8_t> words_;
};

} // namespace

bool UniformRegister::is_among(std::span<const UniformRegister> others) const {
    return std::ranges::any_of(others, [this](const UniformRegister& other) { return overlaps(other); });
}

std::vector<UniformRegister> registers_of(const ParameterType& type, int elements, int buffer,
                                          std::uint32_t offset) {
    RegisterSet set;
    for_each_number(type, elements, offset,
                    [&](ScalarKind /*kind*/, std::uint32_t byte) { set.add_word(buffer, byte / 4); });
    return set.list();
}

std::vector<UniformRegister> registers_in_states(const EffectData& effect) {
    RegisterSet set;
    const auto add = [&](const auto& owners) {
        for (const auto& owner : owners) {
            for (const StateAssignment& assignment : owner.states) {
                set.add_read_by(assignment.value);
            }
        }
    };
    for (const Technique& technique : effect.techniques) {
        add(technique.passes);
    }
    for (const Parameter& parameter : effect.parameters) {
        add(parameter.blocks);
    }
    return set.list();
}

namespace ir {

namespace {

UniformRegister loaded_by(const Program& program, const Instruction& load) {
    return {static_cast<int>(program.resources[load.resource].object), load.immediate};
}

/// The word that the instruction takes from a constant buffer, if it does so at a fixed place.
std::optional<UniformRegister> uniform_word(const Program& program, const Instruction& instruction) {
    const Instruction& source = program.code[instruction.operands[0]];
    if (instruction.op != Op::extract || source.op != Op::load_constants || source.operands[0] != no_value) {
        return std::nullopt;
    }
    UniformRegister word = loaded_by(program, source);
    word.words = static_cast<std::uint8_t>(1U << instruction.immediate);
    return word;
}

/// Turns the values that a vertex shader's position is made of into the steps of an Expression.
class PositionTracer {
public:
    PositionTracer(const Program& program, int input_buffer)
        : program_(program), input_buffer_(input_buffer) {}

    std::optional<Expression> trace() {
        const auto stores_position = [&](const Instruction& instruction) {
            return instruction.op == Op::store_output &&
                   program_.outputs[instruction.resource].system == SystemValue::position;
        };
        if (std::ranges::count_if(program_.code, stores_position) != 1) {
            return std::nullopt;
        }
        const Instruction& vector =
            program_.code[std::ranges::find_if(program_.code, stores_position)->operands[0]];
        for (const Value component : vector.operands) {
            made_.results.push_back(step_of(component));
        }
        return vector.op == Op::compose && !failed_ ? std::optional(std::move(made_)) : std::nullopt;
    }

private:
    std::uint32_t step_of(Value value) {
        if (const auto known = steps_.find(value); known != steps_.end()) {
            return known->second;
        }
        failed_ |= ++visited_ >= limits::expression_steps;
        if (failed_) {
            return 0;
        }
        made_.steps.push_back(make_step(program_.code[value]));
        return steps_[value] = static_cast<std::uint32_t>(made_.steps.size() - 1);
    }

    Step make_step(const Instruction& instruction) {
        const auto step = [](Op op, std::uint32_t a, std::uint32_t b = 0) {
            return Step{static_cast<std::uint8_t>(op), {a, b}};
        };
        const Instruction& source = program_.code[instruction.operands[0]];
        switch (instruction.op) {
        case Op::constant: return step(Op::constant, instruction.immediate);
        case Op::negate: return step(Op::negate, step_of(instruction.operands[0]));
        case Op::add:
        case Op::subtract:
        case Op::multiply: {
            const std::uint32_t first = step_of(instruction.operands[0]);
            return step(instruction.op, first, step_of(instruction.operands[1]));
        }
        default: break;
        }
        if (const auto word = uniform_word(program_, instruction)) {
            return step(Op::uniform, word->index * 4 + instruction.immediate, word->buffer);
        }
        failed_ |= instruction.op != Op::extract || source.op != Op::load_input ||
                   program_.inputs[source.resource].element.semantic != "POSITION" ||
                   program_.inputs[source.resource].element.index != 0;
        return step(Op::uniform, instruction.immediate, input_buffer_);
    }

    const Program& program_;
    std::uint32_t input_buffer_;
    Expression made_;
    std::map<Value, std::uint32_t> steps_;
    std::size_t visited_ = 0;
    bool failed_ = false;
};

/// Appends a varying for an InstanceRegister, and gives its index.
std::uint16_t add_instance_varying(std::vector<Varying>& varyings, int index) {
    Varying made;
    made.element = {"SOUTHPAW_INSTANCE", index, NumberKind::unsigned_integer};
    made.element.location = static_cast<std::uint32_t>(std::ranges::count_if(
        varyings, [](const Varying& other) { return other.system == SystemValue::none && other.used; }));
    made.interpolation.flat = true;
    made.used = true;
    varyings.push_back(std::move(made));
    return static_cast<std::uint16_t>(varyings.size() - 1);
}

/// Gives the index of the input SV_InstanceID, which the source may have declared.
std::uint16_t use_instance_id(std::vector<Varying>& inputs) {
    auto input = std::ranges::find(inputs, SystemValue::instance_id, &Varying::system);
    if (input == inputs.end()) {
        input = inputs.insert(input, {.element = {"SV_INSTANCEID", 0, NumberKind::unsigned_integer},
                                      .system = SystemValue::instance_id,
                                      .components = 1});
    }
    input->used = true;
    return static_cast<std::uint16_t>(input - inputs.begin());
}

/// Puts it in the first free t slot, and gives its index.
std::uint16_t add_instance_buffer(std::vector<Resource>& resources, std::uint32_t handle) {
    ShaderSlot slot{.name = std::string(instance_buffer_name),
                    .slot_class = SlotClass::read,
                    .shape = ResourceShape::structured_buffer,
                    .size = 4 * sizeof(std::uint32_t)};
    while (std::ranges::any_of(resources, [&](const Resource& other) {
        return other.slot.slot_class == SlotClass::read && other.slot.slot == slot.slot;
    })) {
        ++slot.slot;
    }
    resources.push_back({.slot = std::move(slot), .object = handle, .width = 4});
    return static_cast<std::uint16_t>(resources.size() - 1);
}

} // namespace

UniformUse uniform_use(const Program& program, int buffer_count) {
    RegisterSet read;
    RegisterSet indexed;
    for (const Instruction& instruction : program.code) {
        if (const auto word = uniform_word(program, instruction)) {
            read.add(*word);
        } else if (instruction.op == Op::load_constants && instruction.operands[0] != no_value) {
            indexed.add(loaded_by(program, instruction));
        }
    }
    UniformUse use{read.list(), indexed.list(), std::ranges::any_of(program.inputs, [](const Varying& input) {
                       return input.used && input.system == SystemValue::instance_id;
                   })};
    if (program.profile.stage == ShaderStage::vertex) {
        use.position = PositionTracer(program, buffer_count).trace();
    }
    if (use.position) {
        RegisterSet needed;
        needed.add_read_by(*use.position);
        use.read_for_position = needed.list();
        std::erase_if(use.read_for_position,
                      [&](const UniformRegister& r) { return r.buffer == buffer_count; });
    }
    return use;
}

void take_from_instances(Program& program, std::span<const InstanceRegister> registers,
                         std::uint32_t buffer) {
    if (registers.empty()) {
        return;
    }
    const bool is_vertex_shader = program.profile.stage == ShaderStage::vertex;
    const std::vector<UniformRegister> read = uniform_use(program, 0).read;
    std::vector<Instruction>& code = program.code;
    const auto original_size = static_cast<Value>(code.size());

    // The new instructions go at the end of the code, and at the start of its order.
    std::vector<Value> order;
    const auto append = [&](const Instruction& instruction) {
        code.push_back(instruction);
        return order.emplace_back(static_cast<Value>(code.size() - 1));
    };
    const auto constant = [&](std::size_t number) {
        code.push_back(
            {.op = Op::constant, .kind = Kind::integer, .immediate = static_cast<std::uint32_t>(number)});
        return static_cast<Value>(code.size() - 1);
    };
    const auto integer = [&](Op op, Value a, Value b = no_value) {
        return append({.op = op, .kind = Kind::integer, .operands = {a, b}});
    };
    // Integers, because a GPU may flush the denormal float that has a small integer's bits.
    const auto load = [&](Op op, std::uint16_t resource, Value a = no_value, Value b = no_value) {
        return append(
            {.op = op, .kind = Kind::integer, .width = 4, .resource = resource, .operands = {a, b}});
    };
    Value first = no_value; // Of this instance's registers in the buffer.
    std::uint16_t instances = 0;
    const auto load_register = [&](int index) {
        if (!is_vertex_shader) {
            return load(Op::load_input, add_instance_varying(program.inputs, index));
        }
        if (first == no_value) {
            const Value id = integer(Op::extract, load(Op::load_input, use_instance_id(program.inputs)));
            first = integer(Op::integer_multiply, id, constant(registers.size()));
            instances = add_instance_buffer(program.resources, buffer);
        }
        const Value place = integer(Op::integer_add, first, constant(index));
        return load(Op::load_buffer, instances, place, constant(0));
    };

    std::vector<std::array<Value, 4>> words(registers.size());
    for (int i = 0; i < std::ssize(registers); ++i) {
        const bool is_passed_on = is_vertex_shader && registers[i].for_pixels;
        if (!is_passed_on && !registers[i].uniform.is_among(read)) {
            continue;
        }
        const Value input = load_register(i);
        Instruction whole{.op = Op::compose, .kind = Kind::integer, .width = 4};
        for (std::uint32_t word = 0; word < 4; ++word) {
            whole.operands[word] =
                append({.op = Op::extract, .kind = Kind::integer, .immediate = word, .operands = {input}});
            words[i][word] =
                append({.op = Op::bits_to_real, .kind = Kind::real, .operands = {whole.operands[word]}});
        }
        if (is_passed_on) {
            append({.op = Op::store_output,
                    .resource = add_instance_varying(program.outputs, i),
                    .operands = {append(whole)}});
        }
    }

    std::vector<Value> renamed(original_size);
    std::iota(renamed.begin(), renamed.end(), 0);
    for (Value value = 1; value < original_size; ++value) {
        if (const auto word = uniform_word(program, code[value])) {
            const auto found = std::ranges::find_if(
                registers, [&](const InstanceRegister& other) { return other.uniform.overlaps(*word); });
            if (found != registers.end()) {
                renamed[value] = words[found - registers.begin()][code[value].immediate];
            }
        }
        for (Value& operand : code[value].operands) {
            operand = renamed[operand];
        }
        if (code[value].op != Op::constant) {
            order.push_back(value);
        }
    }
    std::vector<Value> no_results;
    code = prune(code, order, program.variables, no_results);
}

} // namespace ir

} // namespace southpaw::hlsl
