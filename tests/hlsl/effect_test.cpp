#include "compiling.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"

#include <southpaw/hlsl/effect_file.hpp>
#include <southpaw/hlsl/pass_state.hpp>
#include <southpaw/hlsl/precompiled.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <random>

namespace southpaw::test {
namespace {

using hlsl::EffectData;
using hlsl::PassState;
using hlsl::State;
using testing::ElementsAre;
using testing::HasSubstr;

EffectData sample_effect() {
    return hlsl::compile_effect(hlsl::Source::load(source_folder() / "tests/hlsl/data/sample.fx"), quiet());
}

PassState after_passes(const EffectData& effect, const std::vector<Bytes>& values,
                       const RenderState& callers = {}, int technique = 0) {
    PassState state(callers);
    for (const hlsl::Pass& pass : effect.techniques.at(technique).passes) {
        state.apply(effect, pass, values);
    }
    return state;
}

RenderState state_of(std::string_view states, const RenderState& callers = {},
                     std::string_view declarations = "") {
    const EffectData effect =
        effect_of(fmt::format("{} Technique {{ PASS {{ {} }} }}", declarations, states));
    return after_passes(effect, Uniforms(effect).buffers, callers).render_state();
}

hlsl::SamplerSetup sampler_of(std::string_view text) {
    const EffectData effect = effect_of(text);
    return hlsl::sampler_setup(effect, {parameter_index(effect, "s")}, Uniforms(effect).buffers);
}

void expect_sample(const EffectData& effect) {
    const hlsl::Parameter& world = parameter(effect, "world");
    EXPECT_TRUE(world.shared);
    EXPECT_EQ(world.semantic, "World");
    EXPECT_EQ(std::tuple(world.type.name, world.type.rows, world.type.columns), std::tuple("float4x3", 4, 3));
    EXPECT_EQ(world.annotations.at(0).text, "The world");
    EXPECT_THAT(world.annotations.at(1).numbers, ElementsAre(0, 1.5));
    EXPECT_EQ(parameter(effect, "title").text, "Sample");
    EXPECT_EQ(parameter(effect, "lights").type.members.at(1).offset, 12U);
    EXPECT_EQ(effect.buffers.at(*parameter(effect, "time").buffer).name, "Frame");
    EXPECT_EQ(effect.techniques.at(0).passes.at(0).annotations.at(0).name, "Main");
    EXPECT_EQ(effect.techniques.at(2).refusal, "sample.fx:39:42: 'asm' blocks are not supported");

    Uniforms uniforms(effect);
    uniforms.set("opacity", 0.5F);
    const PassState state = after_passes(effect, uniforms.buffers);
    EXPECT_TRUE(state.render_state().blend.targets[0].enabled);
    const hlsl::Shader& pixel = effect.shaders.at(state.shader(ShaderStage::pixel));
    const hlsl::SlotSource sampler{parameter_index(effect, "picture_sampler")};
    EXPECT_THAT(pixel.sources, testing::UnorderedElementsAre(sampler, sampler, hlsl::SlotSource{0}));
    EXPECT_EQ(spirv_faults(pixel.code.spirv), "");
    EXPECT_EQ(hlsl::sampler_setup(effect, sampler, uniforms.buffers).state.mip_bias, -0.5F);
    EXPECT_EQ(after_passes(effect, uniforms.buffers, {}, 1).render_state().blend.targets[0].color.dest,
              BlendFactor::one);
    EXPECT_EQ(hlsl::compile_effect({effect.source}, {.row_major = effect.row_major}).shaders.size(), 3U);
}

TEST(Effect, HoldsEverythingThatItsSourceSays) {
    expect_sample(sample_effect());
}

TEST(Effect, PacksConstantsAsDirect3DDoes) {
    const std::initializer_list<std::pair<std::string_view, std::uint32_t>> offsets{
        {"float a; float3 x;", 4},
        {"float2 a; float3 x;", 16},
        {"bool a; half b; double x;", 8},
        {"float a; float x[2];", 16},
        {"float a[2]; float x;", 20},
        {"float2 a[2][2]; float2 x;", 56},
        {"float3x2 a; float x;", 28},
        {"row_major float3x2 a; float x;", 40},
        {"float a; float3x1 x;", 4},
        {"float a; float1x2 x;", 16},
        {"struct S { float a; }; float a; S x;", 16},
        {"struct S { float a; }; S a; float x;", 4},
        {"static float4 a; const float4 b = 1; sampler s; float x;", 16},
        {"typedef row_major float1x4 R; R a; float x;", 16},
        {"\n#pragma pack_matrix(row_major)\nfloat1x4 a; column_major float1x2 b; float x;", 36},
        {"cbuffer C { float2 a : packoffset(c1); float x : packoffset(c2.z); }", 40},
        {"tbuffer T { float a, x; };", 4},
    };
    for (const auto& [text, offset] : offsets) {
        EXPECT_EQ(parameter(effect_of(text), "x").offset, offset) << text;
    }
}

TEST(Effect, DefaultsAreLaidOut) {
    constexpr std::string_view text = "const float a = 2; float2x2 m = { 1, a, 3, sqrt(16) }; bool on = 5;";
    using Registers = std::array<float, 6>;
    const EffectData by_columns = effect_of(text);
    EXPECT_EQ(Uniforms(by_columns).get<Registers>("m"), (Registers{1, 3, 0, 0, 2, 4}));
    EXPECT_EQ(Uniforms(by_columns).get<int>("on"), 1);
    const EffectData by_rows = effect_of(text, {.row_major = true});
    EXPECT_EQ(Uniforms(by_rows).get<Registers>("m"), (Registers{1, 2, 0, 0, 3, 4}));
    EXPECT_TRUE(by_rows.row_major && parameter(by_rows, "m").type.row_major);
}

TEST(Effect, SourceCompilesAgainToTheSameEffect) {
    const EffectData first =
        effect_of("#define N 2\nfloat2x3 a[N];\n#pragma pack_matrix(row_major)\nfloat2x3 b;\n#pragma "
                  "pack_matrix(column_major)\nfloat2x3 c;");
    EXPECT_EQ(hlsl::encode_effect(effect_of(first.source)), hlsl::encode_effect(first));
}

TEST(Effect, ArgumentsMayBeObjectsAndUniforms) {
    const EffectData effect = effect_of(R"(
        struct Material { float shine; sampler map; }; Material material; sampler maps[2]; float gain;
        float4 f(uniform sampler s, float2 p : P, uniform float k, uniform bool twice = false) : COLOR { return tex2D(s, p) * k * material.shine; }
        technique { pass { PixelShader = compile ps_2_0 f(maps[1], gain * 2); } pass { PixelShader = compile ps_2_0 f(material.map, 1); }
                    pass { PixelShader = compile ps_2_0 f(material.map, 1.0, false); } pass { PixelShader = compile ps_2_0 f(maps[1], gain * 2); } })");
    ASSERT_EQ(effect.shaders.size(), 2U);
    EXPECT_THAT(effect.shaders[0].sources,
                testing::Contains(hlsl::SlotSource{parameter_index(effect, "maps"), 1}));
    EXPECT_THAT(effect.shaders[1].sources,
                testing::Contains(hlsl::SlotSource{parameter_index(effect, "material.map")}));
}

TEST(Effect, ShadersArePickedWhenThePassIsApplied) {
    const EffectData effect = effect_of(R"(
        float4 f(uniform int n) : COLOR { return n; }
        int row, column; bool off;
        pixelshader grid[2][2] = { compile ps_2_0 f(0), compile ps_2_0 f(1), compile ps_2_0 f(2), NULL };
        technique { pass { PixelShader = (grid[row][min(column, 9)]); } pass { ZEnable = false; } }
        technique { pass { PixelShader = off ? NULL : grid[0][1]; VertexShader = 0; } })");
    Uniforms uniforms(effect);
    const auto picked = [&](int row, int column) {
        uniforms.set("row", row);
        uniforms.set("column", column);
        return after_passes(effect, uniforms.buffers).shader(ShaderStage::pixel);
    };
    EXPECT_EQ(picked(1, 0), 2);
    EXPECT_EQ(picked(1, 1), PassState::no_shader);
    EXPECT_ERROR(Error, "test.fx: PixelShader is computed as 4, but its array has 4 elements", picked(2, 0));
    EXPECT_ERROR(Error, "its array has", picked(0, 2));
    EXPECT_TRUE(hlsl::depends_on_uniforms(effect.techniques[0].passes[0]));
    EXPECT_FALSE(hlsl::depends_on_uniforms(effect.techniques[0].passes[1]));

    const PassState second = after_passes(effect, uniforms.buffers, {}, 1);
    EXPECT_EQ(second.shader(ShaderStage::pixel), 1);
    EXPECT_EQ(second.shader(ShaderStage::vertex), PassState::no_shader);
    EXPECT_EQ(second.shader(ShaderStage::geometry), PassState::callers_shader);
}

TEST(Effect, MinusOnePicksTheFirstShader) {
    const EffectData effect =
        effect_of("int i; float4 f() : COLOR { return 0; } PixelShader a[2] = { compile ps_2_0 f(), NULL }; "
                  "technique { pass { PixelShader = a[i - 1]; } }");
    EXPECT_EQ(after_passes(effect, Uniforms(effect).buffers).shader(ShaderStage::pixel), 0);
}

TEST(Effect, WhatIsNotSupportedCostsOnlyItsTechnique) {
    constexpr std::string_view shared = R"(
        float4 f() : SV_Position { return 0; }
        struct P { float3 p : P; }; [domain("tri")] P patch(InputPatch<P, 3> points, uint i : SV_OutputControlPointID) { return points[i]; }
        interface I { float get(); }; class C : I { float v; float get() { return v; } }; I abstract; C concrete;
        float4 linked() : SV_Target { return abstract.get(); } float4 bound(I i) : SV_Target { return i.get(); }
        float4 noisy() : COLOR { return noise(1); } float4 direct() : SV_Target { return concrete.get(); })";
    const std::initializer_list<std::pair<std::string_view, std::string_view>> cases{
        {"SetHullShader(CompileShader(hs_5_0, patch()));", "hull shaders"},
        {"SetDomainShader(CompileShader(ds_5_0, patch()));", "domain shaders"},
        {"SetGeometryShader(ConstructGSWithSO(CompileShader(vs_4_0, f()), \"SV_Position\"));",
         "stream output"},
        {"SetPixelShader(CompileShader(ps_5_0, linked()));", "test.fx:5:55: interfaces"},
        {"SetPixelShader(CompileShader(ps_5_0, bound()));", "interfaces"},
        {"VertexShader = decl { } asm { vs.1.1 };", "'asm' blocks"},
        {"PixelShader = compile ps_2_0 noisy();", "'noise'"},
        {"PixelShaderConstant1[0] = 1;", "'PixelShaderConstant1' states"},
    };
    for (const auto& [states, refusal] : cases) {
        const EffectData effect = effect_of(fmt::format(
            "{} technique11 A {{ pass {{ {} }} }} fxgroup G {{ technique11 B {{ pass {{ SetHullShader(NULL); "
            "SetPixelShader(CompileShader(ps_5_0, direct())); }} }} }}",
            shared, states));
        EXPECT_THAT(effect.techniques.at(0).refusal, HasSubstr(refusal));
        EXPECT_EQ(effect.techniques.at(1).refusal, "");
        EXPECT_EQ(effect.techniques.at(1).name, "G|B");
    }
}

TEST(PassState, KeepsWhatNoPassSets) {
    RenderState callers{.blend = BlendState::alpha(),
                        .stencil = {.test = true, .back = {.pass = StencilOp::invert}},
                        .raster = {.front_counter_clockwise = true}};
    EXPECT_EQ(state_of("FogEnable = true; ColorOp[1] = Modulate;", callers), callers);
    const RenderState found = state_of("zwriteenable = FALSE; } pass { SrcBlend = one;", callers);
    callers.depth.write = false;
    callers.blend = BlendState::all(
        {true, {BlendFactor::one, BlendFactor::inv_src_alpha}, callers.blend.targets[0].alpha});
    EXPECT_EQ(found, callers);
}

TEST(PassState, Direct3D9Blending) {
    using enum BlendFactor;
    const BlendEquation both{inv_src_alpha, src_alpha, BlendOp::reverse_subtract};
    constexpr std::string_view states = "AlphaBlendEnable = true; SrcBlend = BothInvSrcAlpha; BlendOp = "
                                        "RevSubtract; SrcBlendAlpha = DestColor;";
    EXPECT_EQ(state_of(states).blend.targets[3], (TargetBlend{true, both, both}));
    EXPECT_EQ(state_of(std::string(states) + "SeparateAlphaBlendEnable = 1;").blend.targets[0].alpha,
              (BlendEquation{dest_color, zero}));

    const BlendState blend = state_of("ColorWriteEnable = Red | ALPHA; ColorWriteEnable2 = 0; BlendFactor = "
                                      "0x00FF0033; MultiSampleMask = 5;",
                                      {}, "float Red;")
                                 .blend;
    EXPECT_EQ(
        std::tuple(blend.targets[0].write_mask, blend.targets[1].write_mask, blend.targets[2].write_mask),
        std::tuple(9, 15, 0));
    EXPECT_EQ(blend.constant, Color::rgb(255, 0, 0x33, 0));
    EXPECT_EQ(blend.sample_mask, 5U);
}

TEST(PassState, Direct3D9DepthStencilAndRaster) {
    constexpr std::string_view states =
        "StencilEnable = true; StencilRef = 0x102; StencilMask = 3; StencilFunc = Equal; StencilZFail = "
        "IncrSat; CCW_StencilPass = Decr;";
    const StencilFace clockwise{.compare = Compare::equal, .depth_fail = StencilOp::increment_clamp};
    EXPECT_EQ(state_of(states).stencil, (StencilState{true, 2, 3, 0xFF, clockwise, clockwise}));
    EXPECT_EQ(state_of(std::string(states) + "TwoSidedStencilMode = true;").stencil.back,
              StencilFace{.pass = StencilOp::decrement_wrap});
    EXPECT_EQ(state_of("ZEnable = false; ZFunc = GREATER;").depth,
              (DepthState{false, true, Compare::greater}));
    EXPECT_EQ(
        state_of("CullMode = CW; FillMode = Wireframe; DepthBias = -1.0 / 65536; SlopeScaleDepthBias = 2;")
            .raster,
        (RasterState{.fill = FillMode::wireframe,
                     .cull = CullMode::front,
                     .depth_bias = -256,
                     .slope_scaled_depth_bias = 2}));
    EXPECT_EQ(state_of("CullMode = CW;", {.raster = {.front_counter_clockwise = true}}).raster.cull,
              CullMode::back);
    EXPECT_EQ(state_of("StateBlock = (both);", {}, "stateblock both = stateblock_state { CullMode = None; };")
                  .raster.cull,
              CullMode::none);
    EXPECT_ERROR(Error, "CullMode is computed as 7", state_of("CullMode = <mode>;", {}, "int mode = 7;"));
}

TEST(PassState, Direct3D10BlocksSetTheirWholeGroup) {
    constexpr std::string_view blocks = R"(
        bool writes = false;
        BlendState blends[2] { {}, { BlendEnable[1] = TRUE; SrcBlend = SRC_ALPHA; DestBlend[1] = Inv_Src_Alpha; RenderTargetWriteMask[0] = 0x3; AlphaToCoverageEnable = true; } };
        DepthStencilState depth { DepthWriteMask = writes; BackFaceStencilFail = Incr_Sat; };
        RasterizerState raster { CullMode = Front; DepthBias = 100; DepthClipEnable = false; MultisampleEnable = true; };)";
    constexpr std::string_view calls = "SetBlendState(blends[1], float4(1, 0, 0, 1), 0xF); "
                                       "SetDepthStencilState(depth, 7); SetRasterizerState(raster);";
    const RenderState callers{.blend = BlendState::alpha(), .raster = {.fill = FillMode::point}};
    const RenderState state = state_of(calls, callers, blocks);
    EXPECT_EQ(state.blend.targets[0], (TargetBlend{.color = {BlendFactor::src_alpha}, .write_mask = 3}));
    EXPECT_EQ(state.blend.targets[1],
              (TargetBlend{true, {BlendFactor::src_alpha, BlendFactor::inv_src_alpha}}));
    EXPECT_EQ(std::tuple(state.blend.constant, state.blend.sample_mask, state.blend.alpha_to_coverage),
              std::tuple(Color{1, 0, 0, 1}, 15U, true));
    EXPECT_EQ(state.depth, (DepthState{true, false, Compare::less}));
    EXPECT_EQ(state.stencil, (StencilState{.reference = 7, .back = {.fail = StencilOp::increment_clamp}}));
    EXPECT_EQ(state.raster, (RasterState{.cull = CullMode::front, .depth_clip = false, .depth_bias = 100}));
    EXPECT_EQ(state_of("SetRasterizerState(NULL);", callers).raster, RasterState{});
    EXPECT_TRUE(hlsl::depends_on_uniforms(
        effect_of(fmt::format("{} technique10 {{ pass {{ {} }} }}", blocks, calls)).techniques[0].passes[0]));
}

