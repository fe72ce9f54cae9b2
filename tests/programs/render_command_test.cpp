#include "programs/program_test.hpp"

#include <nlohmann/json.hpp>

namespace southpaw::test {
namespace {

using RenderCommand = ProgramTest;

constexpr std::string_view probe_effect = R"(
#include "scale.fxh"
float4x4 Transform : WorldViewProjection;
float Seconds : Time;
float2 Extra = {0, 1};
Texture2D Map;
SamplerState Nearest { Filter = MIN_MAG_MIP_POINT; };
struct Varying { float4 position : SV_Position; float2 uv : TEXCOORD; };
Varying Place(float4 p : POSITION, float2 uv : TEXCOORD) { Varying v = {mul(p, Transform), uv}; return v; }
float4 Values(Varying v) : SV_Target { return float4(Seconds, SCALE * AMOUNT, Extra); }
float4 Textured(Varying v) : SV_Target { return Map.Sample(Nearest, v.uv); }
VertexShader Placed = CompileShader(vs_4_0, Place());
technique10 First { pass { SetVertexShader(Placed); SetPixelShader(CompileShader(ps_4_0, Values())); } }
technique10 Second { pass { SetVertexShader(Placed); SetPixelShader(CompileShader(ps_4_0, Textured())); } }
)";

TEST_F(RenderCommand, AnImageComesOutAsItWentIn) {
    std::mt19937 random(13);
    const Image image = noise({37, 21}, random);
    save_png(image, folder / "é noise.PNG");
    EXPECT_TRUE(matches(render({"é noise.PNG"}), image));

    save_png(Image({2, 2}, Rgba8(255, 0, 0, 128)), folder / "half.png");
    EXPECT_TRUE(is_near(render({"half.png", "--background", "0,0,0,0"}).at(0, 0), {255, 0, 0, 128}));
    const Image fitted = render({"half.png", "--size", "8x4", "--background", "0,0,255"});
    EXPECT_TRUE(matches(fitted, [](int x, int) { return x >= 2 && x < 6 ? Rgba8(128, 0, 127) : blue; }, 1));
}

TEST_F(RenderCommand, AnEffectTakesItsOptions) {
    folder.write("probe.fx", probe_effect);
    folder.write("more/Scale.fxh", "#define SCALE 0.1\r\n");
    save_png(four_colors(), folder / "colors.png");
    const auto with = [&](std::vector<std::string> options) {
        options.insert(options.end(), {"-D", "AMOUNT=4", "-I", "more", "probe.fx", "--size", "16x16"});
        return render(options);
    };
    EXPECT_TRUE(matches(with({"--mesh", "screen", "--time", "0.2", "--set", "Extra=0.6, 0.8"}),
                        Image({16, 16}, Rgba8(51, 102, 153, 204))));
    EXPECT_TRUE(matches(with({"--mesh", "screen", "--technique", "Second", "--set", "Map=colors.png"}),
                        [](int x, int y) { return four_colors().at(x / 8, y / 8); }));
    for (const char* mesh : {"cube", "sphere", "plane", "torus"}) {
        const int covered = count_pixels(with({"--mesh", mesh}), Rgba8(0, 102, 0));
        EXPECT_TRUE(covered > 15 && covered < 200) << mesh << " covers " << covered;
    }
}

TEST_F(RenderCommand, AModelIsFramedLitAndSmoothedOnRequest) {
    const std::string paw = to_utf8(source_folder() / "examples/assets/paw.x");
    const auto is_edge = [](Rgba8 p) { return p.a > 0 && p.a < 255; };
    const Image plain = render({paw, "--size", "64x64", "--background", "0,0,0,0"});
    EXPECT_GT(count_pixels(plain, [](Rgba8 p) { return p.r > 100; }), 200);
    EXPECT_EQ(count_pixels(plain, is_edge), 0);
    EXPECT_GT(
        count_pixels(render({paw, "--size", "64x64", "--background", "0,0,0,0", "--samples", "4"}), is_edge),
        30);
}

TEST_F(RenderCommand, EverySampleModelIsDrawnWholeAndInColour) {
    SKIP_WITHOUT_SAMPLES();
    for (const char* name : {"castle/building_castle_blue.gltf", "cup/cup.obj", "dwarf/Dwarf.x",
                             "greenman/greenman.glb", "teapot/teapot.x", "tiger/tiger.x"}) {
        const Image picture = render(
            {to_utf8(samples_folder() / "models" / name), "--size", "96x96", "--background", "0,0,0,0"});
        EXPECT_GT(count_pixels(picture, [](Rgba8 p) { return p.a == 255 && p.r + p.g + p.b > 60; }), 300)
            << name;
        for (int i = 0; i < 96; ++i) {
            ASSERT_EQ(picture.at(i, 0).a + picture.at(i, 95).a + picture.at(0, i).a + picture.at(95, i).a, 0)
                << name;
        }
    }
}

TEST_F(RenderCommand, TextStartsAtTheTopLeft) {
    save_png(Image({2, 2}, white), folder / "page.png");
    folder.write("box.fnt",
                 "info face=box size=4\ncommon lineHeight=4 base=3 pages=1\npage id=0 file=\"page.png\"\n"
                 "char id=233 x=0 y=0 width=2 height=2 xoffset=1 yoffset=1 xadvance=4 page=0\n");
    EXPECT_TRUE(matches(render({"box.fnt", "--text", "éé\né", "--size", "8x8"}), [](int x, int y) {
        return (x % 4 == 1 || x % 4 == 2) && (y % 4 == 1 || y % 4 == 2) && (x < 4 || y < 4) ? white : black;
    }));
}

TEST_F(RenderCommand, ASequenceIsNumberedAndShowsItsProgress) {
    folder.write("clock.fx", "float T : Time; float4 main() : COLOR { return float4(T, 0, 0, 1); }");
    const auto sequence = [&](const std::string& output, const std::string& frames) {
        return southpaw({"render", "clock.fx", "--mesh", "screen", "--size", "4x4", "--time", "0.2", "--fps",
                         "25", "--frames", frames, "-o", output});
    };
    const Outcome outcome = sequence("out.png", "20");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.err, testing::HasSubstr("20 of 20 frames"));
    for (int i = 0; i < 20; ++i) {
        const Image frame =
            load_image(folder / ((i < 10 ? "out_000" : "out_00") + std::to_string(i) + ".png"));
        EXPECT_TRUE(is_near(frame.at(1, 1), Color{0.2F + 0.04F * static_cast<float>(i), 0, 0})) << i;
    }
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 21);
    EXPECT_THAT(sequence("out_%04d.png", "2").err,
                testing::HasSubstr("'out_0002.png' is left from a longer"));
    EXPECT_EQ(sequence("wide%010d.png", "1").status, 0);
    EXPECT_TRUE(exists(folder / "wide0000000000.png"));
    expect_failure(sequence("nowhere/out.png", "9"), 1, "out_0000.png: cannot be written");
    expect_failure(sequence("out.png", "0"), 2, "--frames");
    expect_failure(southpaw({"render", "clock.fx", "-o", "a.png", "--fps", "9"}), 2, "--frames");
}

