// The standard material against its formulas, and animated models.
#include "render/scene/scene_fixture.hpp"
#include "render/scene/stretchy_square.hpp"

namespace southpaw::test {
namespace {

constexpr Lighting darkness{.sun = Color::black(), .ambient = Color::black()};

/// The point of a wall that a pixel shows.
Vec3 on_wall(int x, int y) {
    return {(static_cast<float>(x) - 7.5F) / 8, (7.5F - static_cast<float>(y)) / 8, 0.5F};
}

Rgba8 grey(float level) {
    return Color{level, level, level};
}

float lamp_light(const Lamp& lamp, Vec3 point) {
    const Vec3 travel = lamp.type == LightType::directional ? lamp.direction : point - lamp.position;
    float strength = lamp.intensity * std::max(normalize(travel).z, 0.0F);
    if (lamp.type != LightType::directional) {
        strength *= std::pow(std::max(1 - length(travel) / lamp.range, 0.0F), 2.0F);
    }
    if (lamp.type == LightType::spot) {
        const float inner = std::cos(lamp.inner_angle / 2);
        const float outer = std::cos(lamp.outer_angle / 2);
        const float cosine = dot(normalize(travel), normalize(lamp.direction));
        strength *= std::pow(std::clamp((cosine - outer) / (inner - outer), 0.0F, 1.0F), 2.0F);
    }
    return strength;
}

TEST_F(Scenes, LampsOfEveryTypeAddUpAtEachPixel) {
    std::mt19937 random(20);
    std::uniform_real_distribution<float> unit(-1, 1);
    std::vector<Lamp> lamps{Lamp::directional({1, 0, 1}, Color::white(), 0.1F),
                            Lamp::spot({0, 0, -1}, {0.3F, 0, 1}, 1, Color::white(), 5, 0.5F)};
    for (int i = 0; i < 200; ++i) { // Most are far out of view.
        const float spread = i < 50 ? 1.2F : 100;
        lamps.push_back(
            Lamp::point({unit(random) * spread, unit(random) * spread, 0.3F}, Color::white(), 0.7F, 0.3F));
    }
    scene.set_lighting(darkness);
    scene.set_lamps(lamps);
    scene.draw(wall({}));
    const auto expected = [&](int x, int y) {
        float sum = 0;
        for (const Lamp& lamp : lamps) {
            sum += lamp_light(lamp, on_wall(x, y));
        }
        return grey(sum);
    };
    EXPECT_TRUE(matches(picture(), expected, 2));
    EXPECT_ERROR(UsageError, "no direction", scene.set_lamps({Lamp::directional({0, 0, 0}, Color::white())}));
}

TEST_F(Scenes, MapsGiveNormalsHighlightsAndGlow) {
    scene.set_lighting(
        {.sun_direction = Vec3(-0.6F, 0, 0.8F), .sun = Color::white(), .ambient = Color::black()});
    // The map tilts the normal by 0.6 towards +u, which is straight at the sun.
    const Texture tilted = texel({204, 128, 0});
    scene.draw(wall({.diffuse = {0.5F, 0.5F, 0.5F}, .normal_map = tilted}));
    EXPECT_TRUE(is_near(take_picture().at(8, 8), grey(0.5F)));
    scene.draw(wall({.diffuse = {0.5F, 0.5F, 0.5F}, .normal_map = tilted, .normal_scale = {-1, 1}}));
    EXPECT_TRUE(is_near(take_picture().at(8, 8), grey(0.5F * 0.28F)));

    scene.draw(wall({.diffuse = Color::black(),
                     .specular = Color::white(),
                     .specular_power = 9,
                     .emissive = {0, 1, 0.5F},
                     .specular_map = texel(red),
                     .emissive_map = texel(blue)}));
    const auto expected = [](int x, int y) {
        const Vec3 halfway = normalize(normalize(Vec3(0, 0, -0.5F) - on_wall(x, y)) + Vec3(0.6F, 0, -0.8F));
        return Rgba8(Color{0.8F * std::pow(-halfway.z, 9.0F), 0, 0.5F});
    };
    EXPECT_TRUE(matches(picture(), expected, 2));
}

TEST_F(Scenes, TheSkyIsBehindEverythingAndMirrorsShowIt) {
    Image faces({.size = {1, 1}, .kind = ImageKind::cube, .layers = 6});
    const std::array face_colors{red, red, red, red, green, blue};
    std::ranges::copy(bytes_of(face_colors), faces.bytes().begin());
    const Texture cube(device, faces);
    scene.set_camera({.position = {0, 0, -0.5F}, .fov_y = 0.002F});
    scene.set_lighting(darkness);
    scene.draw_sky({cube});
    scene.draw(wall({.reflection = Color::white()}), Matrix::translation({1, 0, 0}));
    EXPECT_TRUE(matches(take_picture(), [](int x, int) { return x < 8 ? green : blue; }, 2));

    scene.set_camera({.forward = {0, 1, 0}, .fov_y = 0.002F});
    scene.draw_sky({.zenith = {0.2F, 0.4F, 1}});
    EXPECT_TRUE(is_near(picture().at(8, 8), {51, 102, 255}));
    EXPECT_ERROR(UsageError, "cube", scene.draw_sky({texel(red)}));
}

TEST_F(Scenes, FogGoesByDistance) {
    const std::array<std::pair<Fog, float (*)(float)>, 3> curves{
        {{Fog::linear(Color::black(), 1, 2), [](float d) { return 2 - d; }},
         {Fog::exp(Color::black(), 0.7F), [](float d) { return std::exp(-0.7F * d); }},
         {Fog::exp2(Color::black(), 0.7F), [](float d) { return std::exp(-0.49F * d * d); }}}};
    for (const auto& curve : curves) {
        scene.set_fog(curve.first);
        scene.draw(wall({.lit = false}));
        const auto expected = [&](int x, int y) {
            return grey(curve.second(length(on_wall(x, y) + Vec3(0, 0, 0.5F))));
        };
        EXPECT_TRUE(matches(take_picture(), expected, 1));
    }
    scene.draw(wall({.lit = false, .fogged = false}));
    EXPECT_EQ(picture().at(0, 0), white);
}

TEST_F(Scenes, WhatIsOutOfViewCastsAShadowWithASoftEdgeUnlessItIsCutOut) {
    scene.set_lighting({.sun_direction = Vec3(0, 0, 1),
                        .sun = Color::white(),
                        .ambient = Color::black(),
                        .shadows = Shadows{.distance = 2, .cascades = 1, .resolution = 64}});
    const auto shade_from = [&](const Material& material) {
        scene.draw(wall({}));
        scene.draw(wall(material), Matrix::scaling(2) * Matrix::translation({2, 0, -50}));
        return take_picture();
    };
    const Image shaded = shade_from({});
    for (int x = 0; x < 16; ++x) {
        const int level = shaded.at(x, 8).r;
        EXPECT_TRUE(x < 6   ? level == 255
                    : x > 9 ? level == 0
                            : x == 6 || x == 9 || (level > 0 && level < 255))
            << x << ": " << level;
    }
    EXPECT_TRUE(matches(shade_from({.texture = texel({0, 0, 0, 0}), .transparency = Transparency::cut_out}),
                        Image(size, white)));
    EXPECT_TRUE(matches(shade_from({.casts_shadow = false}), Image(size, white)));
}

TEST_F(Scenes, NoSurfaceShadesItselfAtAnyAngleOfTheSun) {
    const Model ground(Mesh(device, shapes::plane(Vec2(200))));
    scene.set_camera(Camera::look_at({0, 2, 0}, {0, 0, 6}));
    for (const float height : {0.1F, 0.5F, 2.0F, 50.0F}) {
        const auto lit_with = [&](std::optional<Shadows> shadows) {
            scene.set_lighting({.sun_direction = Vec3(1, -height, 0.3F), .shadows = shadows});
            scene.draw(ground);
            return take_picture();
        };
        EXPECT_TRUE(matches(lit_with(Shadows{.resolution = 256}), lit_with({}), 1)) << height;
    }
}

TEST_F(Scenes, PosesMoveSkinsForTheStandardMaterialAndForAnyEffect) {
    const Model square(device, stretchy_square());
    const Effect plain = effect(R"(
        float4x4 Transform : WorldViewProjection;
        float4 Place(float4 p : POSITION) : SV_Position { return mul(p, Transform); }
        float4 Shade() : SV_Target { return 1; }
        technique10 T { pass { SetVertexShader(CompileShader(vs_4_0, Place())); SetPixelShader(CompileShader(ps_4_0, Shade())); } })");
    Pose pose(square.skeleton());
    const auto columns_up_to = [](int end, int start) {
        return [=](int x, int y) { return x >= start && x < end && y >= 4 && y < 12 ? white : black; };
    };
    scene.draw(square, pose.sample("right", 0.25));
    EXPECT_TRUE(matches(take_picture(), columns_up_to(14, 4)));

    // At rest it would be out of view.
    pose.sample("right", 5, Playback::hold);
    scene.draw(square, pose, Matrix::translation({-2, 0, 0}));
    EXPECT_TRUE(matches(take_picture(), columns_up_to(4, 0)));
    scene.draw(square, plain, pose, Matrix::translation({-2, 0, 0}));
    EXPECT_TRUE(matches(take_picture(), columns_up_to(4, 0)));

    pose.blend(Pose(square.skeleton()).sample("up", 1, Playback::hold), 0.5F);
    EXPECT_EQ(square.bounds(pose).max, Vec3(1, 1, 0.5F));
    const Ray ray{{0.9F, 0.7F, 0}, {0, 0, 1}};
    EXPECT_FALSE(square.hit(ray));
    EXPECT_EQ(square.hit(ray, pose).value().distance, 0.5F);
}

TEST_F(Scenes, CharactersInDifferentPosesShareADraw) {
    const Model square(device, stretchy_square());
    Pose pose(square.skeleton());
    const std::uint64_t before = device.stats().draws;
    for (int row = 0; row < 4; ++row) {
        scene.draw(square, pose.sample("right", row / 4.0),
                   Matrix::scaling({1, 0.5F, 1}) *
                       Matrix::translation({-0.5F, 0.75F - static_cast<float>(row) / 2, 0}));
    }
    EXPECT_TRUE(matches(picture(), [](int x, int y) { return x < 8 + y / 4 * 2 ? white : black; }));
    EXPECT_EQ(device.stats().draws - before, 1U);
}

TEST_F(Scenes, ReplacingAModelReachesItsCopiesButNotDrawsAlreadyMade) {
    const Model model(device, stretchy_square());
    const Pose old_pose(model.skeleton());
    EXPECT_ERROR(UsageError, "the pose has 2 nodes", scene.draw(wall({}), old_pose));
    scene.draw(model);
    Model(model).replace(wall({.diffuse = {1, 0, 0}, .lit = false}));
    scene.draw(model, old_pose, farther(1));
    const Image result = picture();
    EXPECT_EQ(result.at(8, 8), white);
    EXPECT_EQ(result.at(0, 0), red);
}

} // namespace
} // namespace southpaw::test
