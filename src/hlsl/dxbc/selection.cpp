#include "hlsl/dxbc/selection.hpp"

#include <algorithm>
#include <numeric>

namespace southpaw::hlsl::dxbc {

using ir::Op;

void select_instructions(Draft& draft) {
    Selector(draft).run();
}

void Selector::run() {
    study();
    scalars_.reserve(code_.size());
    for (Value value = 1; value < code_.size(); ++value) {
        facts_[value].first = scalars_.size();
        if (!facts_[value].fused) {
            translate(value);
        }
    }
    mark(Opcode::ret);
    draft_.body = allocate_registers(schedule_.finish(), schedule_.temporaries());
    const Words& lengths = draft_.arrays.lengths;
    if (std::accumulate(lengths.begin(), lengths.end(), std::uint64_t{draft_.body.temporaries}) >
        most_registers) {
        draft_.refuse(fmt::format(
            "shaders with more than {} temporary registers and numbers in indexed arrays", most_registers));
    }
}

void Selector::study() {
    std::uint32_t stretch = 0;
    for (Value value = 1; value < code_.size(); ++value) {
        const ir::Instruction& instruction = code_[value];
        for (const Value operand : instruction.operands) {
            ++facts_[operand].uses;
        }
        stretch += instruction.op >= Op::begin_if ? 1 : 0;
        facts_[value].stretch = stretch;
        if (instruction.op == Op::store_variable) {
            variables_[instruction.immediate].last_store = value;
        }
    }
    for (Value value = 1; value < code_.size(); ++value) {
        find_fusions(value);
    }
}

void Selector::find_fusions(Value value) {
    const Op op = code_[value].op;
    const Value a = code_[value].operands[0];
    const Value b = code_[value].operands[1];
    if (op == Op::saturate) {
        const Op source = code_[a].op;
        facts_[a].saturated = facts_[a].uses == 1 && ((source >= Op::add && source <= Op::maximum) ||
                                                      (source >= Op::floor && source <= Op::cosine));
    } else if (op == Op::multiply) {
        facts_[value].products = 1;
    } else if ((op == Op::add || op == Op::subtract) && !draft_.program.precise) {
        const auto products = [&](Value term) {
            return facts_[term].uses == 1 && facts_[term].stretch == facts_[value].stretch
                       ? facts_[term].products
                       : 0;
        };
        if (op == Op::add && products(b) == 1 && products(a) % 4 != 0) {
            facts_[value].products = products(a) + 1;
        }
        facts_[b].fused = products(b) == 1;
        facts_[a].fused = facts_[b].fused ? facts_[value].products != 0 : products(a) == 1;
    }
}

void Selector::translate(Value value) {
    const ir::Instruction& instruction = code_[value];
    if (ir::is_scalar(instruction.op)) {
        scalars_.push_back(arithmetic(value));
        return;
    }
    if (instruction.op > Op::load_buffer) {
        last_load_.reset();
    }
    switch (instruction.op) {
    case Op::constant:
        scalars_.push_back(Scalar::literal(instruction.kind == ir::Kind::boolean && instruction.immediate != 0
                                               ? ~0U
                                               : instruction.immediate));
        break;
    case Op::compose:
        for (int i = 0; i < instruction.width; ++i) {
            scalars_.push_back(operand(instruction, i));
        }
        break;
    case Op::extract: {
        const Scalar extracted = scalars(instruction.operands[0])[instruction.immediate];
        scalars_.push_back(extracted);
        break;
    }
    case Op::load_input: load_input(instruction); break;
    case Op::store_output: store_output(instruction); break;
    case Op::load_constants: {
        Register where{File::constants, 2, draft_.bindings[instruction.resource].where.number,
                       instruction.immediate};
        if (instruction.operands[0] != ir::no_value) {
            where.relative = schedule_.in_temporary(operand(instruction, 0));
        }
        give(where, 4);
        break;
    }
    case Op::load_variable: scalars_.push_back(load_variable(value)); break;
    case Op::store_variable: store_variable(value); break;
    case Op::derivative: scalars_.push_back(derivative(instruction)); break;
    default: instruction.op >= Op::barrier ? control(instruction) : access(value);
    }
}

void Selector::give(const Register& where, int width) {
    for (int i = 0; i < width; ++i) {
        scalars_.push_back({where, static_cast<std::uint32_t>(i)});
    }
}

void Selector::load_input(const ir::Instruction& instruction) {
    const Placement& placement = draft_.inputs.placements[instruction.resource];
    Register where = placement.where;
    if (draft_.stage() == ShaderStage::geometry && where.file == File::input) {
        where.dimensions = 2;
        where.group = instruction.immediate;
    }
    for (std::uint32_t i = 0; i < 4; ++i) {
        const Scalar component =
            i < placement.count ? Scalar{where, placement.first + i} : Scalar::literal(0);
        const bool is_truth = i == 0 && placement.system == SystemName::front_facing;
        scalars_.push_back(is_truth ? compute(Opcode::bit_and, {component, Scalar::literal(1)}) : component);
    }
}

void Selector::store_output(const ir::Instruction& instruction) {
    const Placement& placement = draft_.outputs.placements[instruction.resource];
    Scalars places;
    for (std::uint32_t i = 0; i < placement.count; ++i) {
        places.push_back({placement.where, placement.first + i});
    }
    schedule_.copy(places, scalars(instruction.operands[0]));
}

/// The tables share the four columns of the immediate constant buffer.
Scalar Selector::add_table(const ir::Variable& variable) {
    const auto column =
        static_cast<std::uint32_t>(std::ranges::min_element(table_heights_) - table_heights_.begin());
    const std::uint32_t first = table_heights_[column];
    table_heights_[column] += variable.length;
    if (table_heights_[column] > most_registers) {
        draft_.refuse(fmt::format("constant arrays that fill more than {} registers", most_registers));
    }
    Words& table = draft_.arrays.table;
    table.resize(std::max<std::size_t>(table.size(), table_heights_[column] * 4));
    for (std::uint32_t i = 0; i < variable.length; ++i) {
        table[(first + i) * 4 + column] = variable.table[i];
    }
    return {Register::of(File::table, first), column};
}

/// Group-shared memory has no operand for an element, so this gives the whole of that.
Scalar Selector::element(std::uint32_t variable, Value index) {
    const ir::Variable& array = draft_.program.variables[variable];
    std::optional<Scalar>& first = variables_[variable].place;
    if (!first && !array.table.empty()) {
        first = add_table(array);
    } else if (!first) {
        Words& lengths = array.group_shared ? draft_.arrays.group_shared : draft_.arrays.lengths;
        const auto number = static_cast<std::uint32_t>(lengths.size());
        lengths.push_back(array.length);
        first = {array.group_shared ? Register::of(File::group_shared, number)
                                    : Register{File::array, 2, number}};
    }
    Scalar made = *first;
    if (array.group_shared) {
        return made;
    }
    if (code_[index].op == Op::constant) {
        made.where.number += code_[index].immediate;
    } else {
        made.where.relative = schedule_.in_temporary(scalars(index)[0]);
    }
    return made;
}

Scalar Selector::load_variable(Value value) {
    const ir::Instruction& instruction = code_[value];
    const Home& home = variables_[instruction.immediate];
    if (instruction.operands[0] == ir::no_value) {
        // A variable that nothing has stored to is read only by code that nothing reaches.
        const Scalar place = home.place.value_or(Scalar::literal(0));
        return home.last_store < value ? place : compute(Opcode::mov, {place});
    }
    const Scalar source = element(instruction.immediate, instruction.operands[0]);
    if (source.where.file == File::table) {
        return source;
    }
    const Scalar loaded{schedule_.new_temporary()};
    if (source.where.file == File::array) {
        schedule_.copy({&loaded, 1}, {&source, 1});
    } else {
        schedule_.add({Opcode::ld_structured,
                       0,
                       {{loaded, Role::result},
                        scalar_operand(instruction, 0),
                        {Scalar::literal(0), Role::scalar},
                        source}});
    }
    return loaded;
}

void Selector::store_variable(Value value) {
    const ir::Instruction& instruction = code_[value];
    if (instruction.operands[0] != ir::no_value) {
        const Scalar target = element(instruction.immediate, instruction.operands[0]);
        const Scalar stored = operand(instruction, 1);
        if (target.where.file == File::array) {
            schedule_.copy({&target, 1}, {&stored, 1});
        } else {
            schedule_.add({Opcode::store_structured,
                           0,
                           {{target, Role::result},
                            scalar_operand(instruction, 0),
                            {Scalar::literal(0), Role::scalar},
                            scalar_operand(instruction, 1)}});
        }
        return;
    }
    // A run of stores is made at its end. Variables that start from one register share one.
    const auto is_in_run = [&](Value other) {
        return other < code_.size() && code_[other].op == Op::store_variable &&
               code_[other].operands[0] == ir::no_value;
    };
    if (is_in_run(value + 1)) {
        return;
    }
    Value first = value;
    while (is_in_run(first - 1)) {
        --first;
    }
    Scalars places;
    Scalars values;
    std::optional<Scalar> newest;
    for (const ir::Instruction& store : std::span(code_).subspan(first, value + 1 - first)) {
        const Scalar stored = operand(store, 1);
        std::optional<Scalar>& place = variables_[store.immediate].place;
        if (!place) {
            const bool follows = newest && newest->part < 3 && stored.where == values.back().where;
            place = newest =
                follows ? Scalar{newest->where, newest->part + 1} : Scalar{schedule_.new_temporary()};
        }
        places.push_back(*place);
        values.push_back(stored);
    }
    schedule_.copy(places, values);
    schedule_.end_block();
}

} // namespace southpaw::hlsl::dxbc
