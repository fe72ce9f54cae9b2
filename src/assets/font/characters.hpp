#pragma once

#include <cstdint>
#include <string_view>

namespace southpaw::assets {

inline constexpr char32_t replacement_character = 0xFFFD;

struct WideCharacter {
    char32_t code;
    std::uint32_t length;
};

/// By value, so that a caller's view can stay in registers.
WideCharacter first_wide_character(std::string_view text);

/// Removes the first character of UTF-8 text that is not empty. A byte that starts none is U+FFFD.
inline char32_t take_character(std::string_view& text) {
    if (const auto byte = static_cast<unsigned char>(text.front()); byte < 0x80) {
        text.remove_prefix(1);
        return byte;
    }
    const auto [code, length] = first_wide_character(text);
    text.remove_prefix(length);
    return code;
}

inline bool is_control(char32_t code) {
    return code < 0x20 || (code >= 0x7F && code < 0xA0);
}

/// Joiners, direction marks, variation selectors and their like, which steer text and have no ink.
bool is_ignorable(char32_t code);
/// Of any width, whether or not a line may break there.
bool is_space(char32_t code);
/// Whether the two are parts of what a reader takes as one character, as a letter and its accent are.
bool are_joined(char32_t first, char32_t second);
/// Its ISO 15924 tag, or 0 for what many scripts share.
std::uint32_t script_of(char32_t code);

} // namespace southpaw::assets
