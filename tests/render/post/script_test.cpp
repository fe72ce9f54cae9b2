#include "render/post/post_test.hpp"

#include <southpaw/assets/image_file.hpp>

namespace southpaw::test {
namespace {

class Scripts : public PostTest {
protected:
    /// The passes are named after their pixel shaders, and `Flat` and `Pair` draw geometry.
    Effect scripted(const std::string& script, const std::string& annotations = "",
                    const std::string& more = "") {
        return effect("texture A : RENDERCOLORTARGET < " + annotations + R"( >;
            texture B : RENDERCOLORTARGET;
            texture Z : RENDERDEPTHSTENCILTARGET < string Format = "D24S8"; float2 Dimensions = {64, 64}; >;
            sampler SA = sampler_state { Texture = <A>; MinFilter = Linear; MagFilter = Linear; MipFilter = Point; };
            sampler SB = sampler_state { Texture = <B>; };
            float2 Screen : VIEWPORTPIXELSIZE;
            float4 Tint = {0.2, 0.4, 0.6, 0.8};
            float Near = 0.25, Index;
            int Count = 3;
            bool Reset : FXCOMPOSER_RESETPULSE;
            void Place(inout float4 p : POSITION, inout float2 uv : TEXCOORD) { uv += 0.5 / Screen; }
            float4 Show(float2 uv : TEXCOORD) : COLOR { return tex2D(SA, uv); }
            float4 Mean() : COLOR { return tex2Dlod(SA, float4(0, 0, 0, 9)); }
            float4 Both(float2 uv : TEXCOORD) : COLOR { return tex2D(SA, uv) + tex2D(SB, uv); }
            float4 Grow(float2 uv : TEXCOORD) : COLOR { return tex2D(SA, uv) + float4(10, Index, 0, 0) / 255; }
            float4 Flat() : COLOR { return Tint; }
            void Pair(out float4 a : COLOR0, out float4 b : COLOR1) { a = float4(1, 0, 0, 1); b = float4(0, 0, 1, 0); }
            #define P(f, what) pass f < string Script = "Draw=" what; > { \
                VertexShader = compile vs_3_0 Place(); PixelShader = compile ps_3_0 f(); }
            technique Main < string Script = ")" +
                      script + R"("; > {
                P(Show, "Buffer") P(Mean, "Buffer") P(Both, "Buffer") P(Grow, "Buffer") P(Flat, "Geometry") P(Pair, "geometry;")
            })" + more);
    }

    Image drawn(const Effect& with) {
        EffectScript(device, with).draw(scene, quad);
        return picture();
    }

