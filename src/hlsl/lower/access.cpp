#include "hlsl/lower/lowering.hpp"

#include <algorithm>

namespace southpaw::hlsl {

using Space = Place::Space;

template <class Visit>
void Lowering::for_each_scalar(const Place& place, Visit&& visit) {
    if (place.picks.empty()) {
        spend(place.type->parts - place.type->size);
        place.layout.for_each_scalar(*place.type, place.offset, visit);
    }
    for (const std::uint32_t pick : place.picks) {
        visit(*place.type, place.offset + pick);
    }
}

/// Whether a step becomes part of an address. Any other is taken by choosing among all its elements.
bool Lowering::is_addressable(const Place& place, const Place::Step& step) const {
    return place.space == Space::memory || place.space == Space::buffer ||
           (place.space == Space::uniforms && mode_ == Mode::shader && step.stride % register_words == 0);
}

/// What the addressable steps add to the offset, in multiples of `unit` words; nothing if there are none.
Value Lowering::dynamic_offset(const Place& place, std::uint32_t unit) {
    Value sum = no_value;
    for (const Place::Step& step : place.steps) {
        if (is_addressable(place, step)) {
            const Value distance =
                math.scalar(Op::integer_multiply, step.index, math.integer(step.stride / unit));
            sum = sum == no_value ? distance : math.scalar(Op::integer_add, sum, distance);
        }
    }
    return sum;
}

/// Vulkan does not guard private and group-shared arrays, so the index is kept within them.
Value Lowering::memory_index(const Place& place, std::uint32_t offset) {
    const Value constant = math.integer(offset);
    if (place.steps.empty()) {
        return constant;
    }
    const Value index = math.scalar(Op::integer_add, dynamic_offset(place, 1), constant);
    return math.scalar(Op::unsigned_minimum, index, math.integer(place.variable->type->size - 1));
}

Value Lowering::address(const Place& place) {
    if (place.fault != no_value) {
        return place.fault;
    }
    const std::uint32_t offset = place.offset + (place.picks.empty() ? 0 : place.picks[0]);
    return place.space == Space::memory ? memory_index(place, offset) : buffer_offset(place, offset);
}

Values Lowering::read(const Place& place) {
    if (place.fault != no_value) {
        const Fault fault = faults_[math[place.fault].immediate];
        return invalid_values(*place.type, fault.location, fault.message);
    }
    if (place.space == Space::values && place.picks.empty() && place.steps.empty()) {
        return place.values.subspan(place.offset, place.type->size);
    }
    const std::span<Value> values = allocate(place.type->size);
    const Place source = place.space == Space::texel ? with_texel_loaded(place) : place;
    std::size_t next = 0;
    for_each_scalar(source, [&](const Type& leaf, std::uint32_t offset) {
        values[next++] = read_scalar(source, 0, offset, leaf);
    });
    return values;
}

Value Lowering::read_scalar(const Place& place, std::size_t step, std::uint32_t offset, const Type& leaf) {
    while (step < place.steps.size() && is_addressable(place, place.steps[step])) {
        ++step;
    }
    if (step == place.steps.size()) {
        return read_word(place, offset, leaf);
    }
    const auto [index, stride, count] = place.steps[step];
    const std::span<Value> candidates = allocate(count);
    for (std::uint32_t i = 0; i < count; ++i) {
        candidates[i] = read_scalar(place, step + 1, offset + i * stride, leaf);
    }
    return pick(index, candidates, leaf.base);
}

Value Lowering::read_word(const Place& place, std::uint32_t offset, const Type& leaf) {
    switch (place.space) {
    case Space::constants: return math.constant(kind_of(leaf.base), place.variable->value[offset]);
    case Space::cells: return cells_[offset];
    case Space::uniforms: {
        const Value value = math.from_word(read_uniform(place, offset), leaf.base);
        math.set_may_be_infinite(value, is_real(leaf.base) &&
                                            place.variable->type->innermost().form != Form::matrix);
        return value;
    }
    case Space::memory: return math.from_word(math.load(place.root, memory_index(place, offset)), leaf.base);
    case Space::buffer: return math.from_word(read_buffer(place, offset), leaf.base);
    default: return place.values[offset];
    }
}

Value Lowering::pick(Value index, Values candidates, Base base) {
    constexpr std::size_t fewest_in_table = 5;
    constexpr std::size_t most_tables = 16384; // And entries: SPIR-V's instructions have a greatest length.
    const auto last = static_cast<std::uint32_t>(candidates.size() - 1);
    const auto is_known = [&](Value value) { return math.known(value).has_value(); };
    if (mode_ == Mode::shader && candidates.size() >= fewest_in_table &&
        std::max(candidates.size(), tables_.size()) <= most_tables &&
        std::ranges::all_of(candidates, is_known)) {
        std::vector<std::uint32_t> table(candidates.size());
        std::ranges::transform(candidates, table.begin(), [&](Value value) { return *math.known(value); });
        const auto [entry, is_new] = tables_.try_emplace(table);
        if (is_new) {
            entry->second = math.add_variable({.kind = is_real(base) ? ir::Kind::real : ir::Kind::integer,
                                               .length = last + 1,
                                               .table = std::move(table)});
        }
        return math.from_word(
            math.load(entry->second, math.scalar(Op::unsigned_minimum, index, math.integer(last))), base);
    }
    Value chosen = candidates[last];
    for (std::uint32_t i = last; i-- > 0;) {
        chosen = math.select(math.scalar(Op::integer_equal, index, math.integer(i)), candidates[i], chosen);
    }
    return chosen;
}

void Lowering::write(const Place& place, Values values) {
    if (place.fault != no_value) {
        report_now(place.fault);
    } else if (place.space == Space::texel) {
        write_texel(place, values);
    } else if (place.space <= Space::uniforms) {
        report_now(invalid(ir::Kind::integer, location_, "this cannot be assigned to here"));
    } else {
        std::size_t next = 0;
        const Value always = math.boolean(true);
        for_each_scalar(place, [&](const Type&, std::uint32_t offset) {
            write_scalar(place, 0, offset, always, values[next++]);
        });
    }
}

void Lowering::write_scalar(const Place& place, std::size_t step, std::uint32_t offset, Value condition,
                            Value value) {
    spend(1);
    if (place.space == Space::memory) {
        const Value word = math.to_word(
            value, is_real(place.variable->type->innermost().base) ? ir::Kind::real : ir::Kind::integer);
        math.store(place.root, word, memory_index(place, offset));
    } else if (place.space == Space::buffer) {
        math.emit({.op = Op::store_buffer,
                   .resource = static_cast<std::uint16_t>(place.root),
                   .operands = {place.values[0], buffer_offset(place, offset),
                                math.to_word(value, ir::Kind::integer)}});
    } else if (step == place.steps.size()) {
        set(offset, math.select(condition, value, cells_[offset]));
    } else {
        const auto [index, stride, count] = place.steps[step];
        for (std::uint32_t i = 0; i < count; ++i) {
            const Value is_chosen = math.scalar(Op::integer_equal, index, math.integer(i));
            write_scalar(place, step + 1, offset + i * stride,
                         math.scalar(Op::logical_and, condition, is_chosen), value);
        }
    }
}

} // namespace southpaw::hlsl
