#include "assets/font/characters.hpp"

#include <hb.h>
#include <utf8.h>

#include <algorithm>
#include <array>
#include <bit>

namespace southpaw::assets {

namespace {

constexpr char32_t first_combining_mark = 0x300;
constexpr char32_t zero_width_non_joiner = 0x200C;
constexpr char32_t zero_width_joiner = 0x200D;

struct CodeRange {
    char32_t first;
    char32_t last;

    bool holds(char32_t code) const { return code >= first && code <= last; }
};

constexpr CodeRange skin_tones{0x1F3FB, 0x1F3FF};
constexpr CodeRange hangul_vowels_and_finals{0x1160, 0x11FF};

hb_unicode_general_category_t category_of(char32_t code) {
    return hb_unicode_general_category(hb_unicode_funcs_get_default(), code);
}

} // namespace

WideCharacter first_wide_character(std::string_view text) {
    const std::string_view sequence =
        text.substr(0, std::countl_one(static_cast<unsigned char>(text.front())));
    if (!utf8::is_valid(sequence.begin(), sequence.end())) {
        return {replacement_character, 1};
    }
    return {utf8::unchecked::peek_next(sequence.begin()), static_cast<std::uint32_t>(sequence.size())};
}

bool is_ignorable(char32_t code) {
    static constexpr auto ranges = std::to_array<CodeRange>({{0xAD, 0xAD},
                                                             {0x34F, 0x34F},
                                                             {0x61C, 0x61C},
                                                             {0x180B, 0x180F},
                                                             {0x200B, 0x200F},
                                                             {0x202A, 0x202E},
                                                             {0x2060, 0x206F},
                                                             {0xFE00, 0xFE0F},
                                                             {0xFEFF, 0xFEFF},
                                                             {0xE0000, 0xE0FFF}});
    return code >= ranges.front().first &&
           std::ranges::any_of(ranges, [&](CodeRange range) { return range.holds(code); });
}

bool is_space(char32_t code) {
    return code == ' ' || (code >= 0xA0 && category_of(code) == HB_UNICODE_GENERAL_CATEGORY_SPACE_SEPARATOR);
}

bool are_joined(char32_t first, char32_t second) {
    if (second < first_combining_mark || is_control(first)) {
        return false;
    }
    switch (category_of(second)) {
    case HB_UNICODE_GENERAL_CATEGORY_SPACING_MARK:
    case HB_UNICODE_GENERAL_CATEGORY_ENCLOSING_MARK:
    case HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK: return true;
    case HB_UNICODE_GENERAL_CATEGORY_OTHER_SYMBOL: return first == zero_width_joiner;
    default:
        return second == zero_width_joiner || second == zero_width_non_joiner || skin_tones.holds(second) ||
               hangul_vowels_and_finals.holds(second);
    }
}

std::uint32_t script_of(char32_t code) {
    const hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), code);
    const bool is_shared =
        script == HB_SCRIPT_COMMON || script == HB_SCRIPT_INHERITED || script == HB_SCRIPT_UNKNOWN;
    return is_shared ? 0 : hb_script_to_iso15924_tag(script);
}

} // namespace southpaw::assets
