#include "app/windows.hpp"

namespace southpaw::test {
namespace {

class SavedSettings : public Windows {
protected:
    void start() { open({.size = {480, 360}, .longest_step = 100, .settings_name = "game"}); }

    /// Works the dialog with the real keyboard. A list opens on its present value.
    void press(const std::vector<std::string>& keys) {
        for (const std::string& key : keys) {
            xdotool({"key", key});
            const auto is_release = [](const InputEvent& event) {
                return std::holds_alternative<KeyEvent>(event) && !std::get<KeyEvent>(event).down;
            };
            ASSERT_TRUE(sees(
                [&](const Frame& frame) { return std::ranges::any_of(frame.input().events, is_release); }));
            for (int frame = 0; frame < 3; ++frame) { // ImGui takes some to open a list.
                draw();
            }
        }
    }

    void open_dialog() {
        app->show_settings();
        press({"shift"});
    }

    std::filesystem::path file = folder / "game/graphics.toml";
};

TEST_F(SavedSettings, WhatIsAcceptedAtTheStartHoldsInTheNextRun) {
    app.emplace(AppDesc{.size = {480, 360}, .settings_name = "game", .device = strict_device()});
    id = app->window()->native().window;
    EXPECT_FALSE(app->has_saved_settings());
    [[maybe_unused]] const auto user = std::async(std::launch::async, [&] {
        const auto white_pixels = [&] {
            const std::optional<Image> shown = desktop.screenshot(id);
            return shown ? count_pixels(*shown, white) : 0;
        };
        EXPECT_TRUE(eventually([&] { return white_pixels() > 500; }));
        xdotool({"key", "Down", "Down", "Return", "Down", "Return", "Down", "Down", "Down", "Return"});
    });
    EXPECT_TRUE(app->ask_settings());
    const Frame& first = *app->next_frame();
    EXPECT_TRUE(first.number() == 0 && first.must_redraw() && !first.keys().any_held());
    close();

    start();
    EXPECT_TRUE(app->has_saved_settings());
    EXPECT_TRUE(shows({640, 480}));
}

TEST_F(SavedSettings, ANewModeIsSavedOnlyIfItIsKept) {
    start();
    for (const bool keep : {false, true}) {
        open_dialog();
        press({"Down", "Return", "Down", "Down", "Return"});         // Exclusive
        press({"Down", "Down", "Return", "Down", "Down", "Return"}); // 800x600
        press({"Down", "Down", "Down", "Down", "Return"});
        ASSERT_TRUE(
            sees([](const Frame& frame) { return frame.input().focused && frame.size() == Size{800, 600}; }));
        EXPECT_EQ(std::filesystem::exists(file), keep);
        app->save_settings();
        EXPECT_EQ(load_settings(file).mode, WindowMode::windowed);
        press({"shift", keep ? "Return" : "Escape"});
        EXPECT_TRUE(shows(keep ? Size{800, 600} : Size{480, 360}));
    }
    EXPECT_EQ(load_settings(file).display_mode.size, (Size{800, 600}));
    close();
    start();
    EXPECT_TRUE(shows({800, 600}));
}

TEST_F(SavedSettings, AModeAndAnAdapterThatAreGoneGiveAWindowAndAMessage) {
    save_settings({.adapter = "Voodoo",
                   .mode = WindowMode::exclusive,
                   .display_mode = {{2048, 1536}, 85},
                   .window_size = {400, 300}},
                  file);
    unsetenv("SOUTHPAW_ADAPTER");
    const bool has_hardware = list_adapters().front().kind != AdapterKind::software;
    if (has_hardware) { // Which cannot show anything on this display.
        setenv("SOUTHPAW_ADAPTER", "llvmpipe", 1);
    }
    start();
    setenv("SOUTHPAW_ADAPTER", "llvmpipe", 1);
    EXPECT_TRUE(shows({400, 300}));
    EXPECT_GT(count_pixels(desktop.screenshot(id).value(), white), 300);
    expect_message("no mode of 2048x1536");
    if (!has_hardware) {
        expect_message("the saved adapter cannot be used");
    }
}

TEST_F(SavedSettings, ADamagedFileGivesAWindowAndAMessageAndIsKept) {
    const std::string damaged = "version = 1\nwindow_size = [640,";
    folder.write("game/graphics.toml", damaged);
    start();
    EXPECT_TRUE(shows({480, 360}));
    expect_message("graphics.toml:2: ");
    EXPECT_EQ(content_of(file), damaged);
    app->save_settings();
    expect_message("graphics.toml.kept-1");
    EXPECT_EQ(content_of(folder / "game/graphics.toml.kept-1"), damaged);
    EXPECT_EQ(load_settings(file), app->settings());
}

} // namespace
} // namespace southpaw::test
