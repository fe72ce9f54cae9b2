#include "assets/content.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"

#include <southpaw/assets/font_file.hpp>
#include <southpaw/assets/image_file.hpp>

#include <fmt/core.h>

#include <random>
#include <sstream>

namespace southpaw::test {
namespace {

namespace fs = std::filesystem;

std::string header(std::string_view common = "", std::string_view page = "page.png") {
    return fmt::format("info face=\"A B\" size=-12 outline=1 padding=-1,-1,-1,-1\n"
                       "common lineHeight=14 base=11 scaleW=99 {}\npage id=0 file=\"{}\"\n",
                       common, page);
}

std::string glyph(int id, std::string_view rest = "page=0") {
    return fmt::format("char id={} x=0 y=0 width=1 height=1 xoffset=-1 yoffset=2 xadvance=3 {}\n", id, rest);
}

std::string block(std::uint8_t type, const std::string& content) {
    return u8({type}) + u32({static_cast<std::uint32_t>(content.size())}) + content;
}

/// With one glyph, kerned against itself.
std::string binary_font(std::uint8_t flags, std::uint32_t id) {
    return "BMF\3" + block(1, u16({0xFFF4}) + u8({flags, 0}) + u16({100}) + zeros(8) + "A B" + zeros(1)) +
           block(2, u16({14, 11, 2, 2, 1}) + zeros(5)) + block(3, "page.png" + zeros(1)) + block(9, "new") +
           block(4, u32({id}) + u16({0, 0, 1, 1, 0xFFFF, 2, 3}) + u8({0, 15})) +
           block(5, u32({id, id}) + u16({0xFFFE}));
}

constexpr std::string_view xml_font = R"(<?xml version="1.0"?><!-- <by> hand -->
<font><chars count="9">
  <char id="34" x="0" y="0" width="1" height="1" xoffset="-1" yoffset="2" xadvance="3" letter="""/>
  <char letter="<" id='60' x="0" y="0" width="1" height="1" XOFFSET="-1" yoffset="2" xadvance="3.6"/></chars>
<info face="A &amp; B" size="12" charset=""/><common lineHeight="14" base="11"/>
<pages><page id="0" file="page.png"/></pages><kernings><kerning first="34" second="60" amount="-1"/></kernings>
</font>)";

FontData parse(std::string_view text) {
    return decode_font_descriptor(bytes_of(text), "a.fnt").font;
}

std::string describe(const FontData& font) {
    std::string text = fmt::format("{} {} {} {}", font.face, font.size, font.line_height, font.base);
    for (const Glyph& g : font.glyphs) {
        text += fmt::format(" [{} {} {} {}]", std::uint32_t{g.code}, g.x_offset, g.y_offset, g.advance);
    }
    for (const KerningPair& k : font.kerning) {
        text += fmt::format(" <{} {} {}>", std::uint32_t{k.first}, std::uint32_t{k.second}, k.amount);
    }
    return text;
}

TEST(FontFile, ReadsADescriptorHoweverItWasSaved) {
    const std::string clean = header() + "chars count=1\n" + glyph(0x1F600, R"(letter=" ")") +
                              glyph(34, R"(letter=""")") + glyph(61, R"(letter="=" chnl=0)") +
                              glyph(34, "xadvance=+4.6") + glyph(-1) + "kernings count=4\n" +
                              "kerning first=61 second=34 amount=1\nkerning amount=-2 second=61 first=34\n"
                              "kerning first=61 second=34 amount=-3\n";
    for (const std::string& text :
         {clean, "\xEF\xBB\xBF" + clean, replaced(clean, "\n", "\r\n"), replaced(clean, "\n", "\r"),
          "\n" + replaced(clean, "\n", " \n\n  " + std::string("\n")), replaced(clean, " x", "\tX")}) {
        EXPECT_TRUE(is_bitmap_font(bytes_of(text)));
        const FontData font = parse(text);
        EXPECT_EQ(describe(font),
                  "A B 12 14 11 [34 -1 2 5] [61 -1 2 3] [128512 -1 2 3] <34 61 -2> <61 34 -3>");
        EXPECT_EQ(font.replacement.value().advance, 3);
    }
    EXPECT_FALSE(is_bitmap_font(bytes_of("info about nothing")));
}

