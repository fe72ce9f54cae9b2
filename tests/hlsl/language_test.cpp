#include "compiling.hpp"
#include "support/files.hpp"

#include <southpaw/hlsl/pass_state.hpp>

#include <fmt/core.h>

#include <bit>
#include <cmath>
#include <random>

namespace southpaw::test {
namespace {

using testing::HasSubstr;
using testing::Not;

struct Example {
    std::string_view expression;
    std::vector<double> expected;
    std::string_view declarations;
};

/// Evaluates each example twice: folded while it is compiled, and from uniforms as a pass is applied. Either
/// way `one` is 1 and `unit` is the integer 1.
void expect_values(std::initializer_list<Example> examples) {
    for (const auto& [expression, expected, declarations] : examples) {
        std::string padding;
        for (std::size_t i = expected.size(); i < 16; ++i) {
            padding += ", 0";
        }
        for (const std::string_view storage : {"static const", "uniform"}) {
            const std::string text = fmt::format("{0} float one = 1; {0} int unit = 1;\n{1}\ntechnique {{ "
                                                 "pass {{ ViewTransform = float4x4({2}{3}); }} }}",
                                                 storage, declarations, expression, padding);
            SCOPED_TRACE(text);
            const hlsl::EffectData effect = effect_of(text);
            const auto bits =
                hlsl::evaluate(effect.techniques[0].passes[0].states[0].value, Uniforms(effect).buffers);
            for (std::size_t i = 0; i < expected.size(); ++i) {
                EXPECT_NEAR(std::bit_cast<float>(bits[i]), expected[i],
                            2e-6 * std::max(1.0, std::abs(expected[i])))
                    << "component " << i;
            }
        }
    }
}

TEST(Language, LiteralsAndOperators) {
    expect_values({
        {"0x1F, 017, 1e2, .5f, 2.h, 3.L, 7u, 'A', 1.xx, 2.5.r", {31, 15, 100, 0.5, 2, 3, 7, 65, 1, 1, 2.5}},
        {"1 + 2 * 3 - unit, (1 << 2 + unit) | 1, 6 & 3 ^ unit, unit < 2 == true", {6, 9, 3, 1}},
        {"7 * unit / 2, -7 * unit / 2, 7 * unit % -3, -7 * unit % 3, 7 / (2 * one)", {3, -3, 1, -1, 3.5}},
        {"5.5 * one % 2, -5.5 * one % 2, 5.5 * one % -2", {1.5, -1.5, 1.5}},
        {"unit << 33, -8 * unit >> 1, (uint)(-8 * unit) >> 28, ~unit, !unit", {2, -4, 15, -2, 0}},
        {"(int)(5u / (unit - 1)), (int)(5u % (unit - 1))", {-1, -1}},
        {"-unit < 1u, true + true, -true", {0, 2, -1}},
        {"(int)(-2.7 * one), (uint)(-2.7 * one), (bool)(0.1 * one), (int)(1e20 * one) == 0x7FFFFFFF",
         {-2, 0, 1, 1}},
        {"float3(1, 0, one) ? float3(1, 2, 3) : 9, int2(unit, 0) && 1, bool2(0, 0) || int2(unit, 0)",
         {1, 9, 3, 1, 0, 1, 0}},
        {"f()",
         {2, 4, 4, 2},
         "float4 f() { int i = 2 * unit; int a = i++; int b = ++i; int c = i; i *= 0.6; return float4(a, b, "
         "c, i); }"},
        {"f()",
         {1, 1, 1, 1},
         "float4 f() { int a = 0, b = 0, c = 0, d = 0; !unit && a++; unit || b++; unit ? c++ : d++; return "
         "float4(a, b, c, d); }"},
    });
}

TEST(Language, VectorsMatricesAndConversions) {
    constexpr std::string_view matrices = "static float2x3 m = { 1, 2, 3, float2(4, 5), 6 * one };";
    expect_values({
        {"m[1], m._m01_m10, m._23, m[unit][unit + 1]", {4, 5, 6, 2, 4, 6, 6}, matrices},
        {"transpose(m), (float2x2)m, (float)m", {1, 4, 2, 5, 3, 6, 1, 2, 4, 5, 1}, matrices},
        {"mul(float2(1, 2), m), mul(m, float3(1, 0, 2)), mul(m, transpose(m)), mul(m[0], m[1])",
         {9, 12, 15, 7, 16, 14, 32, 32, 77, 32},
         matrices},
        {"mul(2, m), m * m", {2, 4, 6, 8, 10, 12, 1, 4, 9, 16, 25, 36}, matrices},
        {"float4(1, 2, 3, one).wzx, float3(1, 2, 3) + float2(one, 1), (float2x2)float4(1, 2, 3, 4)",
         {1, 3, 1, 2, 3, 1, 2, 3, 4}},
        {"vector<int, 2>(1.9, one), matrix<float, 1, 2>(3, 4), pair(5, 6)",
         {1, 1, 3, 4, 5, 6},
         "typedef float2 pair;"},
        {"f()",
         {2, 7, 1, 0},
         "float4 f() { float4 v = 0; v.zx = float2(one, 2); v.xy[unit] = 7; return v; }"},
        {"f()",
         {5, 5, 0, 5, 5, 8},
         "float2x3 f() { float2x3 m = 0; (float2x2)m = 5; m[unit].z = 8; return m; }"},
        {"f()",
         {3, 1, 2},
         "float3 f() { float2 a; int b; float3(a, b) = float3(one, 2, 3.5); return float3(b, a); }"},
        {"u[1], r[1], u[unit][unit + 1], r[unit][unit - 1]",
         {4, 5, 6, 4, 5, 6, 6, 4},
         "float2x3 u = { 1, 2, 3, 4, 5, 6 }; row_major float2x3 r = { 1, 2, 3, 4, 5, 6 };"},
    });
}

TEST(Language, StructuresAndArrays) {
    expect_values({
        {"s.a, s.b[1], ((S)2).b[0], ((float3)s).z",
         {1, 4, 5, 2, 2, 3},
         "struct S { int a; float2 b[2]; }; static S s = { 1.5 * one, { 2, 3 }, float2(4, 5) };"},
        {"a[unit][2], a.Length, b[2 * unit]",
         {6, 2, 5, 6},
         "static const int a[][3] = { 1, 2, 3, 4, 5, 6 }; static float2 b[3] = (float2[3])a;"},
        {"l[unit].on, l[unit].power",
         {1, 8},
         "struct L { bool on; float power; }; L l[2] = { false, 4, 7, pow(2, 3) };"},
        {"f()",
         {7, 2},
         "struct A { float x; float get() { return x; } void add(float y); }; void A::add(float y) { x += y "
         "+ get(); }"
         "struct B : A { float z; }; float2 f() { B b = { 3 * one, 2 }; b.add(1); return float2(b.get(), "
         "b.z); }"},
        {"n::m::f(), n::k, ::k",
         {3, 2, 9},
         "static int k = 9; namespace n { static int k = 2; namespace m { int f() { return k + unit; } } }"},
        {"a[3]", {0}, "int twice(int x) { return 2 * x; } static const int n = twice(2); static float a[n];"},
    });
}

TEST(Language, Functions) {
    expect_values({
        {"f(unit), f(one), f(1u), f(one.xx), f(one.xxxx), f((half)1)",
         {1, 2, 1, 3, 3, 2},
         "int f(int x) { return 1; } int f(float x) { return 2; } int f(float2 x) { return 3; }"},
        {"f(one), f(one, 5)",
         {3, 6},
         "float f(float a, float b = 2); float g() { return f(1); } float f(float a, float b) { return a + "
         "b; }"},
        {"f()",
         {2, 4, 1},
         "void g(out float a, inout int b, float c) { a = 2.5; b *= 4; c = 0; } float3 f() { int a; float b "
         "= one, c = one; g(a, b, c); return float3(a, b, c); }"},
        {"lerp(1, 2, 3, 4), lerp(0, 4, 0.5 * one)",
         {10, 2},
         "float lerp(float a, float b, float c, float d) { return a + b + c + d; }"},
        {"f()",
         {3, 7},
         "float2 f() { for (int i = 0; i < 3; i++) {} int a = i; for (int i = 5; i < 7; i++) {} return "
         "float2(a, i); }"},
        {"f(unit), f(2), f(9 * unit)",
         {10, 10, 30},
         "int f(int x) { switch (x) { case 1: case 2: return 10; default: x = 30; break; case 3: return 0; } "
         "return x; }"},
        {"f(1, 2, 3, one)",
         {7},
         "float f(float sample, float line, float point, float triangle) { float texture = sample + line, "
         "linear = point, vector = triangle; return (texture) * 1 + linear + vector; }"},
        {"pick(unit, 0), pick(0, 5)",
         {4, 0},
         "static float a[2] = { 4, 5 }; float pick(bool use, int i) { if (use) return a[i]; return 0; }"},
    });
}

TEST(Language, Intrinsics) {
    expect_values({
        {"round(float4(0.5, 1.5, 2.5, -2.5) * one), trunc(-1.7 * one), floor(-1.2 * one), ceil(1.2 * one), "
         "frac(-1.25 * one)",
         {0, 2, 2, -2, -1, -2, 2, 0.75}},
        {"abs(-3 * unit), abs(-one), sign(float3(-2, 0, 2) * one), min(-unit, 2), max(2u, unit), clamp(5 * "
         "one, 0, 2), saturate(-one)",
         {3, 1, -1, 0, 1, -1, 2, 2, 0}},
        {"sin(one), cos(one), tan(one), sinh(one), cosh(one), tanh(-one), tanh(200 * one)",
         {std::sin(1), std::cos(1), std::tan(1), std::sinh(1), std::cosh(1), std::tanh(-1), 1}},
        {"asin(0.3 * one), acos(-0.8 * one), atan(5 * one), atan2(-one, -2), atan2(one - 1, 0)",
         {std::asin(0.3), std::acos(-0.8), std::atan(5), std::atan2(-1, -2), 0}},
        {"exp(2 * one), exp2(3 * one), log(5 * one), log2(8 * one), log10(100 * one), pow(5 * one, 0.5), "
         "pow(-2 "
         "* one, 2), ldexp(3, 2 * one)",
         {std::exp(2), 8, std::log(5), 3, 2, std::sqrt(5), 4, 12}},
        {"sqrt(9 * one), rsqrt(4 * one), rcp(4 * one), fmod(-7 * one, 3), mad(2, 3, unit), "
         "degrees(radians(90 * one))",
         {3, 0.5, 0.25, -1, 7, 90}},
        {"step(1, float3(0, one, 2)), smoothstep(0, 4, one), lerp(2, 4, 1.5 * one)", {0, 1, 1, 0.15625, 5}},
        {"dot(int2(1, 2), unit), cross(float3(one, 0, 0), float3(0, 1, 0)), length(float2(3, 4) * one), "
         "distance(one, 4), normalize(float2(0, 2 * one))",
         {3, 0, 0, 1, 5, 3, 0, 1}},
        {"reflect(float2(one, -1), float2(0, 1)), refract(float2(0.6, -0.8), float2(0, 1), one), "
         "refract(float2(0.8, -0.6), float2(0, 1), 2 * one), faceforward(one.xx, 1, 1)",
         {1, 1, 0.6, -0.8, 0, 0, -1, -1}},
        {"lit(0.5 * one, 0.5, 2), lit(-one, 0.5, 2), dst(float4(1, 2, 3, 4), 2 * one)",
         {1, 0.5, 0.25, 1, 1, 0, 0, 1, 1, 4, 3, 2}},
        {"determinant(float2x2(1, 2, 3, 4 * one)), determinant(float4x4(2, 0, 0, 1, 0, 3, 0, 0, 0, 0, 4, 0, "
         "one, 0, 0, 1))",
         {-2, 12}},
        {"all(float2(one, 0)), any(float2(one, 0)), isinf(1.#INF * one), isnan(sqrt(-one)), isfinite(one)",
         {0, 1, 1, 1, 1}},
        {"asuint(one) >> 23, asfloat(0x40000000 * unit), asint(-one) < 0, f32tof16(one), f16tof32(0xC000 * "
         "unit)",
         {127, 2, 1, 0x3C00, -2}},
        {"countbits(7 * unit), firstbitlow(8 * unit), firstbithigh(8 * unit), firstbithigh(-9 * unit), "
         "firstbithigh(unit - 1), reversebits(unit) < 0",
         {3, 3, 3, 3, -1, 1}},
        {"D3DCOLORtoUBYTE4(float4(0, 0.2, one, 0.4)), msad4(0x0100, uint2(0x04030200, 9) * unit, 10)",
         {255, 51, 0, 102, 11, 12, 13, 18}},
        {"f()",
         {-0.5, -2, 0.75, 4, std::sin(1), std::cos(1)},
         "float2x3 f() { float w, e, s, c; float a = modf(-2.5 * one, w); float m = frexp(12 * one, e); "
         "sincos(one, s, c); return float2x3(a, w, m, e, s, c); }"},
    });
}

std::string expanded(std::string_view text, const hlsl::Options& options = quiet()) {
    std::string result;
    const std::string lines = hlsl::preprocess({std::string(text)}, options);
    for (std::string_view rest = lines; !rest.empty(); rest.remove_prefix(rest.find('\n') + 1)) {
        result += rest.starts_with('#') ? "" : rest.substr(0, rest.find('\n'));
    }
    std::erase(result, ' ');
    return result;
}

TEST(Preprocessor, Expands) {
    const std::initializer_list<std::pair<std::string_view, std::string_view>> cases{
        {"#define N 3\n#define JOIN(a, b) a##b\nJOIN(float, N) JOIN(, x) JOIN(v, .y)", "float3xv.y"},
        {"#define AB 7\n#define JOIN(a, b) a ## b\nJOIN(A, B)", "7"},
        {"#define S(x) #x\nS(a \"b\")", R"("a\"b\"")"},
        {"#define A A B\n#define B A\nA", "AA"},
        {"#define F(x) x G\n#define G(x) F(x)\nF(1)(2) F", "12GF"},
        {"#define F(a, ...) a(__VA_ARGS__)\n#define E() e\nF(g, 1, (2, 3)) F(h) E()", "g(1,(2,3))h()e"},
        {"#define F(x) [x]\nF(1\n#if 0\n2\n#else\n3\n#endif\n)", "[13]"},
        {"#define A 1\nA\n#undef A\nA\n#define A (2)\nA", "1A(2)"},
        {"#define A\n#if defined A && !defined(B) && (2 + 3 * 4 == 14) && -1 < 0 && -1 > 0u && C == "
         "0\ny\n#endif",
         "y"},
        {"#if 0 && 1 / 0\na\n#elif 1 ? 0 : 1\nb\n#elif 0x10 >> 4\nc\n#else\nd\n#endif", "c"},
        {"#if 0\n#if 1\ndon't\n#else\n#bad\n#endif\n#endif\n#\n#pragma other\nx", "x"},
        {"#if F(1)\na\n#else\nb\n#endif", "b"},
        {"\xEF\xBB\xBF#define A 1 \\\r\n+ 2 // caf\xE9 \\\r\nmore\r\nA /* \xFF\n */ __LINE__\rlo\\\nng",
         "1+25long"},
        {"#line 40 \"a/b.fx\"\n__LINE__ __FILE__", "40\"b.fx\""},
    };
    for (const auto& [text, result] : cases) {
        EXPECT_EQ(expanded(text), result) << text;
    }
    EXPECT_EQ(expanded("A B(2)", {.defines = {{"A"}, {"B(x)", "x*x"}}}), "12*2");
    EXPECT_THAT(hlsl::preprocess({"#define M -\n1 M-2 -M"}), HasSubstr("1 - -2 - -"));
}

TEST(Preprocessor, FindsIncludesAsWindowsDoes) {
    const TempFolder folder;
    folder.write("Mes Effets/Sub/Inner.fxh",
                 "\xEF\xBB\xBF#pragma once\r\n#include \"outer.FXH\"\r\nfloat inner; // secret\r\n");
    folder.write("Mes Effets/Outer.fxh", "float outer;");
    folder.write("lib/né.fxh", "float library;");
    const auto file = folder.write(
        "Mes Effets/main.fx",
        "#include <sub\\inner.fxh>\n#define NAME \"né.fxh\"\n#include NAME\n#include \"Sub//Inner.fxh\"");
    const hlsl::EffectData effect =
        hlsl::compile_effect(hlsl::Source::load(file), {.include_folders = {folder / "lib"}});
    EXPECT_EQ(effect.source, "float outer;\nfloat inner;\nfloat library;\n");
    EXPECT_EQ(effect.name, "main.fx");
}

/// Writes functions of integers with every kind of jump, within every kind of loop.
class ProgramWriter {
public:
    explicit ProgramWriter(unsigned seed) : random_(seed) {}