TEST_F(RenderCommand, ASceneHasItsOwnSizeAndKeepsItsInputs) {
    save_png(Image({2, 2}, red), folder / "red.png");
    folder.write("a.toml",
                 "version = 1\nsize = [6, 4]\nbackground = '#0000ff'\n[[sprite]]\nimage = 'red.png'\n");
    EXPECT_TRUE(
        matches(render({"a.toml"}), paint({6, 4}, [](int x, int y) { return x < 2 && y < 2 ? red : blue; })));
    EXPECT_EQ(render({"a.toml", "--background", "0,255,0"}).at(5, 3), green);
    expect_failure(southpaw({"render", "a.toml", "-o", "red.png"}), 2, "would overwrite the input");
    folder.write("b.toml", "version = 1\nbakground = '#0000ff'\n");
    expect_failure(southpaw({"render", "b.toml", "-o", "out.png"}), 1, "b.toml:2");
}

TEST_F(RenderCommand, AModelPlaysItsFirstClipBeforeAStillCamera) {
    const auto at = [&](const std::string& time) {
        return render(
            {to_utf8(source_folder() / "examples/assets/flower.x"), "--size", "48x48", "--time", time});
    };
    EXPECT_FALSE(matches(at("0"), at("0.7"), 8));
}

TEST_F(RenderCommand, AnObjFileMayBeInDirect3DsAxes) {
    folder.write("a.obj",
                 "v 0 0 0\nv 0 1 0\nv 1 0 0\nf 1 2 3\n"); // Clockwise, from a Direct3D camera's side.
    const auto covered = [&](const char* axes) {
        return count_pixels(render({"a.obj", "--size", "16x16", "--obj-axes", axes}),
                            [](Rgba8 p) { return p != black; });
    };
    EXPECT_GT(covered("direct3d"), 20);
    EXPECT_EQ(covered("standard"), 0);
}

