#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <random>
#include <string>
#include <vector>

namespace southpaw::test {

inline constexpr int group_inputs = 16; ///< The whole numbers that each group has in the buffer `In`.

/// Writes typed expressions that have one right answer on any GPU. Floats are small multiples of a quarter,
/// and `tame` folds each product and each stored value back into that set, so nothing is ever rounded.
/// Nothing has side effects, indices are in range, and divisors are positive.
class ExpressionGenerator {
protected:
    explicit ExpressionGenerator(unsigned seed) : engine(seed) {}

    enum class Base : std::uint8_t { boolean, integer, natural, real };
    using enum Base;

    /// A scalar, a vector, or a matrix of floats.
    struct Number {
        Base base = real;
        int columns = 1;
        int rows = 1;

        bool operator==(const Number&) const = default;
        Number as(Base other) const { return {other, columns, rows}; }
        std::string name() const {
            constexpr std::array bases{"bool", "int", "uint", "float"};
            const std::string shape = rows > 1      ? fmt::format("{}x{}", rows, columns)
                                      : columns > 1 ? std::to_string(columns)
                                                    : "";
            return bases[static_cast<int>(base)] + shape;
        }
    };

    struct Place {
        std::string path;
        Number type;
    };

    struct Type {
        std::string name;
        std::string length;       ///< Such as "[3]".
        std::vector<Place> parts; ///< Their paths follow a variable's name.
        std::string braces = "@"; ///< An initialiser, with @ for each part.

        std::string declare(std::string_view variable) const {
            return fmt::format("{} {}{}", name, variable, length);
        }
    };

    struct Variable {
        std::string name;
        Type type;
        bool writable = true;
    };

    struct Parameter {
        std::string_view direction;
        Type type;
    };

    struct Function {
        std::string name;
        Number result;
        std::vector<Parameter> parameters;
        bool pure = true;
    };

    static constexpr int deepest = 3;

    int below(std::size_t count) { return static_cast<int>(engine() % count); }
    bool one_in(int count) { return below(count) == 0; }
    std::string_view one_of(std::initializer_list<std::string_view> words) {
        return words.begin()[below(words.size())];
    }
    template <class T>
    T one_of(const std::vector<T>& items) {
        return items[below(items.size())];
    }
    std::string fresh(char prefix) { return prefix + std::to_string(names++); }

    // Types.

    Base any_base() { return one_in(3) ? real : static_cast<Base>(below(4)); }
    Number any_number() {
        return one_in(5) ? Number{real, 2 + below(3), 2 + below(3)} : Number{any_base(), 1 + below(4)};
    }
    static Type type_of(Number number) { return {number.name(), "", {{"", number}}}; }

    static void add_member(Type& whole, const std::string& path, const Type& member) {
        whole.braces = whole.parts.empty() ? "{" : whole.braces.substr(0, whole.braces.size() - 1) + ", ";
        whole.braces += member.braces + "}";
        for (const Place& part : member.parts) {
            whole.parts.push_back({path + part.path, part.type});
        }
    }

    Type any_type() {
        Type element = !structures.empty() && one_in(4) ? one_of(structures) : type_of(any_number());
        if (element.parts.size() > 3 || !one_in(4)) {
            return element;
        }
        const int length = 2 + below(2);
        Type array{element.name, fmt::format("[{}]", length)};
        for (int i = 0; i < length; ++i) {
            add_member(array, fmt::format("[{}]", i), element);
        }
        return array;
    }

    void structure() {
        Type made{fresh('S')};
        source += "struct " + made.name + " {";
        for (int i = 1 + below(3); i > 0; --i) {
            const Type type = any_type();
            const std::string name = fresh('m');
            source += " " + type.declare(name) + ";";
            add_member(made, "." + name, type);
        }
        source += " };\n";
        structures.push_back(made);
    }

    // Places.

