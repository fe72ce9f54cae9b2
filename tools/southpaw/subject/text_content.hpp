#pragma once

#include "subject/content.hpp"

namespace southpaw::tool {

/// White text at the font's own size, from the top left.
class TextContent final : public Content {
public:
    explicit TextContent(Font shown) : font(std::move(shown)) {}

    void draw(Frame& frame, const Shot& shot) override {
        Canvas& canvas = frame.canvas();
        const Vec2 middle = canvas.size() / 2.0F; // What a zoom is about.
        canvas.text(font, text, middle - middle * shot.zoom + shot.pan, {.scale = shot.zoom});
    }

    Font font;
    std::string text = "ABCDEFGHIJKLMNOPQRSTUVWXYZ\nabcdefghijklmnopqrstuvwxyz\n0123456789 .,:;!?&@()";
};

} // namespace southpaw::tool
