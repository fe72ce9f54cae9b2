#pragma once

#include "assets/reading.hpp"
#include "core/inlining.hpp"

#include <southpaw/core/names.hpp>

#include <algorithm>
#include <charconv>
#include <optional>

namespace southpaw::assets {

inline bool is_blank(char c) {
    return static_cast<unsigned char>(c) <= ' ';
}

inline bool same_word(std::string_view a, std::string_view b) {
    return a.size() == b.size() && (a == b || equal_ignoring_case(a, b));
}

/// Removes characters from the front of `text`, and returns them.
template <class Predicate>
SOUTHPAW_ALWAYS_INLINE std::string_view take_while(std::string_view& text, Predicate holds) {
    std::size_t length = 0;
    while (length < text.size() && holds(text[length])) {
        ++length;
    }
    const std::string_view taken = text.substr(0, length);
    text.remove_prefix(length);
    return taken;
}

inline void skip_blanks(std::string_view& text) {
    take_while(text, [](char c) { return is_blank(c); });
}

inline std::string_view take_word(std::string_view& text) {
    skip_blanks(text);
    return take_while(text, [](char c) { return !is_blank(c); });
}

inline std::string_view trimmed(std::string_view text) {
    skip_blanks(text);
    while (!text.empty() && is_blank(text.back())) {
        text.remove_suffix(1);
    }
    return text;
}

/// Removes a number from the front of `text`, if there is one.
template <class Number>
SOUTHPAW_ALWAYS_INLINE std::optional<Number> take_number(std::string_view& text) {
    Number number{};
    const auto [stop, error] =
        std::from_chars(text.data() + (text.starts_with('+') ? 1 : 0), text.data() + text.size(), number);
    if (error != std::errc()) {
        return std::nullopt;
    }
    text.remove_prefix(stop - text.data());
    return number;
}

/// Nothing unless the whole word is a number.
template <class Number>
std::optional<Number> to_number(std::string_view word) {
    const std::optional<Number> number = take_number<Number>(word);
    return word.empty() ? number : std::nullopt;
}

inline bool ends_in_mid_line(std::string_view text) {
    return !text.ends_with('\n') && !text.ends_with('\r');
}

/// Calls `read` with each line, and turns its BadContent into a FileError that names the line.
template <class Read>
void for_each_line(std::string_view text, const std::filesystem::path& file, Read read) {
    const char line_end = text.find('\n') != std::string_view::npos ? '\n' : '\r';
    int number = 1;
    for (std::size_t start = 0; start < text.size(); ++number) {
        const std::size_t end = std::min(text.find(line_end, start), text.size());
        try {
            read(text.substr(start, end - start));
        } catch (const BadContent& bad) {
            throw FileError(file, number, bad.what());
        }
        start = end + 1;
    }
}

} // namespace southpaw::assets