    /// From 0 to `last`. It may be computed.
    std::string index(int last, int depth) {
        return depth > 0 && one_in(2) ? fmt::format("[{} % {}u]", expression({natural}, depth - 1), last + 1)
                                      : fmt::format("[{}]", last);
    }

    std::string swizzle(int width, int from, bool repeats) {
        std::string unused = std::string(one_of({"xyzw", "rgba"}).substr(0, from));
        std::string letters = ".";
        for (int i = 0; i < width; ++i) {
            const int chosen = below(unused.size());
            letters += unused[chosen];
            unused.erase(chosen, repeats ? 0 : 1);
        }
        return letters;
    }

    /// A part of a variable: a number, or a row, swizzle or component of one.
    Place place_in(const Variable& variable, int depth) {
        const Place part = one_of(variable.type.parts);
        Place place{variable.name, part.type};
        for (std::size_t i = 0; i < part.path.size(); ++i) {
            if (part.path[i] == '[') {
                place.path += index(part.path[i + 1] - '0', depth);
                i += 2;
            } else {
                place.path += part.path[i];
            }
        }
        if (place.type.rows > 1 && one_in(4)) {
            return {fmt::format("{}._m{}{}", place.path, below(place.type.rows), below(place.type.columns)),
                    {real}};
        }
        if (place.type.rows > 1 && one_in(2)) {
            place = {place.path + index(below(place.type.rows), depth), {real, place.type.columns}};
        }
        if (place.type.rows > 1 || place.type.columns == 1 || one_in(2)) {
            return place;
        }
        const int width = 1 + below(place.type.columns);
        place.path += width == 1 && one_in(2) ? index(below(place.type.columns), depth)
                                              : swizzle(width, place.type.columns, false);
        place.type.columns = width;
        return place;
    }

    Variable writable_variable() {
        const Variable variable = one_of(scope);
        return variable.writable ? variable : writable_variable();
    }

    // Expressions.

    std::string literal(Base base) {
        switch (base) {
        case boolean: return std::string(one_of({"true", "false"}));
        case integer: return fmt::format("({})", below(one_in(5) ? 2'000'000 : 20) - 9);
        case natural: return fmt::format("{}u", one_in(5) ? engine() : below(20));
        default: return fmt::format("({:.2f})", below(64) * 0.25 - 8);
        }
    }

    /// A conversion's operand, in the range in which the conversion is exact.
    static std::string convertible(const std::string& value, Base from, Base to) {
        if (to == real && (from == integer || from == natural)) {
            return fmt::format("({} & 15{})", value, from == natural ? "u" : "");
        }
        return to == natural && from == real ? "abs(" + value + ")" : value;
    }

    static std::string convert(const std::string& value, Base from, Number to) {
        return from == to.base ? value
                               : fmt::format("(({}){})", to.name(), convertible(value, from, to.base));
    }

    std::string construct(Number type, int depth) {
        std::vector<std::string> pieces;
        for (int left = type.rows * type.columns; left > 0;) {
            // A matrix is given by rows, because glslang loses components of a vector that spans two.
            const int width = type.rows > 1 ? type.columns : 1 + below(std::min(left, type.columns - 1));
            pieces.push_back(expression({type.base, width}, type.rows > 1 ? 0 : depth));
            left -= width;
        }
        return fmt::format("{}({})", type.name(), fmt::join(pieces, ", "));
    }

    std::string operand(Number type, int depth) {
        if (!scope.empty() && !one_in(5)) {
            const Place place = place_in(one_of(scope), depth);
            if (place.type.columns == type.columns && place.type.rows == type.rows) {
                return convert(place.path, place.type.base, type);
            }
            if (place.type.rows == 1 && type.rows == 1 && place.type.columns > 1) {
                return convert(place.path + swizzle(type.columns, place.type.columns, true), place.type.base,
                               type);
            }
            if (type.rows > 1 && place.type.rows >= type.rows && place.type.columns >= type.columns) {
                return fmt::format("(({}){})", type.name(), place.path);
            }
        }
        if (type.columns > 1) {
            return construct(type, 0);
        }
        return one_in(2) ? literal(type.base)
                         : convert(fmt::format("In[group * {}u + {}u]", group_inputs, below(group_inputs)),
                                   integer, type);
    }