TEST_F(RenderCommand, APostEffectWorksOnAnyPicture) {
    folder.write("negative.hlsl",
                 "sampler s; float4 main(float2 uv : TEXCOORD) : COLOR { return 1 - tex2D(s, uv); }");
    save_png(Image({3, 2}, Rgba8(10, 20, 30)), folder / "a.png");
    EXPECT_TRUE(matches(render({"a.png", "--effect", "negative.hlsl"}), Image({3, 2}, Rgba8(245, 235, 225))));
    EXPECT_EQ(render({"negative.hlsl", "--size", "16x16"}).at(0, 0), white);
    EXPECT_EQ(render({"negative.hlsl", "--size", "16x16", "--mesh", "cube"}).at(0, 0), black);
    EXPECT_EQ(render({"negative.hlsl", "--size", "16x16", "--mesh", "cube", "--post"}).at(0, 0), white);
    // Its script leaves what is not bright alone.
    EXPECT_TRUE(matches(render({"a.png", "--effect", to_utf8(source_folder() / "examples/assets/bloom.fx")}),
                        load_image(folder / "a.png")));
}

TEST_F(RenderCommand, BadInputNamesTheFileAndLeavesOlderOutputAlone) {
    const Bytes paw = read_file(source_folder() / "examples/assets/paw.x");
    write_file(folder / "cut.x", std::span(paw).first(paw.size() / 2));
    save_png(four_colors(), folder / "good.png");
    write_file(folder / "cut.png", std::span<const std::byte>(read_file(folder / "good.png")).first(50));
    folder.write("bad.fx", "float4 f() : SV_Target {\n    return nothing;\n}\ntechnique10 T { pass { "
                           "SetPixelShader(CompileShader(ps_4_0, f())); } }");
    folder.write("notes.txt", "Remember the milk, and the eggs.");
    folder.write("out.png", "older");
    const auto attempt = [&](const std::string& file, const std::vector<std::string>& environment = {}) {
        return southpaw({"render", file, "-o", "out.png"}, environment);
    };
    expect_failure(attempt("gone.obj"), 1, "gone.obj: cannot be read: No such file");
    expect_failure(attempt("cut.x"), 1, "cut.x");
    expect_failure(attempt("cut.png"), 1, "cut.png: ");
    expect_failure(attempt("bad.fx"), 1, "bad.fx:2:12: error");
    expect_failure(attempt("notes.txt"), 1, "notes.txt: is not a model");
    expect_failure(attempt("good.png", {"SOUTHPAW_ADAPTER=Voodoo"}), 1, "no usable adapter has 'Voodoo'");
    expect_failure(southpaw({"render", "good.png", "-o", "nowhere/out.png"}), 1,
                   "nowhere/out.png: cannot be written");
    if (!on_windows) { // Windows always has Direct3D and a desktop.
        expect_failure(attempt("good.png", {"VK_DRIVER_FILES=none.json"}), 1, "no usable adapter");
        expect_failure(attempt("good.png", {"SOUTHPAW_BACKEND=d3d11"}), 1, "no d3d11 back end");
        expect_failure(southpaw({"view", "good.png"}, {"DISPLAY="}), 1, "cannot open a window");
    }
    EXPECT_EQ(read_file(folder / "out.png").size(), 5U);
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 6);
}

TEST_F(RenderCommand, AWrongCallHasStatusTwo) {
    const auto attempt = [&](const std::string& option, const std::string& value) {
        return southpaw({"render", "a.png", "-o", "b.png", option, value});
    };
    expect_failure(attempt("--size", "12"), 2, "--size takes WxH");
    expect_failure(attempt("--size", "0x5"), 2, "from 1 to 16384");
    expect_failure(attempt("--background", "1,2,300"), 2, "from 0 to 255");
    expect_failure(attempt("--time", "soon"), 2, "--time");
    expect_failure(attempt("--backend", "glide"), 2, "--backend");
    expect_failure(attempt("--text", "hi"), 2, "--text is only for a font");
    expect_failure(southpaw({"render", "a.png"}), 2, "--output is required");
    expect_failure(southpaw({"render", "a.png", "-o", "b.jpg"}), 2, "writes PNG files");
    expect_failure(southpaw({"paint"}), 2, "there is no command 'paint'");
    EXPECT_THAT(southpaw({"--help"}).out, testing::HasSubstr("render"));
}

TEST_F(ProgramTest, InfoListsAdaptersForPeopleAndAsJson) {
    const Outcome outcome = southpaw({"info", "--json"}, {"DISPLAY="});
    expect_silent_success(outcome);
    const auto info = nlohmann::json::parse(outcome.out);
    const nlohmann::json& adapter = info.at("adapters").at(0);
    EXPECT_GE(adapter.at("limits").at("texture_side"), 4096);
    EXPECT_THAT(adapter.at("sample_counts").get<std::vector<int>>(), testing::IsSupersetOf({1, 4}));
    EXPECT_EQ(info.at("monitors").empty(), !on_windows);
    EXPECT_THAT(southpaw({"info"}).out, testing::HasSubstr(adapter.at("name").get<std::string>()));
}

} // namespace
} // namespace southpaw::test
