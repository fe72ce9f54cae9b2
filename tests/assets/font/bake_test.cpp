#include "assets/font/installed_font.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/pictures.hpp"

#include <southpaw/assets/font_bake.hpp>

#include <algorithm>
#include <iterator>

namespace southpaw::test {
namespace {

const Glyph& baked_glyph(const FontData& font, char32_t code) {
    return *std::ranges::find(font.glyphs, code, &Glyph::code);
}

/// At a place measured from the pen and the top of the line.
Rgba8 baked_texel(const FontData& font, char32_t code, int x, int y) {
    const Glyph& glyph = baked_glyph(font, code);
    x -= glyph.x_offset;
    y -= glyph.y_offset;
    const bool inside = x >= 0 && y >= 0 && x < glyph.source.width && y < glyph.source.height;
    return inside ? font.pages.at(glyph.page).at(glyph.source.x + x, glyph.source.y + y) : Rgba8(0, 0, 0, 0);
}

TEST(FontBake, HasTheMetricsOfTheFace) {
    NEED_FONT(file, "DejaVu Sans");
    // Of 2,048 units, the face has an ascent of 1,901, a descent of 483, and an H of 1,540 by 1,493.
    const FontData font = bake_font(file, {.size = 128});
    EXPECT_EQ(font.face, "DejaVu Sans");
    EXPECT_EQ(font.glyphs.size(), 95U);
    EXPECT_EQ(font.line_height, 149);
    EXPECT_EQ(font.base, 119);
    const Glyph& h = baked_glyph(font, 'H');
    EXPECT_EQ(h.advance, 96);
    EXPECT_NEAR(h.source.height, 93, 2);
    EXPECT_EQ(h.y_offset + h.source.height, font.base);
    EXPECT_THAT(font.kerning, testing::Contains(KerningPair{'A', 'V', -8}));
    EXPECT_EQ(baked_texel(font, 'H', 18, 100), white);
}

TEST(FontBake, AnOutlineIsBlackAndAsThickAsAsked) {
    NEED_FONT(file, "DejaVu Sans");
    const FontData font = bake_font(file, {.size = 128, .characters = "H", .outline = 4});
    EXPECT_EQ(baked_texel(font, 'H', 18, font.base - 1), white);
    EXPECT_EQ(baked_texel(font, 'H', 18, font.base + 3), black);
    EXPECT_EQ(baked_texel(font, 'H', 18, font.base + 4).a, 0);
}

TEST(FontBake, EveryFormReadsBackAsItWasSaved) {
    NEED_FONT(file, "DejaVu Sans");
    const TempFolder folder;
    for (const int outline : {0, 2}) {
        FontData font = bake_font(
            file, {.size = 24, .characters = "AVTo&<\"éЖ😀\nA", .outline = outline, .page_side = 32});
        font.replacement = baked_glyph(font, '&');
        font.replacement->code = U'\uFFFD';
        EXPECT_EQ(font.glyphs.size(), 11U);
        EXPECT_GT(font.pages.size(), 2U);
        for (const FontForm form : {FontForm::text, FontForm::xml, FontForm::binary}) {
            save_font(font, folder / "é & 日.fnt", form);
            const FontData read = load_font_data(folder / "é & 日.fnt");
            EXPECT_EQ(std::tie(read.face, read.size, read.line_height, read.base, read.outline, read.kind),
                      std::tie(font.face, font.size, font.line_height, font.base, font.outline, font.kind));
            EXPECT_EQ(read.glyphs, font.glyphs);
            EXPECT_EQ(read.replacement, font.replacement);
            EXPECT_EQ(read.kerning, font.kerning);
            ASSERT_EQ(read.pages.size(), font.pages.size());
            for (std::size_t page = 0; page < font.pages.size(); ++page) {
                EXPECT_TRUE(matches(read.pages[page], font.pages[page]));
            }
        }
    }
}

TEST(FontBake, AFailureToSaveLeavesTheOlderFilesAlone) {
    const TempFolder folder;
    const FontData font{
        .size = 1, .line_height = 1, .glyphs = {{'a'}}, .pages = {four_colors(), four_colors()}};
    folder.write("a.fnt", "old");
    folder.write("a_0.png", "old");
    folder.write("a_1.png/in the way", "");
    EXPECT_ERROR(FileError, "a_1.png: cannot be written", save_font(font, folder / "a.fnt"));
    EXPECT_EQ(content_of(folder / "a.fnt") + content_of(folder / "a_0.png"), "oldold");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 3);
    EXPECT_ERROR(FileError, "b_0.png: cannot be written", save_font(font, folder / "gone/b.fnt"));
}

TEST(FontBake, SaysWhatItCannotDo) {
    NEED_FONT(file, "DejaVu Sans");
    std::string warning;
    bake_font(file, {.characters = "aあ"}, Log([&](LogLevel, std::string_view text) { warning = text; }));
    EXPECT_THAT(warning, testing::EndsWith("has no U+3042"));
    EXPECT_ERROR(FileError, "none of the characters", bake_font(file, {.characters = "あ"}));
    EXPECT_ERROR(UsageError, "not UTF-8 at byte 1", bake_font(file, {.characters = "a\xE9"}));
    EXPECT_ERROR(UsageError, "size is from 1 to 1024, not 0", bake_font(file, {.size = 0}));
    EXPECT_ERROR(UsageError, "larger than a page of 16x16", bake_font(file, {.page_side = 16}));
    EXPECT_ERROR(FileError, "has no face 1", bake_font(file, {.face = 1}));

    const TempFolder folder;
    const std::string whole = content_of(file);
    for (const std::size_t length : {std::size_t{9}, std::size_t{100}, whole.size() / 2, whole.size() - 4}) {
        EXPECT_ERROR(FileError, "a.ttf: is cut short",
                     bake_font(folder.write("a.ttf", whole.substr(0, length))));
    }
    EXPECT_ERROR(FileError, "a.ttf: is not a TrueType", bake_font(folder.write("a.ttf", "true story")));
}

} // namespace
} // namespace southpaw::test
