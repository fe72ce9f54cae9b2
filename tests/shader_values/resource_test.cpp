#include "shader_values/value_test.hpp"

#include <fmt/core.h>

#include <numeric>

namespace southpaw::test {
namespace {

using Resources = ValueTest;

/// `texel` takes x, y, the slice or layer, and the level.
template <class Texel>
Image image_of(const ImageDesc& desc, Texel texel) {
    Image image(desc);
    std::byte* next = image.bytes().data();
    for (int layer = 0; layer < desc.layers; ++layer) {
        for (int mip = 0; mip < desc.mips; ++mip) {
            const ImageLevel level = desc.level(mip, layer);
            const auto [width, height] = level.size;
            for (int i = 0; i < width * height * level.depth; ++i) {
                const auto value =
                    texel(glm::ivec4(i % width, i / width % height, i / width / height + layer, mip));
                std::memcpy(next, &value, sizeof value);
                next += sizeof value;
            }
        }
    }
    return image;
}

/// Each texel holds its own place.
Image places(const ImageDesc& desc) {
    return image_of(desc, [](glm::ivec4 place) { return Vec4(place); });
}

void bind_textures(Device& device, const Effect& effect) {
    const auto bind = [&](std::string_view name, ImageDesc desc) {
        desc.format = Format::rgba32_float;
        desc.mips = 3;
        effect.set(name, Texture(device, places(desc)));
    };
    bind("Line", {.size = {16, 1}});
    bind("Flat", {.size = {16, 8}});
    bind("Volume", {.size = {16, 8}, .kind = ImageKind::volume, .depth = 4});
    bind("Cube", {.size = {8, 8}, .kind = ImageKind::cube, .layers = 6});
    if (!effect.has_parameter("Lines")) {
        return;
    }
    bind("Lines", {.size = {16, 1}, .layers = 3});
    bind("Flats", {.size = {16, 8}, .layers = 3});
    bind("Cubes", {.size = {8, 8}, .kind = ImageKind::cube, .layers = 12});
    effect.set("Pairs", effect.parameter("Flat").texture());
    effect.set("Integers", Texture(device, image_of({{16, 8}, Format::rgba32_sint},
                                                    [](glm::ivec4 place) { return -place; })));
}

/// At the top level, UV is in texel (5, 3), UVW in slice 2, and RAY in texel (1, 5) of face 0. They move by
/// `texels` from pixel to pixel.
const std::string coordinates = R"(
    #define UV(texels) (float2($0.34, $0.45) + Step * texels / float2(16, 8))
    #define UVW(texels) float3(UV(texels), $0.6)
    #define RAY(texels) (float3($1, $-0.3, $0.6) + float3(0, Step.yx) * texels / 4)
    #define DX float3($0.25, 0, 0)
    #define DZ float3(0, 0, $1.0)
    #define DY float3(0, $0.01, 0)
)";

Rows legacy_rows() {
    return {
        {"tex1D(S1, UV(1).x), tex1D(S1, UV(2).x), tex1Dproj(S1, float4($0.68, 9, 9, $2))",
         {5, 0, 0, 0, 2, 0, 0, 1, 5, 0, 0, 0}},
        {"tex1Dbias(S1, float4(UV(2), 9, $1)), tex1Dlod(S1, float4(UV(0), 9, $1))", {1, 0, 0, 2, 2, 0, 0, 1}},
        {"tex1D(S1, $0.34, DX.x, 0), tex1Dgrad(S1, $0.34, 0, DX.x)", {1, 0, 0, 2, 1, 0, 0, 2}},
        {"tex2D(S2, UV(1)), tex2D(S2, UV(2)), tex2Dproj(S2, float4(UV(1), 9, 1) * $3)",
         {5, 3, 0, 0, 2, 1, 0, 1, 5, 3, 0, 0}},
        {"tex2Dbias(S2, float4(UV(2), 9, $-1)), tex2Dlod(S2, float4(UV(0), 9, $2))",
         {5, 3, 0, 0, 1, 0, 0, 2}},
        {"tex2D(S2, UV(0), DX.xy, DY.xy), tex2Dgrad(S2, UV(0), DY.xy, DX.yx)", {1, 0, 0, 2, 2, 1, 0, 1}},
        {"tex3D(S3, UVW(1)), tex3D(S3, UVW(2)), tex3Dproj(S3, float4(UVW(1), 1) * $3)",
         {5, 3, 2, 0, 2, 1, 1, 1, 5, 3, 2, 0}},
        {"tex3Dbias(S3, float4(UVW(1), $1)), tex3Dlod(S3, float4(UVW(0), $2))", {2, 1, 1, 1, 1, 0, 0, 2}},
        {"tex3D(S3, UVW(0), DX, DY), tex3Dgrad(S3, UVW(0), DY, DZ / 2)", {1, 0, 0, 2, 2, 1, 1, 1}},
        {"texCUBE(SC, RAY(1)), texCUBE(SC, RAY(2)), texCUBEproj(SC, float4(RAY(1), 1) * $-2)",
         {1, 5, 0, 0, 0, 2, 0, 1, 1, 5, 0, 0}},
        {"texCUBE(SC, float3($0.6, $1, $-0.3)), texCUBE(SC, float3($0.6, $-0.3, $-1))",
         {6, 2, 2, 0, 1, 5, 5, 0}},
        {"texCUBEbias(SC, float4(RAY(1), $2)), texCUBElod(SC, float4(RAY(0), $1))", {0, 1, 0, 2, 0, 2, 0, 1}},
        {"texCUBE(SC, RAY(0), DZ, DZ.xzy), texCUBEgrad(SC, RAY(0), DZ / 2, DZ.xzy / 2)",
         {0, 1, 0, 2, 0, 2, 0, 1}},
        // Samplers wrap, and use the top level alone, unless they say otherwise.
        {"tex2D(Bare, UV(4) + 1), through(S2, UV(2)), tex2D(S2, UVW(1))",
         {5, 3, 0, 0, 2, 1, 0, 1, 5, 3, 0, 0}},
    };
}

TEST_F(Resources, TheTexFamilyFindsItsTexelAndLevel) {
    const std::string declarations = coordinates + R"(
        #define POINT(t) sampler_state { Texture = <t>; MinFilter = Point; MagFilter = Point; MipFilter = Point; }
        texture Line, Flat, Volume, Cube;
        sampler1D S1 = POINT(Line); sampler S2 = POINT(Flat); sampler3D S3 = POINT(Volume); samplerCUBE SC = POINT(Cube);
        sampler2D Bare = sampler_state { Texture = <Flat>; };
        float4 through(sampler2D s, float2 uv) { return tex2D(s, uv); })";
    check_on_gpu(legacy_rows(),
                 {declarations, true, [&](const Effect& shown) { bind_textures(device, shown); }});
}

