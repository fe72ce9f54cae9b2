#include "render/text/text_test.hpp"

#include <algorithm>

namespace southpaw::test {
namespace {

std::string joined_lines(const Text& text, std::string_view separator = "|") {
    std::string joined;
    for (const TextLine& line : text.lines()) {
        joined += &line == text.lines().data() ? "" : separator;
        joined += text.string().substr(line.begin, line.end - line.begin);
    }
    return joined;
}

std::string random_text(std::mt19937& random, std::span<const std::string_view> pieces) {
    std::string text;
    for (auto count = random() % 24; count > 0; --count) {
        text += pieces[random() % pieces.size()];
    }
    return text;
}

using Layout = TextTest;

TEST_F(Layout, BreaksLinesByUnicodesRules) {
    struct Case {
        std::string text;
        float width;
        std::string lines;
    };
    const std::vector<Case> cases{
        {"", 0, ""},
        {"a\nb\r\na\rb\u2028a\n", 0, "a|b|a|b|a|"},
        {"aa bb", 6, "aa|bb"},
        {"aa    bb  ", 7, "aa|bb"},
        {"a b a b", 14, "a b a|b"},
        {"  a a", 9, "  a|a"},
        {"aa-bb", 12, "aa-|bb"},
        {"a b\u00A0b", 12, "a|b\u00A0b"},
        {"a\u200Bbb", 7, "a\u200B|bb"},
        {"aa\u00ADbb", 9, "aa\u00AD|bb"},
        {"aaaaa", 7, "aa|aa|a"},
        {"a\u0301a\u0301 b", 1, "a\u0301|a\u0301|b"},
        {"日本語。です", 10, "日本|語。で|す"},
    };
    for (const auto& [text, width, lines] : cases) {
        EXPECT_EQ(joined_lines(Text(dots, text, {.width = width})), lines);
    }
    EXPECT_EQ(dots.measure("aa\u00ADbb", {.width = 9}).x, 9); // With its hyphen.
    EXPECT_EQ(dots.measure("aa\u00ADbb").x, 12);
}

TEST_F(Layout, HasTabStopsLineSpacingAndAlignment) {
    EXPECT_EQ(dots.measure("A\tV"), Vec2(11, 4));
    EXPECT_EQ(dots.measure("AAA\t\tV", {.tab_size = 3}), Vec2(21, 4));
    EXPECT_EQ(dots.measure("a\na\na", {.line_spacing = 1.5F}), Vec2(3, 16));
    const auto left_of = [&](const std::string& text, const TextLayout& layout) {
        return Text(dots, text, layout).lines().front().position.x;
    };
    EXPECT_EQ(left_of("a\naaa", {.align = TextAlign::center}), 3);
    EXPECT_EQ(left_of("a", {.width = 20, .align = TextAlign::right}), 17);
    EXPECT_EQ(left_of("א", {.width = 20}), 17);
    EXPECT_EQ(left_of("א", {.width = 20, .align = TextAlign::end}), 0);
    EXPECT_EQ(left_of("a", {.width = 20, .direction = TextDirection::right_to_left}), 17);
}

TEST_F(Layout, MixedDirectionsAreShownInVisualOrder) {
    // In this font א looks like a, and ב like b.
    EXPECT_TRUE(matches(drawn(dots, "😀אבב😀"), drawn(dots, "😀bba😀")));
    EXPECT_TRUE(matches(drawn(dots, "אבaab"), drawn(dots, "aabba")));
    EXPECT_TRUE(matches(drawn(dots, "bאבa"), drawn(dots, "bbaa")));
}

TEST_F(Layout, FindsCaretsAndTheOffsetsOfPoints) {
    const Text text(dots, "ba\u0301b  bb\nאב", {.width = 9});
    ASSERT_EQ(joined_lines(text), "ba\u0301b|bb|אב");
    const std::vector<std::pair<std::size_t, Vec2>> carets{{0, {0, 0}},  {1, {3, 0}},  {4, {6, 0}},
                                                           {5, {9, 0}},  {7, {0, 4}},  {9, {6, 4}},
                                                           {10, {9, 8}}, {12, {6, 8}}, {14, {3, 8}}};
    for (const auto& [offset, place] : carets) {
        EXPECT_EQ(text.caret(offset), place) << offset;
        EXPECT_EQ(text.offset_at(place + Vec2(1, 1)), offset);
        EXPECT_EQ(text.offset_at(place + Vec2(-1, 3)), offset);
    }
    EXPECT_EQ(text.caret(2), text.caret(1));
    EXPECT_EQ(text.caret(99), text.caret(14));
    EXPECT_EQ(text.offset_at({-50, -50}), 0U);
    EXPECT_EQ(text.offset_at({-50, 50}), 14U);
    EXPECT_EQ(Text(dots, "").offset_at({5, 5}), 0U);
}

TEST_F(Layout, AWrapIsTheSameAsANewlineAtThatPlace) {
    NEED_FONT(face, "DejaVu Sans");
    for (const Font& font : {dots, Font::load(device, face, 17)}) {
        const TextLayout box{.width = font.measure("bb").x, .align = TextAlign::center};
        EXPECT_TRUE(matches(drawn(font, "aa bb", {.layout = box}), drawn(font, "aa\nbb", {.layout = box})));
        EXPECT_EQ(font.measure("aa bb", box), font.measure("aa\nbb"));
    }
}

TEST_F(Layout, AnyTextStaysInItsBoxAndHasSoundCarets) {
    NEED_FONT(face, "DejaVu Sans");
    // NOLINTBEGIN(misc-misleading-bidirectional): controls that are never closed are what is tested.
    constexpr auto pieces = std::to_array<std::string_view>(
        {"a",  "AV", "fi", " ", " ",      "\n",     "\t",     "-",    "\u0301", "אב",
         "لا", "ب",  "(",  "1", "\u202E", "\u2067", "\u200D", "\xFF", "日",     "\u00AD"});
    // NOLINTEND(misc-misleading-bidirectional)
    std::mt19937 random(1);
    for (const Font& font : {dots, Font::load(device, face, 5).with_fallback(dots)}) {
        for (int round = 0; round < 1000; ++round) {
            const TextLayout box{.width = static_cast<float>(16 + random() % 30)};
            const Text text(font, random_text(random, pieces), box);
            SCOPED_TRACE(text.string());
            ASSERT_EQ(text.size(), font.measure(text.string(), box));
            std::size_t previous_end = 0;
            for (const TextLine& line : text.lines()) {
                ASSERT_LE(line.width, box.width + 0.02F);
                const std::string skipped = text.string().substr(previous_end, line.begin - previous_end);
                ASSERT_EQ(skipped.find_first_not_of(" \t\n"), std::string::npos);
                previous_end = line.end;
                const std::size_t offset = text.offset_at(line.position + Vec2(random() % 30, 1));
                ASSERT_TRUE(offset >= line.begin && offset <= line.end);
            }
            ASSERT_EQ(text.string().find_first_not_of(" \t", previous_end), std::string::npos);
        }
    }
}

TEST_F(Layout, AStringAndAKeptTextDrawTheSame) {
    constexpr auto pieces = std::to_array<std::string_view>({"a", "b", "A", "V", " ", "\n", "😀", "\u0301"});
    std::mt19937 random(2);
    for (const Font& font : {dots, dots.with_size(8)}) {
        for (int round = 0; round < 20; ++round) {
            const Text text(font, random_text(random, pieces));
            EXPECT_EQ(text.size(), font.measure(text.string()));
            EXPECT_TRUE(matches(drawn({64, 32}, [&] { canvas.text(text, {0, 0}); }),
                                drawn({64, 32}, [&] { canvas.text(font, text.string(), {0, 0}); })))
                << text.string();
        }
    }
}

TEST_F(Layout, NonsenseIsRefused) {
    EXPECT_ERROR(UsageError, "width", dots.measure("a", {.width = -1}));
    EXPECT_ERROR(UsageError, "line spacing", dots.measure("a", {.line_spacing = NAN}));
    EXPECT_ERROR(UsageError, "tab", dots.measure("a", {.tab_size = -1}));
    EXPECT_ERROR(UsageError, "the limit is 16777216", dots.measure(std::string((16 << 20) + 1, 'a')));
    EXPECT_ERROR(UsageError, "size is above 0", dots.with_size(0));
    EXPECT_ERROR(UsageError, "keeps the layout",
                 canvas.text(Text(dots, "a"), {0, 0}, {.layout = {.width = 5}}));
}

} // namespace
} // namespace southpaw::test