TEST(PassState, FixedFunctionStatesAreKeptAsData) {
    const EffectData effect = effect_of(R"(texture t; float3 sun = { 1, 2, 3 };
        technique { pass { ColorArg1[2] = Texture | Complement; LightDirection[7] = <sun>; MaterialDiffuse = { 1, 0, 0 }; VertexBlend = 2Weights;
                           Wrap12 = U | V; Sampler[3] = sampler_state { Texture = (t); }; } })");
    std::vector<std::tuple<State, int, std::uint32_t>> found;
    for (const hlsl::StateAssignment& state : effect.techniques[0].passes[0].states) {
        found.emplace_back(
            state.state, state.index,
            hlsl::evaluate(state.value, Uniforms(effect).buffers)[state.value.results.size() - 1]);
    }
    EXPECT_THAT(found, ElementsAre(std::tuple(State::color_arg1, 2, 18),
                                   std::tuple(State::light_direction, 7, std::bit_cast<std::uint32_t>(3.0F)),
                                   std::tuple(State::material_diffuse, 0, std::bit_cast<std::uint32_t>(1.0F)),
                                   std::tuple(State::vertex_blend, 0, 2), std::tuple(State::wrap, 12, 3),
                                   std::tuple(State::texture, 3, 0)));
}

TEST(Sampler, HasTheDefaultsOfItsDirect3D) {
    SamplerState old = SamplerState::of(Filter::point, AddressMode::wrap);
    old.max_lod = 0;
    EXPECT_EQ(sampler_of("sampler s;").state, old);
    EXPECT_FALSE(sampler_of("sampler s;").has_states);
    EXPECT_EQ(sampler_of("SamplerState s {};").state, SamplerState{});
}

