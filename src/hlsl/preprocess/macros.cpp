#include "hlsl/preprocess/macros.hpp"

#include "hlsl/limits.hpp"

#include <algorithm>

namespace southpaw::hlsl {

namespace {

constexpr std::string_view variadic = "__VA_ARGS__";

bool is_built_in(std::string_view name) {
    return name == "__LINE__" || name == "__FILE__";
}

/// Whether the next token is the operand of a condition's `defined`.
bool follows_defined(const Tokens& tokens) {
    const std::size_t bracket = !tokens.empty() && tokens.back().is("(") ? 1 : 0;
    return tokens.size() > bracket && tokens[tokens.size() - 1 - bracket].is("defined");
}

/// What a token costs against the limit. Long ones cost more, so that the limit bounds the text too.
std::size_t weight(std::string_view text) {
    return 1 + text.size() / 32;
}

} // namespace

/// The tokens that are still to be scanned. A macro cannot expand again until its replacement is read.
class Macros::Input {
public:
    explicit Input(std::span<const Token> tokens) : rest_(tokens) {}

    const Token* peek() {
        while (!open_.empty() && open_.back().second == pending_.size()) {
            open_.back().first->expanding = false;
            open_.pop_back();
        }
        return !pending_.empty() ? &pending_.back() : rest_.empty() ? nullptr : rest_.data();
    }
    /// Only after `peek` has found a token.
    Token take() {
        const Token token = pending_.empty() ? rest_.front() : pending_.back();
        if (pending_.empty()) {
            rest_ = rest_.subspan(1);
        } else {
            pending_.pop_back();
        }
        return token;
    }
    void push(Macro& macro, const Tokens& replacement) {
        macro.expanding = true;
        open_.emplace_back(&macro, pending_.size());
        pending_.insert(pending_.end(), replacement.rbegin(), replacement.rend());
    }

private:
    std::span<const Token> rest_;
    Tokens pending_; ///< The next one is last.
    std::vector<std::pair<Macro*, std::size_t>> open_;
};

bool Macros::is_defined(std::string_view name) const {
    return macros_.contains(name) || is_built_in(name);
}

void Macros::define(std::span<const Token> line) {
    const Token& name = line.front();
    line = line.subspan(1);
    Macro macro;
    if (!line.empty() && line[0].is("(") && !line[0].follows_space && !read_parameters(line, macro)) {
        diagnostics_.error(name.location, "'{}' needs a list of at most {} parameter names, closed by ')'",
                           name.text, limits::macro_parameters);
        return;
    }
    macro.body.assign(line.begin(), line.end());
    const auto [entry, is_new] = macros_.try_emplace(name.text);
    if (!is_new && !std::ranges::equal(entry->second.body, macro.body, {}, &Token::text, &Token::text)) {
        diagnostics_.warning(name.location, Warning::macro_redefined,
                             fmt::format("the macro '{}' is defined again, differently", name.text));
    }
    entry->second = std::move(macro);
}

bool Macros::read_parameters(std::span<const Token>& line, Macro& macro) {
    macro.takes_arguments = true;
    std::size_t next = 1;
    while (next + 1 < line.size() && (line[next].kind == TokenKind::name || line[next].is("..."))) {
        macro.parameters.push_back(line[next].is("...") ? variadic : line[next].text);
        if (!line[++next].is(",")) {
            break;
        }
        ++next;
    }
    if (next == line.size() || !line[next].is(")")) {
        return false;
    }
    line = line.subspan(next + 1);
    return macro.parameters.size() <= limits::macro_parameters;
}

void Macros::spend(std::size_t tokens, Location location) {
    tokens_made_ += tokens;
    if (tokens_made_ > limits::tokens) {
        diagnostics_.fatal(location, "macros expand to too much; the limit is {} tokens", limits::tokens);
    }
}

void Macros::expand(std::span<const Token> tokens, Tokens& output) {
    Input input(tokens);
    while (input.peek() != nullptr) {
        Token token = input.take();
        const bool may_expand =
            token.kind == TokenKind::name && !token.never_expands && !follows_defined(output);
        const auto found = may_expand ? macros_.find(token.text) : macros_.end();
        if (found == macros_.end()) {
            output.push_back(is_built_in(token.text) ? built_in(token) : token);
            continue;
        }
        Macro& macro = found->second;
        token.never_expands = macro.expanding;
        if (token.never_expands ||
            (macro.takes_arguments && (input.peek() == nullptr || !input.peek()->is("(")))) {
            output.push_back(token);
            continue;
        }
        const Nesting nesting(depth_, limits::macro_depth, diagnostics_, token.location);
        input.push(macro, substitute(token, macro, read_arguments(token, macro, input)));
    }
}

Token Macros::built_in(Token token) {
    const bool is_line = token.is("__LINE__");
    token.kind = is_line ? TokenKind::number : TokenKind::string;
    token.text = diagnostics_.keep(is_line ? std::to_string(token.location.line)
                                           : fmt::format("\"{}\"", diagnostics_.short_name(token.location)));
    spend(weight(token.text), token.location);
    return token;
}

std::vector<Tokens> Macros::read_arguments(const Token& name, const Macro& macro, Input& input) {
    if (!macro.takes_arguments) {
        return {};
    }
    const std::size_t wanted = macro.parameters.size();
    const bool is_variadic = wanted > 0 && macro.parameters.back() == variadic;
    std::vector<Tokens> arguments(1);
    input.take();
    for (int depth = 0;;) {
        if (input.peek() == nullptr) {
            diagnostics_.fatal(name.location, "the arguments of the macro '{}' have no closing ')'",
                               name.text);
        }
        const Token token = input.take();
        spend(1, name.location);
        depth += token.is("(") ? 1 : token.is(")") ? -1 : 0;
        if (depth < 0) {
            break;
        }
        if (depth == 0 && token.is(",") && !(is_variadic && arguments.size() == wanted)) {
            arguments.emplace_back();
        } else {
            arguments.back().push_back(token);
        }
    }
    const std::size_t given =
        wanted == 0 && arguments.size() == 1 && arguments[0].empty() ? 0 : arguments.size();
    if (given != wanted && !(is_variadic && given + 1 == wanted)) {
        diagnostics_.error(name.location, "the macro '{}' takes {} arguments, not {}", name.text, wanted,
                           given);
    }
    arguments.resize(wanted);
    return arguments;
}

Tokens Macros::substitute(const Token& name, const Macro& macro, const std::vector<Tokens>& arguments) {
    const auto parameter_at = [&](std::size_t index) -> std::size_t {
        return index < macro.body.size() && macro.body[index].kind == TokenKind::name
                   ? std::ranges::find(macro.parameters, macro.body[index].text) - macro.parameters.begin()
                   : arguments.size();
    };
    std::vector<std::optional<Tokens>> expanded(arguments.size());
    Tokens result;
    result.reserve(macro.body.size());
    std::size_t operand_start = 0; // Of the left operand, should a `##` follow.
    bool pasting = false;
    for (std::size_t i = 0; i < macro.body.size(); ++i) {
        Token token = macro.body[i];
        token.location = name.location;
        token.row_major = name.row_major;
        const std::size_t start = result.size();
        if (token.is("##")) {
            spend(1, name.location);
            pasting = true;
            continue;
        }
        if (token.is("#") && parameter_at(i + 1) < arguments.size()) {
            result.push_back(stringise(token, arguments[parameter_at(++i)]));
        } else if (const std::size_t parameter = parameter_at(i); parameter < arguments.size()) {
            // Unlike C's, fxc's preprocessor expands the operands of `##` too.
            if (!expanded[parameter]) {
                expand(arguments[parameter], expanded[parameter].emplace());
            }
            result.insert(result.end(), expanded[parameter]->begin(), expanded[parameter]->end());
        } else {
            result.push_back(token);
        }
        std::size_t cost = start == result.size() ? 1 : 0;
        for (std::size_t made = start; made < result.size(); ++made) {
            cost += weight(result[made].text);
        }
        spend(cost, name.location);
        if (start < result.size()) {
            result[start].follows_space = i == 0 ? name.follows_space : token.follows_space;
        }
        if (!pasting) {
            operand_start = start;
        } else if (operand_start < start && start < result.size()) {
            paste(result, start);
        }
        pasting = false;
    }
    return result;
}

Token Macros::stringise(const Token& place, const Tokens& argument) {
    std::string text = "\"";
    for (const Token& token : argument) {
        text += token.follows_space && text.size() > 1 ? " " : "";
        for (const char c : token.text) {
            text += c == '"' || c == '\\' ? "\\" : "";
            text += c;
        }
    }
    Token result = place;
    result.kind = TokenKind::string;
    result.text = diagnostics_.keep(text + '"');
    return result;
}

/// Joins a token to the one before it. Two that make no single token stay as they are.
void Macros::paste(Tokens& tokens, std::size_t right) {
    Token& left = tokens[right - 1];
    const std::string_view text = diagnostics_.keep(std::string(left.text).append(tokens[right].text));
    spend(weight(text), left.location);
    if (text.starts_with("/*")) {
        return;
    }
    if (const Token joined = Lexer(text, {}, diagnostics_).next(); joined.text.size() == text.size()) {
        left.text = text;
        left.kind = joined.kind;
        left.never_expands = false;
        tokens.erase(tokens.begin() + static_cast<std::ptrdiff_t>(right));
    }
}

} // namespace southpaw::hlsl
