#include "blob.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <functional>

namespace southpaw::test::dxbc {

namespace {

using Operation = std::function<Word(Word, Word, Word)>;

template <class T>
Word bits_of(T value) {
    if constexpr (std::same_as<T, bool>) {
        return value ? ~0U : 0;
    } else {
        return std::bit_cast<Word>(value);
    }
}

/// A function of one to three values of type T.
template <class T>
Operation on(auto function) {
    return [function](Word a, Word b, Word c) {
        const auto [x, y, z] = std::bit_cast<std::array<T, 3>>(std::array{a, b, c});
        if constexpr (std::invocable<decltype(function), T>) {
            return bits_of(function(x));
        } else if constexpr (std::invocable<decltype(function), T, T>) {
            return bits_of(function(x, y));
        } else {
            return bits_of(function(x, y, z));
        }
    };
}

/// The second result of an instruction that has two is under its name and a 1.
const std::map<std::string, Operation>& operations() {
    static const std::map<std::string, Operation> table{
        {"mov", on<Word>([](Word a) { return a; })},
        {"movc", on<Word>([](Word a, Word b, Word c) { return a != 0 ? b : c; })},
        {"add", on<float>(std::plus())},
        {"mul", on<float>(std::multiplies())},
        {"div", on<float>(std::divides())},
        {"mad", on<float>([](float a, float b, float c) { return a * b + c; })},
        {"min", on<float>([](float a, float b) { return std::fmin(a, b); })},
        {"max", on<float>([](float a, float b) { return std::fmax(a, b); })},
        {"round_ni", on<float>([](float a) { return std::floor(a); })},
        {"round_z", on<float>([](float a) { return std::trunc(a); })},
        {"eq", on<float>(std::equal_to())},
        {"ne", on<float>(std::not_equal_to())},
        {"lt", on<float>(std::less())},
        {"ge", on<float>(std::greater_equal())},
        {"ftoi", on<float>([](float a) { return static_cast<int>(a); })},
        {"itof", on<int>([](int a) { return static_cast<float>(a); })},
        {"utof", on<Word>([](Word a) { return static_cast<float>(a); })},
        {"iadd", on<Word>(std::plus())},
        {"imad", on<Word>([](Word a, Word b, Word c) { return a * b + c; })},
        {"imul1", on<Word>(std::multiplies())},
        {"udiv", on<Word>([](Word a, Word b) { return b == 0 ? ~0U : a / b; })},
        {"udiv1", on<Word>([](Word a, Word b) { return b == 0 ? ~0U : a % b; })},
        {"imin", on<int>(std::ranges::min)},
        {"imax", on<int>(std::ranges::max)},
        {"umin", on<Word>(std::ranges::min)},
        {"ieq", on<int>(std::equal_to())},
        {"ine", on<int>(std::not_equal_to())},
        {"ilt", on<int>(std::less())},
        {"ige", on<int>(std::greater_equal())},
        {"ult", on<Word>(std::less())},
        {"uge", on<Word>(std::greater_equal())},
        {"and", on<Word>(std::bit_and())},
        {"or", on<Word>(std::bit_or())},
        {"xor", on<Word>(std::bit_xor())},
        {"not", on<Word>(std::bit_not())},
        {"ishl", on<Word>([](Word a, Word b) { return a << b % 32; })},
        {"ushr", on<Word>([](Word a, Word b) { return a >> b % 32; })},
        {"ishr", on<int>([](int a, int b) { return a >> (b & 31); })},
    };
    return table;
}

class Interpreter {
public:
    Interpreter(Span container, Span constants, const Varyings& inputs, Span buffer)
        : blob_(container), constants_(constants), buffer_(buffer.begin(), buffer.end()) {
        for (const Parameter& input : blob_.inputs) {
            const Words& given = inputs.at(input.semantic());
            for (int i = 0; i < std::popcount(input.mask); ++i) {
                cells_[{"v", 0, input.number, std::countr_zero(input.mask) + i}] = given.at(i);
            }
        }
    }

    Varyings run() {
        for (std::size_t place = 0; blob_.statements[place].name != "ret"; ++place) {
            place = step(place);
        }
        Varyings results;
        for (const Parameter& output : blob_.outputs) {
            for (int i = 0; i < std::popcount(output.mask); ++i) {
                results[output.semantic()].push_back(
                    cells_.at({"o", 0, output.number, std::countr_zero(output.mask) + i}));
            }
        }
        return results;
    }

private:
    using Cell = std::tuple<std::string, Word, Word, Word>;

