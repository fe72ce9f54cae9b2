#include "gpu/colored_drawing.hpp"

#include <glm/common.hpp>

#include <algorithm>

// Each state is checked against a value that is worked out here, and that would differ if it were ignored.
namespace southpaw::test {
namespace {

Vec4 unit(Rgba8 color) {
    return Vec4(color.r, color.g, color.b, color.a) / 255.0F;
}

/// Direct3D's blending, on the CPU.
struct Blender {
    Vec4 src;
    Vec4 src1;
    Vec4 dest;
    Vec4 constant;

    Vec4 weight(BlendFactor factor) const {
        using enum BlendFactor;
        switch (factor) {
        case zero: return Vec4(0);
        case src_color: return src;
        case src_alpha: return Vec4(src.a);
        case dest_alpha: return Vec4(dest.a);
        case dest_color: return dest;
        case src_alpha_saturate: return {Vec3(std::min(src.a, 1 - dest.a)), 1};
        case BlendFactor::constant: return this->constant;
        case src1_color: return src1;
        case src1_alpha: return Vec4(src1.a);
        default:
            return 1.0F - weight(static_cast<BlendFactor>(static_cast<int>(factor) -
                                                          1)); // Each inverse follows its twin.
        }
    }

    Vec4 solve(BlendEquation equation) const {
        const Vec4 a = src * weight(equation.src);
        const Vec4 b = dest * weight(equation.dest);
        return std::array{a + b, a - b, b - a, glm::min(src, dest),
                          glm::max(src, dest)}[static_cast<int>(equation.op) - 1];
    }

