#pragma once

#include "hlsl/diagnostics.hpp"

namespace southpaw::hlsl {

enum class TokenKind : std::uint8_t { end, name, number, string, character, unclosed, punctuation };

struct Token {
    std::string_view text;
    Location location;
    TokenKind kind = TokenKind::end;
    bool starts_line : 1 = false;
    bool follows_space : 1 = false;
    bool row_major : 1 = false;     ///< What `#pragma pack_matrix` says at this place.
    bool never_expands : 1 = false; ///< It named a macro within that macro's own expansion.

    bool is(std::string_view spelling) const { return text == spelling; }
};

using Tokens = std::vector<Token>;

/// Makes every line end in a line feed, and joins those that end in a backslash. Later lines keep their
/// numbers.
std::string join_lines(std::string_view text);

/// Cuts joined text into tokens. A byte that starts no token becomes punctuation, for the parser to refuse.
class Lexer {
public:
    Lexer(std::string_view text, Location start, Diagnostics& diagnostics)
        : text_(text), place_(start), diagnostics_(&diagnostics) {}

    Token next();
    /// Whether the present line has no more tokens.
    bool at_line_end();
    /// The rest of the line as it is written, from its next token on. Nothing is consumed.
    std::string_view peek_line();
    void skip(std::size_t bytes) { place_.offset += static_cast<std::uint32_t>(bytes); }
    /// Says which line the next one is, and of which file.
    void renumber(std::uint32_t file, std::uint32_t line);
    std::string_view text() const { return text_; }

private:
    char at(std::size_t offset) const { return offset < text_.size() ? text_[offset] : '\0'; }
    void skip_blanks();
    std::size_t name_end(std::size_t offset) const;
    std::size_t number_end(std::size_t offset) const;
    std::size_t closing_quote(std::size_t offset) const;
    std::size_t punctuation_end(std::size_t offset) const;

    std::string_view text_;
    Location place_;
    Diagnostics* diagnostics_;
    bool starts_line_ = true;
    bool follows_space_ = false;
};

/// The value of a decimal, octal or hexadecimal literal with any suffix, if it is one and fits 64 bits.
std::optional<std::uint64_t> integer_value(std::string_view literal);

/// The content of a string or character literal, with its escapes replaced.
std::string unquote(std::string_view literal);

} // namespace southpaw::hlsl
