#include "render/canvas/canvas_fixture.hpp"

#include <algorithm>

namespace southpaw::test {
namespace {

using CanvasShapes = CanvasTest;

constexpr Rgba8 half_white{255, 255, 255, 128};
constexpr Rgba8 drawn_once{128, 128, 128};

bool is_inside(std::span<const Vec2> corners, Vec2 point) {
    bool inside = false;
    for (Vec2 from = corners.back(); const Vec2 to : corners) {
        if ((from.y > point.y) != (to.y > point.y) &&
            point.x < from.x + (to.x - from.x) * (point.y - from.y) / (to.y - from.y)) {
            inside = !inside;
        }
        from = to;
    }
    return inside;
}

TEST_F(CanvasShapes, RectanglesAndLinesFillWholePixelsOnce) {
    canvas.rectangle({1, 2, 10, 7}, {.color = half_white, .outline = 2});
    canvas.rectangle({3, 4, 6, 3}, {.color = half_white, .outline = 9});
    canvas.line({1, 10}, {11, 10}, {.color = half_white, .width = 2});
    canvas.line({11.5F, 11}, {11.5F, 2}, {.color = half_white});
    canvas.rectangle({5, 5, -3, 2});
    canvas.line({5, 5}, {5, 5});
    EXPECT_TRUE(matches(
        picture(), [](int x, int y) { return filled({1, 2, 11, 9})(x, y) == white ? drawn_once : black; }));
}

TEST_F(CanvasShapes, RoundShapesCoverEachPixelByItsShare) {
    struct Case {
        RectF area;
        float radius;
        float outline;
    };
    for (const Case& shape : {Case{{1.3F, 2, 13, 13}, 6.5F, 0}, Case{{2, 2, 12, 12}, 6, 2.5F},
                              Case{{1, 3, 14, 10}, 4, 0}, Case{{1, 3, 14, 10}, 4, 1}}) {
        for (const Vec2 zoom : {Vec2(1), Vec2(0.5F, 4)}) {
            canvas.clear(Color::black());
            canvas.push(Transform2D::scaling(zoom));
            if (shape.area.width == shape.area.height) {
                canvas.circle(shape.area.center(), shape.radius, {.outline = shape.outline});
            } else {
                canvas.rectangle(shape.area, {.outline = shape.outline, .radius = shape.radius});
            }
            canvas.pop();
            const auto share = [&](int x, int y) -> Rgba8 {
                float covered = 0;
                for (int i = 0; i < 256; ++i) {
                    const Vec2 point = (Vec2(x, y) + (Vec2(i % 16, i / 16) + 0.5F) / 16.0F) / zoom;
                    const Vec2 core = shape.area.size() / 2.0F - shape.radius;
                    const float away =
                        length(glm::max(glm::abs(point - shape.area.center()) - core, Vec2(0)));
                    const bool is_hollow = shape.outline > 0 && away < shape.radius - shape.outline;
                    covered += away < shape.radius && !is_hollow ? 1.0F / 256 : 0;
                }
                return Color{covered, covered, covered};
            };
            EXPECT_TRUE(matches(picture(), share, 30))
                << shape.radius << ", " << shape.outline << ", " << zoom.y;
        }
    }
}

TEST_F(CanvasShapes, RandomPolygonsCoverTheirInsideExactlyOnce) {
    std::mt19937 random(13);
    std::uniform_real_distribution<float> unit(0, 1);
    for (int round = 0; round < 60; ++round) {
        std::vector<Vec2> corners(3 + random() % 40);
        for (float i = 0; Vec2 & corner : corners) {
            const float angle = (i++ + unit(random) * 0.4F) * 2 * pi / static_cast<float>(corners.size());
            const float reach = round % 3 == 0 ? 8 : 2 + 7 * unit(random);
            corner = 8.0F + Vec2(std::cos(angle), std::sin(angle) * (round % 2 == 0 ? 1.0F : -1.0F)) * reach;
        }
        canvas.clear(Color::black());
        canvas.polygon(corners, {.color = half_white});
        const Image result = picture();
        EXPECT_TRUE(matches(result, [&](int x, int y) {
            int votes = 0; // The GPU rounds corners, so a pixel right on an edge may go either way.
            for (const Vec2 near : {Vec2(0.49F), Vec2(0.51F), Vec2(0.49F, 0.51F), Vec2(0.51F, 0.49F)}) {
                votes += is_inside(corners, Vec2(x, y) + near) ? 1 : 0;
            }
            return votes == 4 || (votes > 0 && result.at(x, y) != black) ? drawn_once : black;
        })) << round;
    }
}

TEST_F(CanvasShapes, APolygonMayRepeatCornersAndHaveThemInLine) {
    const std::vector<Vec2> comb{{0, 0},  {4, 0},   {4, 0},  {4, 8},  {8, 8}, {8, 0}, {12, 0},
                                 {12, 8}, {12, 12}, {6, 12}, {0, 12}, {0, 8}, {0, 0}};
    canvas.polygon(comb, {.color = half_white});
    EXPECT_TRUE(matches(
        picture(), [&](int x, int y) { return is_inside(comb, Vec2(x, y) + 0.5F) ? drawn_once : black; }));
}

TEST_F(CanvasShapes, JoinedLinesNeitherOverlapNorLeaveGaps) {
    const std::vector<Vec2> square{{3, 3}, {12, 3}, {12, 12}, {3, 12}};
    canvas.rectangle({2, 2, 11, 11}, {.color = half_white, .outline = 2});
    const Image frame = picture();
    canvas.clear(Color::black());
    canvas.polygon(square, {.color = half_white, .outline = 2});
    EXPECT_TRUE(matches(picture(), frame));
    canvas.clear(Color::black());
    canvas.lines(square, {.color = half_white, .width = 2});
    EXPECT_TRUE(matches(picture(), [&](int x, int y) {
        return x < 3 || (x < 4 && y >= 4 && y < 11) ? black : frame.at(x, y);
    }));

    canvas.clear(Color::black());
    canvas.lines(std::vector<Vec2>{{0, 7}, {8, 8}, {0, 9}}, {.width = 2});
    EXPECT_EQ(picture().at(11, 8), black) << "a sharp join grows no spike";
}

TEST_F(CanvasShapes, WhatCannotBeDrawnIsRefused) {
    const auto star = [](int count, int step, float inner) {
        std::vector<Vec2> corners;
        for (int i = 0; i < count; ++i) {
            const double angle = 2 * std::numbers::pi * (i * step % count) / count;
            corners.push_back(8.0F + Vec2(std::cos(angle), std::sin(angle)) * (i % 2 == 0 ? 8 : inner));
        }
        return corners;
    };
    EXPECT_ERROR(UsageError, "crosses another", canvas.polygon(star(5, 2, 8)));
    EXPECT_ERROR(UsageError, "the limit is 10000", canvas.polygon(star(max_concave_corners + 2, 1, 4)));
    EXPECT_ERROR(UsageError, "not a finite number", canvas.polygon(star(4, 1, NAN)));
    EXPECT_ERROR(UsageError, "rounded corners", canvas.polygon(star(4, 1, 8), {.radius = 1}));
    canvas.polygon(star(max_concave_corners * 2, 1, 8));
    EXPECT_EQ(picture().at(8, 8), white);
}

TEST_F(CanvasShapes, AnEffectShadesFlatShapesAndRefusesRoundOnes) {
    canvas.set_effect(effect(R"(
        float4 Shade(float2 uv : TEXCOORD0) : SV_Target { return float4(uv, 0, 1); }
        technique10 T { pass { SetPixelShader(CompileShader(ps_4_0, Shade())); } })"));
    canvas.rectangle({0, 0, 16, 16});
    EXPECT_TRUE(matches(
        picture(),
        [](int x, int y) -> Rgba8 {
            return Color{(static_cast<float>(x) + 0.5F) / 16, (static_cast<float>(y) + 0.5F) / 16, 0};
        },
        1));
    EXPECT_ERROR(UsageError, "cannot be drawn with an effect", canvas.circle({8, 8}, 4));
}

} // namespace
} // namespace southpaw::test