    /// Replaces each capital after a `$` with an expression. `T` has the given type; `S` is a scalar of its
    /// base; `B`, `I`, `U` and `F` have its shape and another base; `V` is a vector of one size; `C` a
    /// condition.
    std::string fill(std::string_view pattern, Number type, int depth) {
        const Number vector{type.base, 2 + below(3)};
        std::string text;
        for (std::size_t i = 0; i < pattern.size(); ++i) {
            if (pattern[i] != '$') {
                text += pattern[i];
                continue;
            }
            const std::array<Number, 8> types{
                type.as(boolean), type.as(integer), type.as(natural), type.as(real), type,
                {type.base},      vector,           {boolean}};
            text += expression(types[std::string_view("BIUFTSVC").find(pattern[++i])], depth);
        }
        return text;
    }

    std::string_view pattern_for(Number type) {
        if (type.rows > 1) {
            // There is no `*` between matrices, because glslang takes it for `mul`.
            return one_of(
                {"($T + $T)", "($T - $S)", "($T - $T)", "tame($S * $T)", "(-$T)", "($C ? $T : $T)"});
        }
        if (type.columns == 1 && type.base != natural && one_in(6)) {
            return type.base == boolean ? one_of({"any($V)", "all($V)"})
                   : type.base == real  ? "tame(dot($V, $V))"
                                        : "dot($V, $V)";
        }
        if (type == Number{real, 3} && one_in(8)) {
            return one_of({"tame(cross($T, $T))", "tame(reflect(tame($T), tame($T)))"});
        }
        switch (type.base) {
        case boolean:
            return one_of({"($F < $F)", "($F >= $F)", "($F == $F)", "($I <= $I)", "($I > $I)", "($U < $U)",
                           "($U != $U)", "($T && $T)", "($T || $T)", "(!$T)", "($T == $T)",
                           "($B ? $T : $T)"});
        case integer:
            // The dividend of % is not negative, because glslang gives a remainder the divisor's sign.
            return one_of({"($T + $T)",
                           "($T - $S)",
                           "($T * $T)",
                           "($T / (($T & 7) + 1))",
                           "(($T & 1023) % (($T & 7) + 1))",
                           "($T & $T)",
                           "($T | $T)",
                           "($T ^ $S)",
                           "(~$T)",
                           "(-$T)",
                           "($T << ($T & 31))",
                           "($T >> ($T & 31))",
                           "abs($T)",
                           "min($T, $T)",
                           "max($T, $T)",
                           "clamp($T, -50, 90)",
                           "sign($T)",
                           "firstbithigh($T)",
                           "($B ? $T : $T)",
                           "($C ? $T : $T)",
                           "($T + $B)",
                           "asint($U)"});
        case natural:
            return one_of({"($T + $T)", "($T - $T)", "($S * $T)", "($T / ($T | 1u))", "($T % ($T | 1u))",
                           "($T & $T)", "($T ^ $T)", "(~$T)", "($T << ($T & 31u))", "($T >> ($T & 31u))",
                           "min($T, $T)", "max($T, $T)", "countbits($T)", "reversebits($T)",
                           "firstbitlow($T)", "firstbithigh($T)", "($T + $I)", "($B ? $T : $T)"});
        default:
            return one_of({"($T + $T)",
                           "($T - $T)",
                           "($S - $T)",
                           "tame($T * $T)",
                           "tame($T * $S)",
                           "(-$T)",
                           "abs($T)",
                           "floor($T)",
                           "ceil($T)",
                           "trunc($T)",
                           "round($T)",
                           "frac($T)",
                           "saturate($T)",
                           "min($T, $T)",
                           "max($T, $S)",
                           "clamp($T, -2.5, 3.25)",
                           "step($T, $T)",
                           "tame(lerp($T, $T, $T))",
                           "tame(mad($T, $T, $T))",
                           "($T + ($I & 7))",
                           "($T * $B)",
                           "($B ? $T : $T)",
                           "($C ? $T : $T)"});
        }
    }

