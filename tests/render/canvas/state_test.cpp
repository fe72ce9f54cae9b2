#include "render/canvas/canvas_fixture.hpp"

namespace southpaw::test {
namespace {

using CanvasState = CanvasTest;

TEST_F(CanvasState, ALaterTransformIsDoneFirstAndPopTakesItBack) {
    canvas.push(Transform2D::translation({10, 2}));
    canvas.push(Transform2D::scaling(2) * Transform2D::rotation(pi / 2));
    canvas.rectangle({0, 0, 3, 1});
    canvas.pop();
    canvas.rectangle({-4, 0, 2, 6});
    canvas.pop();
    EXPECT_TRUE(matches(picture(), filled({6, 2, 4, 6})));
    EXPECT_ERROR(UsageError, "nothing to pop", canvas.pop());
}

TEST_F(CanvasState, ACameraAgreesWithItsOwnConversions) {
    std::mt19937 random(5);
    std::uniform_real_distribution<float> any(-20, 20);
    for (int i = 0; i < 20; ++i) {
        const Camera2D camera{{any(random), any(random)}, 2.2F + any(random) / 10, any(random)};
        const glm::ivec2 pixel(random() % 16, random() % 16);
        const Vec2 world = camera.to_world(Vec2(pixel) + 0.5F, canvas.size());
        EXPECT_LT(length(camera.to_screen(world, canvas.size()) - Vec2(pixel) - 0.5F), 1e-3F);
        EXPECT_TRUE(camera.visible(canvas.size()).contains(world));
        canvas.clear(Color::black());
        canvas.push(camera);
        canvas.sprite(dot, world, {.origin = {0.5F, 0.5F}, .scale = Vec2(0.5F / camera.zoom)});
        canvas.pop();
        EXPECT_TRUE(matches(picture(), filled({pixel.x, pixel.y, 1, 1})));
    }
}

TEST_F(CanvasState, ClipsNestAndFollowTheTransform) {
    canvas.push_clip({2, 2, 10, 10});
    canvas.push(Transform2D::scaling({-2, 2}) * Transform2D::translation({16, 0}));
    canvas.push_clip({0, 2, 5, 100});
    canvas.rectangle({-50, -50, 100, 100});
    canvas.push_clip({40, 40, 5, 5});
    canvas.rectangle({-50, -50, 100, 100}, {.color = red});
    EXPECT_TRUE(matches(picture(), filled({6, 4, 6, 8})));
    canvas.push(Transform2D::rotation(1));
    EXPECT_ERROR(UsageError, "must be upright", canvas.push_clip({0, 0, 1, 1}));
}

TEST_F(CanvasState, AClipKeepsWhatTheSameRectangleFillsAtAnyScale) {
    std::mt19937 random(6);
    for (const float scale : {1.0F, 1.25F, 2.0F, 1.5F, 1.75F}) {
        const RectF area{static_cast<float>(random() % 4), 2, 3, static_cast<float>(1 + random() % 5)};
        canvas.set_target(target, scale);
        EXPECT_EQ(canvas.size(), Vec2(16 / scale));
        canvas.clear(Color::black());
        canvas.rectangle(area);
        const Image expected = picture();
        canvas.clear(Color::black());
        canvas.push_clip(area);
        canvas.rectangle({0, 0, 16, 16});
        EXPECT_TRUE(matches(picture(), expected)) << scale;
    }
}

TEST_F(CanvasState, APushedTargetIsDrawnInItsOwnPixelsAndSettingsComeBack) {
    const RenderTarget layer(device, {.size = {4, 4}});
    canvas.set_target(target, 2);
    canvas.push_clip({0, 0, 8, 3});
    canvas.push_target(layer);
    canvas.clear(Color::white().with_alpha(0));
    canvas.rectangle({1, 1, 2, 3});
    canvas.set_blend(Blend::subtract);
    canvas.set_filter(Filter::point);
    canvas.pop();
    canvas.sprite(layer.texture(), {1, 1}, {.scale = Vec2(0.5F)});
    EXPECT_TRUE(matches(picture(), filled({3, 3, 2, 3})));
}

TEST_F(CanvasState, EachBlendGivesItsFormulaAtTheStrengthOfAlpha) {
    using Formula = float (*)(float, float, float);
    const std::vector<std::pair<Blend, Formula>> formulas{
        {Blend::alpha, [](float s, float a, float d) { return std::lerp(d, s, a); }},
        {Blend::add, [](float s, float a, float d) { return d + s * a; }},
        {Blend::subtract, [](float s, float a, float d) { return d - s * a; }},
        {Blend::multiply, [](float s, float a, float d) { return std::lerp(d, s * d, a); }},
        {Blend::screen, [](float s, float a, float d) { return std::lerp(d, s + d - s * d, a); }},
        {Blend::lighten, [](float s, float a, float d) { return std::max(d, s * a); }},
        {Blend::darken, [](float s, float a, float d) { return std::min(d, std::lerp(1.0F, s, a)); }}};
    std::mt19937 random(10);
    const Image below = noise(size, random);
    const Image above = noise(size, random, AlphaMode::straight);
    for (const auto& blend : formulas) {
        canvas.set_blend(Blend::replace);
        canvas.sprite(Texture(device, below), {0, 0});
        canvas.set_blend(blend.first);
        canvas.sprite(Texture(device, above), {0, 0});
        const auto expected = [&](int x, int y) -> Rgba8 {
            const Vec4 s =
                Vec4(above.at(x, y).r, above.at(x, y).g, above.at(x, y).b, above.at(x, y).a) / 255.0F;
            const Vec3 d = Vec3(below.at(x, y).r, below.at(x, y).g, below.at(x, y).b) / 255.0F;
            return Color{blend.second(s.r, s.a, d.r), blend.second(s.g, s.a, d.g),
                         blend.second(s.b, s.a, d.b)};
        };
        EXPECT_TRUE(matches(picture(), expected, 2)) << static_cast<int>(blend.first);
    }
}

} // namespace
} // namespace southpaw::test
