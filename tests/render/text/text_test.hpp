#pragma once

#include "assets/font/installed_font.hpp"
#include "support/files.hpp"
#include "support/gpu_test.hpp"

#include <southpaw/render/canvas.hpp>

namespace southpaw::test {

/// Each glyph is one texel, with a colour of its own, on one of two pages. It advances by 3, a space by 2.
inline FontData dot_font() {
    const auto glyph = [](char32_t code, int x, int page) {
        return Glyph{code, {x, 0, 1, 1}, page, 0, 1, 3};
    };
    return {.line_height = 4,
            .base = 2,
            .glyphs = {{.code = ' ', .advance = 2},
                       glyph('-', 1, 1),
                       glyph('?', 1, 1),
                       glyph('A', 0, 0),
                       glyph('V', 1, 0),
                       glyph('a', 0, 0),
                       glyph('b', 1, 0),
                       {.code = 0x301},
                       glyph(U'א', 0, 0),
                       glyph(U'ב', 1, 0),
                       glyph(U'😀', 0, 1)},
            .kerning = {{' ', 'b', -1}, {'A', 'V', -2}, {'a', ' ', 1}},
            .pages = {four_colors(), paint({2, 1}, [](int x, int) { return x == 0 ? blue : white; })}};
}

class TextTest : public GpuTest {
protected:
    /// What the calls put on a black sheet.
    Image drawn(Size sheet_size, const std::function<void()>& draw, float pixels_per_unit = 1) {
        const RenderTarget sheet(device, {.size = sheet_size});
        canvas.set_target(sheet, pixels_per_unit);
        canvas.clear(Color::black());
        draw();
        return sheet.texture().read();
    }

    Image drawn(const Font& font, std::string_view text, const TextStyle& style = {}) {
        return drawn({200, 80}, [&] { canvas.text(font, text, {0, 0}, style); });
    }

    Canvas canvas{device, target};
    Font dots{device, dot_font()};
};

inline int count_ink(const Image& image) {
    return count_pixels(image, [](Rgba8 pixel) { return pixel.r > 100; });
}

} // namespace southpaw::test
