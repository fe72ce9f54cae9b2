#include "programs/program_test.hpp"

#include <nlohmann/json.hpp>

namespace southpaw::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

class EffectCommands : public ProgramTest {
protected:
    EffectCommands() {
        folder.write("fx/Glow.FX", R"(
            #include "parts\common.fxh"
            float3 Tint : DIFFUSE < string UIName = "The \"tint\""; float UIMax = 0.1; > = {1, 0.2, GREEN};
            struct Lamp { float power; int2 range; }; shared Lamp Lamps[2];
            float4 Shade() : COLOR { return float4(Tint, 1); }
            technique Main < string Script = "Pass=Only;"; > { pass Only { PixelShader = compile ps_2_0 Shade(); } }
            technique Old { pass { VertexShader = asm { vs_1_1 }; } })");
        folder.write("fx/parts/Common.fxh", "#ifndef GREEN\n#define GREEN 0.4\n#endif\n");
        folder.write(
            "one.hlsl",
            "float4x4 m;\nfloat4 Place(float4 p : POSITION) : SV_Position { return mul(p, m) * SCALE; }\n");
    }
};

TEST_F(EffectCommands, APrecompiledEffectDrawsWithItsSourceGone) {
    const Outcome compiled = southpaw({"compile", "fx/Glow.FX", "-D", "GREEN=0.6", "-o", "glow.bin"});
    EXPECT_EQ(compiled.status, 0);
    EXPECT_THAT(compiled.err, HasSubstr("technique 'Old' is not usable"));
    std::filesystem::remove_all(folder / "fx");
    EXPECT_TRUE(matches(render({"glow.bin", "--mesh", "screen", "--size", "5x3"}),
                        Image({5, 3}, Rgba8(255, 51, 153))));

    const auto attempt = [&](const char* option, const char* value) {
        return southpaw({"render", "glow.bin", "-o", "no.png", option, value});
    };
    expect_failure(attempt("--technique", "Old"), 1, "asm");
    expect_failure(attempt("--technique", "Mian"), 1, "did you mean 'Main'?");
    expect_failure(attempt("--set", "Tint=1,2"), 1, "cannot take 2 numbers");
    expect_failure(attempt("-D", "GREEN=1"), 1, "glow.bin: is precompiled");
    const Bytes whole = read_file(folder / "glow.bin");
    write_file(folder / "glow.bin", std::span(whole).first(whole.size() - 1));
    expect_failure(southpaw({"inspect", "glow.bin"}), 1, "glow.bin: ");
}

TEST_F(EffectCommands, ADepfileListsWhatWasRead) {
    folder.write("a b#$.fx", "#include <Common.fxh>\n");
    expect_silent_success(
        southpaw({"compile", "a b#$.fx", "-I", "fx", "-I", "fx/parts", "-o", "a.spfx", "--depfile", "a.d"}));
    const std::string rule = content_of(folder / "a.d");
    EXPECT_THAT(rule, testing::AllOf(HasSubstr("/a.spfx: "), HasSubstr(R"(/a\ b\#$$.fx)"),
                                     HasSubstr("/fx/parts/Common.fxh")));
    EXPECT_EQ(std::ranges::count(rule, '\n'), 3);

    EXPECT_EQ(southpaw({"compile", "fx/Glow.FX", "-o", "a.spfx", "--depfile", "fx/parts/Common.fxh"}).status,
              2);
    EXPECT_THAT(content_of(folder / "fx/parts/Common.fxh"), HasSubstr("GREEN"));
}

TEST_F(EffectCommands, CheckReportsEachFailureAndCounts) {
    folder.write("fx/deeper/broken.fx", "float a = b;\nfloat c = d;");
    const Outcome outcome = southpaw({"compile", "--check", "fx", "gone.fx"});
    expect_failure(outcome, 1, "broken.fx:1:11: error");
    EXPECT_THAT(outcome.err,
                testing::AllOf(HasSubstr("broken.fx:2:11: error"), HasSubstr("gone.fx: cannot be read")));
    EXPECT_THAT(outcome.out, testing::EndsWith("\n1 compiled, 2 failed\n"));
    EXPECT_EQ(southpaw({"compile", "--check", "fx/Glow.FX"}).status, 0);

    folder.write("older", "kept");
    expect_failure(southpaw({"compile", "fx/deeper/broken.fx", "-o", "older"}), 1, "error");
    EXPECT_EQ(content_of(folder / "older"), "kept");
    expect_failure(southpaw({"compile", "fx/Glow.FX"}), 2, "-o OUT");
    expect_failure(southpaw({"compile", "fx/Glow.FX", "-o", "./fx/Glow.FX"}), 2, "would overwrite the input");
}

