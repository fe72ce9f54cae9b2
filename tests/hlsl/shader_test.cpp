#include "compiling.hpp"

#include <fmt/core.h>

namespace southpaw::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using testing::UnorderedElementsAre;

std::vector<std::string> slots_of(const ShaderCode& code) {
    std::vector<std::string> list;
    list.reserve(code.slots.size());
    for (const ShaderSlot& slot : code.slots) {
        list.push_back(
            fmt::format("{}{} {}", "bstu"[static_cast<int>(slot.slot_class)], slot.slot, slot.name));
    }
    return list;
}

std::vector<std::string> names_of(const std::vector<SignatureElement>& signature) {
    std::vector<std::string> list;
    list.reserve(signature.size());
    for (const SignatureElement& element : signature) {
        list.push_back(fmt::format("{}{}{}", element.semantic, element.index,
                                   element.kind == NumberKind::floating ? "" : " integer"));
    }
    return list;
}

std::string listing(std::string_view profile, std::string_view text) {
    return hlsl::list_shader({std::string(text)}, {.profile = std::string(profile)}, quiet());
}

TEST(Shader, SignaturesListWhatPassesBetweenStages) {
    const ShaderCode code = shader_of("vs_4_0", R"(
        struct In { float3 p : SV_Position; float2 unused : Normal; row_major float2x3 m : World1; uint id : SV_InstanceID; int2 bones : BONES; };
        struct Pair { float a; float b; };
        float4 main(In i, out Pair pair : texcoord3, out uint id : ID, out float2 list[2] : Uv, out float d : SV_ClipDistance) : SV_Position {
            pair = (Pair)i.m[1].x; id = i.id + i.bones.y; list = (float2[2])0; d = 1;
            return i.p.xyzz;
        })");
    EXPECT_THAT(names_of(code.inputs), ElementsAre("POSITION0", "WORLD2", "BONES0 integer"));
    EXPECT_THAT(names_of(code.outputs), ElementsAre("TEXCOORD3", "TEXCOORD4", "ID0 integer", "UV0", "UV1"));
    EXPECT_EQ(code.outputs[4].location, 4U);
    EXPECT_EQ(code.name, "test.hlsl:main");
    EXPECT_FALSE(code.direct3d9);
    EXPECT_THAT(disassemble(code.spirv),
                testing::AllOf(HasSubstr("BuiltIn PointSize"), HasSubstr("BuiltIn BaseInstance")));
}

TEST(Shader, Direct3D9SemanticsHaveTheirTwins) {
    const ShaderCode vertex =
        shader_of("vs_1_1", "void main(int4 i : BLENDINDICES, out float4 p : position, out float4 c : "
                            "Diffuse, out float f : FOG) { p = c = f = i.x; }");
    EXPECT_TRUE(vertex.direct3d9);
    EXPECT_THAT(names_of(vertex.inputs), ElementsAre("BLENDINDICES0"));
    EXPECT_THAT(names_of(vertex.outputs), ElementsAre("COLOR0", "FOG0"));

    constexpr std::string_view text =
        "float4 main(float2 p : VPOS, float f : VFACE, float c : TEXCOORD1_centroid, out float d : DEPTH) : "
        "COLOR2 { d = f * c; return p.x; }";
    const ShaderCode pixel = shader_of("ps_3_0", text);
    EXPECT_THAT(names_of(pixel.inputs), ElementsAre("TEXCOORD1"));
    EXPECT_THAT(pixel.outputs, ElementsAre(SignatureElement{"SV_TARGET", 2, NumberKind::floating, 2}));
    EXPECT_THAT(disassemble(pixel.spirv),
                testing::AllOf(HasSubstr("FragDepth"), HasSubstr("FrontFacing"), HasSubstr("Centroid")));
    EXPECT_THAT(listing("ps_3_0", text), testing::ContainsRegex("subtract %[0-9]+ 0.5"));
    EXPECT_THAT(listing("ps_4_0", "float4 main(float4 p : SV_Position) : SV_Target { return p.x; }"),
                Not(HasSubstr("subtract")));

    const ShaderCode stand_in = shader_of("vs_4_0_level_9_1", "float4 main() : POSITION { return 1; }");
    EXPECT_THAT(names_of(stand_in.outputs), ElementsAre("POSITION0"));
    EXPECT_THAT(disassemble(stand_in.spirv), HasSubstr("BuiltIn Position"));
}

TEST(Shader, OldVertexShadersClampColours) {
    constexpr std::string_view text = "float4 main(float4 c : COLOR) : COLOR1 { return c; }";
    EXPECT_THAT(listing("vs_2_0", text), HasSubstr("saturate"));
    EXPECT_THAT(listing("vs_3_0", text), Not(HasSubstr("saturate")));
}

