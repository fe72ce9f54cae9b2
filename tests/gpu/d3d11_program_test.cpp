#include "dxbc/blob.hpp"
#include "gpu/d3d11/own_shaders.hpp"
#include "gpu/d3d11/program.hpp"
#include "gpu/link.hpp"
#include "support/errors.hpp"

#include <southpaw/gpu/bytecode.hpp>
#include <southpaw/hlsl/standalone.hpp>

// Wine runs code that Windows would refuse, so all that the back end writes or edits is checked here by
// Direct3D's rules. Other tests check what it draws.
namespace southpaw::test {
namespace {

ShaderCode own(std::string_view profile, std::string_view source) {
    return hlsl::compile_shader({std::string(source), "test.hlsl"}, {.profile = std::string(profile)},
                                {.forms = ShaderForms::dxbc});
}

ShaderCode foreign_code(std::string_view profile, std::string_view source) {
    return decode_bytecode(bytes_of(
        hlsl::compile_standalone({std::string(source), "test.hlsl"}, {.profile = std::string(profile)})
            .code));
}

/// Checks each stage and each joint.
gpu::d3d11::Program checked_program(const std::vector<ShaderCode>& shaders, const RasterState& raster = {},
                                    std::uint8_t targets = 1) {
    gpu::PipelineKey key{.state = {.raster = raster}};
    for (const ShaderCode& shader : shaders) {
        key.shaders[static_cast<int>(shader.stage)] = &shader;
    }
    key.targets.colors.fill(Format::rgba8);
    key.targets.color_count = shaders[0].stage == ShaderStage::compute ? 0 : targets;
    gpu::d3d11::Program program =
        gpu::d3d11::link_program(gpu::link_pipeline(key, {.backend = Backend::d3d11}));
    dxbc::Span earlier;
    for (const dxbc::Words& stage : program.stages) {
        if (!stage.empty()) {
            EXPECT_EQ(dxbc::faults(stage), "");
            EXPECT_EQ(earlier.empty() ? "" : dxbc::linkage_faults(earlier, stage), "");
            earlier = stage;
        }
    }
    return program;
}

constexpr std::string_view reads_structures = R"(
    struct Corner { float4 place; float2 uv; }; StructuredBuffer<Corner> corners;
    void main(uint id : SV_VertexID, out float2 uv : UV, out float fog : FOG, out float4 position : SV_Position,
              out float distance : SV_ClipDistance) {
        position = corners[id].place; uv = corners[id].uv; fog = distance = uv.x;
    })";

TEST(Direct3DProgram, BuffersBecomePlain) {
    for (const auto compile : {own, foreign_code}) {
        checked_program({compile("cs_5_0", R"(
            struct Pair { uint a; float3 b; };
            StructuredBuffer<Pair> given; RWStructuredBuffer<Pair> pairs : register(u6); RWStructuredBuffer<uint> idle;
            AppendStructuredBuffer<float2> more; ConsumeStructuredBuffer<uint> fewer; groupshared uint common[4];
            [numthreads(4, 1, 1)] void main(uint i : SV_DispatchThreadID) {
                uint count, stride, before;
                given.GetDimensions(count, stride);
                common[i] = fewer.Consume();
                InterlockedAdd(pairs[i].a, count, before);
                InterlockedMax(pairs[3].a, idle.IncrementCounter());
                pairs[before].b = given[common[0]].b;
                more.Append(pairs[1].b.xy);
            })")});
    }
}

TEST(Direct3DProgram, SlotsThatAreWrittenFollowTheTargets) {
    const std::vector shaders{own("vs_4_0", reads_structures), own("ps_5_0", R"(
        AppendStructuredBuffer<float> list : register(u1);
        float4 main(float fog : FOG) : SV_Target { list.Append(fog); return 1; })")};
    const gpu::d3d11::Program program = checked_program(shaders, {}, 6);
    EXPECT_EQ(program.first_written, 6U);
    EXPECT_EQ(program.written_count, 2U);
    EXPECT_ERROR(UsageError, "8 places for targets, u slots and counters", checked_program(shaders, {}, 7));
}

TEST(Direct3DProgram, ThePositionsWIsPassedAheadOfWhatTheRasteriserMakes) {
    const ShaderCode pixel = own("ps_4_0", R"(
        float4 main(float4 p : SV_Position, float fog : FOG, bool front : SV_IsFrontFace) : SV_Target {
            return front ? p.w : p.x * fog;
        })");
    EXPECT_NE(checked_program({own("vs_4_0", reads_structures), pixel}).stages[2], pixel.dxbc);
}

TEST(Direct3DProgram, PointFillAddsAGeometryShader) {
    const std::vector shaders{own("vs_4_0", reads_structures),
                              own("ps_4_0", "float4 main(float fog : FOG) : SV_Target { return fog; }")};
    for (const CullMode cull : {CullMode::none, CullMode::back}) {
        EXPECT_FALSE(checked_program(shaders, {.fill = FillMode::point, .cull = cull}).stages[1].empty());
    }
}

TEST(Direct3DProgram, TexturesAreWidenedAndFlattened) {
    const ShaderCode old = own(
        "ps_2_0",
        "sampler a, b; float4 main(float2 uv : TEXCOORD) : COLOR { return tex2D(a, uv) * tex2D(b, uv).y; }");
    const std::array narrow{gpu::d3d11::NarrowTexture{0, 2}, gpu::d3d11::NarrowTexture{1, 1}};
    EXPECT_EQ(dxbc::faults(gpu::d3d11::with_missing_channels_as_one(old.dxbc, narrow)), "");
    checked_program({foreign_code("cs_5_0", R"(
        Texture1D ramp; Texture1DArray rows; RWTexture1D<uint> counts; SamplerState s;
        [numthreads(1, 1, 1)] void main(uint i : SV_DispatchThreadID) {
            uint width, layers;
            rows.GetDimensions(width, layers);
            counts[i] = ramp.SampleGrad(s, i, 0.1, 0.2).x + rows.Load(int3(i, 1, 0)).y + counts[layers];
            InterlockedAdd(counts[2], 1);
        })")});
}

TEST(Direct3DProgram, ThoseThatPresentKeepTheRules) {
    EXPECT_EQ(dxbc::faults(gpu::d3d11::viewport_coverer()), "");
    EXPECT_EQ(dxbc::faults(gpu::d3d11::texel_copier()), "");
    EXPECT_EQ(dxbc::linkage_faults(gpu::d3d11::viewport_coverer(), gpu::d3d11::texel_copier()), "");
}

} // namespace
} // namespace southpaw::test