    std::string program() {
        std::string text = "static int g = 3; static const int table[8] = { 5, 3, 8, 1, 9, 2, 7, 4 };\n";
        for (functions_ = 0; functions_ < 3; ++functions_) {
            text += fmt::format("int f{}(int a, inout int b) {{ int c = 1; int2 v = a; int few[4] = {{ 1, 2, "
                                "3, 4 }}; int many[40] = (int[40])b;\n",
                                functions_);
            text += statements(3, false);
            text += "return a + c + v.x + v.y + few[b & 3] + many[a & 31]; }\n";
        }
        return text + "int4 all_of(int a, int b) { int r = f2(a, b); return int4(r, b, g, 0); }\n";
    }

private:
    int below(int count) { return static_cast<int>(random_() % count); }
    std::string_view any_of(std::initializer_list<std::string_view> words) {
        return words.begin()[below(static_cast<int>(words.size()))];
    }

    std::string variable() {
        const std::string_view index = any_of({"a", "b", "c"});
        switch (below(7)) {
        case 0: return fmt::format("few[{} & 3]", index);
        case 1: return fmt::format("many[{} & 31]", index);
        case 2: return fmt::format("v[{} & 1]", index);
        default: return std::string(any_of({"a", "b", "c", "g", "v.y"}));
        }
    }

