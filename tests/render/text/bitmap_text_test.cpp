#include "render/text/text_test.hpp"

#include <southpaw/assets/font_bake.hpp>
#include <southpaw/assets/image_file.hpp>

#include <algorithm>
#include <map>
#include <sstream>

namespace southpaw::test {
namespace {

/// Draws from a text descriptor and its pages, with none of the engine's font code.
class Composer {
public:
    explicit Composer(const std::filesystem::path& file) {
        std::istringstream lines(content_of(file));
        for (std::string line; std::getline(lines, line);) {
            if (line.starts_with("common")) {
                line_height_ = number(line, "lineHeight");
            } else if (line.starts_with("page")) {
                const std::size_t start = line.find('"') + 1;
                pages_.push_back(
                    load_image(file.parent_path() / line.substr(start, line.rfind('"') - start)));
            } else if (line.starts_with("char ")) {
                glyphs_[number(line, "id")] = line;
            } else if (line.starts_with("kerning ")) {
                kerning_[{number(line, "first"), number(line, "second")}] = number(line, "amount");
            }
        }
    }

    Image compose(std::u32string_view text, Size size) {
        Image image(size, black);
        int pen = 0;
        int top = 0;
        char32_t previous = 0;
        for (const char32_t code : text) {
            pen += kerning_[{previous, code}];
            previous = code;
            if (code == '\n') {
                pen = 0;
                top += line_height_;
                continue;
            }
            const std::string& glyph = glyphs_.at(code);
            const Rect cell{number(glyph, "x"), number(glyph, "y"), number(glyph, "width"),
                            number(glyph, "height")};
            stamp(pages_.at(number(glyph, "page")), cell, image, pen + number(glyph, "xoffset"),
                  top + number(glyph, "yoffset"));
            pen += number(glyph, "xadvance");
        }
        return image;
    }

private:
    static int number(const std::string& line, const std::string& key) {
        return std::stoi(line.substr(line.find(' ' + key + '=') + key.size() + 2));
    }

    static void stamp(const Image& page, Rect cell, Image& image, int left, int top) {
        const bool is_grey = page.desc().alpha == AlphaMode::opaque;
        for (int y = std::max(top, 0); y < std::min(top + cell.height, image.size().height); ++y) {
            for (int x = std::max(left, 0); x < std::min(left + cell.width, image.size().width); ++x) {
                const Rgba8 texel = page.at(cell.x + x - left, cell.y + y - top);
                image.at(x, y) = over(is_grey ? Rgba8(255, 255, 255, texel.r) : texel, image.at(x, y));
            }
        }
    }

