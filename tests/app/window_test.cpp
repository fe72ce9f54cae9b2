#include "support/files.hpp"
#include "support/gpu_test.hpp"
#include "support/process.hpp"

#include <southpaw/southpaw.hpp>

#include <future>
#include <thread>

// Xlib defines many short macros, so it comes last.
#include <X11/Xutil.h>

namespace southpaw::test {
namespace {

using namespace std::chrono_literals;

/// The display, as another program sees it.
class Desktop {
public:
    Image screenshot(std::uintptr_t window) const {
        XWindowAttributes attributes{};
        XGetWindowAttributes(display_.get(), window, &attributes);
        XImage* shot =
            XGetImage(display_.get(), window, 0, 0, attributes.width, attributes.height, AllPlanes, ZPixmap);
        Image image = paint({attributes.width, attributes.height}, [&](int x, int y) {
            return Color::hex(static_cast<int>(XGetPixel(shot, x, y)));
        });
        XDestroyImage(shot);
        return image;
    }

    /// As a window manager does when the close button is pressed.
    void ask_to_close(std::uintptr_t window) const {
        XEvent event{.xclient = {.type = ClientMessage,
                                 .window = window,
                                 .message_type = XInternAtom(display_.get(), "WM_PROTOCOLS", 0),
                                 .format = 32}};
        event.xclient.data.l[0] = static_cast<long>(XInternAtom(display_.get(), "WM_DELETE_WINDOW", 0));
        XSendEvent(display_.get(), window, 0, 0, &event);
        XSync(display_.get(), 0);
    }

    static std::string xdotool(std::vector<std::string> arguments) {
        arguments.insert(arguments.begin(), "xdotool");
        return run_program({arguments}).out;
    }

    /// Waits for it to appear.
    static std::uintptr_t window_called(const std::string& title) {
        return std::stoul(xdotool({"search", "--sync", "--onlyvisible", "--name", title}));
    }

private:
    std::unique_ptr<Display, decltype(&XCloseDisplay)> display_{XOpenDisplay(nullptr), XCloseDisplay};
};

/// The display works at its own pace, so tests ask until it has caught up.
bool eventually(const std::function<bool()>& condition) {
    const auto deadline = std::chrono::steady_clock::now() + 60s;
    while (!condition()) {
        if (std::chrono::steady_clock::now() > deadline) {
            return false;
        }
        std::this_thread::sleep_for(5ms);
    }
    return true;
}

class Windows : public testing::Test {
protected:
    // The display ends its session whenever its last client leaves, so this one stays connected.
    const bool has_display = Window::has_display();
    Desktop desktop;
};

TEST_F(Windows, ShowWhatIsDrawnAtEverySize) {
    App app({.size = {64, 48}, .samples = 4, .device = strict_device()});
    std::mt19937 random(12);
    const Image corner = noise({8, 8}, random);
    const Texture texture(app.device(), corner);
    const auto expected = [&](int x, int y) { return x < 8 && y < 8 ? corner.at(x, y) : Rgba8(128, 32, 77); };

    Size size{64, 48};
    for (int round = 0; round < 12; ++round) {
        ASSERT_TRUE(eventually([&] {
            Frame& frame = *app.next_frame();
            frame.clear(Color::rgb(128, 32, 77));
            frame.canvas().sprite(texture, {0, 0});
            const Image shown = desktop.screenshot(app.window()->native().window);
            return frame.size() == size && shown.size() == size && matches(shown, expected);
        })) << round;
        size = {static_cast<int>(random() % 200 + 1), static_cast<int>(random() % 200 + 1)};
        app.window()->set_size(size);
        if (round == 6) {
            app.device().reset(strict_device());
        }
    }
    desktop.ask_to_close(app.window()->native().window);
    EXPECT_TRUE(eventually([&] { return app.next_frame() == nullptr; }));
}

TEST_F(Windows, HearTheKeyboardAndTheMouse) {
    App app({.size = {200, 100}, .vsync = false, .device = strict_device()});
    const std::string id = std::to_string(app.window()->native().window);
    const auto sees = [&](const std::function<bool(const Frame&)>& condition) {
        return eventually([&] { return condition(*app.next_frame()); });
    };
    Desktop::xdotool({"windowfocus", "--sync", id, "mousemove", "--window", id, "30", "40"});
    EXPECT_TRUE(sees([](const Frame& frame) { return frame.mouse().position == Vec2(30, 40); }));
    Desktop::xdotool({"mousemove_relative", "5", "7"});
    EXPECT_TRUE(sees([](const Frame& frame) { return frame.mouse().motion == Vec2(5, 7); }));
    Desktop::xdotool({"click", "3"});
    EXPECT_TRUE(sees([](const Frame& frame) { return frame.mouse().pressed(MouseButton::right); }));
    Desktop::xdotool({"click", "4"});
    EXPECT_TRUE(sees([](const Frame& frame) { return frame.mouse().wheel == Vec2(0, 1); }));
    Desktop::xdotool({"keydown", "w"});
    EXPECT_TRUE(
        sees([](const Frame& frame) { return frame.keys().held(Key::w) && !frame.keys().pressed(Key::w); }));
    Desktop::xdotool({"keyup", "w"});
    EXPECT_TRUE(sees([](const Frame& frame) { return frame.keys().released(Key::w); }));
}

TEST_F(Windows, TheFirstProgramRuns) {
    auto program = std::async(run_program, Invocation{.arguments = {built_program("hello")},
                                                      .folder = source_folder() / "examples/assets"});
    const std::uintptr_t window = Desktop::window_called("^Hello$");
    EXPECT_TRUE(eventually([&] {
        const Image shown = desktop.screenshot(window);
        return shown.at(0, 0) == Rgba8(0, 0x20, 0x4d) && count_pixels(shown, white) > 100 &&
               count_pixels(shown, [](Rgba8 p) { return p.r > p.b + 40; }) > 5000;
    }));
    desktop.ask_to_close(window);
    const Outcome outcome = program.get();
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.err, "");
}

TEST_F(Windows, TheViewerObeysItsKeys) {
    const TempFolder folder;
    save_png(Image({30, 20}, red), folder / "red.png");
    auto viewer =
        std::async(run_program, Invocation{{built_program("southpaw"), "view", folder / "red.png"}});
    const std::uintptr_t window = Desktop::window_called("red.png");
    const auto press = [&](const char* key) {
        Desktop::xdotool({"windowfocus", "--sync", std::to_string(window), "key", key});
    };
    const auto shows = [&](Size size) {
        return eventually([&] {
            const Image shown = desktop.screenshot(window);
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

} // namespace
} // namespace southpaw::test