    static constexpr Rgba8 tint{51, 102, 153, 204};
};

TEST_F(Scripts, PassThePictureThroughTheirOwnTargetUnchanged) {
    const Effect copy =
        scripted(" renderColorTarget0 = A; RenderDepthStencilTarget=Z; ClearSetColor=Tint; Clear=Color;;"
                 "ScriptExternal=color; RenderColorTarget0=; RenderDepthStencilTarget=; pass=show");
    PostChain post(device, {copy, copy.clone()});
    post.apply(scene);
    EXPECT_TRUE(matches(picture(), before));

    context.clear(Color::transparent()); // The script's own background shows through.
    post.apply(scene);
    EXPECT_TRUE(matches(picture(), all(tint)));
}

TEST_F(Scripts, TargetsFollowTheirAnnotationsAndTheOutput) {
    const std::vector<std::pair<std::string, ImageDesc>> cases{
        {"", {{16, 16}}},
        {R"(float2 ViewPortRatio = {0.5, 0.01}; string format = "r32f";)", {{8, 1}, Format::r32_float}},
        {R"(int2 Dimensions = {5, 7}; string Format = "D3DFMT_A16B16G16R16F";)",
         {{5, 7}, Format::rgba16_float}},
        {"int Width = 4; int Height = 2; int MipLevels = 0;", {.size = {4, 2}, .mips = 3}},
    };
    for (auto [annotations, desc] : cases) {
        const Effect with = scripted("RenderColorTarget=A", annotations);
        drawn(with);
        desc.alpha = AlphaMode::premultiplied;
        EXPECT_EQ(with.parameter("A").texture().desc(), desc) << annotations;
    }
    EffectScript script(device, scripted("RenderColorTarget=A; Pass=Flat", "float ViewportRatio = 2;"));
    script.draw(scene, quad);
    scene.set_target(RenderTarget(device, {.size = {3, 4}, .samples = 4}));
    script.draw(scene, quad);
    EXPECT_EQ(script.effect().parameter("A").texture().size(), (Size{6, 8}));
}

TEST_F(Scripts, ATargetIsReadWithItsMipsAndWithNoAlphaIfItHasNone) {
    EXPECT_TRUE(matches(drawn(scripted("RenderColorTarget=A; Pass=Flat; RenderColorTarget=; Pass=Mean",
                                       R"(int MipLevels = 0; string Format = "X8R8G8B8";)")),
                        all({51, 102, 153})));
    EXPECT_EQ(scene.target(), target);
}

TEST_F(Scripts, DrawIntoSeveralTargetsAndClearEach) {
    const std::string both = "RenderColorTarget0=A; RenderColorTarget1=B; Pass=Pair;";
    const std::string show = "RenderColorTarget0=; RenderColorTarget1=; Pass=Both";
    EXPECT_TRUE(matches(drawn(scripted(both + show)), all({255, 0, 255})));
    EXPECT_TRUE(matches(drawn(scripted(both + "ClearSetColor=0; Clear=Color1;" + show)), all(red)));
}

TEST_F(Scripts, GeometryMeetsTheDepthOfClearsAndOfThePicture) {
    EXPECT_TRUE(matches(drawn(scripted("ClearSetDepth=Near; Clear=Depth; Pass=Flat")), before));
    PostChain post(device, {scripted("Clear=Depth; ScriptExternal=; Pass=Flat")});
    const DrawGeometry geometry = [&](const Effect& with, int pass) { scene.draw_pass(quad, with, pass); };
    post.apply(scene, geometry);
    EXPECT_TRUE(matches(picture(), before));
    context.clear({.depth = 0.75F});
    post.apply(scene, geometry);
    EXPECT_TRUE(matches(picture(), all(tint)));
}

TEST_F(Scripts, LoopAndKeepTheirTargetsFromFrameToFrame) {
    EffectScript script(
        device, scripted("RenderColorTarget=A; LoopByCount=Reset; ClearSetColor=Tint; Clear=Color; LoopEnd=;"
                         "LoopByCount=2; LoopByCount=Count; LoopGetIndex=Index; Pass=Grow; LoopEnd; LoopEnd;"
                         "RenderColorTarget=; Pass=Show"));
    script.draw(scene, quad);
    EXPECT_TRUE(matches(picture(), all({111, 108, 153, 204})));
    script.effect().set("Count", 1);
    script.draw(scene, quad);
    EXPECT_TRUE(matches(picture(), all({131, 108, 153, 204})));
}

TEST_F(Scripts, TheEffectsOwnScriptChoosesTheTechniqueAtFirst) {
    EffectScript script(device, scripted("Pass=Pair", "", R"(
        float Version : STANDARDSGLOBAL < string Script = "Technique=Look?Gone:Plain;"; > = 0.8;
        technique Plain { pass { VertexShader = compile vs_3_0 Place(); PixelShader = compile ps_3_0 Flat(); } })"));
    script.draw(scene, quad);
    EXPECT_TRUE(matches(picture(), all(tint)));
    script.effect().set_technique("Main");
    EXPECT_TRUE(matches(drawn(script.effect()), all(red))); // A new script leaves the choice alone.
}

TEST_F(Scripts, FollowAReloadThatRenamesTheirTargets) {
    EffectScript script(
        device, scripted("RenderColorTarget=Old; Clear=Color", "", "texture Old : RenderColorTarget;"));
    script.draw(scene, quad);
    script.effect().replace(scripted("RenderColorTarget=A; Pass=Flat; RenderColorTarget=; Pass=Show"));
    script.draw(scene, quad);
    EXPECT_TRUE(matches(picture(), all(tint)));
}

TEST_F(Scripts, AProjectedLookUpInADepthTargetIsAComparison) {
    const Effect shadows = scripted("", "int2 Dimensions = {64, 64};", R"(
        sampler Map = sampler_state { Texture = <Z>; Filter = MIN_MAG_LINEAR_MIP_POINT; };
        float4 Lit(float2 uv : TEXCOORD, uniform sampler2D map) : COLOR { return tex2Dproj(map, float4(1, 1, uv.x * 2, 2)); }
        technique Shadows < string Script = "RenderColorTarget=A; RenderDepthStencilTarget=Z; ClearSetDepth=Near;"
                "Clear=Depth; RenderColorTarget=; RenderDepthStencilTarget=; Pass=P"; > {
            pass P { VertexShader = compile vs_3_0 Place(); PixelShader = compile ps_3_0 Lit(Map); } })");
    shadows.set_technique("Shadows");
    EXPECT_TRUE(matches(drawn(shadows), [](int x, int) { return x < 4 ? white : Rgba8(0, 0, 0, 0); }));
}

TEST_F(Scripts, AFunctionFillsTheTextureThatNamesIt) {
    const Effect with = scripted("Pass=Flat", "", R"(
        float4 Ramp(float2 at : POSITION, float2 texel : PSIZE) : COLOR { return float4(at, texel); }
        float4 Deep(float3 at : POSITION) : COLOR { return float4(at, 1); }
        texture Flat2 < string function = "Ramp"; float2 Dimensions = {5, 3}; >;
        texture Solid < string Function = "Deep"; string ResourceType = "VOLUME"; int3 Dimensions = {1, 3, 5}; >;)");
    drawn(with);
    EXPECT_TRUE(
        is_near(with.parameter("Flat2").texture().read().at(4, 0), Color{0.9F, 1.0F / 6, 0.2F, 1.0F / 3}));
    EXPECT_TRUE(is_near(image_part(with.parameter("Solid").texture().read(), 0, 3).at(0, 2),
                        Color{0.5F, 5.0F / 6, 0.7F}));
}

TEST_F(Scripts, ThatMakeNoSenseAreRefusedWithThePlaceAndTheCause) {
    const hlsl::EffectData sound = scripted("", R"(string Format = "A8R8G8B8";)").data();
    const auto attempt = [&](const std::string& script, const std::string& format = "A8R8G8B8") {
        hlsl::EffectData data = sound;
        data.techniques[0].annotations[0].text = script;
        std::ranges::find(data.parameters, "A", &hlsl::Parameter::name)->annotations[0].text = format;
        drawn(Effect(device, data));
    };
    const std::vector<std::pair<std::string, std::string>> cases{
        {"Pass=Shwo", "test.fx: 'Pass=Shwo' in the script of technique 'Main': there is no such pass; did "
                      "you mean 'Show'"},
        {"Claer=Color", "did you mean 'Clear'"},
        {"Clear=All", "Color, Depth or Stencil"},
        {"RenderColorTarget9=A", "not supported"},
        {"RenderColorTarget=Tint", "not a texture"},
        {"ClearSetColor=A", "not a number"},
        {"ClearSetColor=Tnit", "did you mean 'Tint'"},
        {"Draw=Buffer", "only a pass may draw"},
        {"Technique=Main", "only the effect's own script"},
        {"LoopByCount=2", "no LoopEnd"},
        {"LoopEnd", "outside any loop"},
        {"LoopByCount=1e30; LoopEnd", "more than 100000 commands"},
        {"RenderColorTarget2=A; Clear=Color", "in each slot before it"},
        {"RenderColorTarget=B; RenderDepthStencilTarget=B", "both colour and depth"},
    };
    for (const auto& refusal : cases) {
        EXPECT_ERROR(FileError, refusal.second, attempt(refusal.first));
    }
    EXPECT_ERROR(FileError, "the target 'A': 'DXT1' is not a supported colour format",
                 attempt("RenderColorTarget=A", "DXT1"));
    EXPECT_ERROR(FileError, "each side must be 1 to",
                 drawn(scripted("RenderColorTarget=A", "float ViewportRatio = 1e20;")));
}

} // namespace
} // namespace southpaw::test
