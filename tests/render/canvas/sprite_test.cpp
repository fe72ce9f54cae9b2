#include "render/canvas/canvas_fixture.hpp"

namespace southpaw::test {
namespace {

using Sprites = CanvasTest;

TEST_F(Sprites, AtScaleOneTheOutputEqualsTheSource) {
    std::mt19937 random(7);
    const Image image = noise({11, 7}, random);
    canvas.sprite(Texture(device, image), {3, 5});
    EXPECT_TRUE(matches(picture(), [&](int x, int y) {
        return x >= 3 && x < 14 && y >= 5 && y < 12 ? image.at(x - 3, y - 5) : black;
    }));
}

TEST_F(Sprites, StraightAlphaBlendsAsUsersExpect) {
    std::mt19937 random(8);
    const Image below = noise(size, random);
    const Image above = noise(size, random, AlphaMode::straight);
    canvas.sprite(Texture(device, below), {0, 0});
    canvas.sprite(Texture(device, above), {0, 0});
    EXPECT_TRUE(matches(picture(), [&](int x, int y) { return over(above.at(x, y), below.at(x, y)); }, 1));
}

TEST_F(Sprites, TheTintsAlphaFades) {
    canvas.sprite(dot, {0, 0}, {.tint = {255, 255, 255, 0}});
    canvas.sprite(dot, {1, 0}, {.tint = {255, 128, 0, 128}});
    const Image result = picture();
    EXPECT_EQ(result.at(0, 0), black);
    EXPECT_TRUE(is_near(result.at(1, 0), {128, 64, 0, 255}));
}

TEST_F(Sprites, FilteredEdgesHaveNoDarkFringe) {
    context.clear(Color::white());
    canvas.sprite(
        Texture(device, paint({2, 1}, [](int x, int) { return x == 0 ? white : Rgba8(0, 0, 0, 0); })), {0, 0},
        {.scale = {8, 16}});
    EXPECT_TRUE(matches(picture(), Image(size, white), 1));
}

TEST_F(Sprites, RotationIsClockwiseAboutTheOriginAndNegativeScaleFlips) {
    const Texture colors(device, four_colors());
    canvas.set_filter(Filter::point);
    canvas.sprite(colors, {4, 4}, {.origin = {1, 1}, .scale = {4, 4}, .rotation = pi / 2});
    canvas.sprite(colors, {16, 8}, {.scale = {-4, 4}});
    const Image result = picture();
    EXPECT_EQ(result.at(6, 2), red);
    EXPECT_EQ(result.at(6, 6), green);
    EXPECT_EQ(result.at(2, 2), blue);
    EXPECT_EQ(result.at(14, 10), red);
    EXPECT_EQ(result.at(10, 10), green);
}

TEST_F(Sprites, AtlasCellsNeverBleed) {
    const Texture atlas(device,
                        paint({6, 6}, [](int x, int y) { return x % 5 != 0 && y % 5 != 0 ? green : red; }));
    for (const Filter filter : {Filter::point, Filter::linear}) {
        for (const float x : {2.0F, 2.49F, 2.5F, 2.51F}) {
            context.clear(Color::black());
            canvas.set_filter(filter);
            canvas.sprite(atlas, {x, x}, {.source = {1, 1, 4, 4}, .scale = {3, 3}});
            const Image result = picture();
            EXPECT_EQ(count_pixels(result, green), 144) << x;
            EXPECT_EQ(count_pixels(result, black), 256 - 144) << x;
        }
    }
    EXPECT_ERROR(UsageError, "not inside the 6x6 texture",
                 canvas.sprite(atlas, {0, 0}, {.source = {3, 3, 4, 1}}));
    EXPECT_ERROR(UsageError, "Texture is empty", canvas.sprite({}, {0, 0}));
}

TEST_F(Sprites, APointFilteredCellKeepsEveryColumnOnHalfAPixel) {
    std::mt19937 random(3);
    const Image image = noise({18, 18}, random);
    const Texture atlas(device, image);
    const RenderTarget wide(device, {.size = {40, 16}});
    canvas.set_target(wide);
    canvas.set_filter(Filter::point);
    for (const float place : {10.0F, 10.49F, 10.5F, 10.51F}) {
        for (const Flip flip : {Flip::none, Flip::horizontal}) {
            canvas.clear(Color::black());
            canvas.sprite(atlas, {place, 0}, {.source = {1, 1, 16, 16}, .flip = flip});
            const int first = place > 10.5F ? 11 : 10;
            EXPECT_TRUE(matches(wide.texture().read(), [&](int x, int y) {
                const int column = flip == Flip::none ? x - first : 15 - (x - first);
                return column < 0 || column > 15 ? black : image.at(1 + column, 1 + y);
            })) << place;
        }
    }
}

TEST_F(Sprites, TilesShowNoSeamsAtAnyZoom) {
    const Texture atlas(device,
                        paint({24, 24}, [](int x, int y) { return x / 8 == 1 && y / 8 == 1 ? green : red; }));
    for (const int samples : {1, 4}) {
        const RenderTarget view(device, {.size = {64, 64}, .samples = samples});
        for (int step = 0; step < 24; ++step) {
            canvas.set_target(view);
            canvas.clear(Color::hex(0xff00ff));
            canvas.set_filter(step % 2 == 0 ? Filter::point : Filter::linear);
            canvas.push(Camera2D{.center = Vec2(32 + 0.1F * static_cast<float>(step)),
                                 .zoom = step < 20 ? 4.54F : 1.73F,
                                 .rotation = step < 20 ? 0 : 0.01F * static_cast<float>(step)});
            for (int tile = 0; tile < 64; ++tile) {
                canvas.sprite(atlas, {tile % 8 * 8, tile / 8 * 8}, {.source = {8, 8, 8, 8}});
            }
            EXPECT_TRUE(matches(view.texture().read(), Image({64, 64}, green), 1)) << step;
        }
    }
}

TEST_F(Sprites, FlippingKeepsThePlaceAndOpacityMultipliesTheTint) {
    const Texture colors(device, four_colors());
    canvas.sprite(colors, {1, 0}, {.origin = {1, 0}, .flip = Flip::vertical});
    canvas.sprite(colors, {2, 0}, {.flip = Flip::both});
    canvas.sprite(dot, {4, 0}, {.tint = {255, 255, 255, 128}, .opacity = 0.5F});
    const Image result = picture();
    EXPECT_THAT(result.pixels().first(5), testing::ElementsAre(blue, white, white, blue, Rgba8(64, 64, 64)));
    EXPECT_THAT(result.pixels().subspan(16, 4), testing::ElementsAre(red, green, green, red));
}

TEST_F(Sprites, ANineSliceStretchesAllButItsBorder) {
    std::mt19937 random(4);
    const Image image = noise({6, 6}, random);
    const Texture panel(device, image);
    canvas.nine_slice(panel, {0, 0, 16, 16}, {.source = {1, 1, 4, 5}, .border = {1, 2, 2, 2}});
    EXPECT_TRUE(matches(picture(), [&](int x, int y) {
        return image.at(x < 1 ? 1 : x < 14 ? 2 : x - 11, y < 2 ? y + 1 : y < 14 ? 3 : y - 10);
    }));

    canvas.clear(Color::black());
    canvas.nine_slice(Texture(device, Image({9, 9}, white)), {2, 3, 5, 9},
                      {.border = Insets::all(4), .scale = 2});
    EXPECT_TRUE(matches(picture(), filled({2, 3, 5, 9})));
    EXPECT_ERROR(UsageError, "leaves nothing", canvas.nine_slice(panel, {}, {.border = Insets::all(3)}));
}

TEST_F(Sprites, WhatIsDrawnIntoATextureCanBeDrawnAgain) {
    const RenderTarget layer(device, {.size = {1, 1}});
    Canvas(device, layer).sprite(dot, {0, 0}, {.tint = {255, 0, 0, 128}});
    context.clear(Color::hex(0x0000ff));
    canvas.sprite(layer.texture(), {0, 0});
    EXPECT_TRUE(is_near(picture().at(0, 0), {128, 0, 127}));
}

TEST_F(Sprites, AStraightTargetShowsItsLatestClear) {
    const RenderTarget layer({{Texture(device, ImageDesc{.size = {1, 1}}, {.target = true})}});
    for (const int x : {0, 1}) {
        Context(device, layer).clear(Color::hex(x == 0 ? 0xff0000 : 0x00ff00));
        canvas.sprite(layer.texture(), {x, 0});
    }
    EXPECT_TRUE(matches(picture(), [](int x, int y) {
        return y > 0 || x > 1 ? black : x == 0 ? red : green;
    }));
}

TEST_F(Sprites, WholeTexturesUseTheirOwnMipsAndCellsDoNotWhateverSharesTheBatch) {
    const Texture levels(device, ImageDesc{.size = {4, 4}, .mips = 2});
    levels.write({.rect = {0, 0, 4, 4}}, Image({4, 4}, red).bytes());
    levels.write({.rect = {0, 0, 2, 2}, .mip = 1}, Image({2, 2}, green).bytes());
    canvas.sprite(levels, {0, 0}, {.scale = {0.25F, 0.25F}});
    device.flush();
    canvas.sprite(levels, {1, 0}, {.scale = {0.25F, 0.25F}});
    canvas.sprite(levels, {2, 0}, {.source = {0, 0, 4, 2}, .scale = {0.25F, 0.5F}});
    EXPECT_TRUE(matches(picture(), [](int x, int y) {
        return y > 0 || x > 2 ? black : x == 2 ? red : green;
    }));
}

TEST_F(Sprites, AnotherDevicesTextureIsRefusedAndUnharmed) {
    Device other(strict_device());
    EXPECT_ERROR(UsageError, "another device",
                 Canvas(other, RenderTarget(other, {.size = size})).sprite(dot, {0, 0}));
    canvas.sprite(dot, {0, 0});
    EXPECT_EQ(picture().at(0, 0), white);
}

TEST_F(Sprites, ABatchThatFailsDuringAResetDoesNoHarm) {
    std::string said;
    device.reset({.validation = strict_device().validation,
                  .log = Log([&](LogLevel /*level*/, std::string_view message) { said += message; })});
    canvas.sprite(dot, {0, 0});
    canvas.sprite(target.texture(), {0, 0});
    device.reset(strict_device());
    EXPECT_THAT(said, testing::EndsWith("also the target of the draw"));
    canvas.sprite(dot, {1, 0});
    EXPECT_EQ(picture().at(1, 0), white);
}

TEST_F(Sprites, AnEffectSeesStoredTexelsAndTheParametersOfItsOwnDraws) {
    const Effect swap = effect(R"(
        Texture2D Picture; SamplerState Smooth; float Blue;
        float4 Shade(float4 tint : COLOR0, float2 uv : TEXCOORD0) : SV_Target {
            return float4(Picture.Sample(Smooth, uv).r, tint.g, Blue, 1);
        }
        technique10 T { pass { SetPixelShader(CompileShader(ps_4_0, Shade())); } })");
    const Texture faint(device, Image({1, 1}, Rgba8(200, 0, 0, 10)));
    canvas.set_effect(swap);
    canvas.sprite(faint, {0, 0}, {.tint = {0, 100, 0, 20}});
    swap.set("Blue", 1);
    canvas.sprite(faint, {1, 0});
    canvas.set_effect({});
    canvas.sprite(dot, {2, 0});
    const Image result = picture();
    EXPECT_EQ(result.at(0, 0), Rgba8(200, 100, 0));
    EXPECT_EQ(result.at(1, 0), Rgba8(200, 255, 255));
    EXPECT_EQ(result.at(2, 0), white);
}

TEST_F(Sprites, AnEffectWithAVertexShaderIsRefusedByName) {
    canvas.set_effect(effect(R"(float4 Place() : SV_Position { return 0; }
                                technique10 T { pass Own { SetVertexShader(CompileShader(vs_4_0, Place())); } })"));
    canvas.sprite(dot, {0, 0});
    EXPECT_ERROR(UsageError, "pass 'Own' sets a vertex shader", device.flush());
}

} // namespace
} // namespace southpaw::test