    Rgba8 result(const TargetBlend& blend) const {
        Vec4 mixed(Vec3(solve(blend.color)), solve(blend.alpha).a);
        for (int channel = 0; channel < 4; ++channel) {
            mixed[channel] = (blend.write_mask >> channel & 1) != 0 ? mixed[channel] : dest[channel];
        }
        return Color{mixed.r, mixed.g, mixed.b, mixed.a};
    }
};

using States = ColoredDrawing;

TEST_F(States, EveryBlendFactorOperationAndMaskFollowsDirect3DsEquations) {
    context.set_shader(compile("ps_4_0", "void main(float4 c : COLOR, out float4 a : SV_Target0, out float4 "
                                         "b : SV_Target1) { a = c; b = c.gbar; }"));
    constexpr std::array numbers{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 14, 15, 16, 17, 18, 19, 11};
    std::mt19937 random(15);
    for (std::size_t round = 0; round < 3 * numbers.size(); ++round) {
        const auto factor = [&](std::size_t index) { return static_cast<BlendFactor>(numbers[index]); };
        const auto any_dest = [&] { return factor(random() % (numbers.size() - 1)); };
        const auto op = [&] {
            return static_cast<BlendOp>(round < 2 * numbers.size() ? random() % 3 + 1 : random() % 5 + 1);
        };
        const TargetBlend blend{.enabled = true,
                                .color = {factor(round % numbers.size()), any_dest(), op()},
                                .alpha = {any_dest(), any_dest(), op()},
                                .write_mask = static_cast<std::uint8_t>(round % 4 == 3 ? random() % 16 : 15)};
        const Image colors = noise({3, 1}, random, AlphaMode::straight);
        const Vec4 src = unit(colors.at(0, 0));
        const Blender blender{
            src, {src.g, src.b, src.a, src.r}, unit(colors.at(1, 0)), unit(colors.at(2, 0))};

        RenderState state{.blend = BlendState::all(blend)};
        state.blend.constant = std::bit_cast<Color>(blender.constant);
        context.set_state(state);
        context.clear(std::bit_cast<Color>(blender.dest));
        fill(colors.at(0, 0));
        ASSERT_TRUE(is_near(middle(), blender.result(blend), 2)) << "round " << round;
    }
}

TEST_F(States, BlendPresetsDoWhatTheirNamesSay) {
    const auto blended = [&](const BlendState& blend, std::uint8_t alpha) {
        context.set_state({.blend = blend});
        context.clear(Color::rgb(100, 100, 200));
        fill({51, 204, 102, alpha});
        return middle();
    };
    EXPECT_TRUE(is_near(blended(BlendState::alpha(), 51), {90, 121, 180}));
    EXPECT_TRUE(is_near(blended(BlendState::add(), 51), {110, 141, 220}));
    EXPECT_TRUE(is_near(blended(BlendState::subtract(), 51), {90, 59, 180}));
    EXPECT_TRUE(is_near(blended(BlendState::premultiplied(), 204), {71, 224, 142}));
    EXPECT_TRUE(is_near(blended(BlendState::multiply(), 255), {20, 80, 80}));
    EXPECT_TRUE(is_near(blended(BlendState::screen(), 255), {131, 224, 222}));
    EXPECT_TRUE(is_near(blended(BlendState::lighten(), 255), {100, 204, 200}));
    EXPECT_TRUE(is_near(blended(BlendState::darken(), 255), {51, 100, 102}));
}

TEST_F(States, EachTargetHasItsOwnBlending) {
    const auto make = [&] { return Texture(device, Image(size, green), {.target = true}); };
    const RenderTarget two({{make()}, {make()}});
    context.set_target(two);
    context.set_shader(
        compile("ps_4_0", "void main(float4 c : COLOR, out float4 o[2] : SV_Target) { o[0] = o[1] = c; }"));
    RenderState state;
    state.blend.targets[1] = BlendState::add().targets[0];
    context.set_state(state);
    fill(red);
    EXPECT_EQ(two.texture(0).read().at(0, 0), red);
    EXPECT_EQ(two.texture(1).read().at(0, 0), Rgba8(255, 255, 0));
}

TEST_F(States, SrgbWritesEncodeDrawsButNotClears) {
    context.set_state({.blend = {.srgb_write = true}});
    context.clear(Color::rgb(55, 55, 55));
    context.set_scissor(Rect{0, 0, 8, 16});
    fill({55, 55, 55});
    EXPECT_TRUE(
        matches(picture(), [](int x, int) { return x < 8 ? Rgba8(128, 128, 128) : Rgba8(55, 55, 55); }, 1));
}

TEST_F(States, CoverageComesFromAlphaAndFromTheSampleMask) {
    const RenderTarget smooth(device, {.size = size, .samples = 4});
    context.set_target(smooth);
    const auto mean_red = [&](const BlendState& blend) {
        context.clear(Color::black());
        context.set_state({.blend = blend});
        fill({255, 0, 0, 128});
        const Image image = smooth.texture().read();
        return (image.at(0, 0).r + image.at(1, 0).r + image.at(0, 1).r + image.at(1, 1).r) / 4;
    };
    EXPECT_EQ(mean_red({}), 255);
    EXPECT_NEAR(mean_red({.alpha_to_coverage = true}), 160, 40);
    EXPECT_NEAR(mean_red({.sample_mask = 1}), 64, 1);
}

bool passes(Compare compare, int incoming, int stored) {
    // Less, equal and greater are bits 0, 1 and 2 of the number below each.
    return ((static_cast<int>(compare) - 1) >> (incoming < stored ? 0 : incoming == stored ? 1 : 2) & 1) != 0;
}

TEST_F(States, EveryDepthComparisonWorksInEveryDepthFormat) {
    for (const Format format :
         {Format::depth16, Format::depth24_stencil8, Format::depth32, Format::depth32_stencil8}) {
        const RenderTarget deep(device, {.size = {8, 3}, .depth_format = format});
        context.set_target(deep);
        context.clear(Color::black());
        context.set_state({});
        fill(black, 0.5F);
        for (int i = 0; i < 24; ++i) {
            context.set_scissor(Rect{i % 8, i / 8, 1, 1});
            context.set_state({.depth = {.compare = static_cast<Compare>(i % 8 + 1)}});
            fill(red, std::array{0.25F, 0.5F, 0.75F}[i / 8]);
        }
        EXPECT_TRUE(matches(deep.texture().read(), [](int x, int y) {
            return passes(static_cast<Compare>(x + 1), y, 1) ? red : black;
        })) << format_info(format).name;
    }
}

TEST_F(States, DepthMayGoUntestedUnwrittenBiasedUnclippedOrSqueezed) {
    // Whether green at `depth` then shows over red, which is drawn with `state`.
    const auto shows = [&](const RenderState& state, const Vertices& first, float depth) {
        context.clear(Color::black());
        context.set_state(state);
        draw(first);
        context.set_state({});
        context.set_viewport({});
        fill(green, depth);
        return middle() == green;
    };
    const Vertices flat = covering(red, 0.5F);
    EXPECT_FALSE(shows({}, flat, 0.51F));
    EXPECT_TRUE(shows({.depth = {.write = false}}, flat, 0.51F));
    EXPECT_TRUE(shows({.depth = {.test = false}}, flat, 0.51F));
    EXPECT_TRUE(shows({.raster = {.depth_bias = 1 << 20}}, flat, 0.51F));
    EXPECT_FALSE(shows({.raster = {.depth_bias = 1 << 20, .depth_bias_clamp = 0.005F}}, flat, 0.51F));

    Vertices slanted = flat;
    slanted[1].position.z = 0.82F; // 0.01 deeper with each pixel, so 0.585 in the middle.
    EXPECT_FALSE(shows({}, slanted, 0.6F));
    EXPECT_TRUE(shows({.raster = {.slope_scaled_depth_bias = 3}}, slanted, 0.6F));

    EXPECT_TRUE(shows({}, covering(red, -1), 0.5F));
    EXPECT_FALSE(shows({.raster = {.depth_clip = false}}, covering(red, -1), 0.5F));
    context.set_viewport(Viewport{0, 0, 16, 16, 0.6F, 1});
    EXPECT_TRUE(shows({}, flat, 0.79F));
}

class Stencil : public ColoredDrawing {
protected:
    /// Reads the stencil buffer a bit at a time, by drawing where each is set.
    int stored() {
        context.clear({.color = Color::black(), .depth = 1.0F});
        for (int bit = 0; bit < 8; ++bit) {
            const auto mask = static_cast<std::uint8_t>(1 << bit);
            context.set_state({.blend = BlendState::add(),
                               .stencil = {.test = true,
                                           .reference = 255,
                                           .read_mask = mask,
                                           .front = {.compare = Compare::equal}}});
            fill({mask, 0, 0});
        }
        return middle().r;
    }