TEST(Shader, OutputsArePadded) {
    EXPECT_THAT(run_spirv(shader_of("ps_4_0", "uint2 main() : SV_Target { return 7; }").spirv, {}),
                ElementsAre(7, 7, 0, 1));
}

TEST(Shader, RegistersAreHonouredAndTheRestFillTheGaps) {
    const ShaderCode code = shader_of("ps_4_0", R"(
        Texture2D unused; Texture2D first; Texture2D reserved : register(t0); Texture2D list[3] : register(t4);
        SamplerState modern; sampler2D old : register(vs, s3) : register(ps, s2);
        cbuffer Late : register(b0) { float late; float4 unread[9]; }
        float global;
        float4 main(uniform float given) : SV_Target { return first.Sample(modern, late) + list[2].Load(0) + tex2D(old, global * given); })");
    EXPECT_THAT(slots_of(code), UnorderedElementsAre("t1 first", "t6 list[2]", "s0 modern", "s2 old",
                                                     "t2 old", "b0 Late", "b1 $Globals", "b2 $Params"));
    for (const ShaderSlot& slot : code.slots) {
        EXPECT_EQ(slot.size, slot.slot_class == SlotClass::constants ? 16U : 0U);
    }
}

TEST(Shader, ListingShowsTheConstantLayout) {
    EXPECT_THAT(
        listing("vs_2_0", "float a; float2 b : register(c3); float4 main() : POSITION { return a + b.x; }"),
        testing::AllOf(testing::ContainsRegex("float2 b +Offset: +48 Size: +8"),
                       testing::ContainsRegex("float a +Offset: +64"), HasSubstr("load_constants b0 [3]")));
}

TEST(Shader, ComputedIndexReachesItsWholeArray) {
    EXPECT_EQ(
        shader_of("vs_4_0",
                  "float4x3 bones[10]; float4 after; float3 f(float4x3 all[10], int i) { return all[i][0]; }"
                  "float3 main(int i : I) : O { return f(bones, i); }")
            .slots.at(0)
            .size,
        480U);
}

TEST(Shader, StructuresAreLoadedWide) {
    const auto loads = [](std::string_view members) {
        return disassemble(
            shader_of("vs_4_0", fmt::format("struct S {{ {} }}; StructuredBuffer<S> s; float main(uint i : "
                                            "SV_VertexID) : O {{ return s[i].a + s[i].list[i]; }}",
                                            members))
                .spirv);
    };
    EXPECT_THAT(loads("float a; float list[7];"), HasSubstr("ArrayStride 16"));
    EXPECT_THAT(loads("float a; float list[5];"), HasSubstr("ArrayStride 8"));
    EXPECT_THAT(loads("float a; float list[2];"),
                testing::AllOf(HasSubstr("ArrayStride 4"), HasSubstr("NonWritable")));
}

TEST(Shader, SamplingLeavesBranchesThatSplitNeighbours) {
    const auto branches = [](std::string_view test) {
        const std::string text = fmt::format("sampler s; bool u; float4 main(float2 p : P) : COLOR {{ {} {{ "
                                             "clip(p.y); return tex2D(s, p); }} return 0; }}",
                                             test);
        shader_of("ps_3_0", text);
        return listing("ps_3_0", text).find("begin_if") != std::string::npos;
    };
    EXPECT_FALSE(branches("if (p.x > 0)"));
    EXPECT_TRUE(branches("if (u)"));
    EXPECT_TRUE(branches("[branch] if (p.x > 0)"));
}

