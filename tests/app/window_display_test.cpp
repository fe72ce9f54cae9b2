#include "app/windows.hpp"

#include <atomic>
#include <thread>

namespace southpaw::test {
namespace {

using namespace std::chrono_literals;

TEST_F(Windows, FollowTwoHundredResizesAndThenClose) {
    open({.size = {64, 48}, .samples = 4});
    const auto random_size = [&] {
        return Size{static_cast<int>(random() % 150 + 100), static_cast<int>(random() % 150 + 10)};
    };
    for (int round = 0; round < 20; ++round) {
        // They come while frames are being drawn, as when a corner is dragged.
        std::vector<std::string> commands;
        Size size;
        for (int i = 0; i < 10; ++i) {
            size = random_size();
            commands.insert(commands.end(), {"windowsize", name(), std::to_string(size.width),
                                             std::to_string(size.height), "sleep", "0.004"});
        }
        [[maybe_unused]] const auto resizing = std::async(std::launch::async, xdotool, commands);
        ASSERT_TRUE(shows(size)) << round;
    }
    desktop.ask_to_close(id);
    EXPECT_TRUE(eventually([&] { return app->next_frame() == nullptr; }));
}

TEST_F(Windows, ComeBackFromNoArea) {
    open({.size = {64, 48}});
    for (const Size size : {Size{0, 0}, Size{640, 0}}) {
        app->window()->set_windowed_size(size);
        EXPECT_TRUE(sees([&](const Frame& frame) { return frame.size().height < 48; }));
        app->window()->set_windowed_size({640, 480});
        EXPECT_TRUE(shows({640, 480}));
    }
}

TEST_F(Windows, TakeAnyVsyncSamplesAdapterAndBackBuffers) {
    for (const int back_buffers : {1, 4}) {
        open({.size = {120, 48}, .back_buffers = back_buffers, .max_fps = 500});
        for (int round = 1; round < 4; ++round) {
            change([&](GraphicsSettings& settings) {
                settings.adapter = round == 2 ? "llvmpipe" : "";
                settings.vsync = round % 2 == 0;
                settings.samples = round < 3 ? 4 : 1;
                settings.window_size.width = 120 + round;
            });
            EXPECT_TRUE(shows({120 + round, 48}));
            EXPECT_EQ(draw().target().samples(), round < 3 ? 4 : 1);
        }
        EXPECT_EQ(app->device().generation(), 2U);
        close();
    }
    EXPECT_ERROR(UsageError, "cannot have 0 back buffers", App({.size = {8, 8}, .back_buffers = 0}));
}

TEST_F(Windows, SleepWhileMinimisedOrIfAskedWithoutTheFocus) {
    for (const bool minimize : {true, false}) {
        open({.size = {120, 48}, .sleep_without_focus = !minimize});
        const RenderTarget target(app->device(), {.size = {1, 1}});
        Context(app->device(), target).clear(Color{0, 1, 0});
        const Window other({.size = {50, 50}});
        activate(other.native().window);
        activate(id);
        app->window()->poll();
        minimize ? void(xdotool({"windowminimize", "--sync", name()})) : activate(other.native().window);
        EXPECT_TRUE(eventually([&] {
            app->window()->poll();
            return !app->window()->has_focus() && app->window()->is_minimized() == minimize;
        }));

        // A program that did not sleep would draw many frames in this time. A slow machine only draws fewer.
        std::atomic<bool> woken = false;
        const auto waking = std::async(std::launch::async, [&] {
            std::this_thread::sleep_for(300ms);
            woken = true;
            activate(id);
        });
        int idle_frames = 0;
        while (!woken) {
            const Frame& frame = draw();
            idle_frames += frame.input().events.empty() ? 1 : 0;
            EXPECT_FALSE(frame.must_redraw());
        }
        waking.wait();
        EXPECT_LE(idle_frames, 4) << minimize;
        EXPECT_TRUE(shows({120, 48}));
        EXPECT_EQ(target.texture().read().at(0, 0), green);
        close();
    }
}

TEST_F(Windows, ShowASavedFileEvenWhileAsleepWithoutTheFocus) {
    open({.size = {120, 48}, .sleep_without_focus = true});
    const auto values = app->load<Properties>(folder.write("game.toml", "lives = 3"));
    const Window editor({.size = {50, 50}});
    activate(editor.native().window);
    ASSERT_TRUE(sees([](const Frame& frame) { return !frame.input().focused; }));
    folder.write("game.toml", "lives = 30");
    EXPECT_TRUE(sees([&](const Frame& /*frame*/) { return values.get<int>("lives") == 30; }));
    folder.write("game.toml", "lives =");
    EXPECT_TRUE(sees([&](const Frame& /*frame*/) { return !app->resources().errors().empty(); }));
    expect_message("game.toml stays as it was");
}

TEST_F(Windows, GoToFullScreenAndBack) {
    const std::vector<DisplayMode> modes = list_monitors().at(0).modes;
    ASSERT_EQ(modes.size(), 3U);
    EXPECT_EQ(modes[1], (DisplayMode{{800, 600}, 75}));

    open({.size = {120, 48}});
    const auto goes = [&](WindowMode mode, Size size, Size monitor) {
        change([&](GraphicsSettings& settings) {
            settings.mode = mode;
            settings.display_mode = modes[1];
        });
        ASSERT_TRUE(shows(size)) << static_cast<int>(mode);
        EXPECT_EQ(desktop.mode(), monitor);
        EXPECT_EQ(app->settings().window_size, (Size{120, 48}));
    };
    goes(WindowMode::borderless, Desktop::screen, Desktop::screen);
    goes(WindowMode::exclusive, {800, 600}, {800, 600});
    EXPECT_EQ(list_monitors().at(0).current, modes[1]);
    goes(WindowMode::borderless, Desktop::screen, Desktop::screen);
    goes(WindowMode::windowed, {120, 48}, Desktop::screen);
    goes(WindowMode::exclusive, {800, 600}, {800, 600});
    EXPECT_ERROR(DeviceError, "has no mode of 801x600",
                 app->window()->place({.mode = WindowMode::exclusive, .display_mode = {{801, 600}}}));
    close();
    EXPECT_TRUE(eventually([&] { return desktop.mode() == Desktop::screen; }));
}

TEST_F(Windows, OutlastSwitchingAwayFromFullScreenWithTheDeviceLost) {
    open({.size = {120, 48}});
    const Window other({.size = {50, 50}});
    activate(other.native().window);
    activate(id);
    draw(); // Old news of the focus would minimise it.
    change([](GraphicsSettings& settings) {
        settings.mode = WindowMode::exclusive;
        settings.display_mode = {{800, 600}};
    });
    ASSERT_TRUE(shows({800, 600}));
    for (int round = 0; round < 20; ++round) {
        if (round % 10 == 0) {
            app->device().simulate_loss(3);
        }
        activate(other.native().window);
        ASSERT_TRUE(sees([](const Frame& frame) { return !frame.input().focused; })) << round;
        ASSERT_TRUE(eventually([&] {
            app->window()->poll();
            return desktop.mode() == Desktop::screen;
        })) << round;
        xdotool({"windowactivate", name()});
        ASSERT_TRUE(sees([](const Frame& frame) { return frame.input().focused; })) << round;
    }
    EXPECT_TRUE(shows({800, 600}));
    EXPECT_EQ(app->device().generation(), 2U);
    expect_message("lost");
    expect_message("drawing resumes");
}

} // namespace
} // namespace southpaw::test