TEST(Sampler, TakesItsStates) {
    const hlsl::SamplerSetup old = sampler_of(R"(
        sampler2D s = sampler_state { Texture = <later[1]>; MinFilter = Anisotropic; MagFilter = Linear, MipFilter = Point; MaxAnisotropy = level;
                                      AddressU = Border; AddressV = MirrorOnce; BorderColor = 0xFF00FF00; MaxMipLevel = 2; SRGBTexture = true; };
        texture later[2]; int level = 4;)");
    EXPECT_EQ(old.state, (SamplerState{Filter::linear,
                                       Filter::linear,
                                       Filter::point,
                                       AddressMode::border,
                                       AddressMode::mirror_once,
                                       AddressMode::wrap,
                                       std::nullopt,
                                       4,
                                       0,
                                       2,
                                       1000,
                                       {0, 1, 0, 1}}));
    EXPECT_EQ(old.texture, (hlsl::SlotSource{1, 1}));
    EXPECT_TRUE(old.srgb && old.depends_on_uniforms && old.has_states);
    EXPECT_EQ(sampler_of("SamplerComparisonState s { Filter = COMPARISON_MIN_MAG_LINEAR_MIP_POINT; "
                         "ComparisonFunc = LESS_EQUAL; MaxLOD = 3; };")
                  .state,
              (SamplerState{.mip_filter = Filter::point, .compare = Compare::less_equal, .max_lod = 3}));
}