Rows method_rows() {
    return {
        {"Line.Sample(P, UV(2).x), Line.Sample(P, UV(1).x, -2), Lines.Sample(P, float2(UV(1).x, $1.6))",
         {2, 0, 0, 1, 3, 0, 0, 0, 5, 0, 2, 0}},
        {"Flat.Sample(P, UV(2)), Flat.Sample(P, UV(1), int2(7, -3)), Pairs.Sample(P, UV(1))",
         {2, 1, 0, 1, 12, 0, 0, 0, 5, 3}},
        {"Flats.Sample(P, float3(UV(1), $1), int2(-1, 1)), Volume.Sample(P, UVW(1), int3(1, 2, -1))",
         {4, 4, 1, 0, 6, 5, 1, 0}},
        {"Cube.Sample(P, RAY(1)), Cubes.Sample(P, float4(RAY(2), $1))", {1, 5, 0, 0, 0, 2, 6, 1}},
        {"Flat.Sample(Smooth, float2($0.375, $0.5)), Flat.SampleLevel(Smooth, $0.5, $0.5)",
         {5.5, 3.5, 0, 0, 5.5, 2.5, 0, 0.5},
         0.04},
        {"Flat.SampleBias(P, UV(1), $2), Line.SampleBias(P, UV(1).x, $1)", {1, 0, 0, 2, 2, 0, 0, 1}},
        beyond_wine({"Flat.SampleBias(P, UV(4), $-1, int2(1, 1))", {3, 2, 0, 1}}),
        {"Volume.SampleBias(P, UVW(1), $1), Cube.SampleBias(P, RAY(1), $1)", {2, 1, 1, 1, 0, 2, 0, 1}},
        {"Flat.SampleLevel(P, UV(0), $1, int2(2, 1)), Lines.SampleLevel(P, float2($0.34, $1), $2, 1)",
         {4, 2, 0, 1, 2, 0, 1, 2}},
        {"Volume.SampleLevel(P, UVW(0), $1), Cubes.SampleLevel(P, float4(RAY(0), $1), $9)",
         {2, 1, 1, 1, 0, 1, 6, 2}},
        {"Flat.SampleGrad(P, UV(0), DX.xy, DY.xy, int2(1, 1)), Flats.SampleGrad(P, float3(UV(0), $2), DY.xy, "
         "DX.yx)",
         {2, 1, 0, 2, 2, 1, 2, 1}},
        {"Lines.SampleGrad(P, float2($0.34, $1), DX.x, 0), Volume.SampleGrad(P, UVW(0), DY, DZ / 2), "
         "Cube.SampleGrad(P, RAY(0), DZ, DZ.xzy)",
         {1, 0, 1, 2, 2, 1, 1, 1, 0, 1, 0, 2}},
        beyond_wine(
            {"Flat.CalculateLevelOfDetail(Smooth, UV(2)), Flat.CalculateLevelOfDetail(Smooth, UV(16)), "
             "Flat.CalculateLevelOfDetail(Smooth, UV(0.5))",
             {1, 2, 0},
             0.1}),
        beyond_wine(
            {"Flat.CalculateLevelOfDetailUnclamped(Smooth, UV(16)), "
             "Flats.CalculateLevelOfDetailUnclamped(Smooth, UV(0.5)), Line.CalculateLevelOfDetail(Smooth, "
             "UV(2).x)",
             {4, -1, 1},
             0.1}),

        {"float4 sum = 0; [loop] for (int i = 0; i < $3; ++i) sum += Flat.SampleLevel(P, UV(0), i); sum",
         {8, 4, 0, 3}},
        {"float4 sum = 0; for (int i = -1; i < 2; ++i) sum += Flat.Sample(P, UV(1), int2(i, i + 1)); sum",
         {15, 12, 0, 0}},
        {"Texture2D local = Flat; SamplerState reader = P; local.Sample(reader, UV(2)).zyx", {0, 1, 2}},

        // A depth is (x + 16 y + 100 layer) / 1000, and passes if the reference is less.
        {"Depth.SampleCmp(Less, UV(1), $0.0525), Depth.SampleCmp(Less, UV(1), $0.0535), "
         "Depth.SampleCmp(Less, UV(1), $0.0535, int2(1, 0))",
         {1, 0, 1}},
        {"Depth.SampleCmpLevelZero(Less, UV(1), $0.0525), Depth.SampleCmpLevelZero(Less, UV(1), $0.0525, "
         "int2(0, -1))",
         {1, 0}},
        {"Depths.SampleCmp(Less, float3(UV(1), $1), $0.1), Depths.SampleCmpLevelZero(Less, float3(UV(1), "
         "$0), $0.1)",
         {1, 0}},
        {"DepthCube.SampleCmp(Less, RAY(1), $0.1), DepthCube.SampleCmpLevelZero(Less, -RAY(1), $0.1)",
         {0, 1}},
        {"Depth.GatherCmp(Less, UV(0), $0.0685), Depth.GatherCmpRed(Less, UV(0), $0.0535, int2(1, 0))",
         {0, 1, 0, 0, 1, 1, 1, 0}},
        {"Depth.GatherCmpRed(Less, UV(0), $0.0525, int2(1, 0), int2(0, 0), int2(0, -1), int2(0, 1))",
         {1, 0, 0, 1}},

        // Counter-clockwise from the lower left.
        {"Flat.Gather(P, UV(4)), Flat.GatherRed(P, UV(0), int2(2, 0)), Flat.GatherGreen(P, UV(0))",
         {4, 5, 5, 4, 6, 7, 7, 6, 4, 4, 3, 3}},
        {"Flats.GatherBlue(P, float3(UV(0), $2)), Flats.GatherAlpha(P, float3(UV(0), $2)), Cube.Gather(P, "
         "RAY(0))",
         {2, 2, 2, 2, 0, 0, 0, 0, 1, 2, 2, 1}},
        {"Flat.GatherGreen(P, UV(0), int2($0, $-2)), Integers.GatherGreen(P, UV(0))",
         {2, 2, 1, 1, -4, -4, -3, -3}},
        {"Flat.GatherRed(P, UV(0), int2($1, 0), int2(2, 0), int2(-3, 0), int2($9, 0))", {5, 6, 1, 13}},

        {"Line.Load(int2($3, $1)), Line.Load(int2($3, $0), 2), Lines.Load(int3($3, $2, $1), -1)",
         {3, 0, 0, 1, 5, 0, 0, 0, 2, 0, 2, 1}},
        {"Flat.Load(int3($3, $2, $1)), Flats.Load(int4($3, $2, $1, $0), int2(1, -1)), Volume.Load(int4($3, "
         "$2, $0, $1), int3(0, 0, 1))",
         {3, 2, 0, 1, 4, 1, 1, 0, 3, 2, 1, 1}},
        {"Line[$7], Flat[uint2($7, $6)], Flats[uint3($7, $6, $2)], Volume[uint3($1, $2, $3)]",
         {7, 0, 0, 0, 7, 6, 0, 0, 7, 6, 2, 0, 1, 2, 3, 0}},
        {"Flat.mips[$1][uint2($7, $3)], Integers.Load(int3($5, $6, 0)) / 2", {7, 3, 0, 1, -2, -3, 0, 0}},
        {"Pairs.Load(int3($16, $1, $0)), Pairs.Load(int3($3, $-1, $0)), Pairs.Load(int3($1, $1, $7))",
         {0, 0, 0, 0, 0, 0}},

        {"uint a, b, c; Line.GetDimensions(a); Line.GetDimensions($1, b, c); a, b, c", {16, 8, 3}},
        {"uint2 a; uint3 b; Lines.GetDimensions(a.x, a.y); Lines.GetDimensions($2, b.x, b.y, b.z); a, b",
         {16, 3, 4, 3, 3}},
        {"float2 a; float3 b; Flat.GetDimensions(a.x, a.y); Flat.GetDimensions($2, b.x, b.y, b.z); a, b",
         {16, 8, 4, 2, 3}},
        {"int3 a; uint4 b; Flats.GetDimensions(a.x, a.y, a.z); Flats.GetDimensions($1, b.x, b.y, b.z, b.w); "
         "a, b",
         {16, 8, 3, 8, 4, 3, 3}},
        {"uint3 a; uint4 b; Volume.GetDimensions(a.x, a.y, a.z); Volume.GetDimensions($1, b.x, b.y, b.z, "
         "b.w); a, b",
         {16, 8, 4, 8, 4, 2, 3}},
        {"uint2 a; uint4 b; Cube.GetDimensions(a.x, a.y); Cubes.GetDimensions($1, b.x, b.y, b.z, b.w); a, b",
         {8, 8, 4, 4, 2, 3}},
    };
}