    int after(std::uint8_t start, const RenderState& state) {
        context.clear({.depth = 1.0F, .stencil = start});
        context.set_state(state);
        fill(white);
        return stored();
    }
};

TEST_F(Stencil, EveryOperationGivesItsValue) {
    const auto apply = [&](std::uint8_t start, StencilOp op) {
        return after(start, {.stencil = {.test = true, .reference = 77, .front = {.pass = op}}});
    };
    EXPECT_EQ(apply(5, StencilOp::keep), 5);
    EXPECT_EQ(apply(5, StencilOp::zero), 0);
    EXPECT_EQ(apply(5, StencilOp::replace), 77);
    EXPECT_EQ(apply(5, StencilOp::invert), 250);
    EXPECT_EQ(apply(254, StencilOp::increment_clamp), 255);
    EXPECT_EQ(apply(255, StencilOp::increment_clamp), 255);
    EXPECT_EQ(apply(255, StencilOp::increment_wrap), 0);
    EXPECT_EQ(apply(1, StencilOp::decrement_clamp), 0);
    EXPECT_EQ(apply(0, StencilOp::decrement_clamp), 0);
    EXPECT_EQ(apply(0, StencilOp::decrement_wrap), 255);
}

TEST_F(Stencil, EachOutcomeAndEachFaceHasItsOwnOperation) {
    RenderState state{.stencil = {.test = true,
                                  .reference = 3,
                                  .front = {Compare::less, StencilOp::zero, StencilOp::decrement_wrap,
                                            StencilOp::increment_wrap},
                                  .back = {.pass = StencilOp::invert}},
                      .raster = {.cull = CullMode::none}};
    EXPECT_EQ(after(9, state), 10);
    EXPECT_EQ(after(2, state), 0);
    state.depth.compare = Compare::never;
    EXPECT_EQ(after(9, state), 8);
    state.depth.compare = Compare::always;
    state.raster.front_counter_clockwise = true;
    state.stencil.write_mask = 0x0F;
    EXPECT_EQ(after(9, state), 6);
}

TEST_F(States, CullingFillingAndTheScissorCanBeSwitched) {
    const auto covered = [&](const RasterState& raster) {
        context.clear(Color::black());
        context.set_state({.raster = raster});
        draw({{{-0.9F, 0.9F, 0}}, {{0.9F, 0.9F, 0}}, {{-0.9F, -0.9F, 0}}});
        return count_pixels(picture(), white);
    };
    const int solid = covered({});
    EXPECT_NEAR(solid, 100, 10);
    EXPECT_EQ(covered({.cull = CullMode::front}), 0);
    EXPECT_EQ(covered({.front_counter_clockwise = true}), 0);
    EXPECT_EQ(covered({.cull = CullMode::none, .front_counter_clockwise = true}), solid);
    EXPECT_NEAR(covered({.fill = FillMode::wireframe}), 43, 4);
    EXPECT_EQ(covered({.fill = FillMode::point}), 3);
    EXPECT_EQ(covered({.fill = FillMode::point, .cull = CullMode::front}), 0);
    EXPECT_EQ(covered({.fill = FillMode::point, .front_counter_clockwise = true}), 0);
    context.set_scissor(Rect{2, 2, 3, 2});
    EXPECT_EQ(covered({}), 6);
    EXPECT_EQ(covered({.scissor_test = false}), solid);
}

} // namespace
} // namespace southpaw::test
