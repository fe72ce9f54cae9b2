#include "dxbc/writing.hpp"
#include "support/errors.hpp"

#include <southpaw/hlsl/instancing.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <bit>

namespace southpaw::test::dxbc {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;

TEST(Writer, MakesVectorInstructionsAgain) {
    EXPECT_THAT(standalone("vs_4_0", R"(
        float4x4 m; float4 gain, bias;
        float4 main(float4 p : POSITION, inout float4 c : COLOR) : SV_Position {
            c = saturate(-abs(c) * gain + bias);
            return mul(p, m);
        })")
                    .listing,
                EndsWith(R"(vs_4_0
dcl_constantbuffer cb0[6], immediateIndexed
dcl_input v0.xyzw
dcl_input v1.xyzw
dcl_output_siv o0.xyzw, position
dcl_output o1.xyzw
mad_sat o1.xyzw, -|v1.xyzw|, cb0[4].xyzw, cb0[5].xyzw
dp4 o0.x, v0.xyzw, cb0[0].xyzw
dp4 o0.y, v0.xyzw, cb0[1].xyzw
dp4 o0.z, v0.xyzw, cb0[2].xyzw
dp4 o0.w, v0.xyzw, cb0[3].xyzw
ret
)"));
}

TEST(Writer, PacksSignaturesAsFxcDoes) {
    constexpr std::string_view between =
        "struct V { float4 p : SV_Position; float2 a : A; float3 b : B; float c : C; uint n : N; float d : "
        "SV_ClipDistance; float e[2] : E; };";
    const Words vertex =
        standalone("vs_4_0", fmt::format("{} V main(float x : X, float y : Y) {{ return (V)y; }}", between))
            .code;
    const Words pixel =
        standalone("ps_4_0",
                   fmt::format("{} float2 main(bool f : SV_IsFrontFace, V v, out float z : SV_Depth) : "
                               "SV_Target1 {{ z = f; return v.a; }}",
                               between))
            .code;
    EXPECT_THAT(places_of(Blob(vertex).inputs), ElementsAre("X0 0.x", "Y0 1.x"));
    EXPECT_THAT(places_of(Blob(vertex).outputs),
                ElementsAre("SV_POSITION0 0.xyzw", "A0 1.xy", "C0 1.z", "B0 2.xyz", "N0 3.x",
                            "SV_CLIPDISTANCE0 4.x", "E0 5.x", "E1 6.x"));
    EXPECT_THAT(places_of(Blob(pixel).outputs), ElementsAre("SV_TARGET1 1.xy", "SV_DEPTH0 x"));
    EXPECT_EQ(linkage_faults(vertex, pixel), "");
}

TEST(Writer, PacksIntoTheEmptiestRegister) {
    const Words code =
        standalone("ps_4_0", "void main(float3 a : A, float2 b : B, float c : C, float d : D) {}").code;
    EXPECT_THAT(places_of(Blob(code).inputs), ElementsAre("A0 0.xyz", "D0 0.w", "B0 1.xy", "C0 1.z"));
}

TEST(Writer, TakesPositionAsDirect3D9DoesOnlyIfAsked) {
    const auto compiled = [](const char* profile, const char* text, hlsl::Semantics semantics) {
        const Words code = hlsl::compile_standalone({text}, {.profile = profile}, {}, semantics).code;
        EXPECT_EQ(faults(code), "");
        return std::pair(places_of(Blob(code).inputs), places_of(Blob(code).outputs));
    };
    using enum hlsl::Semantics;
    constexpr const char* vertex = "float4 main(float4 p : POSITION) : POSITION { return p; }";
    EXPECT_THAT(compiled("vs_4_0", vertex, direct3d10).second, ElementsAre("POSITION0 0.xyzw"));
    EXPECT_THAT(compiled("vs_4_0", vertex, direct3d9),
                testing::Pair(ElementsAre("POSITION0 0.xyzw"), ElementsAre("SV_POSITION0 0.xyzw")));
    EXPECT_THAT(compiled("ps_4_0", "float4 main(float4 p : POSITION) : COLOR { return p; }", direct3d9),
                testing::Pair(ElementsAre("SV_POSITION0 0.xyzw"), ElementsAre("SV_TARGET0 0.xyzw")));
}

TEST(Writer, GivesADeviceOnlyTheInputsThatAreRead) {
    const Blob blob(
        for_device("ps_2_0", "float2 main(float4 a : COLOR, float2 b : TEXCOORD3) : COLOR { return b; }"));
    EXPECT_EQ(blob.model, 40U);
    EXPECT_THAT(places_of(blob.inputs), ElementsAre("TEXCOORD3 0.xy"));
    EXPECT_THAT(places_of(blob.outputs), ElementsAre("SV_TARGET0 0.xyzw"));
}

TEST(Writer, DescribesConstantsWithTheirDefaults) {
    const Words code =
        standalone("ps_4_0",
                   "float unread; float2 range = { 1, 2 }; float main() : SV_Target { return range.y; }")
            .code;
    const Span chunk = Blob(code).chunks.at("RDEF");
    const Span buffer = record_at(chunk, chunk[1], 6);
    EXPECT_EQ(std::tuple(text_at(chunk, buffer[0]), buffer[1], buffer[3]), std::tuple("$Globals", 2U, 16U));
    const Span unread = record_at(chunk, buffer[2], 6);
    const Span range = record_at(chunk, buffer[2] + 24, 6);
    constexpr Word is_used = 2;
    EXPECT_EQ(std::tuple(text_at(chunk, unread[0]), unread[3], unread[5]), std::tuple("unread", 0U, 0U));
    EXPECT_EQ(std::tuple(range[1], range[2], range[3]), std::tuple(4U, 8U, is_used));
    EXPECT_THAT(record_at(chunk, range[5], 2),
                ElementsAre(std::bit_cast<Word>(1.0F), std::bit_cast<Word>(2.0F)));
}

TEST(Writer, DeclaresResourcesAsTheSourceDoes) {
    EXPECT_THAT(standalone("cs_5_0", R"(
        Texture1D<int> ramp : register(t3); Texture2DMS<float, 4> samples; RWTexture2D<unorm float4> picture;
        RWStructuredBuffer<float3> points; groupshared uint total;
        [numthreads(8, 4, 1)] void main(uint2 id : SV_DispatchThreadID) {
            InterlockedAdd(total, ramp[id.x]);
            GroupMemoryBarrierWithGroupSync();
            picture[id] = samples.Load(id, 1);
            points[points.IncrementCounter()] = total;
        })")
                    .listing,
                AllOf(HasSubstr("dcl_resource_texture1d (sint,sint,sint,sint) t3"),
                      HasSubstr("dcl_resource_texture2dms(4)"),
                      HasSubstr("dcl_uav_typed_texture2d (unorm,unorm,unorm,unorm) u0"),
                      HasSubstr("dcl_uav_structured_opc u1, 12"), HasSubstr("dcl_input vThreadID.xy"),
                      HasSubstr("dcl_thread_group 8, 4, 1"), HasSubstr("sync_g_t")));
}

TEST(Writer, KeepsTheTypeOfAWrittenTextureForADevice) {
    const Blob blob(for_device(
        "cs_5_0", "RWTexture2D<unorm float4> t; [numthreads(1, 1, 1)] void main() { t[uint2(0, 0)] = 1; }"));
    constexpr Word four_unorms = 0x1111;
    EXPECT_THAT(std::ranges::find(blob.statements, "dcl_uav_typed", &Statement::name)->words,
                ElementsAre(four_unorms));
}

TEST(Writer, RaisesTheModelAndSaysWhy) {
    const std::initializer_list<std::array<std::string_view, 3>> cases{
        {"ps_4_0", "return t.Gather(s, p.xy);", "written as ps_4_1, because of Gather"},
        {"ps_4_1", "return countbits(p.x);", "written as ps_5_0, because of a function on the bits"},
        {"ps_4_0_level_9_1", "return p;", "written as ps_4_0, because Direct3D 9 bytecode"},
    };
    for (const auto& [profile, body, warning] : cases) {
        const std::string text =
            fmt::format("Texture2D t; SamplerState s; float4 main(float4 p : P) : SV_Target {{ {} }}", body);
        for_device(profile, text);
        EXPECT_ERROR(hlsl::CompileError, warning, standalone(profile, text));
    }
}

/// Unrolling nests each turn within the one before, and Direct3D allows 64 levels.
TEST(Writer, FlattensDeepNesting) {
    const Words code = for_device("ps_4_0", R"(
        uint limit;
        uint main() : SV_Target {
            uint sum = 0;
            [unroll] for (uint i = 0; i < 100; ++i) {
                [branch] if (i * i > limit) break;
                [branch] if (limit >> i % 8 & 1) sum += i; else sum ^= 5;
            }
            return sum;
        })");
    for (const Word limit : {0U, 500U, 1234U, 4321U, 99999U}) {
        Word sum = 0;
        for (Word i = 0; i < 100 && i * i <= limit; ++i) {
            sum = (limit >> i % 8 & 1) != 0 ? sum + i : sum ^ 5;
        }
        EXPECT_EQ(run(code, {&limit, 1}).at("SV_TARGET0")[0], sum);
    }
}

TEST(Writer, IndexesArraysAndTables) {
    const Words code = for_device("ps_4_0", R"(
        static const int2 table[3] = { 1, 2, 3, 4, 5, 6 }; static const int other[2] = { 70, 80 }; int i;
        int4 main() : SV_Target {
            int list[3] = { 10, 20, 30 };
            list[i] += 5;
            return int4(table[i + 1], other[i], list[2 - i] + list[0]);
        })");
    EXPECT_THAT(run(code, Words{0}).at("SV_TARGET0"), ElementsAre(3, 4, 70, 45));
    EXPECT_THAT(run(code, Words{1}).at("SV_TARGET0"), ElementsAre(5, 6, 80, 35));
}

TEST(Writer, TakesUniformsFromInstances) {
    const hlsl::EffectData effect = hlsl::compile_effect({R"(
        int4 own; int shared_by_all;
        float4 place(out int sum : SUM) : SV_Position { sum = own.y + shared_by_all; return 0; }
        int shade(int sum : SUM) : SV_Target { return sum * own.w; }
        technique { pass { VertexShader = compile vs_4_0 place(); PixelShader = compile ps_4_0 shade(); } })"},
                                                         {.forms = ShaderForms::dxbc});
    const std::array<hlsl::InstanceRegister, 1> instanced{{{.for_pixels = true}}};
    const Words pixel = hlsl::compile_variant(effect, 1, {}, instanced).code.dxbc;
    const Words vertex = linked(hlsl::compile_variant(effect, 0, {}, instanced).code.dxbc, pixel);
    const Words constants{0, 0, 0, 0, 100};
    const Varyings passed = run(vertex, constants, {{"SV_INSTANCEID0", {1}}}, Words{9, 9, 9, 9, 1, 2, 3, 4});
    EXPECT_EQ(run(pixel, constants, passed).at("SV_TARGET0")[0], 408U);
}

TEST(Writer, RefusesByNameWhatDirect3DCannotHold) {
    const std::initializer_list<std::array<std::string_view, 3>> cases{
        {"ps_3_0", "float4 main() : COLOR { return 0; }", "Direct3D 9 bytecode"},
        {"gs_4_0",
         "struct V { float4 p : SV_Position; }; [maxvertexcount(300)] void main(point V v[1], inout "
         "PointStream<V> s) { s.Append(v[0]); }",
         "more than 1024 numbers"},
        {"ps_5_0",
         "struct S { float a[600]; }; StructuredBuffer<S> s; float main() : SV_Target { return s[0].a[0]; }",
         "more than 2048 bytes"},
        {"ps_4_0", "float main(int i : I) : SV_Target { float a[5000]; a[i] = 1; return a[i * i]; }",
         "more than 4096 temporary registers"},
        {"ps_4_0", "tbuffer T { float a; } float main() : SV_Target { return a; }", "'tbuffer'"},
        {"ps_5_0", "double a; float main() : SV_Target { return a; }", "'double'"},
    };
    for (const auto& [profile, text, cause] : cases) {
        EXPECT_ERROR(hlsl::CompileError, cause, standalone(profile, text));
    }
}

} // namespace
} // namespace southpaw::test::dxbc
