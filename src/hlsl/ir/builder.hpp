#pragma once

#include "hlsl/ir/program.hpp"

#include <bit>
#include <optional>
#include <span>

namespace southpaw::hlsl::ir {

/// Makes instructions. It folds constants, applies identities, and computes nothing twice.
class Builder {
public:
    Builder();

    Value constant(Kind kind, std::uint32_t bits) {
        return pure({.op = Op::constant, .kind = kind, .immediate = bits});
    }
    Value real(float value) { return constant(Kind::real, std::bit_cast<std::uint32_t>(value)); }
    Value integer(std::uint32_t value) { return constant(Kind::integer, value); }
    Value boolean(bool value) { return constant(Kind::boolean, value ? 1 : 0); }

    Value scalar(Op op, Value a, Value b = no_value, Value c = no_value);
    Value select(Value condition, Value if_true, Value if_false) {
        return scalar(Op::select, condition, if_true, if_false);
    }
    /// One value stays a scalar.
    Value compose(std::span<const Value> components);
    Value extract(Value vector, int component);

    /// An instruction whose result depends on its operands alone.
    Value pure(const Instruction& instruction);
    /// Any other.
    Value emit(const Instruction& instruction);

    std::uint32_t add_variable(Variable variable);
    Value load(std::uint32_t variable, Value index = no_value);
    void store(std::uint32_t variable, Value value, Value index = no_value);
    void discard(Value condition);

    const Instruction& operator[](Value value) const { return instructions_[value]; }
    std::optional<std::uint32_t> known(Value value) const {
        return instructions_[value].op == Op::constant ? std::optional(instructions_[value].immediate)
                                                       : std::nullopt;
    }
    /// Whether it may differ between neighbouring pixels.
    bool varies(Value value) const { return facts_[value].varies; }
    /// Whether it may be an infinity from a division, a logarithm or the like, or one that the caller has
    /// marked.
    bool may_be_infinite(Value value) const { return facts_[value].may_be_infinite; }
    void set_may_be_infinite(Value value, bool may) { facts_[value].may_be_infinite = may; }
    void assume_finite(Value value) { set_may_be_infinite(value, false); }
    std::size_t size() const { return instructions_.size(); }

    /// An open `if` or loop.
    struct Region {
        Value begin = no_value;
        std::size_t start = 0;  ///< Its place in the order.
        std::size_t middle = 0; ///< That of its `else`.
        std::size_t outer_scope = 0;
        int effects = 0;
        int gradients = 0;
        int costly = 0;
        int discards = 0;
    };

    Region begin_if(Value condition);
    void begin_else(Region& region);
    /// Whether both arms may run whatever the condition is.
    bool can_flatten(const Region& region) const { return effects_ == region.effects; }
    bool has_gradients(const Region& region) const { return gradients_ != region.gradients; }
    bool is_cheap(const Region& region) const;
    /// Whether the value can still be used once the region has ended.
    bool outlives(Value value, const Region& region) const {
        return value < region.begin || facts_[value].scope == 0;
    }
    /// Ends an `if` by running both arms.
    void flatten(const Region& region);
    /// Stores at the end of an `if`'s first arm, while the second is open.
    void store_in_first_arm(Region& region, std::span<const std::pair<std::uint32_t, Value>> stores);
    void end_if(const Region& region);

    Region begin_loop();
    void end_loop(const Region& region);
    /// Ends any region as if it had never begun.
    void abandon(const Region& region);

    std::vector<Instruction> pruned(std::vector<Value>& results) const {
        return prune(instructions_, order_, variables_, results);
    }
    std::vector<Variable> take_variables() { return std::move(variables_); }

private:
    struct Facts {
        std::uint32_t scope = 0;
        bool varies = false;
        bool may_be_infinite = false;
    };

    Value simplify(Op op, Value a, Value b, Value c);
    Value simplify_select(Value condition, Value if_true, Value if_false);
    bool are_opposite(Value a, Value b) const;
    Value add(const Instruction& instruction);
    Value& table_entry(const Instruction& instruction);
    Region begin(const Instruction& instruction);
    void open_scope();
    void close_scope(const Region& region);

    std::vector<Instruction> instructions_;
    std::vector<Facts> facts_;
    std::vector<Value> order_; ///< Constants are not in it.
    std::vector<Variable> variables_;
    std::vector<bool> infinite_variables_;
    std::vector<Value> table_; ///< Of pure instructions, by open addressing.
    std::vector<bool> scope_is_open_{true};
    std::size_t scope_ = 0;
    // Running counts, from which a region learns what it holds.
    int effects_ = 0;
    int gradients_ = 0;
    int costly_ = 0;
    int discards_ = 0;
};

} // namespace southpaw::hlsl::ir
