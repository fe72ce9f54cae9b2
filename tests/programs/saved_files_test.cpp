#include "support/files.hpp"
#include "support/gpu_test.hpp"
#include "support/process.hpp"

#include <southpaw/app/properties.hpp>
#include <southpaw/app/settings.hpp>
#include <southpaw/assets/font_file.hpp>
#include <southpaw/assets/image_file.hpp>
#include <southpaw/hlsl/standalone.hpp>
#include <southpaw/render/scene_file.hpp>

#include <clocale>
#include <locale>
#include <map>

// One small project, with every kind of text file, must mean the same however it is saved and wherever it
// runs.
namespace southpaw::test {
namespace {

/// In the text, @ stands for the folder of what is named.
const std::map<std::string, std::string_view> project_files{
    {"scene.toml", R"(version = 1 # Größe
        camera = { position = [0, 0.5, -5.5], target = [0, 0.5, 0] }
        lighting = { ambient = [0.75, 0.75, 0.75] }
        [[object]]
        model = '@roof.obj'
        [[object]]
        model = '@wall.x'
        [[object]]
        model = '@door.gltf'
        [[object]]
        shape = "sphere"
        radius = 0.5
        position = [1.5, -0.5, 0]
        effect = '@paint.fx'
        parameters = { Red = 0.25 }
        [[text]]
        text = "é"
        font = '@plain.fnt'
        position = [2, 2]
        [[text]]
        text = "é"
        font = '@marked.xml'
        position = [12, 2]
        )"},
    {"Mes Données/roof.obj",
     "mtllib roof.mtl\nusemtl tuilé\nv -1.5 1.25 0\nv 1.5 1.25 0\nv 0 2.5 0\nf 1 2 \\\n3\n"},
    {"Mes Données/roof.mtl", "newmtl tuilé\nKd 0.75 0.25 0.125\nmap_Kd ../@page.png\n"},
    {"Mes Données/wall.x", R"(xof 0303txt 0032
        Mesh { 3; -1.5;-1.5;0.0;, -1.5;0.75;0.0;, -0.25;-1.5;0.0;; 1; 3;0,1,2;;
            MeshMaterialList { 1; 1; 0;;
                Material { 0.25;0.75;0.5;1.0;; 0.0; 0.0;0.0;0.0;; 0.0;0.0;0.0;; TextureFilename { "../@page.png"; } } } }
        )"},
    {"Mes Données/door.gltf", R"({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0, "scale": [0.75, 0.75, 0.75]}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
        "materials": [{"doubleSided": true, "pbrMetallicRoughness": {"baseColorFactor": [0.5, 0.5, 0.25, 1]}}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}],
        "buffers": [{"byteLength": 36,
            "uri": "data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA"}]}
        )"},
    {"Mes Données/paint.fx", R"(#include "../@shade.fxh"
        float4x4 Place : WORLDVIEWPROJECTION;
        float Red = 1.5;
        float4 Move(float4 p : POSITION) : SV_Position { return mul(p, Place); }
        float4 Paint() : SV_Target { return float4(Red, SHADE, 1); }
        technique10 T { pass { SetVertexShader(CompileShader(vs_4_0, Move()));
                               SetPixelShader(CompileShader(ps_4_0, Paint())); } }
        )"},
    {"Mes Données/shade.fxh", "// Teinté\n#define SHADE 0.5, \\\n    7.5e-1\n"},
    {"Mes Données/plain.fnt", R"(info face="Été" size=8 unicode=1
        common lineHeight=8 base=8 scaleW=8 scaleH=8 pages=1
        page id=0 file="../@page.png"
        char id=233 x=0 y=0 width=8 height=8 xoffset=0 yoffset=0 xadvance=8 page=0
        )"},
    {"Mes Données/marked.xml", R"(<?xml version="1.0"?>
        <font><info face="Été" size="8" unicode="1"/><common lineHeight="8" base="8" scaleW="8" scaleH="8" pages="1"/>
        <pages><page id="0" file="../@page.png"/></pages>
        <chars><char id="233" x="0" y="0" width="8" height="8" xoffset="0" yoffset="0" xadvance="8" page="0"/></chars></font>
        )"},
    {"graphics.toml", "version = 1\nmonitor = \"Écran 1\"\nwindow_size = [1280, 1024]\n"},
    {"game.toml", "speed = 1234.5\nskin = '@page.png'\nstory = \"\"\"\nun\ndeux\"\"\"\n"}};

std::string replaced(std::string_view text, char mark, std::string_view with) {
    std::string result;
    for (const char c : text) {
        result += c == mark ? with : std::string_view(&c, 1);
    }
    return result;
}

std::string as_it_is(const std::string& text) {
    return text;
}

std::string as_notepad(const std::string& text) {
    return "\xEF\xBB\xBF" + replaced(text, '\n', "\r\n");
}

template <int high_byte>
std::string as_utf16(const std::string& text) {
    std::string bytes;
    for (const char16_t unit : u"\uFEFF" + to_path(replaced(text, '\n', "\r\n")).u16string()) {
        bytes += static_cast<char>(unit >> (high_byte == 0 ? 8 : 0));
        bytes += static_cast<char>(unit >> (high_byte == 0 ? 0 : 8));
    }
    return bytes;
}