TEST(Shader, LoopsUnrollToPickResources) {
    EXPECT_THAT(slots_of(shader_of("ps_3_0", R"(
        sampler list[20]; float limit;
        float4 read(int i) { return tex2D(list[i], 0); }
        float4 main() : COLOR { float4 sum = 0; int i = 0; while (true) { sum += read(i); if (++i == 2 || sum.x > limit) break; } return sum; })")),
                UnorderedElementsAre("s0 list[0]", "t0 list[0]", "s1 list[1]", "t1 list[1]", "b0 $Globals"));
}

TEST(Shader, EveryResourceOperationGivesValidCode) {
    constexpr std::string_view resources = R"(
        sampler any; sampler3D volume; samplerCUBE cube; sampler1D ramp; SamplerState s; SamplerComparisonState c;
        Texture1D t1; Texture1DArray<float2> t1a; Texture2D t2; Texture2DArray<unorm float> t2a; Texture3D t3; TextureCube tc; TextureCubeArray tca;
        Texture2D<int2> ti; Texture2DMS<float4, 4> ms; Texture2DMSArray<uint> msa; Buffer<uint3> b; ByteAddressBuffer raw;
        struct S { float3 a; int n; float2x2 m; bool on; }; StructuredBuffer<S> sb; RWStructuredBuffer<S> wsb; RWByteAddressBuffer wraw;
        RWTexture1D<float> w1; RWTexture2D<float4> w2; RWTexture2DArray<int> w2a; RWTexture3D<uint> w3; globallycoherent RWBuffer<uint> wb;
        AppendStructuredBuffer<S> more; ConsumeStructuredBuffer<S> less;)";
    const std::initializer_list<std::pair<std::string_view, std::string_view>> cases{
        {"r = tex1D(ramp, p.x) + tex1Dlod(ramp, p) + tex1Dproj(ramp, p) + tex1Dbias(ramp, p) + "
         "tex1Dgrad(ramp, p.x, p.y, p.z);",
         "Grad"},
        {"r = tex2D(any, p) + tex2D(any, p.xy, p.yx, p.zw) + tex2Dlod(any, p) + tex2Dproj(any, p) + "
         "tex2Dbias(any, p);",
         "Bias"},
        {"r = tex3D(volume, p) + tex3Dlod(volume, p) + texCUBE(cube, p) + texCUBEbias(cube, p) + "
         "texCUBEgrad(cube, p, p, p);",
         "Cube"},
        {"r = t1.Sample(s, p.x, 1) + t1a.SampleGrad(s, p.xy, p.x, p.y).x + t3.SampleBias(s, p, 1, -8) + "
         "tca.SampleLevel(s, p, 2);",
         "ConstOffset"},
        {"[loop] for (int k = -1; k < 2; ++k) r += t2.SampleCmpLevelZero(c, p, p.z, k) + t2a.SampleCmp(c, p, "
         "p.w) + tc.SampleCmp(c, p, 0);",
         "Dref"},
        {"r = t2.Gather(s, p) + t2.GatherAlpha(s, p, i) + t2.GatherRed(s, p, 0, 1, 2, 3) + t2a.GatherCmp(c, "
         "p, 0, 1) + ti.GatherGreen(s, p) + tc.Gather(s, p);",
         "OpImageDrefGather"},
        {"r = t2.CalculateLevelOfDetail(s, p) + t2a.CalculateLevelOfDetailUnclamped(s, p) + "
         "t1.CalculateLevelOfDetail(s, p.x);",
         "OpImageQueryLod"},
        {"r = t1.Load(i) + t2.Load(i, i) + t2[i] + t2.mips[1][i] + ti[i].y + t1a[i].x + t3.Load(i) + "
         "b[i.x].z + b.Load(i.y).x;",
         "OpImageFetch"},
        {"r = ms.Load(i, 1) + ms.sample[2][i] + msa.Load(i, i.x, 1) + ms.GetSamplePosition(i.x).y;",
         "OpImageQuerySamples"},
        {"t1.GetDimensions(r.x); t1a.GetDimensions(1, r.y, r.z, r.w); tca.GetDimensions(i.x, i.y, i.z); r += "
         "i + t2.Length.y;",
         "OpImageQueryLevels"},
        {"msa.GetDimensions(i.x, i.y, i.z, i.w); w2.GetDimensions(r.x, r.y); b.GetDimensions(r.z); r += i;",
         "OpImageQuerySize"},
        {"sb.GetDimensions(r.x, r.y); raw.GetDimensions(r.z); r.w = sb[i.x].m[i.y][i.z] + sb.Load(1).on + "
         "raw.Load3(i.x).z;",
         "OpArrayLength"},
        {"w1[i.x] += 1; w2[i.xy] = p; w2a[i.xyz] = w3.Load(i); wb[0] = 1; wraw.Store2(4, i); wsb[i.x].m[i.y] "
         "= p; wsb[0] = sb[1];",
         "R32f"},
        {"InterlockedMin(w2a[i.xyz], 1, i.w); InterlockedAdd(wsb[0].n, i.w); "
         "InterlockedCompareExchange(wb[0], 1, 2, i.x); wraw.InterlockedMax(0, 1u, i.y); r = i;",
         "OpAtomicSMin"},
        {"more.Append(less.Consume()); r = wsb.IncrementCounter() + wsb.DecrementCounter();", "Binding 169"},
        {"precise float x = ddx(p.x) * ddy_fine(p.y) + fwidth(p.z); r = x; if (x > 1) discard;",
         "NoContraction"},
        {"r = f16tof32(f32tof16(p)) + (int4)p + (uint4)p + i / i.x + countbits(i) + firstbithigh(i) + "
         "firstbitlow(i) + reversebits(i) + round(p); printf(\"%f\", r.x);",
         "RoundEven"},
    };
    for (const auto& [body, sign] : cases) {
        const std::string text = fmt::format(
            "{} float4 main(sample float4 p : P, int4 i : I) : SV_Target {{ float4 r = 0; {} return r; }}",
            resources, body);
        EXPECT_THAT(disassemble(shader_of("ps_5_0", text).spirv), HasSubstr(sign)) << body;
    }
}

