#pragma once

#include "shader_values/expression_generator.hpp"

#include <optional>

namespace southpaw::test {

/// A compute shader. Each group reads `In` (t0) and writes its own run of floats to `Out` (u0). The macros
/// `READ` and `WRITE` stand before these, for a compiler that needs attributes to bind them.
struct RandomProgram {
    static constexpr int groups = 8;
    /// The threads of a group all do the same, and leave none of lavapipe's lanes idle: version 22.3 loses
    /// what one lane loaded in a loop if another goes round again.
    static constexpr int lanes = 16;

    std::string source;
    int exact_results = 0; ///< These come first. The rest pass through functions that GPUs approximate.
    int results = 0;
};

/// Puts expressions into statements, functions and an entry point. Every loop ends.
class ProgramGenerator : ExpressionGenerator {
public:
    explicit ProgramGenerator(unsigned seed) : ExpressionGenerator(seed) {}

    RandomProgram generate() {
        source = "READ StructuredBuffer<int> In;\n"
                 "WRITE RWStructuredBuffer<float> Out;\n"
                 "static uint group;\n";
        define_tame();
        for (int i = below(3); i > 0; --i) {
            structure();
        }
        for (int i = 1 + below(3); i > 0; --i) {
            function();
        }
        return entry_point();
    }

private:
    void assignment() {
        const Variable variable = writable_variable();
        const Place place = place_in(variable, 2);
        std::string line = place.path + " = ";
        if (place.type.base == boolean || one_in(2)) {
            line += stored(place.type, deepest);
        } else if (place.type.base == real) {
            const Place fixed = place_in(variable, 0);
            line =
                fixed.type.base != real
                    ? line + stored(place.type, 1)
                    : fmt::format(
                          "{0}{1}; {0} = tame({0})", fixed.path,
                          fill(one_of({" += $T", " -= $S", fixed.type.rows > 1 ? " *= $S" : " *= $T", "++"}),
                               fixed.type, 2));
        } else {
            line = place.path +
                   fill(one_of({" += $T", " -= $S", " *= $T", " ^= $T", " |= $T", " >>= 3", "++", "--"}),
                        place.type, 2);
        }
        source += line + ";\n";
    }

    void write(std::string_view pattern, Number type = {real, 1, 1}) {
        const std::string line = fill(pattern, type, 2);
        source += line;
    }

    void block(int depth, bool in_loop) {
        const std::size_t outer = scope.size();
        source += "{\n";
        for (int i = 1 + below(3); i > 0; --i) {
            statement(depth, in_loop);
        }
        source += "}\n";
        scope.resize(outer);
    }

    void loop(int depth) {
        const std::string counter = fresh('i');
        const std::string limit = one_in(2) ? std::to_string(below(4)) : fill("($I & 3)", {}, 1);
        const int form = below(3);
        source += fmt::format("int {0} = 0, {0}_end = {1};\n", counter, limit);
        source += form == 0
                      ? fmt::format("{1} for (; {0} < {0}_end; ++{0}) ", counter, one_of({"", "", "[loop]"}))
                  : form == 1 ? fmt::format("while ({0}++ < {0}_end) ", counter)
                              : "do ";
        scope.push_back({counter, type_of({integer}), false});
        block(depth, true);
        source += form == 2 ? fmt::format("while (++{0} < {0}_end);\n", counter) : "";
    }

    void selection(int depth, bool in_loop) {
        write("switch ($I & 3) {\n");
        for (const std::string_view label :
             {one_of({"case 0:", "case 0: case 3:"}), one_of({"default:", "case 1:"}), one_of({"case 2:"})}) {
            source += label;
            block(depth, in_loop);
            source += "break;\n";
        }
        source += "}\n";
    }

    void statement(int depth, bool in_loop) {
        const int choice = below(depth > 0 ? 16 : 10);
        if (choice < 2) {
            declare(any_type(), deepest);
        } else if (choice == 2 && !functions.empty() && calls_left > 0) {
            const Function function = one_of(functions);
            const std::string value = call(function);
            scope.push_back({fresh('v'), type_of(function.result)});
            source += scope.back().type.declare(scope.back().name) + " = " + value + ";\n";
        } else if (choice == 3 && in_loop) {
            write(one_of({"if ($C) break;\n", "if ($C) continue;\n"}));
        } else if (choice == 4 && result_) {
            write(result_->base == real ? "if ($C) return tame($T);\n" : "if ($C) return $T;\n", *result_);
        } else if (choice < 10) {
            assignment();
        } else if (choice < 13) {
            write(one_of({"if ($C) ", "[branch] if ($C) ", "[flatten] if ($C) "}));
            block(depth - 1, in_loop);
            if (one_in(2)) {
                source += "else ";
                block(depth - 1, in_loop);
            }
        } else if (choice < 15) {
            loop(depth - 1);
        } else {
            selection(depth - 1, in_loop);
        }
    }

