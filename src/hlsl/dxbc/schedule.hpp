#pragma once

#include "core/dxbc/code.hpp"

#include <unordered_map>

// Instructions whose temporaries are still unlimited, and the making of vector ones from scalar ones.
namespace southpaw::hlsl::dxbc {

using namespace southpaw::dxbc;

struct Register {
    File file = File::null;
    std::uint8_t dimensions = 0;
    std::uint32_t group = 0; ///< The first of two indices: a constant buffer, an array or a vertex.
    std::uint32_t number = 0;
    std::optional<Lane> relative; ///< Is added to `number`.

    static Register of(File file, std::uint32_t number) { return {file, 1, 0, number}; }
    auto operator<=>(const Register&) const = default;
};

/// Where one value is.
struct Scalar {
    Register where;
    std::uint32_t part = 0; ///< The component, or a literal's bits.
    std::uint32_t modifiers = 0;

    static Scalar literal(std::uint32_t bits) { return {{File::literal}, bits}; }
    bool is_beside(const Scalar& other) const { return where == other.where && modifiers == other.modifiers; }
    auto operator<=>(const Scalar&) const = default;
};

enum class Role : std::uint8_t {
    whole,  ///< A register with no components, such as a sampler.
    result, ///< A step has one at most.
    lanes,  ///< One component for each of the result's.
    vector, ///< Components in order, from x on.
    scalar,
};

struct Argument {
    Argument() = default;
    Argument(const Scalar& first, Role as = Role::lanes)
        : role(as), count(1), where(first.where), modifiers(first.modifiers), parts{first.part} {}
    /// The first `width` components of a register.
    Argument(const Register& whole, Role as, int width = 4)
        : role(as), count(static_cast<std::uint8_t>(as == Role::whole ? 0 : width)), where(whole),
          parts{0, 1, 2, 3} {}

    std::span<const std::uint32_t> used() const { return std::span(parts).first(count); }
    bool operator==(const Argument&) const = default;

    Role role = Role::whole;
    std::uint8_t count = 0;
    Register where;
    std::uint32_t modifiers = 0;
    std::array<std::uint32_t, 4> parts{};
};

struct Step {
    Opcode opcode = Opcode::ret;
    std::uint32_t controls = 0;
    std::vector<Argument> arguments;
    Words extensions;
    std::uint32_t block = 0;

    /// Null if it has none.
    Argument* result();
    bool operator==(const Step&) const = default;
};

/// Takes the steps in order. Within a block, which is a run without jumps or stores to variables, it moves a
/// scalar operation up into an earlier one of its kind that reads the same registers.
class Schedule {
public:
    /// Stands for the result in what `compute` takes.
    static Argument result() { return {Scalar{}, Role::result}; }

    /// A step with one lane and no other effect.
    Scalar compute(Step step);
    /// Any other step. It stays where it is.
    void add(Step step);
    /// Moves each value into its place. No place may be among the values.
    void copy(std::span<const Scalar> places, std::span<const Scalar> values);
    void end_block();

    Register new_temporary() { return Register::of(File::temporary, temporaries_++); }
    /// The values in one register, without modifiers.
    Argument gather(std::span<const Scalar> values);
    Scalar without_modifiers(const Scalar& value);
    Lane in_temporary(const Scalar& value);

    /// The last step, if it has that opcode; else null.
    Step* last(Opcode opcode);
    void remove_last() { bundles_.pop_back(); }

    std::uint32_t temporaries() const { return temporaries_; }
    std::vector<Step> finish();

private:
    /// Steps that fill one temporary between them. They are several if they read several constants.
    struct Bundle {
        std::size_t place = 0;
        Register temporary;
        std::uint32_t lanes = 0;
    };
    struct StepHash {
        std::size_t operator()(const Step& step) const;
    };

    std::vector<std::vector<Step>> bundles_;
    std::unordered_map<Step, Bundle, StepHash> open_;
    std::map<std::vector<Scalar>, Argument> gathered_;
    std::uint32_t temporaries_ = 0;
    std::uint32_t block_ = 0;
};

} // namespace southpaw::hlsl::dxbc
