#pragma once

#include "hlsl/dxbc/draft.hpp"

namespace southpaw::hlsl::dxbc {

/// One walk over a program, which chooses its instructions. A value that an operand can express, such as a
/// constant or a negation, costs none. True is all ones.
class Selector {
public:
    explicit Selector(Draft& draft)
        : draft_(draft), code_(draft.program.code), facts_(code_.size()),
          variables_(draft.program.variables.size()) {}

    void run();

private:
    using Value = ir::Value;
    using Scalars = std::vector<Scalar>;

    struct Facts {
        std::uint32_t uses = 0;
        std::uint32_t stretch = 0;  ///< Counts the control instructions before it.
        std::uint32_t products = 0; ///< How many it is the sum of, with nothing else.
        bool fused = false;         ///< Its one user computes it.
        bool saturated = false;     ///< For its one user.
        std::size_t first = 0;      ///< Of `scalars_`.
    };
    struct Home {
        Value last_store = ir::no_value;
        std::optional<Scalar> place; ///< Of its first element.
    };
    struct Condition {
        Scalar value;
        bool nonzero = true;
    };
    /// An open `if` or loop.
    struct Construct {
        std::optional<Condition> runs; ///< Nothing for a loop.
        std::optional<Scalar>
            outer; ///< Whether the enclosing arm runs, if this stands beside it and not in it.
    };
    /// A place in a raw or structured buffer. Its offset is a value plus a constant.
    struct Address {
        std::uint16_t resource = 0;
        Value element = ir::no_value;
        Value base = ir::no_value;
        std::uint32_t bytes = 0;

        /// In words; nothing unless that is known.
        std::optional<std::uint32_t> distance_from(const Address& other) const;
    };

    // selection.cpp
    void study();
    void find_fusions(Value value);
    void translate(Value value);
    std::span<const Scalar> scalars(Value value) const {
        return std::span(scalars_).subspan(facts_[value].first, code_[value].width);
    }
    Scalar operand(const ir::Instruction& instruction, int index) const {
        return scalars_[facts_[instruction.operands[index]].first];
    }
    Argument scalar_operand(const ir::Instruction& instruction, int index) {
        return {schedule_.without_modifiers(operand(instruction, index)), Role::scalar};
    }
    void give(const Register& where, int width);
    void load_input(const ir::Instruction& instruction);
    void store_output(const ir::Instruction& instruction);
    Scalar element(std::uint32_t variable, Value index);
    Scalar add_table(const ir::Variable& variable);
    Scalar load_variable(Value value);
    void store_variable(Value value);

    // arithmetic.cpp
    Scalar compute(Opcode opcode, std::initializer_list<Argument> operands, std::uint32_t controls = 0);
    Scalar arithmetic(Value value);
    std::pair<Scalar, Scalar> factors(Value product) const;
    Scalar sum(Value value, std::uint32_t controls);
    Scalar sum_of_products(Value value, std::uint32_t controls);
    Scalar select(const ir::Instruction& instruction);
    Scalar derivative(const ir::Instruction& instruction);

    // control.cpp
    Condition condition(Value value) const;
    void control(const ir::Instruction& instruction);
    void mark(Opcode opcode, const std::optional<Condition>& test = std::nullopt);
    void open(const Construct& construct);
    void begin_if(const Condition& test);
    void close_if();

    // memory.cpp
    void access(Value value);
    Words extensions(const Binding& binding) const;
    /// Adds a step whose first argument is a new temporary of four lanes.
    Register fetch(Step step);
    Scalars position(const ir::Instruction& instruction, int index) const;
    Address address(const ir::Instruction& instruction) const;
    void add_address(Step& step, const ir::Instruction& instruction);
    void load_buffer(const ir::Instruction& instruction);
    void store_buffer(Value value);
    void load_texel(const ir::Instruction& instruction);
    void sample(const ir::Instruction& instruction);
    void query(const ir::Instruction& instruction);
    void atomic(Value value);

    Draft& draft_;
    const std::vector<ir::Instruction>& code_;
    Schedule schedule_;
    std::vector<Facts> facts_;
    Scalars scalars_; ///< The components of each value in turn.
    std::vector<Home> variables_;
    std::array<std::uint32_t, 4> table_heights_{};
    std::vector<Construct> open_;
    int depth_ = 0;

    // Neighbouring words are loaded together and stored together.
    std::optional<std::pair<Address, Register>> last_load_;
    std::vector<Value> waiting_stores_;
};

} // namespace southpaw::hlsl::dxbc