TEST_F(Resources, TextureMethodsFindTheirTexelsAndLevel) {
    const std::string declarations = coordinates + R"(
        Texture1D Line; Texture1DArray Lines; Texture2D Flat; Texture2DArray Flats; Texture3D Volume;
        TextureCube Cube; TextureCubeArray Cubes; Texture2D<float2> Pairs; Texture2D<int4> Integers;
        Texture2D<float> Depth; Texture2DArray<float> Depths; TextureCube<float> DepthCube;
        SamplerState P { Filter = MIN_MAG_MIP_POINT; };
        SamplerState Smooth { Filter = MIN_MAG_MIP_LINEAR; };
        SamplerComparisonState Less { Filter = COMPARISON_MIN_MAG_MIP_POINT; ComparisonFunc = LESS; };)";
    const auto draw_depths = [&](const ImageDesc& desc) {
        Texture depths(device, desc, {.target = true});
        use_pixel_shader("float Layer; float main(float4 p : SV_Position) : SV_Depth "
                         "{ return dot(float3(floor(p.xy), Layer), float3(1, 16, 100)) / 1000; }");
        for (int layer = 0; layer < desc.layers; ++layer) {
            context.set_target(RenderTarget({}, {.texture = depths, .layer = layer}));
            context.set_constants(ShaderStage::pixel, 0, Vec4(static_cast<float>(layer)));
            cover();
        }
        return depths;
    };
    const Texture depth = draw_depths({{16, 8}, Format::depth32});
    const Texture depths = draw_depths({.size = {16, 8}, .format = Format::depth32, .layers = 2});
    const Texture cube =
        draw_depths({.size = {8, 8}, .format = Format::depth32, .kind = ImageKind::cube, .layers = 6});
    const auto bind = [&](const Effect& shown) {
        bind_textures(device, shown);
        shown.set("Depth", depth);
        shown.set("Depths", depths);
        shown.set("DepthCube", cube);
    };
    check_on_gpu(method_rows(), {declarations, false, bind});
}