    void body(int statements, int calls) {
        calls_left = calls;
        declare(type_of(any_number()), 0);
        for (int i = 0; i < statements; ++i) {
            statement(2, false);
        }
    }

    /// Matrices go row by row, because glslang makes invalid code of `floor` and its kin on a matrix.
    void define_tame() {
        for (int columns = 1; columns <= 4; ++columns) {
            source +=
                fmt::format("{0} tame({0} x) {{ return floor(frac(x * 0.0625) * 64.0) * 0.25 - 8.0; }}\n",
                            Number{real, columns}.name());
            std::string rows = "tame(x[0])";
            for (int row = 1; row < 4 && columns > 1; ++row) {
                rows += fmt::format(", tame(x[{}])", row);
                source += fmt::format("{0} tame({0} x) {{ return {0}({1}); }}\n",
                                      Number{real, columns, row + 1}.name(), rows);
            }
        }
    }

    void function() {
        Function made{fresh('f'), any_number()};
        std::vector<std::string> declarations;
        std::string outputs;
        scope.clear();
        for (int i = 1 + below(3); i > 0; --i) {
            const std::string_view direction = one_of({"in", "in", "in", "inout", "out"});
            const Variable parameter{fresh('p'), direction == "out" ? type_of(any_number()) : any_type()};
            made.parameters.push_back({direction, parameter.type});
            made.pure = made.pure && direction == "in";
            declarations.push_back(fmt::format("{} {}", direction, parameter.type.declare(parameter.name)));
            if (direction == "out") {
                outputs += parameter.name + " = " + operand(parameter.type.parts[0].type, 0) + ";\n";
            }
            scope.push_back(parameter);
        }
        source += fmt::format("{} {}({}) {{\n{}", made.result.name(), made.name,
                              fmt::join(declarations, ", "), outputs);
        result_ = made.result;
        body(3, 1);
        write(made.result.base == real ? "return tame($T);\n}\n" : "return $T;\n}\n", made.result);
        result_.reset();
        functions.push_back(made);
    }

    /// Every scalar in scope, as floats that hold it exactly.
    std::vector<std::string> all_scalars() const {
        std::vector<std::string> scalars;
        for (const Variable& variable : scope) {
            for (const auto& [path, type] : variable.type.parts) {
                for (int i = 0; i < type.rows * type.columns; ++i) {
                    std::string scalar = variable.name + path;
                    scalar += type.rows > 1 ? fmt::format("[{}]", i / type.columns) : "";
                    scalar += type.columns > 1 ? fmt::format("[{}]", i % type.columns) : "";
                    if (type.base == integer || type.base == natural) {
                        scalars.push_back(scalar + " >> 16");
                        scalar += " & 65535";
                    }
                    scalars.push_back(scalar);
                }
            }
        }
        return scalars;
    }

    RandomProgram entry_point() {
        scope.clear();
        source += fmt::format("[numthreads({}, 1, 1)]\nvoid main(uint3 id : SV_GroupID, uint lane : "
                              "SV_GroupIndex) {{\ngroup = id.x;\n",
                              RandomProgram::lanes);
        declare(any_type(), 0);
        body(8, 4);
        std::vector<std::string> results = all_scalars();
        const auto exact_results = static_cast<int>(results.size());
        for (int i = 0; i < 4; ++i) {
            results.push_back(fill(one_of({"sin(tame($T) * 0.375)",
                                           "cos(tame($T) * 0.375)",
                                           "tan(tame($T) * 0.125)",
                                           "asin(tame($T) * 0.12)",
                                           "acos(tame($T) * 0.12)",
                                           "atan($T)",
                                           "atan2($T + 0.125, $T + 0.125)",
                                           "exp(tame($T))",
                                           "log(abs($T) + 0.5)",
                                           "log10(abs($T) + 0.5)",
                                           "pow(abs($T) + 0.5, tame($T))",
                                           "sqrt(abs($T))",
                                           "rsqrt(abs($T) + 0.5)",
                                           "($T / ($T + 0.125))",
                                           "tanh(tame($T))",
                                           "sinh(tame($T))",
                                           "length($V)",
                                           "distance($V, $V)",
                                           "normalize($V + 0.125).y",
                                           "smoothstep(-6.0, 7.0, $T)"}),
                                   {real}, 1));
        }
        source += "if (lane != 0) return;\n";
        for (std::size_t i = 0; i < results.size(); ++i) {
            source += fmt::format("Out[group * {}u + {}u] = float({});\n", results.size(), i, results[i]);
        }
        return {source + "}\n", exact_results, static_cast<int>(results.size())};
    }

    std::optional<Number> result_; ///< Of the function that is being written.
};

} // namespace southpaw::test