    /// Gives the place after which to go on.
    std::size_t step(std::size_t place) {
        const Statement& statement = blob_.statements[place];
        const std::string& name = statement.name;
        const auto holds = [&] { return (read(statement, 0, 0) != 0) == (statement.controls != 0); };
        if (name == "dcl_data") {
            table_ = statement.words;
        } else if (name == "if" || name == "else") {
            return name == "if" && holds() ? place : seek(place, 1, "if", "endif", name == "if");
        } else if (name.starts_with("break")) {
            return name == "break" || holds() ? seek(place, 1, "loop", "endloop") : place;
        } else if (name == "endloop" || name == "continue") {
            return seek(place, -1, "endloop", "loop");
        } else if (!statement.is_declaration() && name != "loop" && name != "endif") {
            compute(statement);
        }
        return place;
    }

    std::size_t seek(std::size_t place, int direction, std::string_view deeper, std::string_view wanted,
                     bool or_else = false) const {
        for (int depth = 0;;) {
            place += direction;
            const std::string& name = blob_.statements.at(place).name;
            if (depth == 0 && (name == wanted || (or_else && name == "else"))) {
                return place;
            }
            depth += name == deeper ? 1 : name == wanted ? -1 : 0;
        }
    }

    Cell cell_of(const Operand& operand, Word component) {
        const Word offset = operand.relative.empty() ? 0 : value_of(operand.relative[0], 0);
        return {operand.type, operand.indices.size() > 1 ? operand.indices[0] : 0,
                operand.indices.back() + offset, component};
    }

    Word value_of(const Operand& operand, Word lane) {
        if (operand.type == "l") {
            return operand.literal[operand.source(lane)];
        }
        const Cell cell = cell_of(operand, operand.source(lane));
        const std::size_t word = std::get<2>(cell) * 4 + std::get<3>(cell);
        if (operand.type == "cb") {
            return word < constants_.size() ? constants_[word] : 0;
        }
        return operand.type == "icb" ? table_.at(word) : cells_.at(cell);
    }

    Word read(const Statement& statement, std::size_t index, Word lane) {
        const Operand& operand = statement.operands[index];
        Word value = value_of(operand, lane);
        value &= (operand.modifiers & 2) != 0 ? 0x7FFFFFFF : ~0U;
        return (operand.modifiers & 1) == 0   ? value
               : statement.form[index] == 'i' ? 0 - value
                                              : value ^ 0x80000000;
    }

    Word result_of(const Statement& statement, Word lane) {
        if (statement.name.starts_with("dp")) {
            Word sum = 0;
            for (Word i = 0; i < static_cast<Word>(statement.name[2] - '0'); ++i) {
                sum = operations().at("mad")(read(statement, 1, i), read(statement, 2, i), sum);
            }
            return sum;
        }
        if (statement.name == "ld_structured") {
            return buffer_.at(read(statement, 1, 0) * 4 + read(statement, 2, 0) / 4 +
                              statement.operands[3].source(lane));
        }
        std::array<Word, 3> sources{};
        const std::size_t first = statement.form[0] == 'n' ? 2 : 1;
        for (std::size_t i = first; i < statement.operands.size(); ++i) {
            sources[i - first] = read(statement, i, lane);
        }
        const std::string name = statement.name + (statement.operands[0].type == "null" ? "1" : "");
        need(operations().contains(name), "the interpreter knows " + name);
        return operations().at(name)(sources[0], sources[1], sources[2]);
    }

    void compute(const Statement& statement) {
        const Operand& target = statement.operands.at(statement.operands.at(0).type == "null" ? 1 : 0);
        std::map<Cell, Word> results;
        for (Word lane = 0; lane < 4; ++lane) {
            if ((target.mask() >> lane & 1) != 0) {
                const Word bits = result_of(statement, lane);
                const float saturated = std::fmin(std::fmax(std::bit_cast<float>(bits), 0.0F), 1.0F);
                results[cell_of(target, lane)] = (statement.controls & 4) != 0 ? bits_of(saturated) : bits;
            }
        }
        for (const auto& [cell, bits] : results) {
            cells_[cell] = bits;
        }
    }

    Blob blob_;
    Span constants_;
    Words buffer_;
    Words table_;
    std::map<Cell, Word> cells_;
};

} // namespace

Varyings run(Span container, Span constants, const Varyings& inputs, Span buffer) {
    return Interpreter(container, constants, inputs, buffer).run();
}

} // namespace southpaw::test::dxbc