TEST(Shader, SlotsDescribeTheirResources) {
    const ShaderCode code = shader_of("ps_5_0", R"(
        SamplerComparisonState c; TextureCube shadow; Buffer<int> numbers; AppendStructuredBuffer<float3> points;
        float main() : SV_Target { points.Append(numbers[0]); return shadow.SampleCmp(c, 1, 0); })");
    using enum ResourceShape;
    EXPECT_THAT(code.slots,
                UnorderedElementsAre(
                    ShaderSlot{"c", SlotClass::sampler, 0, none, NumberKind::floating, 0, true},
                    ShaderSlot{"shadow", SlotClass::read, 0, texture_cube, NumberKind::floating, 0, true},
                    ShaderSlot{"numbers", SlotClass::read, 1, typed_buffer, NumberKind::signed_integer},
                    ShaderSlot{"points", SlotClass::write, 1, structured_buffer, NumberKind::floating, 12},
                    ShaderSlot{"points", SlotClass::write, 1, counter, NumberKind::unsigned_integer, 4}));
}

TEST(Shader, PixelSystemValues) {
    const ShaderCode code = shader_of("ps_5_0", R"(
        [earlydepthstencil] float4 main(float4 p : SV_Position, bool front : SV_IsFrontFace, uint n : SV_SampleIndex, uint id : SV_PrimitiveID,
            inout uint mask : SV_Coverage, uint layer : SV_RenderTargetArrayIndex, float2 d : SV_ClipDistance1, out float z : SV_DepthGreaterEqual,
            nointerpolation float flat : FLAT, noperspective float screen : SCREEN) : SV_Target {
            z = d.y + flat + screen; mask &= n; return p.w + front + id + layer;
        })");
    EXPECT_THAT(names_of(code.inputs), ElementsAre("FLAT0", "SCREEN0"));
    EXPECT_THAT(disassemble(code.spirv),
                testing::AllOf(HasSubstr("OpFDiv"), HasSubstr("DepthGreater"),
                               HasSubstr("EarlyFragmentTests"), HasSubstr("NoPerspective")));
}

TEST(Shader, Geometry) {
    const ShaderCode code = shader_of("gs_5_0", R"(
        struct V { float4 p : SV_Position; int2 n : NUMBER; float d : SV_CullDistance; };
        struct Out { V v; uint layer : SV_RenderTargetArrayIndex; };
        void add(inout LineStream<Out> lines, V v, uint layer) { Out o = { v, layer }; lines.Append(o); }
        [maxvertexcount(6)] [instance(2)]
        void main(triangleadj V corners[6], uint id : SV_PrimitiveID, uint copy : SV_GSInstanceID, inout LineStream<Out> lines) {
            for (uint i = 0; i < id; ++i) { add(lines, corners[i], copy); lines.RestartStrip(); }
        })");
    EXPECT_EQ(code.input_primitive, InputPrimitive::triangle_adjacency);
    EXPECT_THAT(names_of(code.inputs), ElementsAre("NUMBER0 integer"));
    EXPECT_THAT(disassemble(code.spirv),
                testing::AllOf(HasSubstr("OutputLineStrip"), HasSubstr("OutputVertices 6"),
                               HasSubstr("Invocations 2")));
}

TEST(Shader, Compute) {
    const ShaderCode code = shader_of("cs_5_0", R"(
        static const int side = 8;
        struct Cell { float value; uint count; }; groupshared Cell cells[side][side]; groupshared uint total; RWStructuredBuffer<float> sums;
        [numthreads(side, side, 1)]
        void main(uint2 t : SV_GroupThreadID, uint i : SV_GroupIndex, uint3 g : SV_GroupID, uint3 d : SV_DispatchThreadID) {
            cells[t.y][t.x].value = d.x;
            InterlockedAdd(total, 1); InterlockedOr(cells[0][0].count, i);
            GroupMemoryBarrierWithGroupSync(); AllMemoryBarrier();
            if (i == 0) sums[g.x] = cells[1][t.x].value / total;
        })");
    EXPECT_THAT(code.thread_group, ElementsAre(8, 8, 1));
    EXPECT_THAT(slots_of(code), ElementsAre("u0 sums"));
    EXPECT_THAT(disassemble(code.spirv),
                testing::AllOf(HasSubstr("OpControlBarrier"), HasSubstr("Workgroup")));
}

} // namespace
} // namespace southpaw::test
