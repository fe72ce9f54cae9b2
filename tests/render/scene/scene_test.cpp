#include "render/scene/scene_fixture.hpp"

#include <southpaw/render/canvas.hpp>
#include <southpaw/render/fixed_function.hpp>

namespace southpaw::test {
namespace {

Rgba8 quadrants(int x, int y) {
    return four_colors().at(x / 8, y / 8);
}

TEST_F(Scenes, ATexturedModelIsUprightAndNotMirrored) {
    scene.draw(wall(colors));
    EXPECT_TRUE(matches(picture(), quadrants));
}

TEST_F(Scenes, AMirroredModelStillShowsItsFrontAndABackIsCulled) {
    scene.draw(wall(colors), Matrix::scaling({-1, 1, 1}));
    scene.draw(wall({.lit = false}), Matrix::rotation_y(pi) * Matrix::translation({0, 0, 0.5F}));
    EXPECT_TRUE(matches(picture(), [](int x, int y) { return quadrants(15 - x, y); }));
}

TEST_F(Scenes, LightFollowsLambertsLawUnderAnyScaling) {
    scene.set_lighting({.sun_direction = Vec3(0, 0, 2), .sun = {0.8F, 0.8F, 0.8F}, .ambient = {0.1F, 0, 0}});
    // Turned by 45 degrees and then stretched along z, the wall's normal is (2, 0, 1) / sqrt(5), up to signs.
    for (const float flip : {1.0F, -1.0F}) {
        context.clear(Color::black());
        scene.draw(wall({.diffuse = {1, 0.5F, 0}, .emissive = {0, 0, 0.2F}}),
                   Matrix::rotation_y(pi / 4) * Matrix::scaling({flip, 1, 2}));
        const float lambert = 0.8F / std::sqrt(5.0F);
        EXPECT_TRUE(is_near(picture().at(8, 8), Color{0.1F + lambert, lambert / 2, 0.2F}));
    }
    scene.draw(wall({}), Matrix::scaling({1, 1, 0}));
    EXPECT_TRUE(is_near(picture().at(8, 8), Color{0.9F, 0.8F, 0.8F}));
}

TEST_F(Scenes, TheDefaultLightShowsAModelFromAnySide) {
    const Model ball(Mesh(device, shapes::sphere()));
    for (const Vec3 eye : {Vec3(0, 0, -2), Vec3(0, -2, 0), Vec3(1, 1, 1)}) {
        context.clear(Color::black());
        scene.set_camera(Camera::look_at(eye, {0, 0, 0}));
        scene.draw(ball);
        const Image result = picture();
        EXPECT_GT(result.at(6, 6).r, 200);
        EXPECT_GT(result.at(6, 6).r, result.at(10, 10).r + 50);
    }
}

TEST_F(Scenes, WhatIsTransparentIsDrawnLastFromBackToFront) {
    const Model pane = wall({.lit = false});
    scene.draw(pane, farther(1), {1, 0, 0, 0.5F});
    scene.draw(pane, farther(2), {0, 1, 0, 0.5F});
    scene.draw(pane, farther(4), {1, 1, 1, 0.5F});
    scene.draw(pane, farther(3), {0, 0, 1});
    EXPECT_TRUE(is_near(picture().at(8, 8), {128, 64, 64, 255}));
}

TEST_F(Scenes, AClearTakesWhatWasDrawnBeforeItAndItsDepth) {
    scene.draw(wall({.lit = false}));
    scene.clear({0, 0, 1});
    scene.draw(wall({.lit = false}), farther(2), {1, 0, 0, 0.5F});
    EXPECT_TRUE(is_near(picture().at(8, 8), {128, 0, 128}));
}

TEST_F(Scenes, ALineHasItsWidthAtAnyDistanceAndOnlyWhatIsNearerHidesIt) {
    const auto two_rows = [](int x, int y) { return x >= 4 && x < 12 && (y == 7 || y == 8) ? red : black; };
    scene.draw_line({-0.5F, 0, 0.5F}, {4, 0, 7.5F}, {1, 0, 0}, 2);
    EXPECT_TRUE(matches(take_picture(), two_rows));

    scene.set_camera({.orthographic_height = 16});
    const std::uint64_t draws = device.stats().draws;
    scene.draw_line({-4, 0, 20}, {4, 0, 20}, {1, 0, 0}, 2);
    scene.draw_line({0, -8, 40}, {0, 8, 40}, {0, 1, 0}, 2);
    scene.draw(wall({.lit = false}), farther(19.5F), Color::black()); // The first line lies on it.
    EXPECT_TRUE(matches(picture(), two_rows));
    EXPECT_EQ(device.stats().draws, draws + 2);
}

TEST_F(Scenes, ALineEndsAtTheNearPlaneAndShowsThroughWhatBlends) {
    // It comes from behind the camera, below it, and ends 4 pixels under the middle of the picture.
    scene.draw_line({0, -1, -9}, {0, -1, 1.5F}, {1, 0, 0}, 2);
    scene.draw_line({-1, 0, -2}, {1, 0, -2});
    scene.draw_line({0, 0, 1}, {0, 0, 1});
    scene.draw(wall({.lit = false}), farther(-0.8F), {0, 0, 1, 0.5F});
    const auto expected = [](int x, int y) { return Rgba8((x == 7 || x == 8) && y >= 12 ? 128 : 0, 0, 128); };
    EXPECT_TRUE(matches(picture(), expected, 1));

    EXPECT_ERROR(UsageError, "not a finite point", scene.draw_line({0, 0, 0}, {std::nanf(""), 0, 0}));
    EXPECT_ERROR(UsageError, "above 0", scene.draw_line({0, 0, 0}, {1, 0, 0}, Color::white(), 0));
}

TEST_F(Scenes, AMaterialSaysWhatTextureAlphaMeans) {
    const Texture faint(device, Image({1, 1}, Rgba8(255, 255, 255, 64)));
    const auto shade = [&](Transparency transparency, float fade = 1) {
        context.clear(Color::black());
        scene.draw(wall({.texture = faint, .lit = false, .transparency = transparency}), {}, {1, 1, 1, fade});
        return picture().at(8, 8);
    };
    EXPECT_EQ(shade(Transparency::opaque), white);
    EXPECT_EQ(shade(Transparency::cut_out), black);
    EXPECT_TRUE(is_near(shade(Transparency::blended), {64, 64, 64}));
    EXPECT_TRUE(is_near(shade(Transparency::opaque, 0.5F), {128, 128, 128}));
    EXPECT_EQ(shade(Transparency::cut_out, 0.99F), black);
    EXPECT_TRUE(is_near(shade(Transparency::blended, 0.5F), {32, 32, 32}));
}

TEST_F(Scenes, NodesPlaceTheirPartsWithinTheirParents) {
    ModelData data{.nodes = {{.transform = Matrix::translation({0.5F, 0, 0})},
                             {.parent = 0, .transform = Matrix::scaling({0.5F, 1, 1}), .parts = {{0, 0}}}},
                   .meshes = {shapes::screen()},
                   .materials = {{.diffuse = {1, 0, 0}, .lit = false}}};
    const Model model(device, data);
    EXPECT_EQ(model.bounds().min, Vec3(0, -1, 0.5F));
    scene.draw(model);
    EXPECT_TRUE(matches(picture(), [](int x, int) { return x >= 8 ? red : black; }));

    data.nodes[1].parts[0].material = 1;
    EXPECT_ERROR(UsageError, "material 1", Model(device, data));
    EXPECT_ERROR(UsageError, "the index 3, but only 3",
                 Mesh(device, {.positions = {{}, {}, {}}, .indices = {0, 1, 3}}));
}

TEST_F(Scenes, TheCanvasAndTheSceneKeepTheOrderOfTheirCalls) {
    Canvas canvas(device, target);
    const Texture dot(device, Image({1, 1}, white));
    canvas.sprite(dot, {0, 0});
    scene.draw(wall({.diffuse = {1, 0, 0}, .lit = false}));
    canvas.sprite(dot, {1, 0});
    EXPECT_TRUE(matches(picture(), [](int x, int y) { return x == 1 && y == 0 ? white : red; }));
}

TEST_F(Scenes, AnEffectGetsStandardValuesUnlessTheProgramSetsThem) {
    const Effect shown = effect(R"(
        float4x4 Transform : WorldViewProjection; float Clock : TIME; float2 Pixels : ViewportPixelSize; float4x4 g_mWorld;
        float4 Place(float4 p : POSITION) : SV_Position { return mul(p, Transform); }
        float4 Shade() : SV_Target { return float4(Clock, Pixels.x / 255, g_mWorld._41, 1); }
        technique10 T { pass { SetVertexShader(CompileShader(vs_4_0, Place())); SetPixelShader(CompileShader(ps_4_0, Shade())); } })");
    scene.set_time(0.2F);
    scene.draw(wall({}), shown, Matrix::translation({1, 0, 0}));
    EXPECT_TRUE(matches(picture(), [](int x, int) { return x >= 8 ? Rgba8(51, 16, 255) : black; }));
    shown.set("Clock", 1);
    context.clear(Color::black());
    scene.draw_screen(shown);
    EXPECT_TRUE(matches(picture(), Image(size, Rgba8(255, 16, 0))));
}

TEST_F(Scenes, TheMaterialsTextureIsNotForcedOnAnUnsetCubeOrShadowMap) {
    for (const char* read :
         {"TextureCube t; SamplerState s; float Read() { return t.Sample(s, 1).a; }",
          "Texture2D t; SamplerComparisonState s; float Read() { return t.SampleCmpLevelZero(s, 0, 0); }",
          "Texture2D<uint> t; float Read() { return t.Load(0); }"}) {
        scene.draw(wall(colors), effect(read + std::string(R"(
            float4 Place(float4 p : POS, inout float2 uv : TEXTURE) : SV_Position { return p; }
            float4 Shade(float2 uv : TEXTURE) : SV_Target { return float4(Read(), uv.x > 0.5, 0, 1); }
            technique10 T { pass { SetVertexShader(CompileShader(vs_4_0, Place())); SetPixelShader(CompileShader(ps_4_0, Shade())); } })")));
        EXPECT_TRUE(matches(picture(), [](int x, int) { return x < 8 ? black : green; })) << read;
    }
}

TEST_F(Scenes, FixedFunctionPassesStartFromDirect3D9sSamplersAndColourSources) {
    const Effect classic = effect(R"(
        texture Map;
        technique Textured { pass { Texture[1] = <Map>; ColorOp[1] = SelectArg1; TexCoordIndex[1] = 0; } }
        technique Lit { pass { LightEnable[0] = true; LightDiffuse[0] = float4(1, 0.4, 0, 1); MaterialDiffuse = 0.5; } })");
    classic.set("Map", Texture(device, four_colors()));
    scene.draw_screen(classic);
    EXPECT_TRUE(matches(picture(), quadrants));

    classic.set_technique("Lit");
    scene.draw_screen(classic); // Its vertices are white.
    EXPECT_TRUE(is_near(picture().at(8, 8), {255, 102, 0}));
    context.clear(Color::black());
    scene.draw(wall({}), classic); // Its vertices have no colours.
    EXPECT_TRUE(is_near(picture().at(8, 8), {128, 51, 0, 128}));
}

TEST_F(Scenes, AContextKeepsItsFixedFunctionAlive) {
    FixedFunction(device, {.unlit_tint = {1, 0, 0}}).attach(context);
    Mesh(device, shapes::screen()).draw(context);
    EXPECT_EQ(picture().at(8, 8), red);
}

TEST_F(Scenes, APassWithOnlyAPixelShaderGetsTheMeshAndItsTexture) {
    const Model pane = wall({.lit = false});
    scene.draw(pane, farther(-0.25F), {0, 0, 0, 0.5F});
    scene.draw(wall(colors), effect(R"(
        Texture2D Map; SamplerState Nearest;
        float4 Shade(float2 uv : TEXCOORD0) : SV_Target { return Map.Sample(Nearest, uv).bgra; }
        technique10 T { pass { SetPixelShader(CompileShader(ps_4_0, Shade())); } })"));
    const Image result = picture();
    EXPECT_TRUE(is_near(result.at(7, 7), {0, 0, 128}));
    EXPECT_TRUE(is_near(result.at(7, 8), {128, 0, 0}));
}

} // namespace
} // namespace southpaw::test
