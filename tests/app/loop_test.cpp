#include "app/units.hpp"
#include "support/gpu_test.hpp"

#include <southpaw/app/frame.hpp>

namespace southpaw::test {
namespace {

using namespace std::chrono_literals;

TEST(Clock, FollowsRealTimeButNotAStallOrASleep) {
    Clock clock;
    clock.tick(TimePoint(1h));
    EXPECT_EQ(clock.time(), 0);
    clock.tick(TimePoint(1h + 20ms));
    EXPECT_DOUBLE_EQ(clock.delta(), 0.02);
    clock.tick(TimePoint(1h + 5s));
    EXPECT_DOUBLE_EQ(clock.time(), 0.27);
    clock.skip(1min);
    clock.tick(TimePoint(1h + 65s + 10ms));
    EXPECT_DOUBLE_EQ(clock.delta(), 0.01);
}

TEST(FixedStep, ADisplaysDriftNeverDoublesAStep) {
    for (const int steps_a_frame : {1, 2}) {
        FixedStep fixed(1.0 / 60 / steps_a_frame);
        for (int frame = 1; frame <= 10'000; ++frame) {
            ASSERT_EQ(fixed.advance(1.0 / 60 + (frame % 25 == 0 ? 0.00033 : 0)), steps_a_frame) << frame;
        }
    }
    FixedStep slow(1.0 / 20);
    for (int frame = 1; frame <= 10'000; ++frame) {
        ASSERT_EQ(slow.advance(1 / 59.94), frame % 3 == 0 ? 1 : 0) << frame;
    }
}

TEST(FixedStep, KeepsUpWithAnyOtherRate) {
    std::mt19937 random(22);
    for (const double rate : {25.0, 50.0, 75.0, 144.0, 165.0, 1000.0}) {
        FixedStep fixed(1.0 / 60);
        double elapsed = 0;
        int steps = 0;
        for (int frame = 0; frame < 2000; ++frame) {
            const double delta = std::uniform_real_distribution(0.97, 1.03)(random) / rate;
            elapsed += delta;
            steps += fixed.advance(delta);
            ASSERT_TRUE(fixed.remainder() >= 0 && fixed.remainder() < 1);
        }
        EXPECT_NEAR(steps + fixed.remainder(), elapsed * 60, 0.001) << rate;
    }
    EXPECT_ERROR(UsageError, "give 1.0 / 60", FixedStep(0));
}

TEST(FrameLimiter, MakesUpForOversleepingButNotForASlowFrame) {
    FrameLimiter limiter(100);
    const TimePoint start(1h);
    EXPECT_EQ(limiter.next(start), start);
    EXPECT_EQ(limiter.next(start + 2ms), start + 10ms);
    EXPECT_EQ(limiter.next(start + 14ms), start + 20ms);
    EXPECT_EQ(limiter.next(start + 500ms), start + 500ms);
    EXPECT_EQ(limiter.next(start + 501ms), start + 510ms);
    EXPECT_EQ(FrameLimiter().next(start), start);
    EXPECT_ERROR(UsageError, "0 for none", FrameLimiter(-1));
}

TEST(WindowUnits, ComeBackFromPixelsAsTheyWere) {
    for (const float scale : {1.0F, 1.1F, 1.25F, 4.0F / 3, 1.5F, 1.75F, 2.0F, 2.3F, 3.0F}) {
        for (int side = 1; side < 4000; ++side) {
            const Size units{side, 1};
            ASSERT_EQ(app::to_units(app::to_pixels(units, scale), scale), units) << side << " at " << scale;
        }
    }
}

/// A frame in a loop of the test's own, on a clock of the test's own.
class OwnLoop : public testing::Test {
protected:
    void begin_after(TimePoint::duration length) { frame.begin({.pixels = {8, 8}}, now += length); }

    int take_steps() {
        int steps = 0;
        for (; frame.next_step(); ++steps) {
            EXPECT_EQ(frame.delta(), 0.01F);
            presses += frame.keys().pressed(Key::space) ? 1 : 0;
            motion += frame.mouse().motion.x;
        }
        return steps;
    }

    Device device{strict_device()};
    Frame frame{device, {.fixed_step = 0.01}};
    TimePoint now;
    int presses = 0;
    float motion = 0;
};

TEST_F(OwnLoop, AStallCapsTheStepAndTheCatchingUp) {
    begin_after(0s);
    EXPECT_EQ(take_steps(), 0);
    begin_after(5s);
    EXPECT_EQ(take_steps(), 25);
    EXPECT_EQ(frame.delta(), 0.25F);
    begin_after(14ms);
    ASSERT_TRUE(frame.next_step());
    EXPECT_FLOAT_EQ(frame.time(), 0.26F);
    EXPECT_FALSE(frame.next_step());
    EXPECT_FLOAT_EQ(frame.time(), 0.264F);
    EXPECT_NEAR(frame.interpolation(), 0.4, 1e-5);
}

TEST_F(OwnLoop, EachPressIsSeenByExactlyOneStep) {
    std::mt19937 random(21);
    begin_after(0s);
    int expected = 0;
    for (int round = 0; round < 200; ++round) {
        begin_after(std::chrono::milliseconds(random() % 2 == 0 ? random() % 4 : random() % 40));
        if (presses == expected) {
            frame.receive(KeyEvent{Key::space});
            frame.receive(KeyEvent{Key::space, false});
            ++expected;
        }
        frame.receive(MotionEvent{{1, 0}});
        take_steps();
        ASSERT_LE(presses, expected);
    }
    begin_after(20ms);
    take_steps();
    EXPECT_GT(expected, 50);
    EXPECT_EQ(presses, expected);
    EXPECT_EQ(motion, 200);
}

TEST_F(OwnLoop, StatisticsAreOfTheFrameBefore) {
    const Texture texture(device, Image({1, 1}, red));
    for (int round = 0; round < 3; ++round) {
        begin_after(20ms);
        for (int sprite = 0; sprite < 5; ++sprite) {
            frame.canvas().sprite(texture, {sprite, 0});
        }
        frame.end();
        device.finish();
    }
    begin_after(20ms);
    const FrameStats& stats = frame.stats();
    EXPECT_EQ(stats.draws, 1U);
    EXPECT_EQ(stats.triangles, 10U);
    EXPECT_DOUBLE_EQ(stats.frame_ms, 20);
    EXPECT_GT(stats.cpu_ms, 0);
    EXPECT_GT(stats.gpu_ms.value_or(0), 0);
}

} // namespace
} // namespace southpaw::test