    std::string expression(int depth) {
        if (depth == 0) {
            return below(3) == 0 ? std::to_string(below(5)) : variable();
        }
        const std::string left = expression(depth - 1);
        const std::string right = expression(below(depth));
        switch (below(8)) {
        case 0: return fmt::format("table[{} & 7]", left);
        case 1: return fmt::format("({} ? {} : 2)", left, right);
        default:
            return fmt::format("({} {} {})", left,
                               any_of({"+", "-", "*", "/", "%", "^", "<<", ">>", "<", "==", "&&"}), right);
        }
    }

    std::string statements(int depth, bool in_loop) {
        std::string text;
        for (int count = 1 + below(3); count > 0; --count) {
            text += statement(depth, in_loop) + '\n';
        }
        return text;
    }

    std::string loop(int depth) {
        const std::string_view attribute = any_of({"", "[loop]", "[unroll]", "[unroll(4)]"});
        const std::string_view end = any_of({"3", "0", "(a & 3)"});
        const std::string counter = fmt::format("i{}", ++counters_);
        const std::string body = fmt::format("{{ c += {}; {} }}", counter, statements(depth - 1, true));
        switch (below(4)) {
        case 0:
            return fmt::format("int {0} = 0; {1} do {2} while (++{0} < {3});", counter, attribute, body, end);
        case 1: return fmt::format("int {0} = 0; {1} while ({0}++ < {3}) {2}", counter, attribute, body, end);
        default:
            return fmt::format("{1} for (int {0} = 0; {0} < {3}; {0}++) {2}", counter, attribute, body, end);
        }
    }

