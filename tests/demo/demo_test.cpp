#include "app/headless.hpp"
#include "demo/demo.hpp"
#include "demo/game.hpp"
#include "support/pictures.hpp"

namespace southpaw::test {
namespace {

using demo::Controls;
using demo::Game;
using demo::Walker;

class DemoGame : public testing::Test {
protected:
    void play(const Controls& controls, float seconds, float step = 1.0F / 60) {
        for (const float end = game.time() + seconds; game.time() < end;) {
            game.advance(controls, step);
        }
    }

    void aim_at(Vec3 point) {
        const auto angles = [](Vec3 way) {
            return Vec2(std::atan2(way.x, way.z), -std::asin(normalize(way).y));
        };
        const Camera camera = game.camera();
        game.advance({.look = angles(point - camera.position) - angles(camera.forward)}, 0);
    }

    void walk_to(Vec3 goal) {
        aim_at(goal);
        play({.walk = {0, 1}}, length((goal - game.feet()) * Vec3(1, 0, 1)) / 7);
        play({}, 0.5F);
    }

    const demo::Level level = demo::build_level();
    Game game{level};
};

TEST(DemoWalker, SlidesAlongAWallClimbsAStepAndJumpsOntoALedge) {
    const std::array solids{Box{{-50, -1, -50}, {50, 0, 50}}, Box{{1, 0, -50}, {1.01F, 9, 50}},
                            Box{{-50, 0, 2}, {50, 0.4F, 50}}, Box{{-50, 0, 6}, {50, 1.3F, 50}}};
    Walker walker(solids, {0, 0, 0});
    walker.advance({5, 0, 5}, false, 3);
    EXPECT_NEAR(walker.feet().x, 1 - Walker::radius, 0.1);
    EXPECT_EQ(walker.feet().y, 0.4F);
    EXPECT_NEAR(walker.feet().z, 6 - Walker::radius, 0.1);
    walker.advance({0, 0, 5}, true, 1);
    EXPECT_EQ(walker.feet().y, 1.3F);
}

TEST_F(DemoGame, NoWalkEndsInsideAnythingOrUnderTheLake) {
    demo::Chance chance(1);
    walk_to({0, 0, -10});
    for (int turn = 0; turn < 300; ++turn) {
        const Controls controls{.walk = {0, 1}, .look = {chance.between(-1, 1), 0}, .jump = turn % 3 == 0};
        game.advance(controls, chance.between(0, 0.25F));
        const Box body{game.feet() + Vec3(-0.34F, 0.01F, -0.34F), game.feet() + Vec3(0.34F, 1.79F, 0.34F)};
        ASSERT_TRUE(
            std::ranges::none_of(level.solids, [&](const Box& solid) { return intersects(body, solid); }));
        ASSERT_GT(game.feet().y, -1);
    }
}

TEST_F(DemoGame, WhoFallsInComesBackToTheShore) {
    play({.walk = {1, 0}}, 1.1F);
    ASSERT_LT(game.feet().y, level.start.y);
    play({}, 2);
    EXPECT_EQ(game.feet().y, level.start.y);
}

TEST_F(DemoGame, EveryWispCanBeCaughtAtTenFramesASecond) {
    ASSERT_EQ(game.wisps().size(), 12U);
    for (const Vec3 stop : {level.start, {0, 0, -28}, {0, 0, -11}, {0, 0, 0}, {-28, 0, 0}, {33, 0, 0}}) {
        walk_to(stop);
        for (std::size_t shot = 0; shot < 40 && !game.wisps().empty(); ++shot) {
            aim_at(game.wisps()[shot % game.wisps().size()].position);
            play({.fire = true}, 0.25F, 0.1F);
        }
    }
    play({}, 2);
    EXPECT_TRUE(game.is_won()) << game.wisps().size();
    EXPECT_LT(game.score(), game.time() - 1);
}

TEST(Demo, GoesFromItsMenuToPlayPausesAndQuits) {
    App app(headless_app({.size = {192, 108}}));
    demo::Demo demo(app);
    const auto show = [&] {
        Frame& frame = *app.next_frame();
        demo.run(frame);
        return frame.target().texture().read();
    };
    const auto has_menu = [](const Image& picture) { return picture.at(42, 69) == Rgba8(255, 200, 96); };

    EXPECT_TRUE(has_menu(show()));
    tap(app, Key::enter);
    const Image playing = show();
    EXPECT_FALSE(has_menu(playing));
    EXPECT_FALSE(matches(show(), playing));

    tap(app, Key::p);
    const Image paused = show();
    EXPECT_TRUE(has_menu(paused));
    EXPECT_TRUE(matches(show(), paused));

    click(app, {30, 85}); // Low detail.
    EXPECT_FALSE(has_menu(show()));
    tap(app, Key::down);
    tap(app, Key::enter);
    show();
    EXPECT_EQ(app.next_frame(), nullptr);
}

} // namespace
} // namespace southpaw::test
