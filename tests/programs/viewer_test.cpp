#include "file_kind.hpp"
#include "programs/program_test.hpp"
#include "subject/image_content.hpp"
#include "support/gpu_test.hpp"
#include "viewer/viewer.hpp"

namespace southpaw::test {
namespace {

using namespace tool;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

std::string painting(const std::string& globals, const std::string& color) {
    return globals + "\nfloat4 Place(float4 p : POSITION) : POSITION { return p; }\n" +
           "float4 Paint() : COLOR { return float4(" + color + ", 1); }\n" +
           R"(float4 White() : COLOR { return 1; }
           #define USING(f) { pass { VertexShader = compile vs_2_0 Place(); PixelShader = compile ps_2_0 f(); } }
           technique Painted USING(Paint)
           technique Blank USING(White))";
}

/// A viewer with no window, whose input is injected.
class Viewing : public testing::Test {
protected:
    void open(PictureArguments arguments, Size size = {32, 32}) {
        arguments.file = to_utf8(folder / arguments.file);
        DeviceDesc device = strict_device();
        device.log = inbox.log(); // Any message of the validation layers is among the warnings.
        viewer.reset();
        app.emplace(AppDesc{.size = size, .gui = true, .headless = true, .device = device});
        viewer.emplace(*app, inbox, arguments);
        step();
    }

    void TearDown() override { EXPECT_THAT(document().warnings(), IsEmpty()); }

    Document& document() { return viewer->document(); }
    Image picture() { return document().picture().read(); }
    Rgba8 middle() {
        const Image shown = picture();
        return shown.at(shown.size().width / 2, shown.size().height / 2);
    }

    void step(std::initializer_list<InputEvent> events = {}) {
        for (const InputEvent& event : events) {
            app->inject(event);
        }
        viewer->run(*app->next_frame());
    }
    void press(Key key) { step({KeyEvent{key}, KeyEvent{key, false}}); }
    void drag(Vec2 from, Vec2 to) {
        for (const InputEvent& event : std::initializer_list<InputEvent>{
                 PointerEvent{from}, MouseButtonEvent{}, PointerEvent{to}, MouseButtonEvent{.down = false}}) {
            step({event});
        }
        step();
    }

    /// With a later time, as a file system's clock may be too coarse to tell two saves apart.
    void save(const std::string& name, const std::string& text) {
        std::filesystem::last_write_time(folder.write(name, text), stamp += std::chrono::seconds(2));
        for (int i = 0; viewer && i < 11; ++i) { // Two looks.
            step();
        }
    }

