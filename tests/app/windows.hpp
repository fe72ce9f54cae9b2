#pragma once

#include "support/desktop.hpp"
#include "support/files.hpp"
#include "support/gpu_test.hpp"

#include <southpaw/app/app.hpp>

#include <unistd.h>

namespace southpaw::test {

/// An App in a real window, which draws a picture that shows any stretching.
class Windows : public testing::Test {
protected:
    static constexpr Rgba8 backdrop{128, 32, 77};

    Windows() {
        setenv("XDG_CONFIG_HOME", folder.path().c_str(), 1);
        alarm(300); // A program that is wrongly asleep would never come back from next_frame.
    }
    ~Windows() override { alarm(0); }

    /// Messages of the validation layers fail the test, and the App's own are kept.
    void open(AppDesc desc) {
        desc.device.validation = true;
        desc.device.log =
            Log([this](LogLevel /*level*/, std::string_view message) { messages.emplace_back(message); });
        app.emplace(desc);
        id = app->window()->native().window;
        corner = Texture(app->device(), corner_image);
        activate(id);
        draw();
    }

    void close() {
        app.reset();
        EXPECT_THAT(messages, testing::IsEmpty());
    }
    void TearDown() override { close(); }

    /// Expects a message with that text, which then counts as dealt with.
    void expect_message(std::string_view text) {
        EXPECT_GT(
            std::erase_if(messages, [&](const std::string& m) { return m.find(text) != std::string::npos; }),
            0U)
            << text;
    }

    Frame& draw() {
        Frame& frame = *app->next_frame();
        frame.clear(Color::rgb(backdrop.r, backdrop.g, backdrop.b));
        frame.canvas().sprite(corner, {0, 0});
        return frame;
    }

    bool sees(const std::function<bool(const Frame&)>& condition) {
        return eventually([&] { return condition(draw()); });
    }

    /// Whether the window comes to have that size, and to show the picture pixel for pixel.
    bool shows(Size size) {
        return sees([&](const Frame& frame) {
            const std::optional<Image> shown = frame.size() == size ? desktop.screenshot(id) : std::nullopt;
            bool right = shown && shown->size() == size && shown->at(size.width - 1, 9) == backdrop;
            for (int i = 0; right && i < 100; ++i) {
                const int x = i % 10;
                const int y = i / 10;
                right = shown->at(x, y) == (x < 8 && y < 8 ? corner_image.at(x, y) : backdrop);
            }
            return right;
        });
    }

    void change(const std::function<void(GraphicsSettings&)>& edit) {
        GraphicsSettings settings = app->settings();
        edit(settings);
        app->apply_settings(settings);
    }

    static void activate(Desktop::Id window) {
        const std::string name = std::to_string(window);
        EXPECT_TRUE(
            eventually([&] { return xdotool({"windowactivate", name, "getwindowfocus"}) == name + "\n"; }));
    }

    std::string name() const { return std::to_string(id); }
    static std::string xdotool(std::vector<std::string> arguments) {
        return Desktop::xdotool(std::move(arguments));
    }

    Desktop desktop;
    TempFolder folder;
    std::mt19937 random{12};
    const Image corner_image = noise({8, 8}, random);
    std::vector<std::string> messages;
    std::optional<App> app;
    Desktop::Id id = 0;
    Texture corner;
};

} // namespace southpaw::test
