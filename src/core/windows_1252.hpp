#pragma once

#include <string_view>

namespace southpaw {

/// The code page of Western Windows, which differs from Unicode only from 0x80 to 0x9F.
constexpr char32_t from_windows_1252(char32_t code) {
    constexpr std::u32string_view characters = U"€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8DŽ\x8F\x90‘’“”•–—˜™š›œ\x9DžŸ";
    static_assert(characters.size() == 32);
    return code - 0x80 < characters.size() ? characters[code - 0x80] : code;
}

} // namespace southpaw
