#include "app/windows.hpp"

#include <southpaw/app/imgui.hpp>

namespace southpaw::test {
namespace {

TEST_F(Windows, HearTheKeyboardAndTheMouse) {
    open({.size = {200, 100}});
    xdotool({"mousemove", "--window", name(), "30", "40"});
    EXPECT_TRUE(sees([](const Frame& frame) { return frame.mouse().position == Vec2(30, 40); }));
    xdotool({"mousemove_relative", "5", "7"});
    EXPECT_TRUE(sees([](const Frame& frame) { return frame.mouse().motion == Vec2(5, 7); }));
    xdotool({"click", "3"});
    EXPECT_TRUE(sees([](const Frame& frame) { return frame.mouse().pressed(MouseButton::right); }));
    xdotool({"click", "4"});
    EXPECT_TRUE(sees([](const Frame& frame) { return frame.mouse().wheel == Vec2(0, 1); }));
    xdotool({"keydown", "w"});
    EXPECT_TRUE(
        sees([](const Frame& frame) { return frame.keys().held(Key::w) && !frame.keys().pressed(Key::w); }));
    xdotool({"keyup", "w"});
    EXPECT_TRUE(sees([](const Frame& frame) { return frame.keys().released(Key::w); }));
    xdotool({"key", "shift+h", "i", "plusminus"});
    std::string typed;
    EXPECT_TRUE(sees([&](const Frame& frame) { return (typed += frame.input().text) == "Hi±"; })) << typed;
    xdotool({"mousemove", "0", "0"});
    EXPECT_TRUE(sees([](const Frame& frame) { return !frame.mouse().inside; }));
}

TEST_F(Windows, ReleaseWhatIsHeldWhenTheFocusGoes) {
    open({.size = {200, 100}});
    xdotool({"keydown", "w"});
    EXPECT_TRUE(sees([](const Frame& frame) { return frame.keys().held(Key::w); }));
    const Window other({.size = {50, 50}});
    xdotool({"windowactivate", std::to_string(other.native().window)});
    EXPECT_TRUE(
        sees([](const Frame& frame) { return !frame.input().focused && frame.keys().released(Key::w); }));
    xdotool({"keyup", "w"});
}

TEST_F(Windows, ACapturedMouseMovesWithoutBounds) {
    open({.size = {200, 100}});
    xdotool({"mousemove", "--window", name(), "31", "41"});
    EXPECT_TRUE(sees([](const Frame& frame) { return frame.mouse().position == Vec2(31, 41); }));
    app->set_cursor(Cursor::captured);
    Vec2 total = draw().mouse().motion;
    for (int round = 1; round <= 3; ++round) {
        xdotool({"mousemove_relative", "600", "1"});
        EXPECT_TRUE(sees([&](const Frame& frame) {
            return (total += frame.mouse().motion) == Vec2(600 * round, round);
        })) << total.x;
    }
    app->set_cursor(Cursor::normal);
    const Mouse& mouse = draw().mouse();
    EXPECT_EQ(mouse.position, Vec2(31, 41));
    EXPECT_EQ(mouse.motion, Vec2(0, 0));
}

TEST_F(Windows, ShareTheClipboardAndTakeDroppedFiles) {
    open({.size = {200, 100}});
    const auto is_ready = [](const auto& future) {
        return future.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
    };
    app->set_clipboard("données");
    auto pasted = desktop.paste();
    EXPECT_TRUE(sees([&](const Frame& /*frame*/) { return is_ready(pasted); }));
    EXPECT_EQ(pasted.get(), "données");

    auto copied = desktop.copy("日本語");
    EXPECT_EQ(app->clipboard(), "日本語");
    copied.get();

    [[maybe_unused]] const auto dropped =
        desktop.drop(id, "file:///art/a%20b.fx\r\nfile:///art/%C3%A9.png\r\n");
    const std::vector<std::filesystem::path> files{"/art/a b.fx", to_path("/art/é.png")};
    EXPECT_TRUE(sees([&](const Frame& frame) { return frame.input().dropped_files == files; }));
}

TEST_F(Windows, MouseAndPanelsAgreeWithThePictureAtTwiceTheDensity) {
    open({.size = {100, 60}, .scale = 2, .gui = true});
    EXPECT_EQ(app->window()->pixel_size(), (Size{200, 120}));
    const auto button_is_clicked = [](const Frame& /*frame*/) {
        ImGui::SetNextWindowPos({40, 20});
        ImGui::Begin("Panel", nullptr, ImGuiWindowFlags_NoDecoration);
        const bool clicked =
            ImGui::ColorButton("Green", {0, 1, 0, 1}, ImGuiColorEditFlags_NoTooltip, {10, 10});
        ImGui::End();
        return clicked;
    };
    xdotool({"mousemove", "--window", name(), "106", "66"});
    EXPECT_TRUE(sees([&](const Frame& frame) {
        button_is_clicked(frame);
        const std::optional<Image> shown = desktop.screenshot(id);
        return frame.mouse().position == Vec2(53, 33) && shown && shown->at(106, 66) == green;
    }));
    xdotool({"click", "1"});
    EXPECT_TRUE(sees(button_is_clicked));
}

} // namespace
} // namespace southpaw::test
