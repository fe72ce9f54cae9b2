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

FontData parse(std::string_view text) {
    return parse_font_descriptor(bytes_of(text), "a.fnt").font;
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

TEST(FontFile, MissingMetricsFollowTheLineHeight) {
    EXPECT_EQ(describe(parse("common lineHeight=9\npage id=0 file=a.png\n" + glyph(65, ""))),
              " 9 9 9 [65 -1 2 3]");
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
        {"BMF\3", "binary form"},
        {"<?xml version=\"1.0\"?>\n<font>", "XML form"},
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
        {header("packed=1") + glyph(65), "packed"},
        {header() + "distanceField fieldType=sdf\n" + glyph(65), "distance field"},
        {header("redChnl=4") + glyph(65), "distance field"},
    };
    for (const auto& refusal : cases) {
        EXPECT_ERROR(FileError, refusal.second, load_font_data(folder.write("a.fnt", refusal.first)));
    }
}

TEST(FontFile, ADamagedDescriptorGivesAConsistentFontOrAFileError) {
    const std::string clean = header() + glyph(66) + glyph(65) + "kerning first=65 second=66 amount=1\n";
    std::mt19937 random(1);
    for (int round = 0; round < 2000; ++round) {
        std::string text = clean;
        text[random() % text.size()] = "\"= \n-9.x"[random() % 8];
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
        if (form != "text") {
            EXPECT_ERROR(FileError, "form, which is not supported", parse_font_descriptor(content));
            continue;
        }
        const FontDescriptor descriptor = parse_font_descriptor(content);
        const FontData& font = descriptor.font;
        EXPECT_EQ(fmt::format("{}\t{}\t{}\t{}\t{}", font.line_height, font.base, descriptor.page_files.size(),
                              font.glyphs.size(), font.kerning.size()),
                  facts);
        ++compared;
        if (name.starts_with("shoebox") || name.find("msdf") != std::string::npos) {
            EXPECT_THROW(load_font_data(folder / name), FileError);
            continue;
        }
        for (const Image& page : load_font_data(folder / name).pages) {
            EXPECT_LT(std::ranges::min(page.pixels(), {}, &Rgba8::a).a, 1);
            EXPECT_GT(std::ranges::max(page.pixels(), {}, &Rgba8::a).a, 254);
        }
    }
    EXPECT_GE(compared, 10);
}

} // namespace
} // namespace southpaw::test
