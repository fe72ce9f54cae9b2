#include "hlsl/ir/builder.hpp"

#include <algorithm>

namespace southpaw::hlsl::ir {

namespace {

constexpr std::uint32_t real_one = std::bit_cast<std::uint32_t>(1.0F);

std::size_t hash(const Instruction& instruction) {
    std::uint64_t mixed = 0;
    for (const std::uint32_t word : std::bit_cast<std::array<std::uint32_t, 7>>(instruction)) {
        mixed = mixed * 0x100000001B3 + word;
    }
    return static_cast<std::size_t>(mixed * 0x9E3779B97F4A7C15 >> 36);
}

} // namespace

Builder::Builder() : instructions_(1), facts_(1), table_(32, no_value) {}

Value Builder::add(const Instruction& instruction) {
    const auto value = static_cast<Value>(instructions_.size());
    const Op op = instruction.op;
    Facts facts{.varies = op == Op::load_input || op == Op::load_variable};
    bool infinite_operand = false;
    for (const Value operand : instruction.operands) {
        facts.varies = facts.varies || facts_[operand].varies;
        infinite_operand = infinite_operand || facts_[operand].may_be_infinite;
    }
    if (op == Op::constant) {
        facts.may_be_infinite = instruction.kind == Kind::real && instruction.immediate << 1 == 0xFF000000;
    } else if (op == Op::divide) {
        facts.may_be_infinite = infinite_operand || known(instruction.operands[1]).value_or(0) == 0;
    } else if (op == Op::inverse_square_root || op == Op::log2 || op == Op::exp2) {
        facts.may_be_infinite = true;
    } else {
        facts.may_be_infinite =
            infinite_operand && is_scalar(op) && instruction.kind == Kind::real && op != Op::saturate;
    }
    if (op != Op::constant && op != Op::invalid) {
        facts.scope = static_cast<std::uint32_t>(scope_);
        order_.push_back(value);
    }
    gradients_ += op == Op::sample || op == Op::derivative || op == Op::level_of_detail ? 1 : 0;
    costly_ += op >= Op::load_variable && op <= Op::derivative ? 1 : 0;
    instructions_.push_back(instruction);
    facts_.push_back(facts);
    return value;
}

Value Builder::emit(const Instruction& instruction) {
    const Op op = instruction.op;
    const bool is_harmless =
        op == Op::load_variable || op == Op::load_buffer || op == Op::load_texel || op == Op::invalid;
    effects_ += is_harmless ? 0 : 1;
    return add(instruction);
}

Value& Builder::table_entry(const Instruction& instruction) {
    const std::size_t mask = table_.size() - 1;
    for (std::size_t place = hash(instruction);; ++place) {
        Value& entry = table_[place & mask];
        if (entry == no_value || instructions_[entry] == instruction) {
            return entry;
        }
    }
}

Value Builder::pure(const Instruction& instruction) {
    if (instructions_.size() * 2 > table_.size()) {
        std::vector<Value> old(std::bit_ceil(instructions_.size() * 8), no_value);
        old.swap(table_);
        for (const Value value : old) {
            if (value != no_value) {
                table_entry(instructions_[value]) = value;
            }
        }
    }
    Value& entry = table_entry(instruction);
    if (entry == no_value || !scope_is_open_[facts_[entry].scope]) {
        entry = add(instruction);
    }
    return entry;
}

Value Builder::scalar(Op op, Value a, Value b, Value c) {
    const Kind kind = op == Op::select ? instructions_[b].kind : result_kind(op);
    const auto is_known = [&](Value value) {
        return value == no_value || instructions_[value].op == Op::constant;
    };
    if (is_known(a) && is_known(b) && is_known(c)) {
        return constant(kind, evaluate(op, instructions_[a].immediate, instructions_[b].immediate,
                                       instructions_[c].immediate));
    }
    if (commutes(op) && (is_known(a) || (!is_known(b) && a > b))) {
        std::swap(a, b);
    }
    const Value simpler = simplify(op, a, b, c);
    return simpler != no_value ? simpler : pure({.op = op, .kind = kind, .operands = {a, b, c}});
}

bool Builder::are_opposite(Value a, Value b) const {
    const auto negates = [&](Value x, Value y) {
        return instructions_[x].op == Op::logical_not && instructions_[x].operands[0] == y;
    };
    return negates(a, b) || negates(b, a);
}

/// A constant operand of an operation that commutes is `b`. As in fxc, anything times a literal 0 is 0.
Value Builder::simplify(Op op, Value a, Value b, Value c) {
    const std::optional<std::uint32_t> right = known(b);
    const Instruction left = instructions_[a];
    const auto undoes = [&](Op inverse) { return left.op == inverse ? left.operands[0] : no_value; };
    switch (op) {
    case Op::add:
    case Op::subtract:
    case Op::integer_add:
    case Op::integer_subtract:
    case Op::bit_or:
    case Op::bit_xor:
    case Op::shift_left:
    case Op::signed_shift_right:
    case Op::unsigned_shift_right: return right == 0U ? a : no_value;
    case Op::multiply: return right == real_one ? a : right == 0U ? b : no_value;
    case Op::divide: return right == real_one ? a : no_value;
    case Op::integer_multiply: return right == 1U ? a : right == 0U ? b : no_value;
    case Op::unsigned_divide: return right == 1U ? a : no_value;
    case Op::bit_and: return right == 0U ? b : no_value;
    case Op::logical_and:
        return right == 1U || a == b ? a : right || are_opposite(a, b) ? boolean(false) : no_value;
    case Op::logical_or:
        return right == 0U || a == b ? a : right || are_opposite(a, b) ? boolean(true) : no_value;
    case Op::logical_not: return undoes(Op::logical_not);
    case Op::negate: return undoes(Op::negate);
    case Op::real_to_bits: return undoes(Op::bits_to_real);
    case Op::bits_to_real: return undoes(Op::real_to_bits);
    case Op::select: return simplify_select(a, b, c);
    default: return no_value;
    }
}

Value Builder::simplify_select(Value condition, Value if_true, Value if_false) {
    if (const std::optional<std::uint32_t> truth = known(condition); truth || if_true == if_false) {
        return truth == 0U ? if_false : if_true;
    }
    if (instructions_[condition].op == Op::logical_not) {
        return select(instructions_[condition].operands[0], if_false, if_true);
    }
    if (instructions_[if_true].kind == Kind::boolean && known(if_true) && known(if_false)) {
        return known(if_true) == 1U ? condition : scalar(Op::logical_not, condition);
    }
    return no_value;
}

Value Builder::compose(std::span<const Value> components) {
    if (components.size() == 1) {
        return components[0];
    }
    Instruction vector{.op = Op::compose,
                       .kind = instructions_[components[0]].kind,
                       .width = static_cast<std::uint8_t>(components.size())};
    std::ranges::copy(components, vector.operands.begin());
    return pure(vector);
}

Value Builder::extract(Value vector, int component) {
    if (instructions_[vector].width == 1) {
        return vector;
    }
    return pure({.op = Op::extract,
                 .kind = instructions_[vector].kind,
                 .immediate = static_cast<std::uint32_t>(component),
                 .operands = {vector}});
}

std::uint32_t Builder::add_variable(Variable variable) {
    variables_.push_back(std::move(variable));
    infinite_variables_.push_back(false);
    return static_cast<std::uint32_t>(variables_.size() - 1);
}

Value Builder::load(std::uint32_t variable, Value index) {
    const Instruction instruction{.op = Op::load_variable,
                                  .kind = variables_[variable].kind,
                                  .immediate = variable,
                                  .operands = {index}};
    const Value value = variables_[variable].table.empty() ? emit(instruction) : pure(instruction);
    facts_[value].may_be_infinite = infinite_variables_[variable];
    return value;
}

void Builder::store(std::uint32_t variable, Value value, Value index) {
    // A scalar variable only leaves the `if` or loop that it was made for, so storing to it harms nothing.
    effects_ += index == no_value ? 0 : 1;
    infinite_variables_[variable] = infinite_variables_[variable] || may_be_infinite(value);
    add({.op = Op::store_variable, .immediate = variable, .operands = {index, value}});
}

void Builder::discard(Value condition) {
    if (known(condition) != 0U) {
        ++discards_;
        add({.op = Op::discard, .operands = {condition}});
    }
}

void Builder::open_scope() {
    scope_ = scope_is_open_.size();
    scope_is_open_.push_back(true);
}

void Builder::close_scope(const Region& region) {
    scope_is_open_[scope_] = false;
    scope_ = region.outer_scope;
}

Builder::Region Builder::begin(const Instruction& instruction) {
    const std::size_t start = order_.size();
    const Region region{add(instruction), start, start, scope_, effects_, gradients_, costly_, discards_};
    open_scope();
    return region;
}

Builder::Region Builder::begin_if(Value condition) {
    return begin({.op = Op::begin_if, .operands = {condition}});
}

void Builder::begin_else(Region& region) {
    close_scope(region);
    region.middle = order_.size();
    add({.op = Op::begin_else});
    open_scope();
}

bool Builder::is_cheap(const Region& region) const {
    constexpr std::size_t most_instructions = 12;
    return costly_ == region.costly && order_.size() - region.start <= most_instructions;
}

void Builder::flatten(const Region& region) {
    close_scope(region);
    const Value condition = instructions_[region.begin].operands[0];
    instructions_[region.begin] = {};
    instructions_[order_[region.middle]] = {};
    if (discards_ == region.discards) {
        return;
    }
    const std::size_t end = order_.size();
    for (std::size_t place = region.start; place < end; ++place) {
        if (const Instruction found = instructions_[order_[place]]; found.op == Op::discard) {
            instructions_[order_[place]] = {};
            discard(scalar(Op::logical_and, found.operands[0],
                           place < region.middle ? condition : scalar(Op::logical_not, condition)));
        }
    }
}

void Builder::store_in_first_arm(Region& region, std::span<const std::pair<std::uint32_t, Value>> stores) {
    for (const auto& [variable, value] : stores) {
        store(variable, value);
    }
    std::rotate(order_.begin() + static_cast<std::ptrdiff_t>(region.middle),
                order_.end() - std::ssize(stores), order_.end());
    region.middle += stores.size();
}

void Builder::end_if(const Region& region) {
    close_scope(region);
    add({.op = Op::end_if});
    effects_ += discards_ == region.discards ? 0 : 1; // An outer `if` could no longer make them conditional.
}

Builder::Region Builder::begin_loop() {
    return begin({.op = Op::begin_loop});
}

void Builder::end_loop(const Region& region) {
    close_scope(region);
    emit({.op = Op::end_loop});
}

void Builder::abandon(const Region& region) {
    close_scope(region);
    order_.resize(region.start);
    effects_ = region.effects;
    gradients_ = region.gradients;
    costly_ = region.costly;
    discards_ = region.discards;
}

} // namespace southpaw::hlsl::ir
