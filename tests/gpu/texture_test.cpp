#include "support/gpu_test.hpp"

#include <algorithm>

namespace southpaw::test {
namespace {

class Textures : public GpuTest {
protected:
    /// What `expression` gives at the first pixel, with the texture as `t` and the sampler as `s`.
    Rgba8 evaluate(const std::string& type, const Texture& texture, const std::string& expression,
                   const SamplerState& sampler = {}) {
        use_pixel_shader(type + " t; SamplerState s; float4 main() : SV_Target { return " + expression +
                         "; }");
        context.set_texture(ShaderStage::pixel, 0, texture);
        context.set_sampler(ShaderStage::pixel, 0, sampler);
        cover();
        return picture().at(0, 0);
    }

    /// Each level or layer has a colour of its own: red counts them.
    static Image numbered(const ImageDesc& desc) {
        Image image(desc);
        std::uint8_t number = 0;
        for (int i = 0; i < desc.layers * desc.mips; ++i) {
            const ImageLevel level = desc.level(i % desc.mips, i / desc.mips);
            for (std::size_t at = 0; at < level.byte_count; at += 4) {
                const Rgba8 color(static_cast<std::uint8_t>(number + at * level.depth / level.byte_count), 0,
                                  0);
                std::memcpy(&image.bytes()[level.offset + at], &color, 4);
            }
            number += 10;
        }
        return image;
    }
};

TEST_F(Textures, TheOriginIsTheTopLeftAndValuesComeOutAsTheyWentIn) {
    std::mt19937 random(4);
    const Image image = noise(size, random, AlphaMode::straight);
    use_pixel_shader("Texture2D t; SamplerState s; float4 main(float2 uv : TEXCOORD) : SV_Target { return "
                     "t.Sample(s, uv); }");
    context.set_texture(ShaderStage::pixel, 0, Texture(device, image));
    cover();
    EXPECT_TRUE(matches(picture(), image));
}

TEST_F(Textures, EveryFormatAndShapeReadsBackAsItWasMade) {
    std::mt19937 random(5);
    for (int i = 1; i < format_count; ++i) {
        const auto format = static_cast<Format>(i);
        if (!device.adapter().support(format).texture || format_info(format).depth) {
            continue;
        }
        ImageDesc desc{.size = {static_cast<int>(random() % 21 + 1), static_cast<int>(random() % 21 + 1)},
                       .format = format};
        desc.layers = static_cast<int>(random() % 3 + 1);
        desc.mips = desc.full_mip_count();
        Image image(desc);
        std::ranges::generate(image.bytes(), [&] { return static_cast<std::byte>(random() % 64); });
        EXPECT_TRUE(std::ranges::equal(Texture(device, image).read().bytes(), image.bytes()))
            << format_info(format).name;
    }
}

TEST_F(Textures, ACompressedTextureMayEndInsideItsBlocks) {
    const Texture texture(device, ImageDesc{.size = {5, 6}, .format = Format::bc1, .mips = 2});
    const std::array<std::uint16_t, 4> red_block{0xF800};
    texture.write({.rect = {4, 4, 1, 2}}, bytes_of(red_block));
    texture.write({.rect = {0, 0, 2, 3}, .mip = 1}, bytes_of(red_block));
    const SamplerState point = SamplerState::of(Filter::point, AddressMode::clamp);
    EXPECT_EQ(evaluate("Texture2D", texture, "t.SampleLevel(s, float2(0.85, 0.7), 0)", point), red);
    EXPECT_EQ(evaluate("Texture2D", texture, "t.SampleLevel(s, float2(0.75, 0.7), 0)", point), black);
    EXPECT_EQ(evaluate("Texture2D", texture, "t.SampleLevel(s, 0.1, 1)", point), red);
}

TEST_F(Textures, Direct3D9ShadersReadMissingChannelsAsOne) {
    use_pixel_shader("float4 main() : SV_Target { return 0; }");
    context.set_shader(compile(
        "ps_2_0", "sampler s; float4 main(float2 uv : TEXCOORD) : COLOR { return tex2D(s, uv).bgra; }"));
    for (const Format format : {Format::r8, Format::rgba8, Format::rg8, Format::r8}) {
        context.set_viewport(Viewport{static_cast<float>(format_info(format).channels), 0, 1, 1});
        context.set_texture(ShaderStage::pixel, 0,
                            Texture(device, ImageDesc{.size = {1, 1}, .format = format}));
        cover();
    }
    const Image drawn = picture();
    EXPECT_EQ(drawn.at(1, 0), Rgba8(255, 255, 0));
    EXPECT_EQ(drawn.at(2, 0), Rgba8(255, 0, 0));
    EXPECT_EQ(drawn.at(4, 0), Rgba8(0, 0, 0, 0));
}

TEST_F(Textures, ShadersReachMipsLayersFacesAndSlices) {
    const SamplerState point = SamplerState::of(Filter::point, AddressMode::clamp);
    const Texture array(device, numbered({.size = {4, 4}, .layers = 2, .mips = 3}));
    EXPECT_EQ(evaluate("Texture2D", array, "t.SampleLevel(s, 0.5, 2)").r, 20);
    EXPECT_EQ(evaluate("Texture2DArray", array, "t.SampleLevel(s, float3(0.5, 0.5, 1), 1)").r, 40);
    const Texture cube(device, numbered({.size = {4, 4}, .kind = ImageKind::cube, .layers = 6}));
    EXPECT_EQ(evaluate("TextureCube", cube, "t.Sample(s, float3(0, -1, 0))").r, 30);
    const Texture volume(device, numbered({.size = {2, 2}, .kind = ImageKind::volume, .depth = 4}));
    EXPECT_EQ(evaluate("Texture3D", volume, "t.Sample(s, float3(0.5, 0.5, 0.6))", point).r, 2);
}

TEST_F(Textures, SamplersFilterAndAddress) {
    const Texture texture(device, four_colors());
    const auto at = [&](const std::string& u, const SamplerState& sampler) {
        return evaluate("Texture2D", texture, "t.Sample(s, float2(" + u + ", 0.25))", sampler);
    };
    EXPECT_TRUE(is_near(at("0.5", {}), {128, 128, 0}));
    EXPECT_EQ(at("0.45", SamplerState::of(Filter::point, AddressMode::clamp)), red);
    EXPECT_EQ(at("1.25", SamplerState::of(Filter::point, AddressMode::wrap)), red);
    EXPECT_EQ(at("1.75", SamplerState::of(Filter::point, AddressMode::mirror)), red);
    EXPECT_EQ(at("1.75", SamplerState::of(Filter::point, AddressMode::clamp)), green);
    EXPECT_EQ(at("1.75", {.address_u = AddressMode::border, .border_color = Color::rgb(10, 20, 30)}),
              Rgba8(10, 20, 30));
}

TEST_F(Textures, SamplersChooseAndMixMipLevels) {
    const Texture levels(device, numbered({.size = {16, 16}, .mips = 5}));
    // The gradients ask for level 1.25.
    const auto red_with = [&](const SamplerState& sampler) {
        return static_cast<int>(
            evaluate("Texture2D", levels,
                     "t.SampleGrad(s, 0.5, float2(exp2(1.25) / 16, 0), float2(0, exp2(1.25) / 16))", sampler)
                .r);
    };
    EXPECT_NEAR(red_with({}), 12.5, 1.5);
    EXPECT_EQ(red_with({.mip_filter = Filter::point}), 10);
    EXPECT_EQ(red_with({.mip_filter = Filter::point, .mip_bias = 2}), 30);
    EXPECT_EQ(red_with({.min_lod = 2}), 20);
    EXPECT_EQ(red_with({.max_lod = 0}), 0);
}

TEST_F(Textures, MinifyingAndMagnifyingHaveTheirOwnFilters) {
    const Texture texture(device, four_colors());
    const SamplerState sharp_up{.mag_filter = Filter::point};
    EXPECT_EQ(evaluate("Texture2D", texture, "t.SampleGrad(s, float2(0.375, 0.25), 0.01, 0.01)", sharp_up),
              red);
    EXPECT_TRUE(
        is_near(evaluate("Texture2D", texture, "t.SampleGrad(s, float2(0.375, 0.25), 4, 4)", sharp_up),
                {191, 64, 0}));
    EXPECT_EQ(evaluate("Texture2D", texture, "t.Sample(s, float2(-0.75, 0.25))",
                       {.address_u = AddressMode::mirror_once}),
              green);
}

TEST_F(Textures, AnisotropyKeepsASlantedSurfaceSharp) {
    const Texture levels(device, numbered({.size = {64, 64}, .mips = 7}));
    use_pixel_shader("Texture2D t; SamplerState s; float4 main(float2 uv : TEXCOORD) : SV_Target { return "
                     "t.Sample(s, uv * float2(2, 0.25)); }");
    context.set_texture(ShaderStage::pixel, 0, levels);
    const auto level_with = [&](int anisotropy) {
        context.set_sampler(ShaderStage::pixel, 0,
                            {.address_u = AddressMode::wrap, .max_anisotropy = anisotropy});
        cover();
        return picture().at(4, 8).r / 10.0;
    };
    EXPECT_NEAR(level_with(1), 3, 0.2);
    EXPECT_LT(level_with(16), 1.5);
}

TEST_F(Textures, AnyMipOfAnyFaceCanBeATarget) {
    const Texture cube(device, ImageDesc{.size = {2, 2}, .kind = ImageKind::cube, .layers = 6, .mips = 2},
                       {.target = true});
    Context(device, RenderTarget({{cube, 1, 4}})).clear(Color::hex(0x00ff00));
    EXPECT_EQ(evaluate("TextureCube", cube, "t.SampleLevel(s, float3(0, 0, 1), 1)"), green);
    EXPECT_EQ(evaluate("TextureCube", cube, "t.SampleLevel(s, float3(0, 0, 1), 0)"), Rgba8(0, 0, 0, 0));
}

TEST_F(Textures, AnEmptySlotReadsAsZero) {
    EXPECT_EQ(evaluate("Texture2D", {}, "t.Sample(s, 0.5)"), Rgba8(0, 0, 0, 0));
    EXPECT_EQ(evaluate("TextureCube", {}, "t.Sample(s, 1)"), Rgba8(0, 0, 0, 0));
}

TEST_F(Textures, SrgbIsDecodedOnlyWhenAskedFor) {
    const Texture grey(device, Image({1, 1}, Rgba8(128, 128, 128)));
    EXPECT_EQ(evaluate("Texture2D", grey, "t.Sample(s, 0)").r, 128);
    context.set_texture(ShaderStage::pixel, 0, grey, TexelDecoding::srgb);
    cover();
    EXPECT_TRUE(is_near(picture().at(0, 0), {55, 55, 55}));
}

TEST_F(Textures, ARegionIsWrittenWithItsPitch) {
    const Texture texture(device, ImageDesc{.size = {4, 3}});
    texture.write({.rect = {1, 1, 2, 2}}, bytes_of(std::array{red, green, black, blue, white}), 12);
    const Image colors = four_colors();
    EXPECT_TRUE(matches(texture.read(), [&](int x, int y) {
        return x >= 1 && x < 3 && y >= 1 ? colors.at(x - 1, y - 1) : Rgba8(0, 0, 0, 0);
    }));
}

TEST_F(Textures, GeneratedMipsAverageTheLevelAbove) {
    const Texture texture(device, ImageDesc{.size = {2, 2}, .mips = 2});
    texture.write({.rect = {0, 0, 2, 2}}, four_colors().bytes());
    texture.generate_mips();
    EXPECT_TRUE(is_near(values_in<Rgba8>(texture.read().bytes()).back(), {128, 128, 128}));
}

TEST_F(Textures, MipsThatVulkanCannotBlitAreRefused) {
    if (device.adapter().backend != Backend::vulkan) {
        GTEST_SKIP() << "only Vulkan blits";
    }
    // Some adapters draw into these formats but cannot blit them.
    for (const Format format : {Format::rg11b10_float, Format::rgb32_float}) {
        Image image(ImageDesc{.size = {2, 2}, .format = format, .mips = 2});
        std::ranges::fill(image.bytes().first(image.desc().level(0).byte_count), std::byte{0x3C});
        try {
            const Texture texture(device, image);
            texture.generate_mips();
            EXPECT_EQ(values_in<std::uint32_t>(texture.read().bytes()).back(), 0x3C3C3C3CU);
        } catch (const UsageError& error) {
            EXPECT_THAT(error.what(), testing::HasSubstr(std::string(format_info(format).name)));
        }
    }
}

TEST_F(Textures, DepthIsDrawnThenComparedAndReadBack) {
    const RenderTarget shadow(device,
                              {.size = size, .format = Format::unknown, .depth_format = Format::depth32});
    use_pixel_shader(R"(Texture2D t; SamplerComparisonState s;
        float4 main(float2 uv : TEXCOORD) : SV_Target { return float4(t.SampleCmpLevelZero(s, uv, uv.x), 0, 0, 1); })");
    Context caster = context;
    caster.set_target(shadow);
    caster.remove_shader(ShaderStage::pixel);
    caster.draw({.count = 3});

    context.set_texture(ShaderStage::pixel, 0, shadow.depth_texture());
    context.set_sampler(ShaderStage::pixel, 0, {.compare = Compare::less});
    cover();
    EXPECT_TRUE(matches(picture(), [](int x, int) { return x < 8 ? red : black; }));
    EXPECT_EQ(values_in<float>(shadow.depth_texture().read().bytes())[0], 0.5F);
}

} // namespace
} // namespace southpaw::test
