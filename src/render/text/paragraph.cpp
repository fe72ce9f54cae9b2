#include "render/text/paragraph.hpp"

#include "assets/font/characters.hpp"

#include <fribidi.h>

#include <algorithm>
#include <new>

namespace southpaw::render {

namespace {

constexpr char32_t word_joiner = 0x2060; ///< It has neither ink nor width.

bool ends_paragraph(char32_t code) {
    return (code >= '\n' && code <= '\r') || code == 0x85 || code == 0x2028 || code == 0x2029;
}

/// Whether it can make any text run right to left.
bool may_reverse(char32_t code) {
    constexpr char32_t first_hebrew = 0x590;
    constexpr FriBidiCharType reversing = FRIBIDI_MASK_RTL | FRIBIDI_MASK_ARABIC;
    return code >= first_hebrew && (fribidi_get_bidi_type(code) & reversing) != 0;
}

const std::uint32_t* as_numbers(const std::u32string& codes) {
    return reinterpret_cast<const std::uint32_t*>(codes.data());
}

} // namespace

bool stands_alone(char32_t code) {
    return !assets::is_control(code) && !assets::is_ignorable(code) && !ends_paragraph(code) &&
           !may_reverse(code);
}

std::optional<std::size_t> Paragraph::read(std::string_view text, std::size_t start, FaceList& faces,
                                           TextDirection direction) {
    codes.clear();
    characters.clear();
    std::optional<std::size_t> next;
    std::string_view rest = text.substr(start);
    for (;;) {
        characters.push_back({.byte = static_cast<std::uint32_t>(text.size() - rest.size())});
        if (rest.empty()) {
            break;
        }
        const char32_t code = assets::take_character(rest);
        if (ends_paragraph(code)) {
            next = text.size() - rest.size() + (code == '\r' && rest.starts_with('\n') ? 1 : 0);
            break;
        }
        characters.back().is_joined = !codes.empty() && assets::are_joined(codes.back(), code);
        // Some bitmap fonts keep icons among the controls.
        const bool is_hidden = assets::is_control(code) && code != '\t' && !faces[0].source->has(code);
        codes += is_hidden ? word_joiner : code;
    }
    choose_faces(faces);
    find_scripts();
    find_levels(direction);
    return next;
}

void Paragraph::choose_faces(FaceList& faces) {
    std::uint32_t face = 0;
    for (std::size_t begin = 0, end = 0; begin < size(); begin = end) {
        do {
            ++end;
        } while (characters[end].is_joined);
        if (!assets::is_ignorable(codes[begin]) && codes[begin] != '\t') {
            face = faces.face_for(std::u32string_view(codes).substr(begin, end - begin));
        }
        for (std::size_t at = begin; at < end; ++at) {
            characters[at].face = face;
        }
    }
}

/// What scripts share belongs to the script before it, or at the start to the one after it.
void Paragraph::find_scripts() {
    const auto first =
        std::ranges::find_if(codes, [](char32_t code) { return assets::script_of(code) != 0; });
    std::uint32_t script = first != codes.end() ? assets::script_of(*first) : 0;
    for (std::size_t at = 0; at < size(); ++at) {
        const std::uint32_t own = characters[at].is_joined ? 0 : assets::script_of(codes[at]);
        script = own != 0 ? own : script;
        characters[at].script = script;
    }
}

void Paragraph::find_levels(TextDirection direction) {
    right_to_left = direction == TextDirection::right_to_left;
    if (codes.empty() || (!right_to_left && std::ranges::none_of(codes, may_reverse))) {
        return;
    }
    const auto length = static_cast<FriBidiStrIndex>(size());
    bidi_types_.resize(size());
    brackets_.resize(size());
    levels_.resize(size());
    fribidi_get_bidi_types(as_numbers(codes), length, bidi_types_.data());
    fribidi_get_bracket_types(as_numbers(codes), length, bidi_types_.data(), brackets_.data());
    FriBidiParType base = direction == TextDirection::automatic ? FRIBIDI_PAR_ON
                          : right_to_left                       ? FRIBIDI_PAR_RTL
                                                                : FRIBIDI_PAR_LTR;
    if (fribidi_get_par_embedding_levels_ex(bidi_types_.data(), brackets_.data(), length, &base,
                                            levels_.data()) == 0) {
        throw std::bad_alloc();
    }
    right_to_left = base == FRIBIDI_PAR_RTL;
    for (std::size_t at = 0; at < size(); ++at) {
        characters[at].level = characters[at].is_joined ? characters[at - 1].level : levels_[at];
    }
}

void Paragraph::find_breaks() {
    breaker_.analyze(codes);
    for (std::size_t at = 1; at < size(); ++at) {
        characters[at].may_start_line = breaker_.may_break_after(at - 1) && !characters[at].is_joined;
    }
    characters.back().may_start_line = true;
}

} // namespace southpaw::render
