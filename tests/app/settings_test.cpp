#include "app/headless.hpp"
#include "support/files.hpp"

#include <southpaw/app/imgui.hpp>
#include <southpaw/app/settings_dialog.hpp>

#include <imgui_internal.h>

namespace southpaw::test {
namespace {

const GraphicsSettings unusual_settings{.adapter = "Radeon \"Pro\" \\ 日本",
                                        .mode = WindowMode::exclusive,
                                        .monitor = "HDMI-2",
                                        .display_mode = {{800, 600}, 75},
                                        .window_size = {321, 123},
                                        .vsync = false,
                                        .samples = 8};

const std::vector<Monitor> two_monitors{
    {"DP-1", {{1920, 1080}, 60}, {{{1280, 720}, 60}, {{1920, 1080}, 60}, {{1920, 1080}, 144}}},
    {"HDMI-2", {{1024, 768}, 60}, {{{800, 600}, 60}, {{800, 600}, 75}, {{1024, 768}, 60}}}};

TEST(SettingsFile, ReadsBackAndLeavesNothingElseInItsFolder) {
    const TempFolder folder;
    const std::filesystem::path file = folder / "données/game/graphics.toml";
    EXPECT_EQ(save_settings({}, file), std::nullopt);
    EXPECT_EQ(save_settings(unusual_settings, file), std::nullopt);
    EXPECT_EQ(load_settings(file), unusual_settings);
    EXPECT_ERROR(FileError, "'samples' is 0", save_settings({.samples = 0}, file));
    EXPECT_EQ(load_settings(file), unusual_settings);
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(file.parent_path()), {}), 1);
}

TEST(SettingsFile, OneWrittenByHandGoesOnTopOfTheDefaults) {
    const TempFolder folder;
    GraphicsSettings expected = unusual_settings;
    expected.mode = WindowMode::borderless;
    EXPECT_EQ(load_settings(folder.write("a.toml", "\xEF\xBB\xBFversion = 1\r\nmode = 'Borderless'\r\n"),
                            unusual_settings),
              expected);
}

TEST(SettingsFile, DamageIsNamedAndTheFileIsKept) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"", "has no 'version'"},
        {"version = 2\nhdr = true", ":1: 'version' is 2, and this program reads version 1"},
        {"version = 1\nvsinc = true", ":2: 'vsinc' is not a known key; did you mean 'vsync'?"},
        {"version = 1\nwindow_size = [0, 5]", ":2: 'window_size[0]' is 0"},
        {"version = 1\nresolution = '800x600'", "must be a width and a height"},
        {"version = 1\nmode = \"exclu", ":2: "},
        {std::string(64, '\0'), "holds zero bytes"}};
    const TempFolder folder;
    std::vector<std::filesystem::path> kept;
    for (const auto& damaged : cases) {
        const std::filesystem::path file = folder.write("graphics.toml", damaged.first);
        EXPECT_ERROR(FileError, damaged.second, load_settings(file));
        kept.push_back(save_settings(unusual_settings, file).value());
        EXPECT_EQ(load_settings(file), unusual_settings);
    }
    for (std::size_t i = 0; i < cases.size(); ++i) {
        EXPECT_EQ(content_of(kept[i]), cases[i].first);
    }
    EXPECT_ERROR(UsageError, "plain name", settings_file("../game"));
}

TEST(Settings, WhatIsGoneFallsBackWithAMessage) {
    using testing::ElementsAre;
    using testing::HasSubstr;
    GraphicsSettings settings = unusual_settings;
    EXPECT_THAT(fit_to_monitors(settings, two_monitors), ElementsAre());
    settings.display_mode.refresh_hz = 85;
    EXPECT_THAT(fit_to_monitors(settings, two_monitors), ElementsAre(HasSubstr("so it runs at 75 Hz")));
    EXPECT_EQ(settings, unusual_settings);
    EXPECT_THAT(fit_to_monitors(settings, std::span(two_monitors).first(1)),
                ElementsAre(HasSubstr("'HDMI-2' is not connected"), HasSubstr("no mode of 800x600")));
    EXPECT_EQ(settings.placement(), (Placement{WindowMode::windowed, "DP-1"}));
    settings.mode = WindowMode::borderless;
    EXPECT_THAT(fit_to_monitors(settings, {}), ElementsAre(HasSubstr("no monitor")));
}

