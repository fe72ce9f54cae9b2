#include "support/files.hpp"
#include "support/gpu_test.hpp"

#include <southpaw/render/canvas.hpp>

#include <algorithm>

namespace southpaw::test {
namespace {

/// Lays ASCII text out on the CPU, straight from the font's data.
Image compose(const FontData& font, std::string_view text, Size size) {
    Image image(size, black);
    int pen = 0;
    int top = 0;
    char32_t previous = 0;
    for (const char32_t code : text) {
        if (code == '\n') {
            pen = 0;
            top += font.line_height;
            previous = 0;
            continue;
        }
        for (const KerningPair& pair : font.kerning) {
            pen += pair.first == previous && pair.second == code ? pair.amount : 0;
        }
        const Glyph& glyph = *std::ranges::find(font.glyphs, code, &Glyph::code);
        for (int i = 0; i < glyph.source.width * glyph.source.height; ++i) {
            const int x = pen + glyph.x_offset + i % glyph.source.width;
            const int y = top + glyph.y_offset + i / glyph.source.width;
            if (x >= 0 && y >= 0 && x < size.width && y < size.height) {
                const Rgba8 ink = font.pages[glyph.page].at(glyph.source.x + i % glyph.source.width,
                                                            glyph.source.y + i / glyph.source.width);
                image.at(x, y) = over(ink, image.at(x, y));
            }
        }
        pen += glyph.advance;
        previous = code;
    }
    return image;
}

/// Each glyph is one texel, with a colour of its own, on one of two pages.
FontData dot_font() {
    const auto glyph = [](char32_t code, int x, int page) {
        return Glyph{code, {x, 0, 1, 1}, page, 0, 1, 3};
    };
    return {.line_height = 4,
            .glyphs = {{.code = ' ', .advance = 2},
                       glyph('?', 1, 1),
                       glyph('A', 0, 0),
                       glyph('V', 1, 0),
                       glyph(U'😀', 0, 1)},
            .kerning = {{'A', 'V', -2}},
            .pages = {four_colors(), paint({2, 1}, [](int x, int) { return x == 0 ? blue : white; })}};
}

class Text : public GpuTest {
protected:
    Canvas canvas{device, target};
    Font dots{device, dot_font()};
};

TEST_F(Text, IsKernedAndEachGlyphComesFromItsOwnPage) {
    canvas.text(dots, "AVA 😀\r\nV", {1, 2});
    Image expected(size, black);
    expected.at(1, 3) = expected.at(5, 3) = red;
    expected.at(2, 3) = expected.at(1, 7) = green;
    expected.at(10, 3) = blue;
    EXPECT_TRUE(matches(picture(), expected));
    EXPECT_EQ(dots.measure("AVA 😀\r\nV"), Vec2(12, 8));
    EXPECT_EQ(dots.measure("A\tV"), Vec2(11, 4));
}

TEST_F(Text, MissingGlyphsAndBadUtf8ShowTheReplacementMark) {
    canvas.text(dots, "é\xFF\xE3\x81", {0, 0});
    EXPECT_TRUE(
        matches(picture(), [](int x, int y) { return y == 1 && x % 3 == 0 && x < 12 ? white : black; }));
}

TEST_F(Text, TakesAColourAndAScale) {
    canvas.text(dots, " ?", {0, 0}, {.color = {10, 20, 30}, .scale = 2});
    EXPECT_TRUE(matches(picture(),
                        [](int x, int y) { return x / 2 == 2 && y / 2 == 1 ? Rgba8(10, 20, 30) : black; }));
}

TEST_F(Text, AGlyphOutsideItsPageIsRefused) {
    FontData broken = dot_font();
    broken.glyphs[2].source.x = 2;
    EXPECT_ERROR(UsageError, "U+0041 lies outside page 0", Font(device, broken));
}

TEST_F(Text, TheBuiltInFontHasInkForAllOfAsciiAtAnySize) {
    const RenderTarget sheet(device, {.size = {32, 32}});
    canvas.set_target(sheet);
    const Font font = Font::built_in(device, 24);
    for (char c = '!'; c <= '~'; ++c) {
        Context(device, sheet).clear(Color::black());
        canvas.text(font, std::string(1, c), {2, 2});
        EXPECT_GT(count_pixels(sheet.texture().read(), [](Rgba8 p) { return p.r > 100; }), 0) << c;
    }
    for (const int line_height : {8, 9, 13, 31, 256}) {
        EXPECT_EQ(Font::built_in(device, line_height).measure("1111"),
                  Font::built_in(device, line_height).measure("8080"));
    }
    EXPECT_ERROR(UsageError, "8 to 256", Font::built_in(device, 7));
}

TEST_F(Text, RealFontsMatchAnIndependentComposition) {
    SKIP_WITHOUT_SAMPLES();
    const RenderTarget sheet(device, {.size = {400, 140}});
    canvas.set_target(sheet);
    for (const char* name : {"lato/Lato-Regular-32.fnt", "norwester/Norwester-Multi-32.fnt",
                             "anton/anton_latin.fnt", "littera/littera_text.fnt"}) {
        const FontData data = load_font_data(samples_folder() / "fonts" / name);
        constexpr std::string_view text = "AVATAR To jiffy\nWave, Quiz mr";
        Context(device, sheet).clear(Color::black());
        canvas.text(Font(device, data), text, {0, 0});
        EXPECT_TRUE(matches(sheet.texture().read(), compose(data, text, sheet.size()), 2)) << name;
    }
}

} // namespace
} // namespace southpaw::test
