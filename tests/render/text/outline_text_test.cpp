#include "render/text/layout_cache.hpp"
#include "render/text/text_test.hpp"
#include "support/losses.hpp"

#include <southpaw/assets/font_bake.hpp>

namespace southpaw::test {
namespace {

class OutlineText : public TextTest {
protected:
    void SetUp() override {
        NEED_FONT(found, "DejaVu Sans");
        file = found;
    }

    Font dejavu(float pixels) { return Font::load(device, file, pixels); }

    std::filesystem::path file;
};

TEST_F(OutlineText, HasTheMetricsAndKerningOfItsFace) {
    const Font font = dejavu(2048); // One pixel to a unit of the face.
    EXPECT_EQ(font.family(), "DejaVu Sans");
    EXPECT_EQ(font.base(), 1901);
    EXPECT_EQ(font.measure("H"), Vec2(1540, 1901 + 483));
    EXPECT_EQ(font.measure("AV").x, 1401 + 1401 - 131);
    EXPECT_EQ(dejavu(128).kerning('A', 'V'), -8);
    EXPECT_EQ(dejavu(128).glyph('H').value().advance, 96);
    EXPECT_EQ(font.glyph(U'あ'), std::nullopt);
}

TEST_F(OutlineText, DrawsWhatBakingGives) {
    const Font baked(device, bake_font(file, {.size = 30, .characters = "gR"}));
    EXPECT_TRUE(matches(drawn(dejavu(30), "g\nR"), drawn(baked, "g\nR")));
    EXPECT_GT(count_ink(drawn(baked, "g\nR")), 200);
}

TEST_F(OutlineText, IsDrawnForItsSizeOnScreen) {
    // Both sizes have their baselines on the same row.
    const Font small = dejavu(15);
    const Image expected = drawn(small.with_size(30), "Sharp");
    EXPECT_TRUE(matches(drawn(small, "Sharp", {.scale = 2}), expected));
    EXPECT_TRUE(matches(drawn({200, 80}, [&] { canvas.text(small, "Sharp", {0.2F, 0}); }, 2), expected));
}

TEST_F(OutlineText, IsShaped) {
    const Font font = dejavu(30);
    EXPECT_TRUE(matches(drawn(font, "e\u0301"), drawn(font, "é")));
    EXPECT_TRUE(matches(drawn(font, "fi"), drawn(font, "\uFB01")));
    // Seen, lam, alef and meem take their initial, joined and lone forms.
    EXPECT_TRUE(matches(drawn(font, "سلام"), drawn(font, "\uFEB3\uFEFC\uFEE1")));
    EXPECT_TRUE(
        matches(drawn(font, "(", {.layout = {.direction = TextDirection::right_to_left}}), drawn(font, ")")));
    const Text ligature(font, "fi");
    EXPECT_FLOAT_EQ(ligature.caret(1).x, ligature.size().x / 2);
}

TEST_F(OutlineText, DevanagariPutsAVowelBeforeItsConsonant) {
    NEED_FONT(face, "Noto Sans Devanagari");
    const Font font = Font::load(device, face, 40);
    const Image syllable = drawn(font, "कि");
    const Glyph consonant = font.glyph(U'क').value();
    const Image page = font.page(consonant.page).read();
    // Below the headline, the consonant is at the right end.
    const int left = static_cast<int>(font.measure("कि").x) - consonant.advance + consonant.x_offset;
    int solid = 0;
    int shared = 0;
    for (int y = consonant.source.height / 3; y < consonant.source.height; ++y) {
        for (int x = 0; x < consonant.source.width; ++x) {
            const bool is_solid = page.at(consonant.source.x + x, consonant.source.y + y).a == 255;
            solid += is_solid ? 1 : 0;
            shared += is_solid && syllable.at(left + x, consonant.y_offset + y).r > 0 ? 1 : 0;
        }
    }
    EXPECT_GT(solid, 50);
    EXPECT_GT(shared, solid * 9 / 10);
    EXPECT_LT(font.measure("क्ष").x, font.measure("कष").x * 0.75F); // A conjunct.
}

TEST_F(OutlineText, TakesWhatItLacksFromItsFallbacks) {
    NEED_FONT(face, "IPAGothic");
    const Font latin = dejavu(20);
    const Font japanese = Font::load(device, face, 20);
    EXPECT_GT(count_ink(drawn(latin, "あ")), 0);
    EXPECT_TRUE(matches(drawn(latin, "あ"), drawn(latin, "ん")));

    const Font both = latin.with_fallback(japanese);
    const Vec2 to_baseline(0, latin.base() - japanese.base());
    EXPECT_TRUE(
        matches(drawn(both, "あ"), drawn({200, 80}, [&] { canvas.text(japanese, "あ", to_baseline); })));
    EXPECT_TRUE(matches(drawn(both, "abc"), drawn(latin, "abc")));
    EXPECT_EQ(both.with_size(40).measure("ああ").x, 80);
    EXPECT_EQ(dots.with_fallback(japanese).measure("aあa").x, 26);
    EXPECT_EQ(Font::system(device, "DejaVu Sans", 20).measure("ああ").x, 40);
}

TEST_F(OutlineText, SystemFontsAreFoundByFamilyWeightAndSlant) {
    const Image regular = drawn(Font::system(device, "dejavu sans", 30), "Hl");
    EXPECT_TRUE(matches(regular, drawn(dejavu(30), "Hl")));
    EXPECT_GT(count_ink(drawn(Font::system(device, "DejaVu Sans", 30, FontWeight::bold), "Hl")),
              count_ink(regular) * 5 / 4);
    EXPECT_FALSE(
        matches(drawn(Font::system(device, "DejaVu Sans", 30, FontWeight::regular, FontSlant::italic), "Hl"),
                regular));
    const Font mono = Font::system(device, "monospace", 30);
    EXPECT_EQ(mono.measure("iii"), mono.measure("WWW"));

    std::string warning;
    Device logged({.log = Log([&](LogLevel, std::string_view text) { warning = text; })});
    Font::system(logged, "No Such Family", 12);
    EXPECT_THAT(warning, testing::HasSubstr("'No Such Family'"));
}

TEST_F(OutlineText, EvictionHarmsNeitherTheFrameNorAKeptText) {
    const Font font = dejavu(20);
    const Text kept(font, "Kept text");
    const auto draw_both = [&] {
        canvas.text(kept, {0, 0});
        canvas.text(font, "A string", {0, 30});
    };
    // Each of these glyphs takes a page of 4 MiB.
    const auto flood = [&](std::string_view letters) { canvas.text(font.with_size(900), letters, {500, 0}); };
    const Image expected = drawn({200, 80}, draw_both);
    const Texture first_page = font.page(0);

    EXPECT_TRUE(matches(drawn({200, 80},
                              [&] {
                                  draw_both();
                                  flood("ABCDGHKMOQ");
                                  draw_both();
                              }),
                        drawn({200, 80}, [&] {
                            draw_both();
                            draw_both();
                        })));
    device.end_frame();
    flood("RUVWXYZN&@");
    device.end_frame();
    EXPECT_NE(font.page(0), first_page);
    EXPECT_ERROR(UsageError, "no page", font.page(12));
    EXPECT_TRUE(matches(drawn({200, 80}, draw_both), expected));
}

TEST_F(OutlineText, SurvivesAReset) {
    const Font font = dejavu(20).with_fallback(dots);
    const Image expected = drawn(dejavu(20), "Before, after");
    drawn(font, "Before");
    device.reset(strict_device());
    EXPECT_TRUE(matches(drawn(font, "Before, after"), expected));
}

TEST_F(OutlineText, BothSortsSurviveALossAndKeepWhatWasFirstDrawnDuringIt) {
    std::vector<std::string> warnings;
    device.reset(device_warning_into(warnings));
    const Font font = dejavu(20).with_fallback(dots);
    const Text kept(font, "Kept");
    const auto draw_all = [&](const Font& outline) {
        canvas.text(kept, {0, 0});
        canvas.text(outline, "Before, during", {0, 25});
        canvas.text(dots, "AV😀", {0, 60});
        canvas.text("Default", {60, 55});
    };
    const Image expected = drawn({200, 80}, [&] { draw_all(dejavu(20)); });
    drawn(font, "Before");
    canvas.set_target(target);
    device.simulate_loss(1);
    while (device.is_lost()) {
        draw_all(font);
        device.end_frame();
    }
    EXPECT_TRUE(matches(drawn({200, 80}, [&] { draw_all(font); }), expected));
}

TEST_F(OutlineText, FilesThatAreNotFontsAreRefusedByName) {
    const TempFolder folder;
    EXPECT_ERROR(FileError, "a.ttf: is neither", Font::load(device, folder.write("a.ttf", "wOFF")));
    EXPECT_ERROR(FileError, "a.ttf: is cut short",
                 Font::load(device, folder.write("a.ttf", content_of(file).substr(0, 5000))));
    EXPECT_ERROR(UsageError, "size is above 0", dejavu(-1));
}

TEST(LayoutCache, KeepsAllThatEachFrameDrawsAndGivesItBackLater) {
    render::LayoutCache cache;
    constexpr int count = 30;
    for (int i = 0; i < count; ++i) {
        render::Layout layout{.glyphs = std::vector<render::PlacedGlyph>(1 << 16)}; // 2 MiB, with its quads.
        cache.add(std::to_string(i), {}, 0, layout);
    }
    for (int i = 0; i < count; ++i) {
        EXPECT_NE(cache.find(std::to_string(i), {}, 3), nullptr);
    }
    EXPECT_EQ(cache.find("0", {}, 20), nullptr);
    EXPECT_NE(cache.find("29", {}, 20), nullptr);
}

TEST(LayoutCache, KeepsWhatIsRepeatedAndStaysWithinItsBudget) {
    render::LayoutCache cache;
    const auto add = [&](const std::string& text, std::size_t glyphs, std::uint64_t frame) {
        render::Layout layout{.glyphs = std::vector<render::PlacedGlyph>(glyphs)};
        return &cache.add(text, {}, frame, layout);
    };
    const render::SetText* steady = add("steady", 6, 0);
    for (std::uint64_t frame = 0; frame < 40; ++frame) {
        add(std::to_string(frame), 1 << 16, frame); // 2 MiB, with its quads.
        ASSERT_EQ(cache.find("steady", {}, frame), steady);
    }
    EXPECT_EQ(cache.find("steady", {.width = 9}, 40), nullptr);
    EXPECT_EQ(cache.find("20", {}, 40), nullptr);
    EXPECT_NE(cache.find("30", {}, 40), nullptr);
}

} // namespace
} // namespace southpaw::test