    TempFolder folder;
    std::filesystem::file_time_type stamp = std::filesystem::file_time_type::clock::now();
    WarningInbox inbox;
    std::optional<App> app;
    std::optional<Viewer> viewer;
};

TEST_F(Viewing, ABrokenEditKeepsTheLastGoodPictureUntilItIsMended) {
    save("color.fxh", "#define PAINT 1, 0, 0");
    save("a.fx", painting("#include \"color.fxh\"", "PAINT"));
    open({.file = "a.fx", .mesh = "screen"});
    EXPECT_EQ(middle(), red);
    save("color.fxh", "#define PAINT oops");
    EXPECT_THAT(document().errors(), ElementsAre(HasSubstr("oops")));
    EXPECT_EQ(middle(), red);
    save("a.fx", painting("#include \"later.fxh\"", "PAINT"));
    EXPECT_THAT(document().errors(), ElementsAre(HasSubstr("later.fxh")));
    save("later.fxh", "#define PAINT 0, 1, 0");
    EXPECT_THAT(document().errors(), IsEmpty());
    EXPECT_EQ(middle(), green);

    // This compiles, and fails only when it is drawn.
    save("later.fxh", "#define PAINT 0, 0, 1\nfloat S : StandardsGlobal < string Script = \"Paint=It\"; >;");
    EXPECT_THAT(document().errors(), ElementsAre(HasSubstr("not supported")));
    EXPECT_EQ(middle(), green);
}

TEST_F(Viewing, ValuesLastUntilTheFileSaysOtherwise) {
    save("a.fx", painting("float R = 0, G = 0, B = 0;", "R, G, B"));
    open({.file = "a.fx", .settings = {"R=1"}, .mesh = "screen"});
    document().set({"G", "1"});
    document().set({"B", "1"});
    save("a.fx", painting("float Extra, R = 0, G = 0.2, Blue = 0.4;", "R, G, Blue"));
    EXPECT_EQ(middle(), Rgba8(255, 51, 102));
    EXPECT_THAT(document().warnings(), ElementsAre(HasSubstr("'B' is dropped")));
    document().unset("R");
    step();
    EXPECT_EQ(middle(), Rgba8(0, 51, 102));
    document().set_technique(1);
    save("a.fx", painting("", "0, 0, 0"));
    EXPECT_EQ(middle(), white);
}

TEST_F(Viewing, ASliderFollowsItsAnnotationsAndATextureTakesADrop) {
    save("a.fx", painting(R"(float4x4 W : World; float Hidden < string UIWidget = "None"; >;
        float Level < float UIMin = 0.2; float UIMax = 0.6; float UIStep = 0.2; > = 0.2;
        sampler Map;)",
                          "Level, tex2D(Map, 0).g, 0"));
    save_png(Image({1, 1}, green), folder / "green.png");
    open({.file = "a.fx", .mesh = "screen"}, {840, 300});
    constexpr float first_row = 236;
    drag({180, first_row}, {255, first_row});
    EXPECT_EQ(middle().r, 102);
    drag({180, first_row}, {700, first_row});
    EXPECT_EQ(middle().r, 153);
    step({PointerEvent{Vec2(200, first_row + 28)}, DropEvent{folder / "green.png"}});
    EXPECT_EQ(middle(), Rgba8(153, 255, 0));
    drag({30, first_row}, {30, first_row});
    EXPECT_EQ(middle(), Rgba8(51, 255, 0));
}

TEST_F(Viewing, DroppedFilesKeepWhatGoesWithThem) {
    save_png(Image({2, 2}, red), folder / "a.png");
    save_png(Image({2, 2}, blue), folder / "b.png");
    save("turn.hlsl", "sampler s; float4 main(float2 uv : TEXCOORD) : COLOR { return tex2D(s, uv).brga; }");
    save("notes.txt", "Remember the milk, and the eggs.");
    open({.file = "a.png"});
    press(Key::page_down);
    EXPECT_EQ(middle(), blue);
    step({DropEvent{folder / "turn.hlsl"}});
    EXPECT_EQ(middle(), red);
    step({DropEvent{folder / "notes.txt"}});
    EXPECT_THAT(document().errors(), ElementsAre(HasSubstr("is not a model")));
    step({DropEvent{folder / "a.png"}});
    EXPECT_EQ(middle(), green);
    EXPECT_THAT(document().errors(), IsEmpty());
}

TEST_F(Viewing, TheSphereIsSeenFromTheSideThatItsEffectLights) {
    save("lit.fx", R"(
        float4x4 Transform : WorldViewProjection;
        float3 Lamp : SEMANTIC < string Object = "PointLight0"; > = {0, 0, Z};
        float4 Place(float4 p : POSITION, inout float3 normal : NORMAL) : POSITION { return mul(p, Transform); }
        float4 Shade(float3 normal : NORMAL) : COLOR { return float4(dot(normal, Lamp) * SIGN > 0, 0, 0, 1); }
        technique { pass { VertexShader = compile vs_3_0 Place(); PixelShader = compile ps_3_0 Shade(); } })");
    for (const auto& defines :
         std::vector<std::vector<std::string>>{{"SEMANTIC=Position", "SIGN=1", "Z=5"},
                                               {"SEMANTIC=Position", "SIGN=1", "Z=-5"},
                                               {"SEMANTIC=Direction", "SIGN=-1", "Z=-1"}}) {
        open({.file = "lit.fx", .preprocessor = {defines}});
        EXPECT_EQ(middle(), red) << defines[0] << ' ' << defines[2];
    }
}