    std::string matrix_algebra(Number type, int depth) {
        const int inner = 2 + below(3);
        const auto product = [&](Number left, Number right) {
            return fmt::format("tame(mul({}, {}))", expression(left, depth), expression(right, depth));
        };
        if (type.columns == 1) {
            const int side = 2 + below(2);
            return fill("tame(determinant(tame($T)))", {real, side, side}, depth);
        }
        if (type.rows == 1) {
            return one_in(2) ? product({real, inner}, {real, type.columns, inner})
                             : product({real, inner, type.columns}, {real, inner});
        }
        return one_in(2) ? fill("transpose($T)", {real, type.rows, type.columns}, depth)
                         : product({real, inner, type.rows}, {real, type.columns, inner});
    }

    std::string expression(Number type, int depth) {
        if (depth == 0) {
            return operand(type, 0);
        }
        for (const Function& function : functions) {
            if (function.pure && function.result == type && calls_left > 0) {
                return call(function);
            }
        }
        const int choice = below(12);
        if (choice < 2) {
            return operand(type, depth);
        }
        if (choice == 2 && type.columns > 1) {
            return construct(type, depth - 1);
        }
        if (choice == 3 && type.rows == 1) {
            const Base from = any_base();
            return convert(expression(type.as(from), depth - 1), from, type);
        }
        return choice == 4 && type.base == real ? matrix_algebra(type, depth - 1)
                                                : fill(pattern_for(type), type, depth - 1);
    }

    /// A value to store. It may need an implicit conversion.
    std::string stored(Number type, int depth) {
        if (type.rows == 1 && one_in(6)) {
            const Number from{any_base(), one_in(3) ? 1 : type.columns + below(5 - type.columns)};
            if (from.base != type.base) {
                return convertible(expression(from, depth), from.base, type.base);
            }
        }
        return fill(type.base == real ? "tame($T)" : "$T", type, depth);
    }

    // Variables and calls.

    std::string declare(const Type& type, int depth) {
        std::string value = type.braces;
        for (const Place& part : type.parts) {
            value.replace(value.find('@'), 1,
                          type.braces == "@" ? stored(part.type, depth) : operand(part.type, 0));
        }
        scope.push_back({fresh('v'), type});
        source += type.declare(scope.back().name) + " = " + value + ";\n";
        return scope.back().name;
    }

    /// Declares, ahead of the statement that is being put together, any arguments that must be variables.
    std::string call(const Function& function) {
        --calls_left;
        std::vector<std::string> arguments;
        for (const auto& [direction, type] : function.parameters) {
            const auto fits = [&, &wanted = type](const Variable& variable) {
                // No variable is written through two parameters, because the order of the copies is open.
                return variable.writable && variable.type.declare("") == wanted.declare("") &&
                       std::ranges::count(arguments, variable.name) == 0;
            };
            const auto found = std::ranges::find_if(scope, fits);
            arguments.push_back(
                direction == "in" && type.braces == "@"
                    ? fill(type.parts[0].type.base == real ? "tame($T)" : "$T", type.parts[0].type, 1)
                : found != scope.end() ? found->name
                                       : declare(type, 0));
        }
        return fmt::format("{}({})", function.name, fmt::join(arguments, ", "));
    }

    std::mt19937 engine;
    std::string source;
    int names = 0;
    int calls_left = 0; ///< Every call is inlined, so they are rationed.
    std::vector<Type> structures;
    std::vector<Function> functions;
    std::vector<Variable> scope;
};

} // namespace southpaw::test
