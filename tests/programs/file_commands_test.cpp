#include "assets/font/installed_font.hpp"
#include "programs/program_test.hpp"

#include <nlohmann/json.hpp>

#include <fstream>

namespace southpaw::test {
namespace {

class FileCommand : public ProgramTest {
protected:
    nlohmann::json inspect(const std::filesystem::path& file) const {
        const Outcome outcome = southpaw({"inspect", to_utf8(file)}, {"VK_DRIVER_FILES=none.json"});
        expect_silent_success(outcome);
        return nlohmann::json::parse(outcome.out);
    }
};

TEST_F(FileCommand, ConvertWritesAPngOrLeavesTheOlderOne) {
    using namespace std::string_view_literals;
    const std::string_view tga = "\0\0\2\0\0\0\0\0\0\0\0\0\1\0\1\0\x20\x08\x01\x02\x03\x04"sv;
    folder.write("é.tga", tga);
    folder.write("cut.tga", tga.substr(0, 20));
    expect_silent_success(southpaw({"convert", "é.tga", "out.png"}));
    expect_failure(southpaw({"convert", "cut.tga", "out.png"}), 1, "cut.tga: is cut short");
    expect_failure(southpaw({"convert", "é.tga", "out.bmp"}), 2, "writes PNG files");
    expect_failure(southpaw({"convert", "out.png", "./out.png"}), 2, "would overwrite the input");
    expect_failure(southpaw({"convert", "é.tga"}), 2, "OUT is required");
    EXPECT_TRUE(matches(load_image(folder / "out.png"), Image({1, 1}, {3, 2, 1, 4})));
}

TEST_F(FileCommand, InspectCountsWhatAFileHolds) {
    save_png(Image({3, 2}, red), folder / "picture");
    EXPECT_EQ(inspect("picture"), R"({"width": 3, "height": 2, "depth": 1, "layers": 1, "mips": 1,
                                      "format": "rgba8", "kind": "flat", "alpha": "opaque"})"_json);
    folder.write("a.fnt",
                 "info face=box size=4\ncommon lineHeight=5 base=3 pages=1\npage id=0 file=\"gone.png\"\n"
                 "char id=65 x=0 y=0 width=1 height=1 xoffset=0 yoffset=0 xadvance=4 page=0\n"
                 "kerning first=65 second=65 amount=1\nkerning first=65 second=65 amount=2\n");
    EXPECT_EQ(inspect("a.fnt"), R"({"face": "box", "size": 4, "line_height": 5, "base": 3, "pages": 1,
                                    "glyphs": 1, "kerning_pairs": 1})"_json);
    folder.write("quad.obj", "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nf 1 2 3 4\n");
    EXPECT_EQ(inspect("quad.obj"),
              R"({"meshes": 1, "triangles": 2, "materials": 1, "bones": 0, "animations": 0})"_json);
    expect_failure(southpaw({"inspect", "quad.obj", "-D", "X"}), 2, "only for an effect");
}

TEST_F(FileCommand, InspectAgreesWithTheTableOfSampleFonts) {
    SKIP_WITHOUT_SAMPLES();
    std::ifstream table(samples_folder() / "fonts/expected.tsv");
    std::string path;
    std::string value;
    std::getline(table, value);
    int rows = 0;
    for (; std::getline(table >> std::ws, path, '\t') >> value; ++rows) {
        const nlohmann::json facts = inspect(samples_folder() / "fonts" / path);
        for (const char* key : {"line_height", "base", "pages", "glyphs", "kerning_pairs"}) {
            table >> value;
            EXPECT_EQ(facts.at(key).dump(), value == "NA" ? "null" : value) << path << ' ' << key;
        }
    }
    EXPECT_GT(rows, 10);
}

TEST_F(FileCommand, ABakedFontDrawsTheSameInEachForm) {
    NEED_FONT(file, "DejaVu Sans");
    const std::string outlines = to_utf8(file);
    folder.write("list.txt", "\xEF\xBB\xBF"
                             "é\r\nV\r\n");
    std::optional<Image> first;
    for (const char* form : {"text", "xml", "binary"}) {
        expect_silent_success(southpaw({"font", outlines, "-o", "a.fnt", "--format", form, "--size", "20",
                                        "--outline", "1", "--chars", "AA", "--chars-file", "list.txt"}));
        EXPECT_EQ(inspect("a.fnt").at("glyphs"), 4);
        const Image picture = render({"a.fnt", "--text", "AV é", "--size", "64x32"});
        EXPECT_GT(count_pixels(picture, white), 20);
        EXPECT_TRUE(matches(picture, first ? *first : first.emplace(picture)));
    }
    expect_failure(southpaw({"font", "list.txt", "-o", "b.fnt"}), 1, "list.txt: ");
    expect_failure(southpaw({"font", outlines, "-o", "b.fnt", "--size", "0"}), 2, "--size");
}

} // namespace
} // namespace southpaw::test