/// Works the dialog as a user would.
class Dialog : public testing::Test {
protected:
    void run_frames() {
        for (int round = 0; round < 5; ++round) {
            app.next_frame();
            if (own && result == SettingsDialog::Result::open) {
                result = own->show();
            }
        }
    }

    /// The controls, and the items of a list, are evenly spaced from the top.
    void click_row(const char* window, int row, float spacing) {
        const ImGuiWindow* found = ImGui::FindWindowByName(window);
        ASSERT_NE(found, nullptr) << window;
        const ImVec2 first = found->DC.CursorStartPos;
        click(app, {first.x + 5, first.y + 5 + spacing * static_cast<float>(row)});
        run_frames();
    }

    void choose(int row, int item) {
        click_row("Graphics", row, 23);
        click_row("##Combo_01", item, 17);
    }

    void press(Key key) {
        tap(app, key);
        run_frames();
    }

    App app{headless_app({.size = {480, 360}, .gui = true})};
    std::optional<SettingsDialog> own;
    SettingsDialog::Result result = SettingsDialog::Result::open;
};

TEST_F(Dialog, OffersEachMonitorsOwnModes) {
    AdapterInfo adapter{.name = unusual_settings.adapter};
    adapter.formats.fill({.sample_counts = 1 + 2 + 8});
    own.emplace(GraphicsSettings{.window_size = {321, 123}},
                SettingsChoices{{{.name = "Old", .refusal = "it is old"}, adapter}, two_monitors});
    run_frames();
    choose(0, 1); // Adapter
    choose(1, 2); // Display
    choose(3, 1); // Resolution
    choose(4, 2); // Refresh rate
    EXPECT_EQ(own->settings().display_mode, (DisplayMode{{1920, 1080}, 144}));
    choose(2, 1); // Monitor
    EXPECT_EQ(own->settings().display_mode, DisplayMode{});
    choose(3, 2);
    choose(4, 2);
    choose(5, 2); // Antialiasing
    click_row("Graphics", 6, 23);
    click_row("Graphics", 0, 23);
    press(Key::escape); // It closes the list, not the dialog.
    EXPECT_EQ(own->settings(), unusual_settings);
}

TEST_F(Dialog, OfTheAppAppliesOnlyWhatIsAccepted) {
    const auto samples_after = [&](Key key) {
        app.show_settings();
        run_frames();
        choose(3, 1);
        tap(app, key);
        while (app.is_showing_settings()) {
            EXPECT_FALSE(app.next_frame()->keys().any_pressed());
        }
        return app.next_frame()->target().samples();
    };
    EXPECT_EQ(samples_after(Key::escape), 1);
    EXPECT_GT(samples_after(Key::enter), 1);
    EXPECT_EQ(ImGui::GetIO().ConfigFlags, 0);
}

TEST_F(Dialog, WorksWithTheKeyboardOrAGamepadAlone) {
    app.show_settings();
    run_frames();
    for (const Key key : {Key::down, Key::down, Key::enter, Key::down, Key::down, Key::enter}) {
        press(key);
    }
    using enum GamepadButton;
    for (const GamepadButton button : {down, down, a, down, a}) {
        ASSERT_TRUE(app.is_showing_settings());
        app.inject(GamepadButtonEvent{button});
        app.inject(GamepadButtonEvent{button, false});
        run_frames();
    }
    EXPECT_FALSE(app.is_showing_settings());
    EXPECT_EQ(app.settings(), (GraphicsSettings{.window_size = {800, 600}, .vsync = false}));
}

} // namespace
} // namespace southpaw::test
