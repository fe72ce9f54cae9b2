#pragma once

#include "hlsl/preprocess/lexer.hpp"

#include <unordered_map>

namespace southpaw::hlsl {

/// The macros that are defined, and their expansion.
class Macros {
public:
    explicit Macros(Diagnostics& diagnostics) : diagnostics_(diagnostics) {}

    /// Takes what follows `#define`, which is at least a name.
    void define(std::span<const Token> line);
    void undefine(std::string_view name) { macros_.erase(name); }
    bool is_defined(std::string_view name) const;

    /// Appends `tokens` to `output` with every macro replaced.
    void expand(std::span<const Token> tokens, Tokens& output);

private:
    struct Macro {
        bool takes_arguments = false;
        std::vector<std::string_view> parameters;
        Tokens body;
        bool expanding = false;
    };
    class Input;

    static bool read_parameters(std::span<const Token>& line, Macro& macro);
    std::vector<Tokens> read_arguments(const Token& name, const Macro& macro, Input& input);
    Tokens substitute(const Token& name, const Macro& macro, const std::vector<Tokens>& arguments);
    Token stringise(const Token& place, const Tokens& argument);
    void paste(Tokens& tokens, std::size_t right);
    Token built_in(Token token);
    void spend(std::size_t tokens, Location location);

    Diagnostics& diagnostics_;
    std::unordered_map<std::string_view, Macro> macros_;
    std::size_t tokens_made_ = 0;
    int depth_ = 0;
};

} // namespace southpaw::hlsl
