#pragma once

#include "render/text/face_list.hpp"
#include "render/text/line_breaker.hpp"

#include <southpaw/render/font.hpp>

namespace southpaw::render {

/// Whether a character only ever shows its own glyph, from left to right.
bool stands_alone(char32_t code);

/// The text between two line breaks, and what Unicode's algorithms say of each character. One object serves
/// for one paragraph after another, and keeps its memory.
class Paragraph {
public:
    struct Character {
        std::uint32_t byte = 0; ///< Where it starts in the text.
        std::uint32_t face = 0;
        std::uint32_t script = 0;
        std::int8_t level = 0;  ///< Of embedding. Odd ones run right to left.
        bool is_joined = false; ///< To the one before, as an accent is.
        bool may_start_line = false;
    };

    /// Reads the one that starts at byte `start`. Returns where the next starts, if there is one.
    std::optional<std::size_t> read(std::string_view text, std::size_t start, FaceList& faces,
                                    TextDirection direction);
    /// Fills in `may_start_line`.
    void find_breaks();

    std::size_t size() const { return codes.size(); }

    std::u32string codes;
    std::vector<Character> characters; ///< With one more, for the end.
    bool right_to_left = false;

private:
    void choose_faces(FaceList& faces);
    void find_scripts();
    void find_levels(TextDirection direction);

    std::vector<std::uint32_t> bidi_types_;
    std::vector<std::uint32_t> brackets_;
    std::vector<std::int8_t> levels_;
    LineBreaker breaker_;
};

} // namespace southpaw::render
