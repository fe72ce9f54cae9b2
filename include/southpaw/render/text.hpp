#pragma once

#include <southpaw/render/font.hpp>

namespace southpaw {

namespace render {
struct KeptText;
struct SetText;
} // namespace render

struct TextStyle {
    Rgba8 color = Color::white();
    float scale = 1;
    float rotation = 0; ///< Clockwise about the position.
    int layer = 0;
    /// The point of the text that lands on the position: (0, 0) is its top left, and (1, 1) its bottom right.
    /// Text that has a width is that wide.
    Vec2 anchor{0, 0};
    /// Moves upright text to the nearest whole pixel, where it is sharp. Turn it off for text that glides.
    bool snap = true;
    TextLayout layout; ///< For a string. A Text has its own.
};

struct TextLine {
    std::size_t begin = 0; ///< In bytes.
    std::size_t end = 0;   ///< Before the line break, or before the spaces at a wrap.
    Vec2 position{0, 0};   ///< Of its top left.
    float width = 0;
};

/// A string that has been laid out, to be drawn many times or asked about. It never changes, and copies share
/// it. Positions are pixels from its top left, before any scale.
class Text {
public:
    /// Throws UsageError for a layout that makes no sense.
    Text(const Font& font, std::string text, const TextLayout& layout = {});

    const std::string& string() const;
    /// As Font::measure gives it.
    Vec2 size() const;
    /// There is at least one.
    std::span<const TextLine> lines() const;

    /// The boundary between characters that is nearest to the point, in bytes. A letter and its accents are
    /// one character.
    std::size_t offset_at(Vec2 point) const;
    /// The top of a caret before the character that holds this byte. Past the end means the end.
    Vec2 caret(std::size_t offset) const;

private:
    friend class Canvas;

    std::shared_ptr<render::KeptText> kept_;
};

} // namespace southpaw