TEST(Precompiled, KeepsTheWholeEffect) {
    const Bytes saved = hlsl::encode_effect(sample_effect());
    EXPECT_TRUE(hlsl::is_precompiled(saved));
    EXPECT_FALSE(hlsl::is_precompiled(read_file(source_folder() / "tests/hlsl/data/sample.fx")));
    expect_sample(hlsl::decode_effect(saved, "a.spfx"));
    EXPECT_EQ(hlsl::encode_effect(hlsl::decode_effect(saved, "a.spfx")), saved);
}

TEST(Precompiled, Version1StillLoads) {
    expect_sample(
        hlsl::decode_effect(read_file(source_folder() / "tests/hlsl/data/version1.spfx"), "version1.spfx"));
}

TEST(Precompiled, EachVersionGivesBothForms) {
    for (const char* name : {"version1.spfx", "version2.spfx"}) {
        const EffectData effect = hlsl::load_effect(source_folder() / "tests/hlsl/data" / name, quiet());
        expect_sample(effect);
        for (const hlsl::Shader& shader : effect.shaders) {
            EXPECT_EQ(code_faults(shader.code), "") << name;
        }
    }
}

TEST(Precompiled, Version2HoldsBothForms) {
    const Bytes stored = read_file(source_folder() / "tests/hlsl/data/version2.spfx");
    EXPECT_EQ(code_faults(hlsl::decode_effect(stored, "version2.spfx").shaders.at(0).code), "");
}