TEST_F(EffectCommands, InspectGivesTechniquesAndParametersWithNoGpu) {
    const Outcome outcome = southpaw({"inspect", "fx/Glow.FX"}, {"VK_DRIVER_FILES=none.json"});
    expect_silent_success(outcome);
    const json facts = json::parse(outcome.out);
    EXPECT_EQ(facts["parameters"][0],
              json::parse(R"({"name": "Tint", "type": "float3", "elements": 0, "semantic": "DIFFUSE",
        "shared": false, "buffer": "$Globals", "offset": 0, "default": [1, 0.2, 0.4],
        "annotations": {"UIName": "The \"tint\"", "UIMax": 0.1}})"));
    EXPECT_EQ(facts["parameters"][1]["members"][1]["type"], "int2");
    EXPECT_EQ(facts["parameters"][1]["elements"], 2);
    EXPECT_EQ(facts["techniques"][0]["passes"][0]["name"], "Only");
    EXPECT_EQ(facts["techniques"][0]["annotations"]["Script"], "Pass=Only;");
    EXPECT_EQ(facts["techniques"][1]["usable"], false);
}

TEST_F(EffectCommands, FxcTakesBothSpellingsAndWritesEachOutput) {
    expect_silent_success(southpaw({"fxc",     to_utf8(folder / "one.hlsl"),
                                    "/nologo", "/T",
                                    "vs_4_0",  "/E",
                                    "Place",   "/D",
                                    "SCALE=2", "/O3",
                                    "-spirv",  "/Fo",
                                    "a.spv",   "/Fh",
                                    "a.h",     "/Vn",
                                    "placed",  "/Fc",
                                    "a.txt",   "/WX"}));
    expect_silent_success(
        southpaw({"fxc", "-Tvs_4_0", "-EPlace", "-DSCALE=2", "-Zpc", "-spirv", "-Fob.spv", "one.hlsl"}));
    expect_silent_success(
        southpaw({"fxc", "-Tvs_4_0", "-EPlace", "-DSCALE=2", "/Zpr", "-spirv", "-Foc.spv", "one.hlsl"}));
    EXPECT_EQ(read_file(folder / "a.spv"), read_file(folder / "b.spv"));
    EXPECT_NE(read_file(folder / "a.spv"), read_file(folder / "c.spv"));
    EXPECT_THAT(content_of(folder / "a.h"),
                testing::StartsWith("const unsigned char placed[] =\n{\n      3,   2,  35,   7,"));
    EXPECT_THAT(content_of(folder / "a.txt"), HasSubstr("$Globals"));

    expect_silent_success(southpaw({"fxc", "/P", "a.i", "/Ifx/parts", "/DSCALE=123", "one.hlsl"}));
    EXPECT_THAT(content_of(folder / "a.i"), HasSubstr("123"));
}

TEST_F(EffectCommands, FxcWritesDxbcByDefault) {
    const auto compiled = [&](std::vector<std::string> words) {
        words.insert(words.begin(), {"fxc", "one.hlsl", "/Tvs_4_0", "/EPlace", "/DSCALE", "/Fo", "a.cso"});
        expect_silent_success(southpaw(words));
        return content_of(folder / "a.cso");
    };
    EXPECT_THAT(compiled({"/Fc", "a.txt", "/Gec"}),
                testing::AllOf(testing::StartsWith("DXBC"), HasSubstr("RDEF")));
    EXPECT_THAT(content_of(folder / "a.txt"),
                testing::AllOf(HasSubstr("float4x4 m "), HasSubstr("dp4 o0.w, v0.xyzw, cb0[3].xyzw")));
    EXPECT_THAT(compiled({"/Qstrip_reflect", "/Qstrip_debug", "/Zi"}),
                testing::AllOf(HasSubstr("SHDR"), testing::Not(HasSubstr("RDEF"))));
    expect_failure(southpaw({"fxc", "one.hlsl", "/Tvs_4_0", "/EPlace", "/DSCALE", "/Zi"}), 0,
                   "no debugging information");
}

TEST_F(EffectCommands, FxcRefusesByNameWhatItCannotDo) {
    const auto attempt = [&](std::vector<std::string> words) {
        words.insert(words.begin(), {"fxc", "one.hlsl", "/T", "vs_4_0", "/DSCALE"});
        return southpaw(words);
    };
    expect_failure(attempt({"/EPlace", "/Tvs_3_0", "/Fo", "out"}), 1, "Direct3D 9 bytecode");
    expect_failure(attempt({"/Tfx_5_0", "/Fo", "out"}), 2, "compiled effects are not supported");
    expect_failure(attempt({"-spirv", "/Fo", "out"}), 1, "main");
    expect_failure(attempt({"/Gfa"}), 2, "/Gfa is not supported");
    expect_failure(attempt({"/Fh", "out", "/Vn", "a[];"}), 2, "/Vn");
    expect_failure(attempt({"/Fo"}), 2, "/Fo needs a value");
    expect_failure(southpaw({"fxc", "/nowhere/a.hlsl", "/T", "ps_4_0"}), 1, "a.hlsl: cannot be read");
    EXPECT_FALSE(std::filesystem::exists(folder / "out"));

    folder.write("loose.hlsl", "float3 main(float4 c : COLOR) : SV_Target { return c; }");
    expect_failure(southpaw({"fxc", "loose.hlsl", "/Tps_4_0"}), 0, "warning");
    expect_failure(southpaw({"fxc", "loose.hlsl", "/Tps_4_0", "/WX"}), 1, "truncat");
}

} // namespace
} // namespace southpaw::test
