#include "hlsl/dxbc/selection.hpp"

#include <algorithm>
#include <utility>

namespace southpaw::hlsl::dxbc {

using ir::Op;

namespace {

/// The low bits of a token that extends an opcode.
enum Extension : std::uint8_t { texel_offsets = 1, resource_dimension = 2, resource_return_types = 3 };

Opcode sampling_opcode(const ir::Instruction& instruction) {
    const bool has_first = instruction.operands[1] != ir::no_value;
    const bool compares = instruction.operands[3] != ir::no_value;
    using enum Opcode;
    switch (instruction.op) {
    case Op::sample: return compares ? sample_c : has_first ? sample_b : sample;
    case Op::sample_level: return compares ? sample_c_lz : sample_l;
    case Op::sample_gradient: return sample_d;
    case Op::gather:
        return has_first ? (compares ? gather4_po_c : gather4_po) : compares ? gather4_c : gather4;
    default: return lod;
    }
}

} // namespace

std::optional<std::uint32_t> Selector::Address::distance_from(const Address& other) const {
    const bool is_known = resource == other.resource && element == other.element && base == other.base;
    return is_known ? std::optional((bytes - other.bytes) / 4) : std::nullopt;
}

void Selector::access(Value value) {
    const ir::Instruction& instruction = code_[value];
    switch (instruction.op) {
    case Op::load_buffer: load_buffer(instruction); break;
    case Op::store_buffer: store_buffer(value); break;
    case Op::load_texel: load_texel(instruction); break;
    case Op::store_texel:
        schedule_.add({Opcode::store_uav_typed,
                       0,
                       {{draft_.bindings[instruction.resource].where, Role::result},
                        schedule_.gather(position(instruction, 0)),
                        schedule_.gather(scalars(instruction.operands[1]))}});
        break;
    case Op::resource_size:
    case Op::level_count: query(instruction); break;
    case Op::atomic:
    case Op::atomic_variable: atomic(value); break;
    case Op::count:
        scalars_.push_back({schedule_.new_temporary()});
        schedule_.add(
            {instruction.immediate == 1 ? Opcode::imm_atomic_alloc : Opcode::imm_atomic_consume,
             0,
             {{scalars_.back(), Role::result}, {draft_.bindings[instruction.resource].where, Role::whole}}});
        break;
    default: sample(instruction);
    }
}

/// In model 5, an instruction that reads a resource repeats its declaration.
Words Selector::extensions(const Binding& binding) const {
    if (draft_.model != Model::v5_0) {
        return {};
    }
    return {resource_dimension | static_cast<std::uint32_t>(binding.dimension) << 6 | binding.stride << 11,
            resource_return_types | binding.return_types() << 6};
}

Register Selector::fetch(Step step) {
    const Register fetched = schedule_.new_temporary();
    step.arguments.emplace(step.arguments.begin(), fetched, Role::result);
    schedule_.add(std::move(step));
    return fetched;
}

/// The IR gives a texture of one dimension two.
Selector::Scalars Selector::position(const ir::Instruction& instruction, int index) const {
    const std::span given = scalars(instruction.operands[index]);
    Scalars made(given.begin(), given.end());
    if (draft_.bindings[instruction.resource].is_one_dimensional()) {
        made.erase(made.begin() + 1);
    }
    return made;
}

Selector::Address Selector::address(const ir::Instruction& instruction) const {
    Address made{instruction.resource, instruction.operands[0], instruction.operands[1]};
    const ir::Instruction& offset = code_[made.base];
    if (offset.op == Op::constant) {
        made.base = ir::no_value;
        made.bytes = offset.immediate;
    } else if (offset.op == Op::integer_add && code_[offset.operands[1]].op == Op::constant) {
        made.base = offset.operands[0];
        made.bytes = code_[offset.operands[1]].immediate;
    }
    return made;
}

void Selector::add_address(Step& step, const ir::Instruction& instruction) {
    if (instruction.operands[0] != ir::no_value) {
        step.arguments.push_back(scalar_operand(instruction, 0));
    }
    step.arguments.push_back(scalar_operand(instruction, 1));
}

/// It loads four words, of which only those that prove to be wanted stay.
void Selector::load_buffer(const ir::Instruction& instruction) {
    const Address wanted = address(instruction);
    std::uint32_t lane = last_load_ ? wanted.distance_from(last_load_->first).value_or(4) : 4;
    if (lane + instruction.width > 4) {
        const Binding& buffer = draft_.bindings[instruction.resource];
        Step step{buffer.dimension == Dimension::raw_buffer ? Opcode::ld_raw : Opcode::ld_structured,
                  0,
                  {},
                  extensions(buffer)};
        add_address(step, instruction);
        step.arguments.emplace_back(buffer.where, Role::lanes);
        last_load_ = {wanted, fetch(std::move(step))};
        lane = 0;
    }
    for (std::uint32_t i = 0; i < instruction.width; ++i) {
        scalars_.push_back({last_load_->second, lane + i});
    }
}

void Selector::store_buffer(Value value) {
    waiting_stores_.push_back(value);
    const ir::Instruction& first = code_[waiting_stores_.front()];
    const auto next = std::find_if(code_.begin() + value + 1, code_.end(), [](const ir::Instruction& other) {
        return other.op >= Op::store_variable;
    });
    if (waiting_stores_.size() < 4 && next != code_.end() && next->op == Op::store_buffer &&
        address(*next).distance_from(address(first)) == waiting_stores_.size()) {
        return;
    }
    Scalars words;
    for (const Value store : std::exchange(waiting_stores_, {})) {
        words.push_back(operand(code_[store], 2));
    }
    const Binding& buffer = draft_.bindings[first.resource];
    Step step{buffer.dimension == Dimension::raw_buffer ? Opcode::store_raw : Opcode::store_structured};
    step.arguments.emplace_back(buffer.where, Role::result, static_cast<int>(words.size()));
    add_address(step, first);
    step.arguments.push_back(words.size() == 1 ? words[0] : schedule_.gather(words));
    schedule_.add(std::move(step));
}

void Selector::load_texel(const ir::Instruction& instruction) {
    const Binding& texture = draft_.bindings[instruction.resource];
    Scalars place = position(instruction, 0);
    Step step{texture.where.file == File::writable ? Opcode::ld_uav_typed
              : texture.is_multisampled()          ? Opcode::ld_ms
                                                   : Opcode::ld,
              0,
              {},
              extensions(texture)};
    if (step.opcode == Opcode::ld && instruction.operands[1] != ir::no_value) {
        place.resize(4, operand(instruction, 1));
    }
    step.arguments = {schedule_.gather(place), {texture.where, Role::lanes}};
    if (step.opcode == Opcode::ld_ms) {
        step.arguments.push_back(scalar_operand(instruction, 1));
    }
    give(fetch(std::move(step)), 4);
}

void Selector::sample(const ir::Instruction& instruction) {
    const Binding& texture = draft_.bindings[instruction.resource];
    const Register sampler = draft_.bindings[instruction.sampler].where;
    const bool gathers = instruction.op == Op::gather;
    Step step{sampling_opcode(instruction), 0, {schedule_.gather(position(instruction, 0))}};
    std::vector<Argument>& arguments = step.arguments;
    if (gathers && instruction.operands[1] != ir::no_value) {
        arguments.push_back(schedule_.gather(scalars(instruction.operands[1])));
    }
    arguments.emplace_back(texture.where, Role::lanes);
    arguments.push_back(gathers ? Argument({sampler, operand(instruction, 2).part}, Role::scalar)
                                : Argument(sampler, Role::whole));
    if (step.opcode == Opcode::sample_d) {
        arguments.push_back(schedule_.gather(position(instruction, 1)));
        arguments.push_back(schedule_.gather(position(instruction, 2)));
    } else if (instruction.operands[3] != ir::no_value) {
        arguments.push_back(scalar_operand(instruction, 3));
    } else if (step.opcode == Opcode::sample_b || step.opcode == Opcode::sample_l) {
        arguments.push_back(scalar_operand(instruction, 1));
    }
    if (step.opcode != Opcode::lod) {
        step.extensions = extensions(texture);
    }
    if (instruction.immediate != 0) {
        std::uint32_t offsets = texel_offsets;
        for (int axis = 0; axis < 3; ++axis) {
            offsets |= (ir::texel_offset(instruction, axis) & 0xFU) << (9 + 4 * axis);
        }
        step.extensions.insert(step.extensions.begin(), offsets);
    }
    give(fetch(std::move(step)), instruction.width);
}

void Selector::query(const ir::Instruction& instruction) {
    constexpr std::uint32_t resinfo_as_integers = 2;
    constexpr std::uint32_t sample_info_as_integers = 1;
    const Binding& resource = draft_.bindings[instruction.resource];
    const Argument measured(resource.where, Role::lanes);
    const bool counts = instruction.op == Op::level_count;
    if (counts && resource.is_multisampled()) {
        give(fetch({Opcode::sample_info, sample_info_as_integers, {measured}}), 1);
    } else if (resource.dimension == Dimension::buffer || !resource.is_typed()) {
        give(fetch({Opcode::bufinfo, 0, {measured}, extensions(resource)}), 1);
    } else {
        const Argument level = instruction.operands[0] != ir::no_value
                                   ? scalar_operand(instruction, 0)
                                   : Argument(Scalar::literal(0), Role::scalar);
        const Register size =
            fetch({Opcode::resinfo, resinfo_as_integers, {level, measured}, extensions(resource)});
        if (counts) {
            scalars_.push_back({size, 3});
        } else if (resource.is_one_dimensional()) {
            scalars_.insert(scalars_.end(), {{size, 0}, Scalar::literal(1), {size, 1}});
        } else {
            give(size, instruction.width);
        }
    }
}

void Selector::atomic(Value value) {
    using enum Opcode;
    // In the order of ir::Atomic: without the old value, and with it.
    constexpr std::array<std::array<Opcode, 2>, 10> opcodes{{{atomic_iadd, imm_atomic_iadd},
                                                             {atomic_and, imm_atomic_and},
                                                             {atomic_or, imm_atomic_or},
                                                             {atomic_xor, imm_atomic_xor},
                                                             {atomic_imin, imm_atomic_imin},
                                                             {atomic_imax, imm_atomic_imax},
                                                             {atomic_umin, imm_atomic_umin},
                                                             {atomic_umax, imm_atomic_umax},
                                                             {imm_atomic_exch, imm_atomic_exch},
                                                             {atomic_cmp_store, imm_atomic_cmp_exch}}};
    const ir::Instruction& instruction = code_[value];
    Step step{opcodes[instruction.immediate][facts_[value].uses == 0 ? 0 : 1]};
    std::vector<Argument>& arguments = step.arguments;
    scalars_.push_back({schedule_.new_temporary()});
    if (step.opcode > imm_atomic_consume) {
        arguments.emplace_back(scalars_.back(), Role::result);
    }
    if (instruction.op == Op::atomic_variable) {
        arguments.emplace_back(element(instruction.resource, instruction.operands[0]).where, Role::whole);
        arguments.push_back(schedule_.gather(std::array{operand(instruction, 0), Scalar::literal(0)}));
    } else {
        const Binding& target = draft_.bindings[instruction.resource];
        arguments.emplace_back(target.where, Role::whole);
        arguments.push_back(
            target.is_typed() ? schedule_.gather(position(instruction, 0))
            : target.dimension == Dimension::raw_buffer
                ? scalar_operand(instruction, 1)
                : schedule_.gather(std::array{operand(instruction, 0), operand(instruction, 1)}));
    }
    if (instruction.operands[3] != ir::no_value) {
        arguments.push_back(scalar_operand(instruction, 3));
    }
    arguments.push_back(scalar_operand(instruction, 2));
    schedule_.add(std::move(step));
}

} // namespace southpaw::hlsl::dxbc
