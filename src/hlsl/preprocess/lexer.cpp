#include "hlsl/preprocess/lexer.hpp"

#include <algorithm>
#include <charconv>

namespace southpaw::hlsl {

namespace {

constexpr bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

constexpr bool is_letter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
}

constexpr bool is_blank(char c) {
    constexpr char end_of_dos_file = '\x1a';
    return c == ' ' || c == '\t' || c == '\v' || c == '\f' || c == end_of_dos_file;
}

} // namespace

std::string join_lines(std::string_view text) {
    std::string joined;
    joined.reserve(text.size() + 1);
    std::size_t owed = 0;
    while (!text.empty()) {
        const auto is_break = [](char c) { return c == '\n' || c == '\r'; };
        std::string_view line(text.begin(), std::ranges::find_if(text, is_break));
        text.remove_prefix(line.size());
        text.remove_prefix(text.starts_with("\r\r\n") ? 3
                           : text.starts_with("\r\n") ? 2
                           : text.empty()             ? 0
                                                      : 1);
        if (line.ends_with('\\')) {
            line.remove_suffix(1);
            joined += line;
            ++owed;
        } else {
            joined += line;
            joined.append(owed + 1, '\n');
            owed = 0;
        }
    }
    return joined;
}

void Lexer::skip_blanks() {
    for (;; follows_space_ = true) {
        const char c = at(place_.offset);
        if (is_blank(c)) {
            ++place_.offset;
        } else if (c == '/' && at(place_.offset + 1) == '/') {
            skip(std::min(text_.find('\n', place_.offset), text_.size()) - place_.offset);
        } else if (c == '/' && at(place_.offset + 1) == '*') {
            const std::size_t end = text_.find("*/", place_.offset + 2);
            if (end == std::string_view::npos) {
                diagnostics_->fatal(place_, "this comment has no end");
            }
            const std::string_view comment = text_.substr(place_.offset, end + 2 - place_.offset);
            place_.line += static_cast<std::uint32_t>(std::ranges::count(comment, '\n'));
            skip(comment.size());
        } else {
            return;
        }
    }
}

bool Lexer::at_line_end() {
    skip_blanks();
    return place_.offset == text_.size() || text_[place_.offset] == '\n';
}

std::string_view Lexer::peek_line() {
    skip_blanks();
    return text_.substr(place_.offset, text_.find('\n', place_.offset) - place_.offset);
}

void Lexer::renumber(std::uint32_t file, std::uint32_t line) {
    place_.file = file;
    place_.line = line - 1;
}

Token Lexer::next() {
    while (at_line_end()) {
        if (place_.offset == text_.size()) {
            Location last = place_;
            if (text_.ends_with('\n')) {
                --last.offset;
                --last.line;
            }
            return {.location = last};
        }
        ++place_.offset;
        ++place_.line;
        starts_line_ = follows_space_ = true;
    }
    Token token{.location = place_, .starts_line = starts_line_, .follows_space = follows_space_};
    starts_line_ = follows_space_ = false;

    const std::size_t start = place_.offset;
    const char c = text_[start];
    std::size_t end = 0;
    if (is_letter(c)) {
        token.kind = TokenKind::name;
        end = name_end(start);
    } else if (is_digit(c) || (c == '.' && is_digit(at(start + 1)))) {
        token.kind = TokenKind::number;
        end = number_end(start);
    } else if (c == '"' || c == '\'') {
        end = closing_quote(start);
        token.kind = at(end) != c ? TokenKind::unclosed : c == '"' ? TokenKind::string : TokenKind::character;
        end += at(end) == c ? 1 : 0;
    } else {
        token.kind = TokenKind::punctuation;
        end = punctuation_end(start);
    }
    token.text = text_.substr(start, end - start);
    skip(token.text.size());
    return token;
}

std::size_t Lexer::name_end(std::size_t offset) const {
    while (is_letter(at(offset)) || is_digit(at(offset))) {
        ++offset;
    }
    return offset;
}

std::size_t Lexer::number_end(std::size_t offset) const {
    const auto skip_digits = [&] {
        while (is_digit(at(offset))) {
            ++offset;
        }
    };
    skip_digits();
    // In `1.xxx` the point starts a swizzle.
    if (at(offset) == '.' && at(offset + 1) != 'x' && at(offset + 1) != 'r') {
        offset += text_.substr(offset).starts_with(".#INF") ? 2 : 1;
        skip_digits();
    }
    if ((at(offset) == 'e' || at(offset) == 'E') && (at(offset + 1) == '+' || at(offset + 1) == '-')) {
        offset += 2;
    }
    return name_end(offset);
}

/// Or the end of the line.
std::size_t Lexer::closing_quote(std::size_t offset) const {
    const char quote = text_[offset++];
    while (offset < text_.size() && text_[offset] != '\n' && text_[offset] != quote) {
        offset += text_[offset] == '\\' && at(offset + 1) != '\n' ? 2 : 1;
    }
    return std::min(offset, text_.size());
}

std::size_t Lexer::punctuation_end(std::size_t offset) const {
    const char first = text_[offset];
    const char second = at(offset + 1);
    const auto is_one_of = [&](std::string_view set) { return set.find(first) != std::string_view::npos; };
    if (second == first) {
        const char third = at(offset + 2);
        if ((is_one_of("<>") && third == '=') || (first == '.' && third == '.')) {
            return offset + 3;
        }
        if (is_one_of("+-&|<>=#:")) {
            return offset + 2;
        }
    }
    if (second == '=' && is_one_of("+-*/%&|^<>!")) {
        return offset + 2;
    }
    const auto is_beyond_ascii = [](char c) { return static_cast<unsigned char>(c) >= 0x80; };
    do {
        ++offset;
    } while (is_beyond_ascii(first) && is_beyond_ascii(at(offset)));
    return offset;
}

std::optional<std::uint64_t> integer_value(std::string_view literal) {
    literal = literal.substr(0, literal.find_last_not_of("uUlL") + 1);
    const bool is_hexadecimal = literal.starts_with("0x") || literal.starts_with("0X");
    const int radix = is_hexadecimal ? 16 : literal.starts_with('0') ? 8 : 10;
    literal.remove_prefix(is_hexadecimal ? 2 : 0);
    std::uint64_t value = 0;
    const auto [stop, error] = std::from_chars(literal.data(), literal.data() + literal.size(), value, radix);
    return error == std::errc() && stop == literal.data() + literal.size() ? std::optional(value)
                                                                           : std::nullopt;
}

std::string unquote(std::string_view literal) {
    constexpr std::string_view letters = "abfnrtv";
    constexpr std::string_view meanings = "\a\b\f\n\r\t\v";
    std::string text;
    const char* const end = &literal.back();
    for (const char* next = &literal[1]; next < end;) {
        const char c = *next++;
        if (c != '\\') {
            text += c;
            continue;
        }
        const bool is_hexadecimal = *next == 'x';
        unsigned code = 0;
        const auto [stop, error] =
            std::from_chars(next + (is_hexadecimal ? 1 : 0), next + std::min<std::ptrdiff_t>(3, end - next),
                            code, is_hexadecimal ? 16 : 8);
        if (error == std::errc()) {
            text += static_cast<char>(code);
            next = stop;
        } else {
            const std::size_t letter = letters.find(*next);
            text += letter == std::string_view::npos ? *next : meanings[letter];
            ++next;
        }
    }
    return text;
}

} // namespace southpaw::hlsl