    std::string statement(int depth, bool in_loop) {
        const std::string value = expression(below(3));
        switch (depth == 0 ? below(4) : below(9)) {
        case 0:
            return fmt::format("if ({} & 1) {};", value,
                               in_loop ? any_of({"break", "continue", "return c"}) : "return c");
        case 1:
            if (functions_ > 0 && below(2) == 0) {
                return fmt::format("c += f{}({}, b);", below(functions_), value);
            }
            [[fallthrough]];
        case 2:
        case 3: return fmt::format("{} += {};", variable(), value);
        case 4:
        case 5: {
            const std::string_view attribute = any_of({"", "[branch]", "[flatten]"});
            const std::string first = arm(depth, in_loop);
            return fmt::format("{} if ({} & 1) {{ {} }} else {{ {} }}", attribute, value, first,
                               arm(depth, in_loop));
        }
        case 6: {
            const std::string first = arm(depth, in_loop);
            return fmt::format(
                "switch ({} & 3) {{ case 0: case 2: {} break; default: {} break; case 1: break; }}", value,
                first, arm(depth, in_loop));
        }
        default: return loop(depth);
        }
    }

    std::string arm(int depth, bool in_loop) {
        const std::string body = statements(depth - 1, in_loop);
        return body + std::string(below(4) != 0 ? ""
                                  : in_loop     ? any_of({"break;", "continue;", "return a;"})
                                                : "return a;");
    }

