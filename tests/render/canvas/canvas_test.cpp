#include "support/gpu_test.hpp"

#include <southpaw/render/canvas.hpp>

namespace southpaw::test {
namespace {

class Sprites : public GpuTest {
protected:
    Effect effect(const std::string& source) { return {device, hlsl::compile_effect({source, "test.fx"})}; }

    Canvas canvas{device, target};
    Texture dot{device, Image({1, 1}, white)};
};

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

TEST_F(Sprites, AnyNumberAreDrawnInOrderInFewDraws) {
    const RenderTarget large(device, {.size = {200, 200}});
    canvas.set_target(large);
    const auto color_of = [](int i) {
        return Rgba8(static_cast<std::uint8_t>(i), static_cast<std::uint8_t>(i >> 8),
                     static_cast<std::uint8_t>(i >> 16));
    };
    canvas.sprite(dot, {0, 0});
    device.finish();
    const std::uint64_t draws_before = device.stats().draws;
    for (int i = 0; i < 70'000; ++i) {
        canvas.sprite(dot, {i % 200, i / 200 % 200}, {.tint = color_of(i)});
    }
    EXPECT_TRUE(matches(large.texture().read(),
                        [&](int x, int y) { return color_of(y * 200 + x + (y < 150 ? 40'000 : 0)); }));
    EXPECT_LE(device.stats().draws - draws_before, 8U);
}

TEST_F(Sprites, CallsOfAnyKindKeepTheirOrder) {
    Canvas second(device, target);
    const Texture changing(device, Image({1, 1}, white));
    Rgba8 changing_color = white;
    Image expected(size, black);
    std::mt19937 random(9);
    for (int step = 0; step < 600; ++step) {
        const int x = static_cast<int>(random() % 16);
        const int y = static_cast<int>(random() % 4);
        const Rgba8 color = noise({1, 1}, random).at(0, 0);
        switch (random() % 16) {
        case 0: device.end_frame(); break;
        case 1: changing.write({.rect = {0, 0, 1, 1}}, bytes_of(std::array{changing_color = color})); break;
        case 2:
        case 3:
            canvas.sprite(changing, {x, y});
            expected.at(x, y) = changing_color;
            break;
        default:
            (random() % 4 == 0 ? second : canvas).sprite(dot, {x, y}, {.tint = color});
            expected.at(x, y) = color;
        }
    }
    EXPECT_TRUE(matches(picture(), expected));
    canvas.sprite(dot, {0, 0});
    context.clear(Color::hex(0xff0000));
    EXPECT_EQ(picture().at(0, 0), red);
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
    device.reset({.validation = true,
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
