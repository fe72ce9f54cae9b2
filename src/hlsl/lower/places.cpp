#include "hlsl/lower/lowering.hpp"

#include <algorithm>
#include <memory>

namespace southpaw::hlsl {

using Space = Place::Space;

namespace {

/// Past this many scalars, choosing among cells costs more than indexing memory does.
constexpr int most_indexed_cells = 32;

} // namespace

Place Lowering::place(const Expr& expr) {
    const Nesting nesting = nest(expr.location);
    switch (expr.kind) {
    case ExprKind::variable: return variable_place(*expr.variable, expr.location);
    case ExprKind::index: return indexed(expr);
    case ExprKind::swizzle:
        return picked(place(*expr.operands[0]), *expr.type, std::span(expr.picks).first(expr.type->size));
    case ExprKind::field: {
        Place whole = place(*expr.operands[0]);
        const Field& field = whole.type->structure->fields[expr.bits];
        whole.offset += whole.layout.offset(field);
        whole.layout = whole.layout.of(field);
        whole.type = expr.type;
        return whole;
    }
    default: break;
    }
    if (expr.kind == ExprKind::convert && expr.type->is_numeric() && expr.operands[0]->type->is_numeric()) {
        // A cast that only drops components can be assigned to.
        const Type& from = *expr.operands[0]->type;
        if (from.base == expr.type->base && from.size >= expr.type->size) {
            std::array<std::uint8_t, 16> scalars{};
            for (int i = 0; i < expr.type->size; ++i) {
                scalars[i] = static_cast<std::uint8_t>(source_scalar(from, *expr.type, i));
            }
            return picked(place(*expr.operands[0]), *expr.type, std::span(scalars).first(expr.type->size));
        }
    }
    return holding(evaluate(expr), *expr.type);
}

Place Lowering::snapshot(const Expr& expr) {
    const Place found = place(expr);
    const bool is_lasting = found.space <= Space::uniforms && found.type->is_aggregate();
    return is_lasting ? found : holding(read(found), *expr.type);
}

Place Lowering::variable_place(const Variable& variable, Location location) {
    if (const auto bound = bindings_.find(&variable); bound != bindings_.end()) {
        return bound->second;
    }
    if (variable.storage == Storage::uniform) {
        return uniform_place(variable, location);
    }
    if (!variable.value.empty()) {
        return {.space = Space::constants, .type = variable.type, .variable = &variable};
    }
    // Outside a shader, nothing has declared the variables that an expression names.
    const bool is_settled = variable.modifiers.has(Modifier::is_const) ||
                            (variable.storage == Storage::global && mode_ != Mode::constant);
    if (is_settled && variable.initialiser != nullptr && variable.storage != Storage::parameter) {
        return snapshot(*variable.initialiser);
    }
    return holding(
        is_settled && variable.storage == Storage::global
            ? zeros(*variable.type)
            : invalid_values(*variable.type, location, fmt::format("'{}' has no value here", variable.name)),
        *variable.type);
}

Place Lowering::uniform_place(const Variable& variable, Location location) {
    const Type& type = *variable.type;
    const Place initial{.space = Space::constants, .type = &type, .variable = &variable};
    if (variable.buffer < 0 || mode_ == Mode::defaults) {
        return variable.value.empty() ? holding(zeros(type), type) : initial;
    }
    const Place stored{.space = Space::uniforms,
                       .type = &type,
                       .layout = {Packing::constants, variable.row_major},
                       .root = static_cast<std::uint32_t>(variable.buffer),
                       .offset = variable.offset,
                       .variable = &variable};
    const Place numbers = mode_ == Mode::constant
                              ? holding(invalid_values(type, location, "a uniform is not constant"), type)
                              : stored;
    if (!type.has_objects) {
        return numbers;
    }
    // The objects within a structure are in no buffer.
    const std::span<Value> values = allocate(type.size);
    std::size_t next = 0;
    numbers.layout.for_each_scalar(type, numbers.offset, [&](const Type& leaf, std::uint32_t offset) {
        values[next] =
            leaf.has_objects ? math.integer(variable.value[next]) : read_word(numbers, offset, leaf);
        ++next;
    });
    return holding(values, type);
}

Place Lowering::initial_place(const Variable& variable) {
    return variable.initialiser != nullptr ? snapshot(*variable.initialiser)
                                           : holding(zeros(*variable.type), *variable.type);
}

void Lowering::declare(const Variable& variable, const Place& initial) {
    const Type& type = *variable.type;
    program.precise = program.precise || variable.modifiers.has(Modifier::precise);
    Place made = initial;
    if (variable.assigned && variable.indexed && type.size > most_indexed_cells && !type.has_objects &&
        mode_ == Mode::shader) {
        made = new_memory(variable);
        if (variable.initialiser != nullptr || variable.storage != Storage::local) {
            write(made, read(initial));
        }
    } else if (variable.assigned) {
        made = new_cells(read(initial), type);
    }
    bindings_.insert_or_assign(&variable, made);
}

/// A shader that assigns to a uniform changes a copy of its own.
void Lowering::declare_globals() {
    for (const Variable* variable : context_.unit.globals) {
        spend(1);
        if (variable->storage == Storage::group_shared) {
            Place shared = new_memory(*variable);
            shared.fault = require_stage(ShaderStage::compute, "groupshared", variable->location);
            bindings_.emplace(variable, shared);
        } else if (variable->storage == Storage::uniform) {
            if (variable->assigned) {
                declare(*variable, uniform_place(*variable, variable->location));
            }
        } else if (variable->value.empty()) {
            declare(*variable, initial_place(*variable));
        }
    }
}

Place Lowering::new_cells(Values values, const Type& type) {
    const auto first = static_cast<std::uint32_t>(cells_.size());
    cells_.insert(cells_.end(), values.begin(), values.end());
    return {.space = Space::cells, .type = &type, .offset = first};
}

Place Lowering::new_memory(const Variable& variable) {
    const Type& type = *variable.type;
    const std::uint32_t array =
        math.add_variable({.kind = is_real(type.innermost().base) ? ir::Kind::real : ir::Kind::integer,
                           .length = static_cast<std::uint32_t>(type.size),
                           .group_shared = variable.storage == Storage::group_shared});
    return {.space = Space::memory, .type = &type, .root = array, .variable = &variable};
}

Place Lowering::picked(Place place, const Type& type, std::span<const std::uint8_t> scalars) {
    const std::span<std::uint32_t> picks = allocate(scalars.size());
    const int columns = place.type->columns;
    std::ranges::transform(scalars, picks.begin(), [&](int scalar) {
        return place.picks.empty() ? place.layout.offset(*place.type, scalar / columns, scalar % columns)
                                   : place.picks[scalar];
    });
    place.picks = picks;
    place.type = &type;
    return place;
}

void Lowering::step(Place& place, Place::Step step, Location location) {
    const std::optional<std::uint32_t> known = math.known(step.index);
    if (!known) {
        const std::span<Place::Step> steps = allocate_array<Place::Step>(place.steps.size() + 1);
        std::ranges::uninitialized_fill(steps, step);
        std::ranges::copy(place.steps, steps.begin());
        place.steps = steps;
    } else if (*known < step.count) {
        place.offset += *known * step.stride;
    } else {
        place.fault = invalid(ir::Kind::integer, location,
                              fmt::format("the index {} is out of range; there are {} elements",
                                          static_cast<std::int32_t>(*known), step.count));
    }
}

Place Lowering::indexed(const Expr& expr) {
    const Type& type = *expr.operands[0]->type;
    if (type.form == Form::object) {
        return indexed_resource(expr);
    }
    Place whole = place(*expr.operands[0]);
    const Value index = evaluate(*expr.operands[1])[0];
    if (type.form == Form::array) {
        step(whole, {index, whole.layout.stride(type), static_cast<std::uint32_t>(type.length)},
             expr.location);
        whole.type = expr.type;
        return whole;
    }
    const int width = expr.type->size;
    const auto count = static_cast<std::uint32_t>(type.size / width);
    const std::uint32_t first = math.known(index) < count ? math.known(index).value_or(0) * width : 0;
    // Stepping needs scalars that are evenly spaced, which those of a swizzle may not be. So a component is
    // found by its offset, and rows are copied.
    if (!math.known(index) && !whole.picks.empty() && width == 1) {
        const std::span<Value> offsets = allocate(count);
        std::ranges::transform(whole.picks, offsets.begin(),
                               [&](std::uint32_t at) { return math.integer(at); });
        step(whole, {pick(index, offsets, Base::unsigned_integer), 1, std::ranges::max(whole.picks) + 1},
             expr.location);
        whole.picks = {};
        whole.type = expr.type;
        return whole;
    }
    if (!math.known(index) && !whole.picks.empty()) {
        const std::uint32_t gap = count > 1 ? whole.picks[width] - whole.picks[0] : 0;
        for (std::size_t i = width; i < whole.picks.size(); ++i) {
            if (whole.picks[i] != whole.picks[i - width] + gap || whole.picks[i] < whole.picks[i - width]) {
                whole = holding(read(whole), type);
            }
        }
    }
    std::array<std::uint8_t, 5> scalars{};
    for (int i = 0; i <= width; ++i) {
        scalars[i] = static_cast<std::uint8_t>(std::min<int>(first + i, type.size - 1));
    }
    Place part = picked(whole, *expr.type, std::span(scalars).first(width + 1));
    const std::uint32_t stride = math.known(index) ? 0 : part.picks[width] - part.picks[0];
    part.picks = part.picks.first(width);
    step(part, {index, stride, count}, expr.location);
    return part;
}

/// `texture[position]`, with a level or sample as a third operand, or `buffer[index]`.
Place Lowering::indexed_resource(const Expr& expr) {
    const Type& type = *expr.operands[0]->type;
    const std::uint16_t index = resource(evaluate(*expr.operands[0])[0], type, expr.location);
    const Values position = evaluate(*expr.operands[1]);
    return element(index, type, position,
                   expr.operands.size() > 2 ? evaluate(*expr.operands[2])[0] : no_value);
}

} // namespace southpaw::hlsl