    int line_height_ = 0;
    std::vector<Image> pages_;
    std::map<char32_t, std::string> glyphs_;
    std::map<std::pair<char32_t, char32_t>, int> kerning_;
};

using BitmapText = TextTest;

TEST_F(BitmapText, IsKernedAndEachGlyphComesFromItsOwnPage) {
    canvas.text(dots, "AVA 😀\r\nV", {1, 2});
    Image expected(size, black);
    expected.at(1, 3) = expected.at(5, 3) = red;
    expected.at(2, 3) = expected.at(1, 7) = green;
    expected.at(10, 3) = blue;
    EXPECT_TRUE(matches(picture(), expected));
    EXPECT_EQ(dots.measure("AVA 😀\r\nV"), Vec2(12, 8));
}

TEST_F(BitmapText, OverlappingGlyphsOfSeveralPagesKeepTheirOrder) {
    FontData data = dot_font();
    for (Glyph& glyph : data.glyphs) {
        glyph.advance = 0;
    }
    const Font stacked(device, data);
    EXPECT_EQ(drawn(stacked, "A😀b").at(0, 1), green);
    EXPECT_EQ(drawn(stacked, "Ab😀").at(0, 1), blue);
}

TEST_F(BitmapText, TwentyThousandGlyphsOfOneStringAreAllDrawn) {
    FontData data = dot_font();
    data.line_height = 1;
    for (Glyph& glyph : data.glyphs) {
        glyph.advance = 1;
        glyph.y_offset = 0;
    }
    std::string text;
    for (int i = 0; i < 20'000; ++i) {
        text += std::string(i % 3 == 0 ? "a" : "b") + (i % 200 == 199 ? "\n" : "");
    }
    const Font font(device, data);
    const auto expected = [](int x, int y) { return (y * 200 + x) % 3 == 0 ? red : green; };
    EXPECT_TRUE(matches(drawn({200, 100}, [&] { canvas.text(font, text, {0, 0}); }), expected));
    EXPECT_TRUE(matches(drawn({200, 100}, [&] { canvas.text(Text(font, text), {0, 0}); }), expected));
}

TEST_F(BitmapText, MissingGlyphsAndBadUtf8ShowTheReplacementMark) {
    canvas.text(dots, "é\xFF\u200B\x01\xE3\x81", {0, 0});
    EXPECT_TRUE(
        matches(picture(), [](int x, int y) { return y == 1 && x % 3 == 0 && x < 12 ? white : black; }));

    const Font digits(device,
                      FontData{.line_height = 20, .base = 16, .glyphs = {{.code = '1', .advance = 9}}});
    EXPECT_EQ(count_ink(drawn(digits, "1 x")), 8 * 12 - 6 * 10); // A hollow box.
}

TEST_F(BitmapText, TakesAColourAScaleAnAnchorAndARotation) {
    const auto block_at = [](int left, int top) {
        return [=](int x, int y) { return x / 2 == left && y / 2 == top ? Rgba8(10, 20, 30) : black; };
    };
    const auto draw = [&](const Font& font, Vec2 position, TextStyle style) {
        style.color = {10, 20, 30};
        return drawn(size, [&] { canvas.text(font, " ?", position, style); });
    };
    EXPECT_TRUE(matches(draw(dots, {0, 0}, {.scale = 2}), block_at(2, 1)));
    EXPECT_TRUE(matches(draw(dots.with_size(8), {0.3F, -0.4F}, {}), block_at(2, 1)));
    EXPECT_TRUE(matches(draw(dots, {12, 8}, {.scale = 2, .anchor = {1, 1}}), block_at(3, 1)));
    EXPECT_TRUE(
        matches(draw(dots, {8, 10}, {.scale = 2, .rotation = pi / 2, .anchor = {1, 0}}), block_at(2, 2)));
}

TEST_F(BitmapText, NoPlaceScaleOrZoomShowsAGlyphsNeighbours) {
    std::mt19937 random(3);
    const auto any_of = [&](auto... numbers) {
        return std::array{numbers...}[random() % sizeof...(numbers)];
    };
    for (int trial = 0; trial < 40; ++trial) {
        const Font font = dots.with_size(dots.size() * any_of(1.0F, 1.0F, 1.5F));
        const TextStyle style{.scale = any_of(1.0F, 1.0F, 0.5F, 2.0F), .snap = random() % 4 != 0};
        const Vec2 place(any_of(1.0F, 2.3F), any_of(1.0F, 2.5F));
        const Image image =
            drawn({96, 64}, [&] { canvas.text(font, "AA\nA", place, style); }, any_of(1.0F, 1.0F, 2.0F));
        EXPECT_EQ(count_pixels(image, [](Rgba8 pixel) { return pixel.g != 0 || pixel.b != 0; }), 0) << trial;
    }
}

TEST_F(BitmapText, AnswersForItsGlyphs) {
    EXPECT_EQ(dots.glyph(U'😀'), (Glyph{U'😀', {0, 0, 1, 1}, 1, 0, 1, 3}));
    EXPECT_EQ(dots.glyph('z'), std::nullopt);
    EXPECT_EQ(dots.kerning('A', 'V'), -2);
    EXPECT_EQ(dots.page(1).read().at(0, 0), blue);
    EXPECT_ERROR(UsageError, "no page 2", dots.page(2));
}

TEST_F(BitmapText, ArabicLettersJoinThroughTheirPresentationForms) {
    FontData data = dot_font();
    // Beh: alone, initial and final.
    data.glyphs = {{0x628, {0, 0, 1, 1}, 1, 0, 0, 1},
                   {0xFE91, {0, 0, 1, 1}, 0, 0, 0, 1},
                   {0xFE90, {1, 0, 1, 1}, 0, 0, 0, 1}};
    const Image image = drawn(Font(device, data), "بب");
    EXPECT_EQ(image.at(0, 0), green);
    EXPECT_EQ(image.at(1, 0), red);
}

TEST_F(BitmapText, DistanceFieldsStaySharpWhenMagnified) {
    for (const GlyphKind kind : {GlyphKind::distance, GlyphKind::multi_distance}) {
        // The edge is upright, 4 texels in.
        const Image page = paint({8, 2}, [&](int x, int) {
            const float level = (static_cast<float>(x) + 0.5F) / 8;
            return kind == GlyphKind::distance ? Color::white().with_alpha(level) : Color{1, level, 0};
        });
        const Font font(device, FontData{.line_height = 2,
                                         .glyphs = {{'a', {0, 0, 8, 2}}},
                                         .pages = {page},
                                         .kind = kind,
                                         .distance_range = 8});
        EXPECT_TRUE(matches(
            drawn(font, "a", {.scale = 4}),
            [](int x, int y) { return x >= 16 && x < 32 && y < 8 ? white : black; }, 20));
    }
}

TEST_F(BitmapText, DataThatContradictsItselfIsRefused) {
    FontData broken = dot_font();
    broken.glyphs[3].source.x = 2;
    EXPECT_ERROR(UsageError, "U+0041 lies outside page 0", Font(device, broken));
    EXPECT_ERROR(UsageError, "line height", Font(device, FontData()));
}

TEST_F(BitmapText, ReplacingAFontChangesItsCopiesButNoText) {
    const Font copy = dots;
    const Text kept(dots, "A");
    dots.replace(Font::built_in(device, 30));
    EXPECT_EQ(copy.line_height(), 30);
    EXPECT_EQ(drawn(size, [&] { canvas.text(kept, {0, 0}); }).at(0, 1), red);
}

TEST_F(BitmapText, TheBuiltInFontHasInkForAllOfAsciiAtAnySize) {
    const Font font = Font::built_in(device, 24);
    for (char c = '!'; c <= '~'; ++c) {
        EXPECT_GT(count_ink(drawn({32, 32}, [&] { canvas.text(font, std::string(1, c), {2, 2}); })), 0) << c;
    }
    for (const int line_height : {8, 9, 13, 31, 256}) {
        const Font sized = Font::built_in(device, line_height);
        EXPECT_EQ(sized.measure("1111"), sized.measure("8080"));
    }
    EXPECT_ERROR(UsageError, "8 to 256", Font::built_in(device, 7));
    EXPECT_TRUE(
        matches(drawn({200, 80}, [&] { canvas.text("Hi", {0, 0}); }), drawn(Font::built_in(device), "Hi")));
}

TEST_F(BitmapText, ABakedFontDrawsAsItsFilesSayAndPaddingDoesNotMoveIt) {
    NEED_FONT(face, "DejaVu Sans");
    const TempFolder folder;
    const std::filesystem::path file = folder.write("données/日本語/a.fnt", "");
    save_font(bake_font(face, {.size = 24, .outline = 1, .page_side = 64}), file);
    const Image expected = Composer(file).compose(U"AVATAR jiffy\nTo q", {200, 80});
    EXPECT_GT(count_ink(expected), 500);
    for (const int padding : {0, 8}) {
        save_font(bake_font(face, {.size = 24, .outline = 1, .padding = padding}), file, FontForm::binary);
        EXPECT_TRUE(matches(drawn(Font::load(device, file), "AVATAR jiffy\nTo q"), expected, 2)) << padding;
    }
}

TEST_F(BitmapText, RealFontsMatchAnIndependentComposition) {
    SKIP_WITHOUT_SAMPLES();
    // Each text descriptor, and the other forms of the same font.
    const std::vector<std::vector<std::string>> fonts{
        {"lato/Lato-Regular-32.fnt"},
        {"norwester/Norwester-Multi-32.fnt"},
        {"anton/anton_latin.fnt"},
        {"dejavu/dejavu.fnt"},
        {"noto-cjk/noto_cjk.fnt"},
        {"oxanium/Oxanium-standard.fnt"},
        {"littera/littera_text.fnt", "littera/littera_xml.fnt"},
        {"el-messiri/bmfont_text.fnt", "el-messiri/bmfont_xml.fnt", "el-messiri/bmfont_binary.fnt"}};
    const std::filesystem::path folder = samples_folder() / "fonts";
    constexpr Size sheet{400, 140};
    for (const auto& forms : fonts) {
        const Image expected = Composer(folder / forms[0]).compose(U"AVATAR To jiffy\nWave, Quiz mr", sheet);
        for (const std::string& name : forms) {
            const Font font = Font::load(device, folder / name);
            const Image image =
                drawn(sheet, [&] { canvas.text(font, "AVATAR To jiffy\nWave, Quiz mr", {0, 0}); });
            EXPECT_TRUE(matches(image, expected, 2)) << name;
        }
    }
    const Font mplus = Font::load(device, folder / "mplus/mplus-2m-medium_18.fnt");
    const Glyph kana = mplus.glyph(U'あ').value();
    const Image page = load_image(folder / "mplus/mplus-2m-medium_18_0.png");
    EXPECT_TRUE(matches(
        drawn(mplus, "あ"),
        [&](int x, int y) {
            x -= kana.x_offset;
            y -= kana.y_offset;
            const bool inside = x >= 0 && y >= 0 && x < kana.source.width && y < kana.source.height;
            return inside ? over(page.at(kana.source.x + x, kana.source.y + y), black) : black;
        },
        1));
}

} // namespace
} // namespace southpaw::test