TEST(FontFile, ReadsXmlAsGeneratorsWriteIt) {
    const std::string clean(xml_font);
    for (const std::string& text : {clean, "\xEF\xBB\xBF" + replaced(clean, "\n", "\r\n")}) {
        EXPECT_EQ(describe(parse(text)), "A & B 12 14 11 [34 -1 2 3] [60 -1 2 4] <34 60 -1>");
    }
}

TEST(FontFile, TheUnicodeFlagOfTheBinaryFormIsTheSecondHighestBit) {
    EXPECT_EQ(describe(parse(binary_font(0xC0, 0x3042))), "A B 12 14 11 [12354 -1 2 3] <12354 12354 -2>");
    EXPECT_EQ(parse(binary_font(0x40, 0x80)).glyphs.at(0).code, U'\x80');
    EXPECT_EQ(parse(binary_font(0x83, 0x80)).glyphs.at(0).code, U'€');
}

TEST(FontFile, TheIdsOfAnAnsiFontAreWindows1252) {
    const std::string ansi = replaced(header(), "size", "charset=\"ANSI\" unicode=0 size") + glyph(0x9F);
    EXPECT_EQ(parse(ansi).glyphs.at(0).code, U'Ÿ');
    EXPECT_EQ(parse(ansi + glyph(0x3042)).glyphs.at(0).code, U'\x9F');
}

TEST(FontFile, NoCutOfTheXmlOrBinaryFormPassesAsWhole) {
    const std::string binary = binary_font(0xC0, 65);
    const std::size_t without_kerning = binary.size() - 15; // That much is a whole font.
    for (const std::string_view whole : {xml_font, std::string_view(binary)}) {
        for (std::size_t length = 0; length < whole.size(); ++length) {
            if (whole != binary || length != without_kerning) {
                EXPECT_ERROR(FileError, "a.fnt:", parse(whole.substr(0, length))) << length;
            }
        }
    }
}

TEST(FontFile, MissingMetricsAreEstimated) {
    EXPECT_EQ(describe(parse("common lineHeight=9\npage id=0 file=a.png\n" + glyph(65, ""))),
              " 9 9 9 [65 -1 2 3]");
    EXPECT_EQ(parse("common lineHeight=9\npage id=0 file=a.png\n" + glyph('H')).base, 3);
}

TEST(FontFile, PaddingIsLeftToTheOffsetsThatAlreadyAllowForIt) {
    const std::string text = header() + glyph(65);
    EXPECT_EQ(describe(parse(replaced(text, "-1,-1,-1,-1", "8,8,8,8"))), describe(parse(text)));
}

TEST(FontFile, RefusalsNameThePlaceAndTheCause) {
    const TempFolder folder;
    save_png(Image({2, 2}, {255, 0, 0}), folder / "page.png");
    const std::vector<std::pair<std::string, std::string>> cases{
        {"", "a.fnt: is not a BMFont descriptor"},
        {"BMF\2", "version 2 of BMFont's binary form"},
        {"BMF\3\4" + u32({0xFFFFFFF0}), "a.fnt: is cut short"},
        {"BMF\3" + block(4, zeros(21)), "chars block has 21 bytes"},
        {"BMF\3" + block(2, zeros(3)), "common block has 3 bytes"},
        {"<?xml version=\"1.0\"?>\n<font>\n<chars>", "a.fnt:3: is cut short"},
        {"<font>\n<chars>\n<char id='x'/></chars></font>", "a.fnt:3: id=x is not a number"},
        {header(), "has no glyphs"},
        {"info size=1\n" + glyph(65), "no 'common'"},
        {header() + "char id=65 x=0 y=0 wid", "a.fnt:4: 'width' is missing"},
        {header() + glyph(65, "x=1,5"), "a.fnt:4: x=1,5 is not a number"},
        {header() + glyph(65, "y=nan"), "y=nan is outside"},
        {header() + glyph(0x110000), "id=1114112 is outside -1 to 1114111"},
        {header() + "chars count=96\n" + glyph(65), "is cut short"},
        {header() + glyph(65, "page=1"), "glyph 65 is on page 1"},
        {header() + "page id=2 file=b.png\n" + glyph(65), "no file for page 1"},
        {header() + glyph(-1, "x=2") + glyph(65), "outside its 2x2 page 'page.png'"},
        {header("", "gone.png") + glyph(65), "its page 'gone.png' is missing"},
        {header() + "distanceField fieldType=odd\n" + glyph(65), "a.fnt:4: fieldType=odd is none of"},
    };
    for (const auto& refusal : cases) {
        EXPECT_ERROR(FileError, refusal.second, load_font_data(folder.write("a.fnt", refusal.first)));
    }
}

