#include "fixed_function_fixture.hpp"

#include <southpaw/hlsl/precompiled.hpp>
#include <southpaw/render/canvas.hpp>
#include <southpaw/render/scene.hpp>
#include <southpaw/render/shapes.hpp>

namespace southpaw::test {
namespace {

const std::string shaders = R"(
    texture Map;
    sampler Bare : register(s0);
    sampler Edge = sampler_state { Texture = <Map>; AddressU = Clamp; };
    float4 Tint = {1, 1, 1, 0.4};
    float Number = 0;

    void Move(inout float4 p : POSITION, inout float4 c : COLOR, out float2 t : TEXCOORD) { t = float2(1.25, 0.25); }
    void Misty(inout float4 p : POSITION, out float fog : FOG) { fog = 0.6; }
    void Sized(inout float4 p : POSITION, out float size : PSIZE) { size = 8; }
    float4 Modern(float4 p : POSITION) : POSITION { return p; }
    float4 Plain() : COLOR { return Tint; }
    float4 Shaded(float4 c : COLOR) : COLOR { return c; }
    float4 Textured(float2 t : TEXCOORD) : COLOR { return tex2D(Bare, t); }
    float4 Edged(float2 t : TEXCOORD) : COLOR { return tex2D(Edge, t); }
)";

const std::string move = "VertexShader = compile vs_2_0 Move();";
const std::string plain = "PixelShader = compile ps_2_0 Plain();";
const Rgba8 tint{255, 255, 255, 102};

class FixedPasses : public FixedFunctionTest {
protected:
    FixedPasses() { state = {}; }