    std::mt19937 random_;
    int functions_ = 0;
    int counters_ = 0;
};

/// With literal arguments no branch is left, so the result does not depend on how branches and loops are
/// made.
TEST(Language, CodeAgreesWithFoldingInRandomPrograms) {
    for (unsigned seed = 0; seed < 60; ++seed) {
        const std::string program = ProgramWriter(seed).program();
        const ShaderCode general =
            shader_of("ps_4_0", program + "int2 u; int4 main() : SV_Target { return all_of(u.x, u.y); }");
        for (std::uint32_t a = 0; a < 6; ++a) {
            const std::uint32_t b = seed * 7 + a / 2;
            const hlsl::Source folded{
                program + fmt::format("int4 main() : SV_Target {{ return all_of({}, {}); }}", a, b)};
            const std::array<std::uint32_t, 4> constants{a, b};
            ASSERT_EQ(run_spirv(general.spirv, constants),
                      run_spirv(hlsl::compile_shader(folded, {.profile = "ps_4_0"}).spirv, {}))
                << folded.text;
            ASSERT_EQ(dxbc::run(general.dxbc, constants).at("SV_TARGET0"),
                      run_spirv(general.spirv, constants))
                << folded.text;
        }
    }
}

TEST(Language, ShadersReadAndChangeUniforms) {
    const ShaderCode code = shader_of("ps_4_0", R"(
        int3 a; bool on; int2x2 m; int list[2];
        static int derived = a.x * 2;
        int next() { static int count = 10; return count++; }
        int4 main() : SV_Target { a.x = 100; next(); return int4(derived + a.x, on, m[0][1] * 10 + m[a.y][0], list[a.y] + next()); })");
    const std::array<std::uint32_t, 20> constants{4, 1, 0, 0x80000000, 1, 3, 0, 0, 2,
                                                  4, 0, 0, 50,         0, 0, 0, 60};
    EXPECT_THAT(run_spirv(code.spirv, constants), testing::ElementsAre(108, 1, 23, 71));
    EXPECT_THAT(dxbc::run(code.dxbc, constants).at("SV_TARGET0"), testing::ElementsAre(108, 1, 23, 71));
}

TEST(Language, Direct3D9HasItsOwnArithmetic) {
    const auto result = [](std::string_view profile) {
        const std::string text = "static float zero = 0; float4 main() : COLOR { return float4(zero * (1 / "
                                 "zero), pow(-2, 3), rsqrt(-4), normalize(zero.xx).x); }";
        const std::vector<std::uint32_t> bits = run_spirv(shader_of(profile, text).spirv, {});
        return std::bit_cast<std::array<float, 4>>(std::array{bits[0], bits[1], bits[2], bits[3]});
    };
    EXPECT_THAT(result("ps_3_0"), testing::ElementsAre(0, 8, 0.5F, 0));
    EXPECT_THAT(result("ps_4_0"),
                testing::ElementsAre(testing::IsNan(), -8, testing::IsNan(), testing::IsNan()));

    const auto code = [](std::string_view profile, std::string_view product) {
        const std::string text =
            fmt::format("float u; float4 main(float a : A, float b : B) : COLOR {{ return {}; }}", product);
        return hlsl::list_shader({text}, {.profile = std::string(profile)});
    };
    EXPECT_THAT(code("ps_2_0", "a * rcp(b)"), HasSubstr("select"));
    EXPECT_THAT(code("ps_2_0", "a * u"), HasSubstr("select"));
    EXPECT_THAT(code("ps_2_0", "a * b"), Not(HasSubstr("select")));
    EXPECT_THAT(code("ps_4_0", "a * rcp(b)"), Not(HasSubstr("select")));
}

} // namespace
} // namespace southpaw::test