TEST(FontFile, ADamagedDescriptorGivesAConsistentFontOrAFileError) {
    const std::string clean = header() + glyph(66) + glyph(65) + "kerning first=65 second=66 amount=1\n";
    std::mt19937 random(1);
    const std::array forms{clean, std::string(xml_font), binary_font(0xC0, 65)};
    for (int round = 0; round < 3000; ++round) {
        std::string text = forms.at(round % 3);
        text[random() % text.size()] = "\"= \n-9.x<\1\xFF"[random() % 12];
        try {
            const FontData font = parse(text);
            EXPECT_GT(font.size, 0);
            EXPECT_TRUE(std::ranges::is_sorted(font.glyphs, {}, &Glyph::code));
        } catch (const FileError& error) {
            EXPECT_THAT(error.what(), testing::StartsWith("a.fnt:"));
        }
    }
}

TEST(FontFile, PagesAreFoundBesideTheDescriptorHoweverItIsNamed) {
    const TempFolder folder;
    const fs::path file =
        folder.write("données/日本語/a.fnt", header("", "C:\\art\\MY page.PNG") +
                                                 "page id=1 file=\".\\b.png\"\n" + glyph(65, "page=1"));
    const fs::path beside = file.parent_path();
    save_png(Image({1, 1}, {255, 0, 0}), beside / "my page.png");
    save_png(Image({1, 1}, {0, 0, 255}), beside / "b.png");
    const fs::path original = fs::current_path();
    fs::current_path(beside);
    for (const fs::path& name : {file, fs::path("a.fnt"), fs::path("./a.fnt"), to_path("../日本語/a.fnt")}) {
        const FontData font = load_font_data(name);
        EXPECT_EQ(font.pages.at(0).at(0, 0), Rgba8(255, 0, 0));
        EXPECT_EQ(font.pages.at(font.glyphs.at(0).page).at(0, 0), Rgba8(0, 0, 255));
    }
    fs::current_path(original);
}

TEST(FontFile, PagesBecomeStraightColourWhicheverChannelsHoldTheGlyphs) {
    struct Case {
        std::string common;
        Rgba8 stored;
        Rgba8 loaded;
    };
    const Rgba8 half_white{255, 255, 255, 100};
    const std::vector<Case> cases{
        {"alphaChnl=0 redChnl=4", half_white, half_white},
        {"alphaChnl=0 redChnl=0", half_white, half_white},
        {"alphaChnl=1 redChnl=0", {100, 100, 100}, half_white},
        {"alphaChnl=0 redChnl=0", {100, 100, 100, 100}, half_white},
        {"alphaChnl=0 redChnl=3", {0, 0, 0, 100}, half_white},
        {"alphaChnl=3 redChnl=0", {100, 100, 100, 0}, half_white},
        {"alphaChnl=1 redChnl=0", {20, 20, 20, 200}, {20, 20, 20, 200}},
        {"alphaChnl=2 redChnl=4", half_white, {0, 0, 0, 200}},
        {"alphaChnl=2", {200, 200, 200}, {145, 145, 145}},
        {"alphaChnl=0 redChnl=4", {200, 0, 0, 100}, {200, 0, 0, 100}},
        {"", {0, 0, 0, 100}, {0, 0, 0, 100}},
    };
    const TempFolder folder;
    for (const auto& [common, stored, loaded] : cases) {
        save_png(Image({1, 1}, stored), folder / "page.png");
        const Image page = load_font_data(folder.write("a.fnt", header(common) + glyph(65))).pages.at(0);
        EXPECT_EQ(page.at(0, 0), loaded) << common << ' ' << stored;
        EXPECT_EQ(page.desc().alpha, AlphaMode::straight);
    }
}