Rows multisample_rows() {
    return {
        {"Samples.Load(int2($1, $2), $3), Samples.Load(int2($1, $2), $1, int2(1, -1)), "
         "Samples.sample[$2][uint2($3, $0)]",
         {1, 2, 3, 2, 1, 1, 3, 0, 2}},
        {"uint3 size; Samples.GetDimensions(size.x, size.y, size.z); size", {4, 3, 4}},
        {"Samples.GetSamplePosition($0) * 16, Samples.GetSamplePosition($3) * 16, "
         "Samples.GetSamplePosition($4)",
         {-2, -6, 2, 6, 0, 0}},
    };
}

TEST_F(Resources, SamplesAreWrittenAndReadOneByOne) {
    const RenderTarget samples(device, {.size = {4, 3}, .samples = 4, .format = Format::rgba16_float});
    context.set_target(samples);
    use_pixel_shader(R"(float4 main(float4 pixel : SV_Position, uint index : SV_SampleIndex) : SV_Target {
                            return float4(floor(pixel.xy), index, 0); })");
    cover();
    check_on_gpu(multisample_rows(), {"Texture2DMS<float3, 4> Samples;", false,
                                      [&](const Effect& shown) { shown.set("Samples", samples.texture()); }});
}

/// Bodies of a compute shader with 16 threads, which leave their results in `Out`. Buffers start as 0, 1, 2…
Rows compute_rows() {
    Rows rows{
        {"ONCE { PUT(Bytes.Load(8), Bytes.Load2(4), Bytes.Load3(20), Bytes.Load4(id + 40)) }",
         {2, 1, 2, 5, 6, 7, 10, 11, 12, 13}},
        {"ONCE { Raw.Store(0, 9); Raw.Store2(4, uint2(8, 7)); Raw.Store3(16, 6); Raw.Store4(id + 24, "
         "uint4(4, 3, 2, 1)); "
         "PUT(Raw.Load4(0), Raw.Load4(16), Raw.Load3(32)) }",
         {9, 8, 7, 3, 6, 6, 4, 3, 2, 1, 10}},
        {"ONCE { PUT(Typed[id + 1], Typed.Load(3), Records[2], Records.Load(1).pair) }",
         {2, 3, 6, 7, 6, 7, 8, 4, 5}},
        {"ONCE { uint4 a; uint3 b; Bytes.GetDimensions(a.x); Raw.GetDimensions(a.y); "
         "Typed.GetDimensions(a.z); "
         "Cells.GetDimensions(a.w); Records.GetDimensions(b.x, b.y); Grid.GetDimensions(b.z, b.z); PUT(a, b) "
         "}",
         {192, 192, 24, 48, 16, 12, 4}},
        {"ONCE { PUT(Typed.Length, Records.Length, Grid.Length) }", {24, 16, 4, 4}},
        {"ONCE { for (uint k = 0; k < Bytes.Load(12); ++k) Raw.Store(4, Raw.Load(4) * 2); int before = "
         "Cells[2]; Cells[id + 2] = 9; PUT(Raw.Load(4), before, Cells[2]) }",
         {8, 2, 9}},
        {"Board[id / 4][id % 4] = Records[id]; GroupMemoryBarrierWithGroupSync(); "
         "InterlockedAdd(Board[2][1].pair.y, 1); GroupMemoryBarrierWithGroupSync(); ONCE { Board[id + "
         "2][1].pair[id] = -1; PUT(Board[2][id + 1]) }",
         {27, -1, 45}},
        {"ONCE { twice(List[id + 1].pair.y); int whole; modf(7.5, whole); modf(3.5, List[2].key); "
         "PUT(List[1], List[2].key, whole) }",
         {3, 4, 10, 3, 7}},
        {"ONCE { PUT(Bytes.Load(id + 4000), Typed[id + 900], Records[id + 900].key) }", {0, 0, 0, 0}},
        {"List[id].pair.yx = int2(id, -1); List[id].key *= 2; DeviceMemoryBarrierWithGroupSync(); "
         "ONCE { List[0] = List[5]; List[0].pair.yx[id]++; PUT(List[0], List[15]) }",
         {30, -1, 6, 90, -1, 15}},
        {"Cells[id] += 100; Grid[uint2(id % 4, id / 4)] = id * 2; AllMemoryBarrierWithGroupSync(); "
         "ONCE { PUT(Cells[7], Cells.Load(20), Grid[uint2(1, 2)], Grid.Load(int2(3, 3))) }",
         {107, 20, 18, 30}},
        {"Shared[id] = id; for (uint span = 8; span > 0; span /= 2) { GroupMemoryBarrierWithGroupSync(); "
         "if (id < span) Shared[id] += Shared[id + span]; } ONCE { PUT(Shared[0]) }",
         {120}},
        {"int before = Raw.Load(0); GroupMemoryBarrier(); ONCE { Raw.Store(64, 5); DeviceMemoryBarrier(); "
         "AllMemoryBarrier(); PUT(before, Raw.Load(64)) }",
         {0, 5}},
        {"ONCE { uint a = List.IncrementCounter(), b = List.IncrementCounter(), c = List.DecrementCounter(); "
         "PUT(a, b, c) }",
         {3, 4, 4}},
        {"ONCE { int a = Source.Consume(), b = Source.Consume(); Sink.Append(a); Sink.Append(b + 50); PUT(a, "
         "b) }",
         {2, 1}},
    };

    // Each starts from 6, and is then changed by every thread.
    struct Atomic {
        std::string_view name, operands;
        double as_int, as_uint;
    };
    constexpr std::array<Atomic, 9> atomics{{
        {"Add", "(T)id", 126, 126},
        {"And", "(T)~(id & 3)", 4, 4},
        {"Or", "(T)(id & 9)", 15, 15},
        {"Xor", "(T)(id == 3 ? 5 : 1)", 2, 2},
        {"Min", "(T)(id - 4)", -4, 0},
        {"Max", "(T)(id - 4)", 11, -1},
        {"Exchange", "(T)9, old", 9, 9},
        {"CompareStore", "(T)id, (T)(id + 100)", 106, 106},
        {"CompareExchange", "(T)id, (T)(id + 100), old", 106, 106},
    }};
    for (const Atomic& a : atomics) {
        rows.push_back(
            {fmt::format(
                 R"(int old; ONCE {{ Shared[1] = Words[1] = List[1].key = Cells[1] = Grid[int2(1, 1)] = 6; }}
                AllMemoryBarrierWithGroupSync();
                {{ typedef int T; Interlocked{0}(Shared[1], {1}); Interlocked{0}(List[1].key, {1}); Interlocked{0}(Grid[int2(1, 1)], {1}); }}
                {{ typedef uint T; Interlocked{0}(Words[1], {1}); Interlocked{0}(Cells[1], {1}); Raw.Interlocked{0}(24, {1}); }}
                AllMemoryBarrierWithGroupSync();
                ONCE {{ PUT(Shared[1], List[1].key, Grid[int2(1, 1)], Words[1], Cells[1], Raw.Load(24)) }})",
                 a.name, a.operands),
             {a.as_int, a.as_int, a.as_int, a.as_uint, a.as_uint, a.as_uint}});
        // Wine has signed atomics only for textures and typed buffers.
        rows.back().fails_under_wine = a.as_int != a.as_uint;
    }
    rows.push_back(
        {"ONCE { uint4 old; InterlockedAdd(Cells[5], 2, old.x); InterlockedMax(Cells[5], 1, old.y); "
         "Raw.InterlockedCompareExchange(8, 3, 9, old.z); Raw.InterlockedExchange(8, 4, old.w); PUT(old) }",
         {5, 7, 2, 2}});
    return rows;
}

