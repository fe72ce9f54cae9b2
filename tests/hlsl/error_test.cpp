#include "compiling.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"

#include <fmt/core.h>

namespace southpaw::test {
namespace {

using hlsl::CompileError;
using Cases = std::initializer_list<std::pair<std::string_view, std::string_view>>;

std::string repeat(std::string_view text, int count) {
    std::string all;
    for (int i = 0; i < count; ++i) {
        all += fmt::format(fmt::runtime(text), i, i + 1);
    }
    return all;
}

TEST(Errors, ShowFileLineColumnAndSource) {
    EXPECT_EQ(
        error_from([] {
            effect_of("float tint;\nfloat f() {\n\t/* é */ return tinn;\n}\nint g() { return 1 }\nfloat3 h = "
                      "float2(1, 2);");
        }),
        "folder/test.fx:5:20: error: expected ';' before '}'\nint g() { return 1 }\n                   ^\n"
        "folder/test.fx:6:12: error: cannot convert float2 to float3\nfloat3 h = float2(1, 2);\n           "
        "^");
    EXPECT_EQ(error_from([] { effect_of("float tint;\nfloat f() {\n\t/* é */ return tinn; // \x1b\n}"); }),
              "folder/test.fx:3:17: error: unknown name 'tinn'; did you mean 'tint'?\n\t/* é */ return tinn; "
              "// \\x1b\n\t               ^");
}

TEST(Errors, AreReportedOnceEachAndUpToALimit) {
    const std::string message = error_from(
        [] { effect_of("Missing m; void f() { float x = m.a + m.b * 2; x.y; if (x) { y = 1; } }"); });
    EXPECT_EQ(std::ranges::count(message, '^'), 3) << message;
    EXPECT_ERROR(CompileError, "stopped after 50 errors", effect_of(repeat("int a{} = b;\n", 1000)));
}

TEST(Errors, WarningsCanBeSilencedOrMadeErrors) {
    constexpr std::string_view text = "float2 a = float3(1, 2, 3);";
    std::string log;
    const Log sink([&](LogLevel, std::string_view message) { log += message; });
    effect_of(fmt::format("#pragma warning(disable : 3206)\n{}", text), {.log = sink});
    effect_of(text, {.log = sink});
    EXPECT_EQ(log, "folder/test.fx:1:12: implicit truncation of float3 to float2");
    EXPECT_ERROR(CompileError, "error: implicit truncation", effect_of(text, {.warnings_as_errors = true}));
}

TEST(Errors, WrongEffectsAreRefused) {
    const Cases cases{
        {"#include \"gone.fxh\"", "cannot find the included file 'gone.fxh'"},
        {"#if 1", "no #endif"},
        {"#else", "has no #if"},
        {"#if 1 / 0\n#endif", "divides by zero"},
        {"#if\n#endif", "expected an integer"},
        {"#error don't do that", "#error don't do that"},
        {"#import x", "unknown directive"},
        {"#define F(a) a\nF(1, 2)", "takes 1 arguments, not 2"},
        {"#define F(a) a\nF(1", "no closing ')'"},
        {"#define F(", "parameter names"},
        {"/* open", "comment has no end"},
        {"string s = \"open;", "no closing quote"},
        {"float a = 1x;", "not a number"},
        {"float a @;", "before '@'"},
        {"void f() {", "the file ends"},
        {"float if;", "expected a name"},
        {"flaot a;", "unknown type 'flaot'"},
        {"void a;", "cannot be void"},
        {"float a; int a;", "already declared"},
        {"struct S { int a, a; };", "already a member"},
        {"struct S { S s; };", "unknown type"},
        {"const int n = 2; float a[n];", "'static const'"},
        {"float a[0];", "from 1 to 65536"},
        {"float a[];", "needs a length"},
        {"float3 a = { 1, 2 };", "needs 3 components, not 2"},
        {"float2 a[] = { 1, 2, 3 };", "needs 4 components"},
        {"vector<float, 5> a;", "sizes from 1 to 4"},
        {"Texture2D<float4x4> t;", "one to four numbers"},
        {"float a = \"text\";", "cannot convert string"},
        {"static uniform float a;", "both static and a uniform"},
        {"static float a[2]; float b = a[2];", "index 2 is out of range"},
        {"void f() {} void f() {}", "already defined"},
        {"void f(); int f();", "another result"},
        {"int f() {}", "must return a value"},
        {"int f(int n) { return f(n - 1); }", "no recursion"},
        {"void f(int a, float b) {} void f(float a, int b) {} void g() { f(1, 1); }", "equally well"},
        {"cbuffer C { float4 a : packoffset(c0); float b : packoffset(c0.y); }", "overlaps"},
        {"cbuffer C { float3 a : packoffset(c0.z); }", "must start a register"},
        {"float a : register(q0);", "expected a register"},
        {"technique { pass { ZEnabled = true; } }", "unknown state 'ZEnabled'; did you mean 'ZEnable'"},
        {"technique { pass { CullMode = Back; } }", "unknown value 'Back'"},
        {"technique { pass { ZFunc = 9; } }", "9 is not a value of ZFunc"},
        {"technique { pass { ColorOp[8] = Add; } }", "from 0 to 7"},
        {"technique { pass { SetShader(0); } }", "cannot call 'SetShader'"},
        {"technique { pass { PixelShader = compile ps_9_0 f(); } }", "unknown profile"},
        {"technique { pass { PixelShader = compile ps_2_0 f(); } }", "unknown function 'f'"},
        {"void f(uniform int n) {} technique { pass { PixelShader = compile ps_2_0 f(); } }",
         "no form of 'f' takes ()"},
        {"void f() {} technique { pass { PixelShader = compile vs_2_0 f(); } }",
         "PixelShader cannot be set to VertexShader"},
        {"PixelShader a[2]; technique { pass { PixelShader = a[2]; } }", "index 2 is out of range"},
        {"float t; sampler s = sampler_state { Texture = <t>; };", "Texture cannot be set to float"},
        {"BlendState b { CullMode = None; };", "unknown state"},
        {"Texture2D t; technique { pass { ZEnable = t.Load(0).x; } }", "with resources"},
    };
    for (const auto& [text, cause] : cases) {
        EXPECT_ERROR(CompileError, cause, effect_of(text)) << text;
    }
}

TEST(Errors, WrongStatementsAreRefused) {
    const Cases cases{
        {"v.xq;", "not a swizzle"},
        {"v.xg;", "not a swizzle"},
        {"v.xy.z;", "not a swizzle"},
        {"v.xx = 1;", "repeats a component"},
        {"s.b;", "unknown member 'b'"},
        {"s = 0;", "cannot convert int to S"},
        {"s + s;", "cannot be applied"},
        {"v & 1;", "cannot be applied"},
        {"(float4)v.xy;", "cannot cast"},
        {"v.xy = (float3x3)0;", "cannot convert"},
        {"1 = 2;", "not something that can be assigned"},
        {"fixed++;", "is constant"},
        {"sincos(1, fixed, v.x);", "is constant"},
        {"const int c;", "needs a value"},
        {"if (v) {}", "must be a scalar"},
        {"break;", "not in a loop"},
        {"switch (n) { case 1: n++; case 2: break; }", "must end in 'break'"},
        {"switch (n) { case 1: case 1: break; }", "already has this case"},
        {"switch (n) { case n: break; }", "must be constant"},
        {"return;", "must return a value"},
        {"{ int inner; } inner;", "unknown name"},
        {"dot(v);", "no form of 'dot' takes (float4)"},
        {"lenght(v);", "did you mean 'length'"},
        {"tex2D(t[0], 0);", "no form"},
        {"t[0].Foo();", "no method"},
        {"t[0].SampleCmp(plain, 0, 0);", "no form"},
        {"t[0][uint2(0, 0)] = 1;", "cannot be written"},
        {"s[0];", "cannot be indexed"},
        {"v = t[n].Load(0);", "must be known"},
        {"v = t[2].Load(0);", "out of range"},
        {"v[4] = 1;", "out of range"},
        {"v = t[0].Sample(plain, 0, n);", "texel offset"},
        {"v = tex2D(plain, 0) + texCUBE(plain, 0);", "two kinds"},
        {"v = whole.Sample(plain, 0);", "cannot be sampled"},
        {"v = target[uint2(0, 0)];", "one component"},
        {"target[uint2(0, 0)].x = 1;", "written whole"},
        {"int local; InterlockedAdd(local, 1);", "needs a group-shared"},
        {"GroupMemoryBarrier();", "only a compute shader"},
        {"v = pool;", "only a compute shader"},
        {"v = absent();", "has no body"},
        {"v = sometimes(n);", "not every path"},
        {"v = ping(n);", "no recursion"},
        {"asm { }; ", "not supported"},
    };
    for (const auto& [body, cause] : cases) {
        const std::string text = fmt::format(R"(
            struct S {{ float a; }}; static const float fixed = 1; int n; groupshared float pool;
            Texture2D t[2]; Texture2D<uint> whole; RWTexture2D<float4> target; SamplerState plain;
            float absent(); float sometimes(int x) {{ if (x) return 1; }} int ping(int x); int pong(int x) {{ return ping(x); }} int ping(int x) {{ return pong(x); }}
            float4 main() : SV_Target {{ float4 v = 0; S s; {} return v; }})",
                                             body);
        EXPECT_ERROR(CompileError, cause, shader_of("ps_5_0", text)) << body;
    }
}

TEST(Errors, WrongEntryPointsAreRefused) {
    const std::initializer_list<std::array<std::string_view, 3>> cases{
        {"ps_6_0", "", "unknown profile"},
        {"hs_5_0", "", "hull shaders are not supported"},
        {"ps_4_0", "void Main() {}", "did you mean 'Main'"},
        {"ps_4_0", "float4 main() { return 0; }", "needs a semantic"},
        {"ps_4_0", "float4 main() : TEXCOORD { return 0; }", "not an output"},
        {"ps_4_0", "float4 main() : SV_Target8 { return 0; }", "only 8"},
        {"vs_4_0", "void main(out float a : A, out float b : a0) {}", "two outputs"},
        {"vs_4_0", "void main(float a : SV_Positon) {}", "not an input"},
        {"vs_4_0", "void main() { discard; }", "only a pixel shader"},
        {"vs_3_0", "sampler s; float4 main() : POSITION { return tex2D(s, 0); }",
         "only a pixel shader can use 'tex2D'"},
        {"vs_4_0", "void main(out float a[33] : A) {}", "at most 32"},
        {"cs_5_0", "void main() {}", "[numthreads]"},
        {"cs_5_0", "[numthreads(64, 64, 1)] void main() {}", "at most 1024"},
        {"cs_5_0", "groupshared int a[5000], b[5000]; [numthreads(1, 1, 1)] void main() { a[0] = b[0]; }",
         "the limit is 32768"},
        {"gs_4_0", "[maxvertexcount(1)] void main() {}", "needs an array of vertices"},
        {"ps_4_0",
         "Buffer a : register(t1), b : register(t1); float4 main() : SV_Target { return a[0] + b[0]; }",
         "something else too"},
        {"ps_4_0", "sampler s : register(s16); float4 main() : SV_Target { return tex2D(s, 0); }",
         "out of range"},
    };
    for (const auto& [profile, text, cause] : cases) {
        EXPECT_ERROR(CompileError, cause, shader_of(profile, text)) << text;
    }
}

TEST(Errors, InputPastALimitIsRefused) {
    const auto in_function = [](const std::string& body) { return "void f(int a) { " + body + " }"; };
    const auto compiled = [](const std::string& functions, std::string_view call) {
        return fmt::format("int u; {} int g() : SV_Target {{ return {}; }} technique {{ pass {{ PixelShader "
                           "= compile ps_4_0 g(); }} }}",
                           functions, call);
    };
    constexpr int many = 20000;
    const std::initializer_list<std::pair<std::string, std::string_view>> cases{
        {in_function(repeat("(", many)), "nested too deeply"},
        {in_function(repeat("{{", many)), "nested too deeply"},
        {in_function(repeat("!", many)), "nested too deeply"},
        {in_function(repeat("a = ", many)), "nested too deeply"},
        {in_function(repeat("if (a) {{}} else ", many)), "nested too deeply"},
        {in_function(repeat("a + ", many)), "too long"},
        {in_function("a" + repeat(".x", many)), "too long"},
        {repeat("struct {{", many), "nested too deeply"},
        {"int a = " + repeat("{{", many), "nested too deeply"},
        {repeat("int a < ", many), "nested too deeply"},
        {"#if " + repeat("-(", many), "nested too deeply"},
        {"int " + repeat("a", many), "name is too long"},
        {"#define F(a) a\n" + repeat("F(", 300) + repeat(")", 300), "nested too deeply"},
        {repeat("#define M{0} M{1} M{1}\n", 60) + "M0", "expand to too much"},
        {"#define F(a) a##a\n" + repeat("F(", 60) + "x" + repeat(")", 60), "expand to too much"},
        {"static float a[65536][65536];", "too large"},
        {"float4 a[5000];", "the limit is 65536 bytes"},
        {"struct S0 {};" + repeat("struct S{1} {{ S{0} a, b; }};", 100), "too large"},
        {compiled("int f0(int a) { return a * a; }" +
                      repeat("int f{1}(int a) {{ return f{0}(f{0}(a)); }}", 40),
                  "f40(u)"),
         "too large"},
        {compiled("int f0(int a) { return a; }" + repeat("int f{1}(int a) {{ return f{0}(a); }}", 2000),
                  "f2000(u)"),
         "nested too deeply"},
        {"int f() { int a = 0; while (true) a++; return a; } int b = f();", "cannot be unrolled"},
    };
    for (const auto& [text, cause] : cases) {
        EXPECT_ERROR(CompileError, cause, effect_of(text)) << text.substr(0, 80);
    }
    const TempFolder folder;
    EXPECT_ERROR(CompileError, "includes are nested too deeply",
                 hlsl::compile_effect(hlsl::Source::load(folder.write("a.fx", "#include \"a.fx\""))));
}

} // namespace
} // namespace southpaw::test
