#include "core/dxbc/container.hpp"
#include "support/gpu_test.hpp"

#include <southpaw/gpu/bytecode.hpp>
#include <southpaw/gpu/vertex_types.hpp>
#include <southpaw/hlsl/standalone.hpp>

// Shaders from other compilers. These come from compile_standalone, which lays them out as fxc does.
namespace southpaw::test {
namespace {

using testing::ElementsAre;

southpaw::dxbc::Words foreign_words(std::string_view profile, std::string_view source) {
    return hlsl::compile_standalone({std::string(source), "test.hlsl"}, {.profile = std::string(profile)})
        .code;
}

ShaderCode foreign(std::string_view profile, std::string_view source) {
    return decode_bytecode(bytes_of(foreign_words(profile, source)), "test.cso");
}

constexpr std::string_view one_of_everything = R"(
    cbuffer Tint : register(b3) { float4 unused, tint; }
    Texture2D<float> Shadow : register(t2); SamplerComparisonState Nearer : register(s1);
    Texture1DArray<int4> Rows : register(t5); AppendStructuredBuffer<float3> Hits : register(u2);
    float4 main(float4 position : SV_Position, float2 idle : Idle, float2 uv : TexCoord3) : SV_Target1 {
        Hits.Append(tint.rgb);
        return Shadow.SampleCmp(Nearer, uv, 0.5) + Rows.Load(int3(1, 2, 0));
    })";

TEST(Bytecode, ItsSlotsAndSignaturesAreFound) {
    const ShaderCode code = foreign("ps_5_0", one_of_everything);
    using enum SlotClass;
    using enum ResourceShape;
    EXPECT_EQ(code.name, "test.cso");
    EXPECT_EQ(code.stage, ShaderStage::pixel);
    EXPECT_THAT(code.inputs, ElementsAre(SignatureElement{"TEXCOORD", 3, NumberKind::floating, 1}));
    EXPECT_THAT(code.outputs, ElementsAre(SignatureElement{"SV_TARGET", 1, NumberKind::floating, 1}));
    EXPECT_THAT(code.slots,
                testing::UnorderedElementsAre(
                    ShaderSlot{.name = "Tint", .slot = 3, .size = 32},
                    ShaderSlot{.name = "Nearer", .slot_class = sampler, .slot = 1, .compares = true},
                    ShaderSlot{"Shadow", read, 2, texture_2d, NumberKind::floating, 0, true},
                    ShaderSlot{"Rows", read, 5, texture_2d_array, NumberKind::signed_integer},
                    ShaderSlot{"Hits", write, 2, structured_buffer, NumberKind::floating, 12},
                    ShaderSlot{"Hits", write, 2, counter, NumberKind::floating, 12}));
}

TEST(Bytecode, WhatItCannotLoadIsRefusedByName) {
    const auto decode = [](const southpaw::dxbc::Words& words) {
        return decode_bytecode(bytes_of(words), "a.cso");
    };
    southpaw::dxbc::Words words = foreign_words("ps_5_0", one_of_everything);
    EXPECT_ERROR(FileError, "a.cso: ", decode({}));
    EXPECT_ERROR(FileError, "Direct3D 9's bytecode", decode({0xFFFF0300, 0xFFFF}));
    EXPECT_ERROR(FileError, "an effect",
                 decode(southpaw::dxbc::write_container(
                     std::array{southpaw::dxbc::Chunk{southpaw::dxbc::tag("FX10")}})));
    EXPECT_ERROR(FileError, "length", decode({words.begin(), words.end() - 1}));
    ++words.back();
    EXPECT_ERROR(FileError, "checksum", decode(words));
    EXPECT_ERROR(FileError, "nowhere.cso", load_bytecode("nowhere.cso"));
}

TEST(Bytecode, DamageUnderAGoodChecksumGivesAnErrorOrSlotsInRange) {
    const std::vector<southpaw::dxbc::Chunk> whole =
        southpaw::dxbc::read_container(foreign_words("ps_5_0", one_of_everything));
    std::mt19937 random(8);
    for (int round = 0; round < 2000; ++round) {
        std::vector<southpaw::dxbc::Chunk> chunks = whole;
        southpaw::dxbc::Words& words = chunks[random() % chunks.size()].words;
        words[random() % words.size()] ^= 1U << random() % 32;
        try {
            for (const ShaderSlot& slot :
                 decode_bytecode(bytes_of(southpaw::dxbc::write_container(chunks))).slots) {
                ASSERT_TRUE(slot.slot >= 0 && slot.slot < slot_count(slot.slot_class));
            }
        } catch (const FileError& error) {
            ASSERT_THAT(error.what(), testing::StartsWith("<memory>: "));
        }
    }
}

using ForeignShaders = GpuTest;

TEST_F(ForeignShaders, TheyDrawOnDirect3DAndAreRefusedOnVulkan) {
    // The layout has no NORMAL, the stages disagree on their order, and the textures have one dimension.
    const ShaderCode vertex = foreign("vs_4_0", R"(
        void main(float3 idle : Normal, float3 place : Position, float4 color : Color,
                  out float4 tint : Tint, out float2 uv : TexCoord, out float4 position : SV_Position) {
            tint = color; uv = place.xy * 0.5 + 0.5; position = float4(place, 1);
        })");
    if (device.adapter().backend == Backend::vulkan) {
        EXPECT_ERROR(UsageError, "'test.cso' has no SPIR-V", Shader(device, vertex));
        return;
    }
    context.set_shader(Shader(device, vertex));
    context.set_shader(Shader(device, foreign("ps_5_0", R"(
        Texture1D Ramp; Texture1DArray Rows; SamplerState Point;
        float4 main(float2 uv : TEXCOORD, float4 tint : TINT) : SV_Target {
            uint width, rows;
            Rows.GetDimensions(width, rows);
            return float4(Ramp.SampleGrad(Point, uv.x, 0.1, 0).r, Rows.Load(int3(1, 2, 0)).g, tint.b, rows / 255.0);
        })")));
    Image ramp({2, 1}, black);
    ramp.at(1, 0) = red;
    const Texture rows(device, ImageDesc{.size = {2, 1}, .layers = 3});
    rows.write({.rect = {1, 0, 1, 1}, .layer = 2}, bytes_of(std::array{green}));
    context.set_texture(ShaderStage::pixel, 0, Texture(device, ramp));
    context.set_texture(ShaderStage::pixel, 1, rows);
    context.set_sampler(ShaderStage::pixel, 0, SamplerState::of(Filter::point, AddressMode::border));
    context.draw_vertices(std::vector<VertexColor>{{{-1, 1, 0}}, {{3, 1, 0}}, {{-1, -3, 0}}});
    EXPECT_TRUE(matches(picture(), [](int x, int /*y*/) { return Rgba8(x < 8 ? 0 : 255, 255, 255, 3); }));
}

} // namespace
} // namespace southpaw::test