TEST_F(Resources, ComputeShadersShareBuffersTexturesAndMemory) {
    std::array<int, 48> counting{};
    std::iota(counting.begin(), counting.end(), 0);
    const auto buffer = [&](Format format = Format::unknown) {
        Buffer made(device, bytes_of(counting), {.format = format, .writable = true});
        made.set_counter(3);
        return made;
    };
    for (const Row& row : runnable(compute_rows())) {
        const Effect program = effect(fmt::format(R"(
            #define ONCE if (id == 0)
            #define PUT(...) int results[] = {{__VA_ARGS__}}; for (int i = 0; i < {}; ++i) Out[i] = results[i];
            struct Record {{ int key; int2 pair; }};
            RWStructuredBuffer<int> Out; ByteAddressBuffer Bytes; RWByteAddressBuffer Raw;
            Buffer<int2> Typed; RWBuffer<uint> Cells; RWTexture2D<int> Grid;
            StructuredBuffer<Record> Records; RWStructuredBuffer<Record> List;
            ConsumeStructuredBuffer<int> Source; AppendStructuredBuffer<int> Sink;
            groupshared int Shared[16]; groupshared uint Words[2]; groupshared Record Board[4][4];
            void twice(inout int x) {{ x *= 2; }}
            [numthreads(4, 2, 2)] void Run(uint id : SV_GroupIndex) {{ {} }}
            technique11 Compute {{ pass {{ SetComputeShader(CompileShader(cs_5_0, Run())); }} }})",
                                                  row.expected.size(), row.code));
        const Buffer out(device, row.expected.size() * 4, {.writable = true});
        const Buffer sink = buffer();
        for (const std::string_view name : {"Bytes", "Raw", "Records", "List", "Source"}) {
            program.set(name, buffer());
        }
        program.set("Out", out);
        program.set("Sink", sink);
        program.set("Typed", buffer(Format::rg32_sint));
        program.set("Cells", buffer(Format::r32_uint));
        program.set("Grid", Texture(device, {{4, 4}, Format::r32_sint}, {.writable = true}));
        program.apply(context);
        context.dispatch(1);
        EXPECT_THAT(values_in<int>(out.read()), testing::ElementsAreArray(row.expected)) << row.code;
        if (calls(row, "Append")) {
            EXPECT_EQ(sink.read_counter(), 5);
            EXPECT_THAT(values_in<int>(std::span<const std::byte>(sink.read()).first(24)),
                        testing::ElementsAre(0, 1, 2, 2, 51, 5));
        }
    }
}

