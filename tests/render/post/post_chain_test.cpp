#include "render/post/post_test.hpp"

namespace southpaw::test {
namespace {

using PostChains = PostTest;

constexpr auto rotate_channels =
    "sampler s; float4 main(float2 uv : TEXCOORD) : COLOR { return tex2D(s, uv).gbra; }";
constexpr auto mirror =
    "Texture2D t; SamplerState s;"
    "float4 main(float2 uv : TEXCOORD) : SV_Target { return t.Sample(s, float2(1 - uv.x, uv.y)); }";

Rgba8 rotated(Rgba8 pixel) {
    return {pixel.g, pixel.b, pixel.r};
}

TEST_F(PostChains, OfAnyLengthRunInOrderTexelForTexel) {
    const std::array choices{effect(rotate_channels), effect(mirror)};
    PostChain post(device);
    for (const int samples : {1, 4}) {
        for (int length = 0; length < 5; ++length) {
            const RenderTarget output(device, {.size = size, .samples = samples});
            draw_noise(output);
            scene.set_target(output);
            post.effects().clear();
            Image expected = before;
            for (int i = 0; i < length; ++i) {
                const std::size_t choice = random() % 2;
                post.effects().push_back(choices[choice]);
                expected = paint(size, [&](int x, int y) {
                    return choice == 0 ? rotated(expected.at(x, y)) : expected.at(15 - x, y);
                });
            }
            post.apply(scene);
            EXPECT_TRUE(matches(output.texture().read(), expected)) << length << " at " << samples;
        }
    }
}

TEST_F(PostChains, EachPassSeesTheOneBeforeAndMayBlendOrDiscard) {
    PostChain(device, {effect(R"(
        texture Input : SceneColor;
        sampler Other : register(s3) = sampler_state { Texture = <Input>; MinFilter = Linear; MagFilter = Linear; };
        float Seconds : Time;
        float4 Rotate(float2 uv : TEXCOORD) : COLOR { return tex2D(Other, uv).gbra; }
        float4 Left(float2 uv : TEXCOORD) : COLOR { clip(0.5 - uv.x); return float4(Seconds + 1, 0, 0, 0); }
        technique T {
            pass { VertexShader = NULL; PixelShader = compile ps_2_0 Rotate(); }
            pass { PixelShader = compile ps_2_0 Left(); AlphaBlendEnable = true; SrcBlend = One; DestBlend = One; }
        })")})
        .apply(scene);
    EXPECT_TRUE(matches(picture(), [&](int x, int y) {
        Rgba8 pixel = rotated(before.at(x, y));
        pixel.r = x < 8 ? 255 : pixel.r;
        return pixel;
    }));
}

TEST_F(PostChains, AFloatSceneKeepsWhatIsBrighterThanWhite) {
    const Effect halve = effect("sampler s; float4 main(float2 uv : TEXCOORD) : COLOR { return tex2D(s, uv) "
                                "* float4(.5, .5, .5, 1); }");
    PostChain post(device, {halve, halve}, {.format = Format::rgba16_float});
    post.begin(scene, {3.2F, 1.6F, 0.8F});
    post.apply(scene);
    EXPECT_EQ(scene.target(), target);
    EXPECT_TRUE(matches(picture(), all({204, 102, 51}), 1));

    post.effects().clear();
    post.begin(scene, {0, 9, 0});
    post.apply(scene);
    EXPECT_TRUE(matches(picture(), all(green)));
}

TEST_F(PostChains, DepthIsThereWithOrWithoutSamples) {
    PostChain post(device,
                   {effect(R"(texture Depth : SceneDepth; sampler s = sampler_state { Texture = <Depth>; };
        float4 main(float2 uv : TEXCOORD) : COLOR { return float4(tex2D(s, uv).r, 0, 0, 1); })")});
    for (const int samples : {1, 4}) {
        const RenderTarget output(device, {.size = size, .samples = samples});
        Context(device, output).clear({.depth = 0.2F});
        scene.set_target(output);
        post.apply(scene);
        EXPECT_TRUE(matches(output.texture().read(), all({51, 0, 0}), 1)) << samples;
    }
}

TEST_F(PostChains, ASteadyFrameMakesNoPipeline) {
    PostChain post(device, {effect(rotate_channels), effect(mirror)});
    post.apply(scene);
    const DeviceStats first = device.stats();
    post.apply(scene);
    EXPECT_EQ(device.stats().pipelines, first.pipelines);
    EXPECT_EQ(device.stats().draws, first.draws + 2);
}

} // namespace
} // namespace southpaw::test