TEST_F(Viewing, ASceneIsOrbitedAndReloaded) {
    const auto scene = [](const std::string& background) {
        return "version = 1\nbackground = '" + background + "'\n[[object]]\nshape = 'box'\n";
    };
    save("a.toml", scene("#0000ff"));
    open({.file = "a.toml"});
    const Image first = picture();
    EXPECT_EQ(first.at(0, 0), blue);
    drag({2, 2}, {60, 30});
    EXPECT_FALSE(matches(picture(), first, 8));
    press(Key::home);
    EXPECT_TRUE(matches(picture(), first));
    save("a.toml", scene("#00ff00"));
    EXPECT_EQ(picture().at(0, 0), green);
}

TEST_F(Viewing, AnImageShowsItsMipsFacesAndChannels) {
    save_png(four_colors(), folder / "a.png");
    open({.file = "a.png"});
    Image cube(ImageDesc{.size = {2, 2}, .kind = ImageKind::cube, .layers = 6, .mips = 2});
    for (int i = 0; i < 12; ++i) {
        const ImageLevel level = cube.desc().level(i % 2, i / 2);
        for (std::size_t byte = 0; byte < level.byte_count; ++byte) {
            cube.bytes()[level.offset + byte] =
                static_cast<std::byte>(std::array{10 * i, 7, 9, 255}[byte % 4]);
        }
    }
    const auto content = std::make_shared<ImageContent>(app->device(), cube);
    Frame frame(app->device());
    const auto shown = [&](const ImageChoice& choice) {
        content->choose(choice);
        frame.begin({.pixels = {8, 6}});
        Subject{.content = content}.draw(frame, {});
        return frame.target().texture().read();
    };
    EXPECT_EQ(shown({.mip = 1, .layer = 3}).at(4, 3), Rgba8(70, 7, 9));
    EXPECT_EQ(shown({.mip = 5, .layer = 9}).at(4, 3), Rgba8(110, 7, 9));
    EXPECT_EQ(shown({.channels = {false, true, false, false}}).at(4, 3), Rgba8(7, 7, 7));
    EXPECT_EQ(shown({.layer = 1, .channels = {true, false, true, false}}).at(4, 3), Rgba8(20, 0, 9));
    EXPECT_EQ(shown({.unfolded = true}).at(2, 0), Rgba8(40, 7, 9)); // +y is on top.
    EXPECT_EQ(content->texel_at({7, 2})->layer, 5);
    EXPECT_FALSE(content->texel_at({0, 0}));
}

TEST(FileKinds, PrecompiledEffectsAreListedAndHeadersAreNot) {
    const TempFolder folder;
    const auto source = folder.write("a.fx", "");
    const auto precompiled = folder.write("b.spfx", "");
    folder.write("c.fxh", "");
    EXPECT_THAT(files_beside(source, true), ElementsAre(source, precompiled));
}

TEST(ParameterHints, ComeFromEitherKindOfAnnotationOrElseTheName) {
    const hlsl::EffectData data = hlsl::compile_effect({R"(
        float A < string uiname = "Gloss"; float UIMin = 8; float UIMax = 2; >;
        int B < string SasUiEnum = "Off, Low,High"; int SasUiMax = 2; int SasUiSteps = 2; >;
        float3 C < string SasUiControl = "ColorPicker"; bool SasUiVisible = false; >;
        float3 FogColour; float3 D : Diffuse; float3 Wind; float T : Time;)"});
    const auto hints = [&](int index) { return hints_for(data.parameters.at(index)); };
    EXPECT_EQ(hints(0).label, "Gloss");
    EXPECT_TRUE(hints(0).range->least == 2 && hints(0).range->most == 8);
    EXPECT_THAT(hints(1).options, ElementsAre("Off", "Low", "High"));
    EXPECT_EQ(hints(1).step, 1);
    EXPECT_TRUE(hints(2).is_color && hints(2).hidden);
    EXPECT_TRUE(hints(3).is_color && hints(4).is_color && !hints(4).hidden);
    EXPECT_FALSE(hints(5).is_color || hints(5).range || hints(5).hidden);
    EXPECT_TRUE(hints(6).hidden);
}

} // namespace
} // namespace southpaw::test