TEST_F(Resources, WritableTexturesTakeWholeTexels) {
    for (const ImageDesc& desc :
         {ImageDesc{.size = {3, 2}, .format = Format::rgba32_float, .layers = 2},
          {.size = {3, 2}, .format = Format::rgba32_float, .kind = ImageKind::volume, .depth = 2}}) {
        const Texture painted(device, desc, {.writable = true});
        context.set_writable(ShaderStage::compute, 0, painted);
        context.set_shader(
            compile("cs_5_0", fmt::format(R"({}<float4> Paint;
            [numthreads(3, 2, 2)] void main(uint3 id : SV_DispatchThreadID) {{ Paint[id] = float4(id, 0); }})",
                                          desc.layers > 1 ? "RWTexture2DArray" : "RWTexture3D")));
        context.dispatch(1);
        EXPECT_EQ(values_in<Vec4>(painted.read().bytes()), values_in<Vec4>(places(desc).bytes()));
    }
}

TEST_F(Resources, ThreadsKnowTheirPlace) {
    const Buffer out(device, 4 * 9 * 8 * sizeof(glm::ivec4), {.writable = true});
    context.set_writable(ShaderStage::compute, 0, out);
    context.set_shader(compile("cs_5_0", R"(
        RWStructuredBuffer<uint4> Out;
        uint digits(uint3 place) { return dot(place, uint3(1, 10, 100)); }
        [numthreads(2, 3, 4)]
        void main(uint3 id : SV_DispatchThreadID, uint3 group : SV_GroupID, uint3 local : SV_GroupThreadID, uint index : SV_GroupIndex) {
            Out[id.x + id.y * 4 + id.z * 36] = uint4(digits(id), digits(group), digits(local), index);
        })"));
    context.dispatch(2, 3, 2);
    EXPECT_EQ(values_in<glm::ivec4>(out.read())[3 + 8 * 4 + 5 * 36], glm::ivec4(583, 121, 121, 11));
}

/// Bodies of a geometry shader, and the value that it leaves on each of four pixels.
Rows stream_rows() {
    return {
        {"for (int i = 0; i < 4; i += 2) { Out.Append(at(i, 1 + i)); Out.Append(at(i + 0.6, 1 + i)); "
         "Out.RestartStrip(); }",
         {1, 0, 3, 0}},
        {"Out.Append(at(0, 5)); Out.Append(at(2, 6)); Out.Append(at(3.6, 7 + primitive));", {5, 5, 6, 6}},
    };
}

TEST_F(Resources, GeometryShadersAppendStrips) {
    use_pixel_shader("float main(nointerpolation float value : VALUE) : SV_Target { return value; }");
    for (const Row& row : stream_rows()) {
        target_numbers(4);
        context.clear(Color::black());
        context.set_shader(compile("gs_4_0", R"(
            struct Vertex { float4 position : SV_Position; nointerpolation float value : VALUE; };
            Vertex at(float number, float value) { Vertex v = {number / 2 - 0.97, 0.5, 0, 1, value}; return v; }
            [maxvertexcount(4)]
            void main(triangle float4 corners[3] : SV_Position, uint primitive : SV_PrimitiveID, inout LineStream<Vertex> Out) {)" +
                                                 row.code + "}"));
        cover();
        EXPECT_EQ(drawn_numbers(), row.expected) << row.code;
    }
}

Rows refused_rows() {
    Rows rows{
        {"noise(x)"},
        {"abort()"},
        {"asdouble(1u, 2u)"},
        {"asuint((double)x, n, n)"},
        {"EvaluateAttributeAtCentroid(x)"},
        {"EvaluateAttributeAtSample(x, 0)"},
        {"EvaluateAttributeSnapped(x, 0)"},
        {"GetRenderTargetSampleCount()"},
        {"GetRenderTargetSamplePosition(0)"},
        {"ProcessIsolineTessFactors(1, 1, x, x)"},
    };
    for (const std::string_view channel : {"Green", "Blue", "Alpha"}) {
        rows.push_back({fmt::format("Map.GatherCmp{}(Less, 0, 0)", channel)});
    }
    for (const std::string_view reduction : {"Avg", "Max", "Min"}) {
        rows.push_back({fmt::format("ProcessTriTessFactors{}(v.xyz, 1, v.xyz, x, x)", reduction)});
        rows.push_back({fmt::format("ProcessQuadTessFactors{}(v, 1, v, v.xy, v.zw)", reduction)});
        rows.push_back({fmt::format("Process2DQuadTessFactors{}(v, v.xy, v, v.xy, v.zw)", reduction)});
    }
    return rows;
}

TEST(IntrinsicTable, WhatHasNoValueIsRefusedByName) {
    for (const Row& row : refused_rows()) {
        const std::size_t first = row.code.find('.') < row.code.find('(') ? row.code.find('.') + 1 : 0;
        const std::string name = row.code.substr(first, row.code.find('(') - first);
        EXPECT_ERROR(hlsl::CompileError, "calls of '" + name + "'",
                     hlsl::compile_shader(
                         {"Texture2D Map; SamplerComparisonState Less; float4 main(float x : X) : SV_Target "
                          "{ uint n; float4 v = x; " +
                          row.code + "; return x; }"},
                         {.profile = "ps_5_0"}));
    }
}

TEST(IntrinsicTable, EachFunctionOnResourcesHasARow) {
    expect_rows_for(hlsl::sampling_intrinsics(), {legacy_rows(), method_rows(), refused_rows()});
    expect_rows_for(hlsl::resource_intrinsics(),
                    {method_rows(), multisample_rows(), compute_rows(), stream_rows(), refused_rows()});
}

} // namespace
} // namespace southpaw::test