/// TOML allows no code page.
std::string as_code_page(const std::string& text) {
    if (text.starts_with("version") || text.starts_with("speed")) {
        return text;
    }
    const std::u16string units = to_path(text).u16string();
    return {units.begin(), units.end()};
}

/// The C and C++ locales write 1.234,5 while it lasts.
class DecimalComma {
public:
    DecimalComma() {
        if (!on_windows) { // Few machines have such a locale installed.
            folder_.write("letters",
                          "<code_set_name> ANSI_X3.4-1968\nCHARMAP\n<U0000>..<U007F> \\x00\nEND CHARMAP\n");
            folder_.write(
                "rules",
                "LC_NUMERIC\ndecimal_point \",\"\nthousands_sep \".\"\ngrouping 3\nEND LC_NUMERIC\n");
            run_program(
                {{"localedef", "-c", "-f", "./letters", "-i", "./rules", "./comma"}, {}, folder_.path()});
            set_environment_variable("LOCPATH", to_utf8(folder_.path()));
        }
        std::locale::global(std::locale(std::locale::classic(), new Punctuation));
        std::setlocale(LC_NUMERIC, on_windows ? "German" : "comma");
        set_environment_variable("LOCPATH", "");
    }
    ~DecimalComma() { std::locale::global(std::locale::classic()); }
    DecimalComma(const DecimalComma&) = delete;
    DecimalComma& operator=(const DecimalComma&) = delete;

private:
    struct Punctuation : std::numpunct<char> {
        char do_decimal_point() const override { return ','; }
        char do_thousands_sep() const override { return '.'; }
        std::string do_grouping() const override { return "\3"; }
    };

    TempFolder folder_;
};

class SavedFiles : public testing::Test {
protected:
    /// Saves the project, checks what it can by itself, and returns the scene's picture.
    Image open(std::string (*save)(const std::string&), std::string_view folder_name = "Mes Données/") {
        const TempFolder folder;
        for (const auto& [name, text] : project_files) {
            folder.write(name, save(replaced(text, '@', folder_name)));
        }
        save_png(Image({8, 8}, Rgba8(255, 255, 255)), folder / "Mes Données/page.png");

        const GraphicsSettings settings = load_settings(folder / "graphics.toml");
        EXPECT_EQ(settings.monitor, "Écran 1");
        EXPECT_EQ(settings.window_size, (Size{1280, 1024}));
        const Properties game = Properties::load(folder / "game.toml");
        EXPECT_EQ(game.get<double>("speed"), 1234.5);
        EXPECT_EQ(game.get<std::string>("story"), "un\ndeux");
        EXPECT_TRUE(exists(game.get<std::filesystem::path>("skin")));

        SceneFile::load(device, folder / "scene.toml").draw(target);
        return target.texture().read();
    }

    /// All the text that the library writes.
    static std::string written() {
        const TempFolder folder;
        save_settings({.window_size = {1280, 1024}}, folder / "graphics.toml");
        FontData font{.face = "Wide", .size = 1200, .line_height = 1200};
        font.kind = GlyphKind::distance;
        font.distance_range = 2.5F;
        font.pages.emplace_back(Size{1024, 1}, Rgba8(255, 255, 255));
        save_font(font, folder / "text.fnt", FontForm::text);
        save_font(font, folder / "xml.fnt", FontForm::xml);
        const hlsl::Source source{"float gain = 2.5; float4 main() : SV_Target { return gain * 1234.5; }",
                                  "a.hlsl"};
        return content_of(folder / "graphics.toml") + content_of(folder / "text.fnt") +
               content_of(folder / "xml.fnt") +
               hlsl::compile_standalone(source, {.profile = "ps_4_0"}).listing;
    }

    Device device{strict_device()};
    RenderTarget target{device, {.size = {64, 64}}};
    const Image clean = open(as_it_is);
};

TEST_F(SavedFiles, MeanTheSameAsWindowsAndPeopleSaveThem) {
    EXPECT_TRUE(is_near(clean.at(52, 46), {64, 128, 191}));
    EXPECT_EQ(clean.at(5, 5), Rgba8(255, 255, 255));
    EXPECT_EQ(clean.at(15, 5), Rgba8(255, 255, 255));

    EXPECT_TRUE(matches(open(as_notepad), clean));
    EXPECT_TRUE(matches(open(as_utf16<0>), clean));
    EXPECT_TRUE(matches(open(as_utf16<1>), clean));
    EXPECT_TRUE(matches(open(as_code_page), clean));
    EXPECT_TRUE(matches(open(as_it_is, ".\\MES DONNÉES\\"), clean));
}

TEST_F(SavedFiles, AreReadAndWrittenAlikeUnderADecimalComma) {
    const std::string expected = written();
    EXPECT_THAT(expected, testing::AllOf(testing::HasSubstr("1280"), testing::HasSubstr("distanceRange=2.5"),
                                         testing::HasSubstr("1234.5")));
    const DecimalComma comma;
    ASSERT_STREQ(std::localeconv()->decimal_point, ",");
    EXPECT_TRUE(matches(open(as_it_is), clean));
    EXPECT_EQ(written(), expected);
}

} // namespace
} // namespace southpaw::test