TEST(FontFile, EachChannelOfAPackedPageHoldsItsOwnGlyphs) {
    const TempFolder folder;
    const Rgba8 stored{10, 20, 30, 200};
    save_png(Image({1, 1}, stored), folder / "page.png");
    const std::string glyphs = glyph(1, "chnl=4") + glyph(2, "chnl=2") + glyph(3, "chnl=1") +
                               glyph(4, "chnl=8") + glyph(5, "chnl=15");
    const auto texels = [&](std::string_view common) {
        const FontData font = load_font_data(folder.write("a.fnt", header(common) + glyphs));
        std::vector<Rgba8> found;
        std::ranges::transform(font.glyphs, std::back_inserter(found),
                               [&](const Glyph& each) { return font.pages.at(each.page).at(0, 0); });
        return found;
    };
    const auto ink = [](std::uint8_t alpha) { return Rgba8(255, 255, 255, alpha); };
    EXPECT_EQ(texels("packed=1"), std::vector({ink(10), ink(20), ink(30), ink(200), stored}));
    EXPECT_EQ(texels("packed=1 alphaChnl=2 redChnl=2"),
              std::vector<Rgba8>({{0, 0, 0, 20}, {0, 0, 0, 40}, {0, 0, 0, 60}, {145, 145, 145}, stored}));
}

TEST(FontFile, DistanceFieldsAreKnownByTheirEntryOrByTheirTexels) {
    const TempFolder folder;
    // A ring, whose levels are a function of the distance to its edge.
    const auto load = [&](auto level_at, bool in_colors, const std::string& entry = "",
                          std::optional<GlyphKind> kind = {}) {
        Image page({64, 64}, Rgba8());
        for (int i = 0; i < 64 * 64; ++i) {
            const auto distance =
                static_cast<float>(6 - std::abs(std::hypot(i % 64 - 31.3, (i >> 6) - 31.6) - 18));
            const float level = level_at(distance);
            page.pixels()[i] = in_colors ? Color{level, 1, 0} : Color::white().with_alpha(level);
        }
        save_png(page, folder / "page.png");
        const std::string text = header() + entry + glyph(65, "width=64 height=64");
        const FontData font = load_font_data(folder.write("a.fnt", text), kind);
        return std::pair(font.kind, std::lround(font.distance_range));
    };
    const auto ramp = [](float range) { return [=](float distance) { return distance / range + 0.5F; }; };
    const auto glow = [](float distance) { return 1 / (1 + std::exp(-distance)); };
    using enum GlyphKind;
    EXPECT_EQ(load(ramp(8), false), std::pair(distance, 8L));
    EXPECT_EQ(load(ramp(4), true), std::pair(multi_distance, 4L));
    EXPECT_EQ(load(ramp(1), false), std::pair(picture, 0L));
    EXPECT_EQ(load(ramp(1), true), std::pair(picture, 0L));
    EXPECT_EQ(load(glow, false), std::pair(picture, 0L));
    EXPECT_EQ(load(ramp(8), false, "", picture), std::pair(picture, 0L));
    EXPECT_EQ(load(ramp(2), true, "distanceField fieldType=msdf distanceRange=2\n"),
              std::pair(multi_distance, 2L));
}

TEST(FontSamples, MatchTheirExpectedRows) {
    SKIP_WITHOUT_SAMPLES();
    const fs::path folder = samples_folder() / "fonts";
    std::istringstream rows(string_of(read_file(folder / "expected.tsv")));
    int compared = 0;
    std::string name;
    std::string form;
    std::string facts;
    std::getline(rows, facts);
    while (std::getline(rows, name, '\t') && std::getline(rows, form, '\t') && std::getline(rows, facts)) {
        SCOPED_TRACE(name);
        const Bytes content = read_file(folder / name);
        EXPECT_TRUE(is_bitmap_font(content));
        const FontDescriptor descriptor = decode_font_descriptor(content);
        const FontData& font = descriptor.font;
        EXPECT_EQ(fmt::format("{}\t{}\t{}\t{}\t{}", font.line_height,
                              descriptor.states_base ? std::to_string(font.base) : "NA",
                              descriptor.page_files.size(), font.glyphs.size(), font.kerning.size()),
                  facts);
        ++compared;
        if (name.starts_with("shoebox")) {
            EXPECT_ERROR(FileError, "page 'font export.png' is missing", load_font_data(folder / name));
            continue;
        }
        const GlyphKind kind = name.ends_with("msdf.fnt") ? GlyphKind::multi_distance
                               : name.ends_with(".sdf")   ? GlyphKind::distance
                                                          : GlyphKind::picture;
        EXPECT_EQ(load_font_data(folder / name).kind, kind);
    }
    EXPECT_GE(compared, 16);
}

} // namespace
} // namespace southpaw::test
