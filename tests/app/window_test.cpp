#include "app/windows.hpp"
#include "support/process.hpp"

#include <southpaw/assets/image_file.hpp>

#include <csignal>

namespace southpaw::test {
namespace {

TEST_F(Windows, TheFirstProgramRuns) {
    auto program = std::async(run_program, Invocation{.arguments = {built_program("hello")},
                                                      .folder = source_folder() / "examples/assets"});
    const std::uintptr_t window = Desktop::window_called("^Hello$");
    EXPECT_TRUE(eventually([&] {
        const Image shown = desktop.screenshot(window).value_or(Image({1, 1}, black));
        return shown.at(0, 0) == Rgba8(0, 0x20, 0x4d) && count_pixels(shown, white) > 100 &&
               count_pixels(shown, [](Rgba8 p) { return p.r > p.b + 40; }) > 5000;
    }));
    desktop.ask_to_close(window);
    const Outcome outcome = program.get();
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.err, "");
}

TEST_F(Windows, AProgramFollowsTheDesktopsDensity) {
    desktop.set_dpi(144);
    auto program = std::async(run_program, Invocation{{built_program("window")}});
    const std::uintptr_t window = Desktop::window_called("^Window$");
    desktop.set_dpi(96);
    EXPECT_TRUE(eventually([&] {
        const std::optional<Image> shown = desktop.screenshot(window);
        return shown && shown->size() == Size{720, 540};
    }));
    desktop.ask_to_close(window);
    EXPECT_EQ(program.get().err, "");
}

TEST_F(Windows, TheViewerObeysItsKeys) {
    save_png(Image({30, 20}, red), folder / "red.png");
    auto viewer = std::async(
        run_program, Invocation{{built_program("southpaw"), "view", folder / "red.png", "--size", "30x20"}});
    const std::uintptr_t window = Desktop::window_called("red.png");
    const auto press = [&](const char* key) {
        Desktop::xdotool({"windowactivate", "--sync", std::to_string(window), "key", key});
    };
    const auto shows = [&](Size size) {
        return eventually([&] {
            const Image shown = desktop.screenshot(window).value_or(Image({1, 1}, black));
            return shown.size() == size && shown.at(size.width / 2, size.height / 2) == red;
        });
    };
    const Size screen = list_monitors().at(0).current.size;
    EXPECT_TRUE(shows({30, 20}));
    press("F1");
    EXPECT_TRUE(shows(screen));
    press("F1");
    EXPECT_TRUE(shows({30, 20}));
    press("F2");
    EXPECT_TRUE(shows(list_monitors().at(0).modes.at(0).size));
    press("Escape");
    const Outcome outcome = viewer.get();
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.err, "");
}

TEST_F(Windows, AnInterruptGivesTheMonitorItsModeBack) {
    save_png(Image({30, 20}, red), folder / "red.png");
    auto viewer = std::async(
        run_program, Invocation{{built_program("southpaw"), "view", folder / "red.png", "--size", "30x20"}});
    const Desktop::Id shown = Desktop::window_called("red.png");
    const std::string window = std::to_string(shown);
    const int process = std::stoi(xdotool({"getwindowpid", window}));
    xdotool({"windowactivate", "--sync", window, "key", "F1"});
    EXPECT_TRUE(eventually([&] {
        const std::optional<Image> picture = desktop.screenshot(shown);
        return picture && picture->size() == Desktop::screen;
    }));
    xdotool({"key", "F2"});
    EXPECT_TRUE(eventually([&] { return desktop.mode() != Desktop::screen; }));
    kill(process, SIGTERM);
    EXPECT_EQ(viewer.get().status, -SIGTERM);
    EXPECT_EQ(desktop.mode(), Desktop::screen);
}

} // namespace
} // namespace southpaw::test