    Effect pass_of(const std::string& states, const std::string& declarations = "") {
        Effect effect = effect_of(shaders + declarations + "technique T { pass P {" + states + "} }");
        effect.set("Map", Texture(device, four_colors()));
        return effect;
    }
    Rgba8 shown(const std::string& states) { return drawn(pass_of(states)).at(8, 8); }
    static Rgba8 faded(float visibility) { return bytes({Vec3(visibility), 0.4F}); }
};

TEST_F(FixedPasses, EitherStageMayBeFixedWithOrWithoutACallersState) {
    bind(0, four_colors());
    for (const bool attached : {true, false}) {
        EXPECT_TRUE(is_near(shown(""), bytes({color0.r, 0, 0, 1})));
        EXPECT_EQ(shown(move + "ColorOp[0] = SelectArg1;"), red);
        EXPECT_EQ(shown("TexCoordIndex[0] = 1; PixelShader = compile ps_2_0 Textured();"), green);
        EXPECT_TRUE(is_near(shown("LightEnable[0] = true; LightDiffuse[0] = {1, 0, 0, 0}; PixelShader = "
                                  "compile ps_1_1 Shaded();"),
                            bytes(color0 * Vec4(1, 0, 0, 1))));
        EXPECT_EQ(context.draw_hook() != nullptr, attached);
        FixedFunction::detach(context);
    }
}

TEST_F(FixedPasses, AStageKeepsItsShaderUntilItIsSetToNull) {
    context.set_shader(compile("ps_2_0", "float4 main() : COLOR { return float4(0, 0, 1, 1); }"));
    EXPECT_EQ(shown(""), blue);
    EXPECT_TRUE(is_near(shown("PixelShader = NULL;"), bytes(color0)));
    EXPECT_EQ(shown(plain + "} pass {"), tint);
    state.world = Matrix::translation({3, 0, 0});
    EXPECT_EQ(shown(move + "} pass {" + plain), tint);
    EXPECT_EQ(shown(move + "} pass { VertexShader = NULL;" + plain), blue);
}

TEST_F(FixedPasses, StatesStackAndFollowUniformsAndTheCallerBetweenDraws) {
    const Effect effect = pass_of(
        "StateBlock = <Factor>; ColorOp[0] = (Number + 2); } pass { ColorArg2[0] = Diffuse | Complement;",
        "stateblock Factor = stateblock_state { ColorArg1[0] = TFactor; TextureFactor = <Tint>; };");
    for (const hlsl::Pass& pass : effect.passes(context)) {
        if (pass.name.empty()) {
            effect.set("Tint", Vec4(0, 1, 0, 1));
            EXPECT_TRUE(is_near(middle(), bytes({0, 1, 0, color0.a})));
            effect.set("Number", 1);
            state.unlit_tint = {0, 1, 0};
            EXPECT_TRUE(is_near(middle(), bytes({1, 1 - color0.g, 1, color0.a})));
            effect.set("Number", 30);
            EXPECT_ERROR(Error, "ColorOp is computed as 32", draw());
        }
    }
}

TEST_F(FixedPasses, SlotsTakeTexturesSamplersAndSingleStates) {
    EXPECT_EQ(shown(move + "ColorOp[0] = SelectArg1; Texture[0] = <Map>;"), red);
    EXPECT_EQ(shown(move + "ColorOp[0] = SelectArg1; Texture[0] = <Map>; } pass { AddressU[0] = Mirror;"),
              green);
    EXPECT_EQ(shown(move + "ColorOp[0] = SelectArg1; Sampler[0] = (Edge);"), green);
    EXPECT_EQ(shown(move + "Texture[0] = <Map>; AddressU[0] = Border; BorderColor[0] = 0xFF0000FF; "
                           "PixelShader = compile ps_2_0 Textured();"),
              blue);
    EXPECT_EQ(shown(move + "AddressU[0] = Wrap; PixelShader = compile ps_2_0 Edged();"), green)
        << "Bare has slot 0";
    EXPECT_EQ(shown(move + "AddressU[1] = Wrap; PixelShader = compile ps_2_0 Edged();"), red);
    EXPECT_EQ(shown(move + "AddressU[1] = Wrap; } pass { PixelShader = compile ps_2_0 Edged();"), green);
    EXPECT_EQ(context.texture(ShaderStage::pixel, 0), nullptr);

    bind(0, Image({1, 1}, Rgba8(188, 188, 188)));
    EXPECT_TRUE(is_near(shown("ColorOp[0] = SelectArg1; SRGBTexture[0] = true;"), {128, 128, 128}));
    EXPECT_TRUE(is_near(shown("Texture[0] = NULL;"), bytes(color0)));

    const Effect computed =
        pass_of(move + "ColorOp[0] = SelectArg1; Texture[0] = <Map>; AddressU[0] = (Number + 1);");
    for ([[maybe_unused]] const hlsl::Pass& pass : computed.passes(context)) {
        EXPECT_EQ(middle(), red);
        computed.set("Number", 2);
        EXPECT_EQ(middle(), green);
        computed.set("Map", Texture(device, Image({1, 1}, blue)));
        EXPECT_EQ(middle(), blue);
    }
}

TEST_F(FixedPasses, TheAlphaTestFollowsAnyPixelShader) {
    for (const std::string profile : {"ps_1_1", "ps_2_0", "ps_3_0", "ps_4_0"}) {
        const Effect effect = pass_of(
            "AlphaTestEnable = true; AlphaFunc = Greater; AlphaRef = <Number>; PixelShader = compile " +
            profile + " Plain();");
        EXPECT_EQ(drawn(effect).at(8, 8), tint) << profile;
        const std::uint64_t pipelines = device.stats().pipelines;
        effect.set("Number", 102);
        EXPECT_EQ(drawn(effect).at(8, 8), black) << profile;
        EXPECT_EQ(device.stats().pipelines, pipelines);
    }
    state.alpha_test = {true, Compare::never};
    EXPECT_EQ(shown(move + plain), black);
    EXPECT_EQ(shown(move + plain + "AlphaTestEnable = false;"), tint);
}

TEST_F(FixedPasses, FogFollowsPixelShadersBeforeModel3) {
    const std::string misty = "FogEnable = true; VertexShader = compile vs_2_0 Misty();";
    EXPECT_TRUE(is_near(shown(misty + plain), faded(0.6F)));
    EXPECT_TRUE(is_near(shown(misty + plain + "FogTableMode = Linear;"), faded(0.5F)));
    EXPECT_TRUE(is_near(shown(misty), bytes({0.6F, 0.6F, 0.6F, 1})));
    EXPECT_TRUE(
        is_near(shown(plain + "FogEnable = true; FogVertexMode = Linear; FogEnd = 2;"), faded(0.75F)));
    EXPECT_EQ(shown(misty + "PixelShader = compile ps_3_0 Plain();"), tint);
    EXPECT_EQ(shown(move + plain + "FogEnable = true;"), tint) << "the vertex shader writes no fog";
}

TEST_F(FixedPasses, ClipPlanesAreInClipSpaceUnderAVertexShader) {
    state.view = Matrix::translation({-5, 0, 0});
    state.clip_planes[1].plane = {{1, 0, 0}, -0.3F};
    for (const std::string& vertex : {move, std::string("VertexShader = compile vs_4_0 Modern();")}) {
        const Image picture = drawn(pass_of(vertex + plain + "ClipPlaneEnable = ClipPlane1;"));
        EXPECT_EQ(picture.at(9, 8), black);
        EXPECT_EQ(picture.at(11, 8), tint);
    }
}

TEST_F(FixedPasses, FlatShadingAndSrgbWritingFollowShaders) {
    vertices[0].diffuse = vertices[1].diffuse = {0, 0.5F, 0, 1};
    const std::string flat = move + "PixelShader = compile ps_2_0 Shaded(); ShadeMode = Flat;";
    EXPECT_TRUE(is_near(shown(flat), {0, 128, 0}));
    EXPECT_TRUE(is_near(shown(flat + "SRGBWriteEnable = true;"), {0, 188, 0}));
}

TEST_F(FixedPasses, ShadersDrawPointSprites) {
    use_one_point();
    vertices[0].position = {-1 / 16.0F, 1 / 16.0F, 0.5F, 1};
    const Image quarters = four_colors();
    const auto expected = [&](int x, int y) {
        return std::min(x, y) >= 4 && std::max(x, y) < 12 ? quarters.at(x / 8, y / 8) : black;
    };
    const std::string sprites = "PointSpriteEnable = true; PixelShader = compile ps_2_0 Edged();";
    EXPECT_TRUE(matches(drawn(pass_of(sprites + "VertexShader = compile vs_2_0 Sized();")), expected));
    EXPECT_TRUE(matches(drawn(pass_of(sprites + move + "PointSize = 8;")), expected));
}

TEST_F(FixedPasses, VariantsComeFromPrecompiledEffectsAndLeaveTheirNamesAlone) {
    const Effect compiled = effect_of(R"(
        float4 Fog = 1, KEY = 0.5;
        float4 Finish(uniform float4 color) : COLOR { return color * Fog * KEY; }
        technique Refused { pass { PixelShader = compile ps_2_0 Finish(0); VertexShader = asm { vs_1_1 }; } }
        technique Used { pass { PixelShader = compile ps_2_0 Finish(float4(0, 2, 0, 2)); AlphaTestEnable = true; AlphaFunc = Greater; } })");
    const Effect effect(device, hlsl::decode_effect(hlsl::encode_effect(compiled.data()), "test.spfx"));
    EXPECT_EQ(drawn(effect).at(8, 8), green);
    effect.set("Fog", Vec4(1, 1, 1, 0));
    EXPECT_EQ(drawn(effect).at(8, 8), black);
}

TEST_F(FixedPasses, APassMayLiftTheCallersScissor) {
    context.set_scissor(Rect{0, 0, 2, 2});
    EXPECT_EQ(shown(plain + "ScissorTestEnable = true;"), black);
    EXPECT_EQ(shown(plain + "ScissorTestEnable = false;"), tint);
    EXPECT_EQ(shown(plain), black);
}

TEST_F(FixedPasses, WhatIsNotSupportedIsRefusedByName) {
    EXPECT_EQ(shown(plain + "VertexBlend = Disable; Wrap0 = 0; PatchSegments = 1; MultiSampleAntialias = "
                            "false; DitherEnable = true;"),
              tint);
    for (const std::string state_text :
         {"VertexBlend = 1Weights;", "VertexBlend = Tweening;", "IndexedVertexBlendEnable = true;",
          "Wrap3 = U;", "PatchSegments = 4;", "EnableAdaptiveTessellation = true;", "Texture[256] = <Map>;",
          "ElementIndex[0] = 1;"}) {
        EXPECT_ERROR(Error, "test.fx: pass 'P' sets " + state_text.substr(0, state_text.find_first_of(" [3")),
                     shown(state_text));
    }
    const std::string projected = "TextureTransformFlags[0] = Count3 | Projected; PixelShader = compile ";
    EXPECT_ERROR(Error, "Projected is not supported with ps_1_3", shown(projected + "ps_1_3 Plain();"));
    EXPECT_EQ(shown(projected + "ps_1_4 Plain();"), tint);
    context.set_target(RenderTarget(device, {.size = size, .samples = 4}));
    EXPECT_ERROR(Error, "MultiSampleAntialias", shown("MultiSampleAntialias = false;"));
}

TEST_F(FixedPasses, ApplyServesOnlyPassesWithBothShaders) {
    EXPECT_ERROR(UsageError, "leaves a stage to fixed function", pass_of(plain).apply(context));
    pass_of(move + plain + "FogEnable = true; FogTableMode = Linear;").apply(context);
    EXPECT_TRUE(is_near(middle(), faded(0.5F)));
}

TEST_F(FixedPasses, ASceneLendsItsMatricesAndTheMaterial) {
    const Model box(Mesh(device, shapes::box()),
                    {.diffuse = {1, 0.5F, 1}, .texture = Texture(device, Image({1, 1}, Rgba8(200, 200, 0)))});
    Scene scene(device, target);
    scene.set_camera(Camera::look_at({4, 0, -3}, {4, 0, 0}));
    const auto middle_with = [&](const Effect& effect) {
        context.clear(Color::black());
        scene.draw(box, effect, Matrix::translation({4, 0, 0}));
        EXPECT_EQ(picture().at(0, 0), black);
        return picture().at(8, 8);
    };
    const Effect modern =
        effect_of("float4 Blue() : SV_Target { return float4(0, 0, 1, 1); }"
                  "technique10 T { pass { SetPixelShader(CompileShader(ps_4_0, Blue())); } }");
    EXPECT_TRUE(is_near(middle_with(pass_of("")), {200, 100, 0}));
    EXPECT_EQ(middle_with(modern), blue);
    EXPECT_TRUE(
        is_near(middle_with(pass_of("LightEnable[0] = true; LightDirection[0] = {0, 4, 3};")), {120, 60, 0}));
    EXPECT_TRUE(is_near(middle_with(pass_of(plain + "FogEnable = true; FogTableMode = Linear; FogEnd = 10;")),
                        faded(0.75F)));
}

TEST_F(FixedPasses, TheCanvasKeepsItsVertexShader) {
    const Texture halves(device,
                         paint(size, [](int x, int /*y*/) { return x < 8 ? red : Rgba8(0, 255, 0, 100); }));
    Canvas canvas(device, target);
    canvas.set_effect(pass_of("VertexShader = NULL; PixelShader = compile ps_2_0 Textured(); AlphaTestEnable "
                              "= true; AlphaFunc = Greater; AlphaRef = 128;"));
    canvas.sprite(halves, {0, 0});
    EXPECT_TRUE(matches(picture(), [](int x, int /*y*/) { return x < 8 ? red : black; }));
}

} // namespace
} // namespace southpaw::test
