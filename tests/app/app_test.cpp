#include "support/files.hpp"
#include "support/gpu_test.hpp"

#include <southpaw/southpaw.hpp>

#include <cstdlib>

namespace southpaw::test {
namespace {

using namespace std::chrono_literals;

TEST(Clock, FollowsRealTimeButCapsAStall) {
    Clock clock;
    const auto start = std::chrono::steady_clock::now();
    clock.tick(start);
    EXPECT_EQ(clock.time(), 0);
    clock.tick(start + 20ms);
    EXPECT_DOUBLE_EQ(clock.delta(), 0.02);
    clock.tick(start + 5s);
    EXPECT_DOUBLE_EQ(clock.time(), 0.02 + Clock::longest_step);
}

TEST(Buttons, APressWithinOneFrameIsNotLost) {
    Keyboard keys;
    keys.set(Key::w, true);
    keys.set(Key::space, true);
    keys.set(Key::space, false);
    EXPECT_TRUE(keys.pressed(Key::space) && keys.released(Key::space) && !keys.held(Key::space));
    keys.begin_frame();
    keys.set(Key::w, true); // The keyboard's own repeat.
    EXPECT_TRUE(keys.held(Key::w) && !keys.pressed(Key::w) && !keys.pressed(Key::space));
}

class Headless : public testing::Test {
protected:
    ~Headless() override {
        unsetenv("SOUTHPAW_CAPTURE");
        unsetenv("SOUTHPAW_FRAMES");
    }

    void capture(const char* frames) {
        setenv("SOUTHPAW_CAPTURE", file.c_str(), 1);
        setenv("SOUTHPAW_FRAMES", frames, 1);
    }

    /// The red of each frame counts it.
    static void draw(Frame& frame) { frame.clear(Color::rgb(static_cast<int>(frame.number()), 0, 0, 0)); }

    TempFolder folder;
    std::filesystem::path file = folder / "données.png";
    AppDesc desc{.size = {8, 6}, .samples = 4, .device = strict_device()};
};

TEST_F(Headless, CaptureRunsOnAFixedClockAndSavesTheLastFrame) {
    capture("31");
    App app(desc);
    EXPECT_EQ(app.window(), nullptr);
    float time = -1;
    while (Frame* frame = app.next_frame()) {
        draw(*frame);
        time = frame->time();
    }
    EXPECT_EQ(time, 0.5F);
    EXPECT_EQ(app.next_frame(), nullptr);
    EXPECT_TRUE(matches(load_image(file), Image({8, 6}, Rgba8(30, 0, 0))));
}

TEST_F(Headless, AProgramThatLeavesEarlyIsCapturedButOneThatFailsIsNot) {
    capture("100");
    const auto run = [&](bool fails) {
        App app(desc);
        app.next_frame();
        draw(*app.next_frame());
        if (fails) {
            app.load<Texture>(folder / "missing.png");
        }
    };
    EXPECT_ERROR(FileError, "missing.png: cannot be read", run(true));
    EXPECT_FALSE(std::filesystem::exists(file));
    run(false);
    EXPECT_EQ(load_image(file).at(0, 0), Rgba8(1, 0, 0));
}

TEST_F(Headless, ABadFrameCountIsNamed) {
    capture("3x");
    EXPECT_ERROR(UsageError, "SOUTHPAW_FRAMES is '3x'", App{desc});
}

TEST_F(Headless, EachFrameStartsBlackAndFilesAreFoundAsOnWindows) {
    std::filesystem::create_directory(folder / "Art");
    save_png(Image({1, 1}, Rgba8(128, 128, 128)), folder / "Art/Grey.png");
    desc.headless = true;
    App app(desc);
    const auto grey = app.load<Texture>(folder / "art\\grey.PNG");
    app.next_frame()->canvas().sprite(grey, {0, 0});
    Frame& frame = *app.next_frame();
    frame.canvas().sprite(grey, {1, 0});
    EXPECT_TRUE(matches(frame.target().texture().read(),
                        [](int x, int y) { return x == 1 && y == 0 ? Rgba8(128, 128, 128) : black; }));
    app.quit();
    EXPECT_EQ(app.next_frame(), nullptr);
}

} // namespace
} // namespace southpaw::test
