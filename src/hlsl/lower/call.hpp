#pragma once

#include "hlsl/lower/intrinsics.hpp"
#include "hlsl/lower/lowering.hpp"

namespace southpaw::hlsl {

/// One use of an intrinsic, as its expansion sees it. A method's object is argument 0.
class Call {
public:
    static constexpr std::size_t most_arguments = 8;

    Call(Lowering& owner, const Expr& source) : lowering(owner), math(owner.math), expr(source) {}

    std::size_t count() const { return expr.operands.size(); }
    Values operator[](std::size_t argument) const { return arguments[argument]; }
    /// Empty if the call leaves it out.
    Values optional(std::size_t argument) const {
        return argument < count() ? arguments[argument] : Values();
    }
    const Type& type(std::size_t argument) const { return *expr.operands[argument]->type; }
    Base base() const { return type(0).base; }
    Real real(std::size_t argument, std::size_t scalar = 0) const {
        return {&math, arguments[argument][scalar]};
    }

    /// Makes each scalar of the result.
    template <class Make>
    void each(Make&& make) {
        result = generate(expr.type->size, make);
    }
    template <class Make>
    Values generate(std::size_t size, Make&& make) {
        const std::span<Value> values = lowering.allocate(size);
        for (std::size_t i = 0; i < size; ++i) {
            values[i] = value_of(make(i));
        }
        return values;
    }
    template <class Scalar>
    void give(Scalar scalar) {
        result = lowering.one(value_of(scalar));
    }
    /// Writes an output, if the call has that argument.
    void set(std::size_t argument, Values values, Base base) {
        if (argument < count()) {
            const Type& target = type(argument);
            lowering.write(places[argument], generate(target.size, [&](std::size_t i) {
                               return math.convert(values[std::min(i, values.size() - 1)], base, target.base);
                           }));
        }
    }

    Lowering& lowering;
    Arithmetic& math;
    const Expr& expr;
    std::array<Values, most_arguments> arguments;
    std::vector<Place> places; ///< Of the outputs, if there are any.
    Values result;

private:
    static Value value_of(Value value) { return value; }
    static Value value_of(Real real) { return real.value; }
};

} // namespace southpaw::hlsl