TEST(Precompiled, RefusesWhatIsCutChangedOrNewer) {
    const Bytes saved = hlsl::encode_effect(sample_effect());
    for (std::size_t place = 5; place < saved.size(); place += place < 32 ? 1 : 97) {
        EXPECT_ERROR(FileError, "a.spfx: is cut short",
                     hlsl::decode_effect(std::span(saved).first(place), "a.spfx"));
        Bytes changed = saved;
        changed[place] ^= std::byte{4};
        EXPECT_ERROR(FileError,
                     place >= 8 && place < 12 ? "this Southpaw reads those up to version 2" : "a.spfx: is ",
                     hlsl::decode_effect(changed, "a.spfx"));
    }
}

TEST(Precompiled, RefusesIndicesOutOfRange) {
    using Damage = void (*)(EffectData&);
    const std::initializer_list<Damage> damages{
        [](EffectData& effect) { effect.parameters[0].buffer = 9; },
        [](EffectData& effect) { effect.parameters[0].offset = 4096; },
        [](EffectData& effect) { effect.parameters[0].type.rows = 5; },
        [](EffectData& effect) { effect.parameters[1].type.elements = 1000; },
        [](EffectData& effect) { effect.parameters[1].type.members[1].offset = 64; },
        [](EffectData& effect) { effect.parameters[parameter_index(effect, "additive")].blocks.clear(); },
        [](EffectData& effect) {
            effect.parameters[parameter_index(effect, "additive")].blocks[0].states[0] =
                effect.techniques[1].passes[0].states[0];
        },
        [](EffectData& effect) { effect.shaders[0].sources.clear(); },
        [](EffectData& effect) { effect.shaders[1].sources[0].element = 1; },
        [](EffectData& effect) { effect.shaders[0].code.slots[0].slot = 14; },
        [](EffectData& effect) { effect.shaders[0].code.spirv[5] = 0; },
        [](EffectData& effect) { effect.shaders[0].code.dxbc.pop_back(); },
        [](EffectData& effect) { effect.shaders[0].code.dxbc = effect.shaders[1].code.dxbc; },
        [](EffectData& effect) { effect.shaders[1].code.dxbc.clear(); },
        [](EffectData& effect) { effect.techniques[0].passes[0].states[0].choices[0].index = 1; },
        [](EffectData& effect) { effect.techniques[0].passes[0].states[0].value.results[0] = 1; },
        [](EffectData& effect) { effect.techniques[0].passes[0].states[2].index = 8; },
        [](EffectData& effect) {
            effect.techniques[0].passes[0].states[2].value.steps.back().operands[0] = 99;
        },
        [](EffectData& effect) { effect.techniques[0].passes[0].states[3].state = State::z_func; },
    };
    const EffectData sound = sample_effect();
    for (const Damage& damage : damages) {
        EffectData effect = sound;
        damage(effect);
        EXPECT_ERROR(FileError, "is out of range", hlsl::decode_effect(hlsl::encode_effect(effect), "a.spfx"))
            << &damage - damages.begin();
    }
}

/// Whatever a changed effect is, it is refused with a place, or gives valid code and loads again.
TEST(Effect, SurvivesRandomEdits) {
    const std::string sound = sample_effect().source;
    std::mt19937 random(7);
    int compiled = 0;
    for (int round = 0; round < 1500; ++round) {
        std::string text = sound;
        const auto word_start = [&] {
            return std::min(text.find_first_of(" (;", random() % text.size()), text.size() - 1);
        };
        const std::size_t from = word_start();
        const std::string piece = text.substr(from, text.find_first_of(" (;)", from + 1) - from);
        const std::size_t to = word_start();
        text.replace(to, random() % 2 == 0 ? 0 : text.find_first_of(" (;)", to + 1) - to, piece);
        try {
            hlsl::decode_effect(hlsl::encode_effect(effect_of(text)), "a.spfx");
            ++compiled;
        } catch (const hlsl::CompileError& error) {
            EXPECT_THAT(error.what(), testing::StartsWith("folder/test.fx:"));
        }
    }
    EXPECT_GT(compiled, 20);
}

} // namespace
} // namespace southpaw::test
