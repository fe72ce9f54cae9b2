#include "app/headless.hpp"
#include "support/files.hpp"

#include <southpaw/app/imgui.hpp>

namespace southpaw::test {
namespace {

void begin_panel() {
    ImGui::SetNextWindowPos({10, 10});
    ImGui::SetNextWindowSize({100, 80});
    ImGui::Begin("Panel", nullptr, ImGuiWindowFlags_NoDecoration);
}

TEST(Gui, ClipsAndDrawsInWindowUnitsWithoutAnApp) {
    Device device(strict_device());
    const Texture straight(device, Image({1, 1}, Rgba8(0, 255, 0, 128)));
    Gui gui(device);
    for (const float scale : {1.0F, 2.0F, 1.25F}) {
        const RenderTarget target(device, {.size = {160, 160}});
        Context(device, target).clear(Color{0, 0, 1});
        gui.begin_frame(target.size(), scale, 0, {});
        ImDrawList& list = *ImGui::GetBackgroundDrawList();
        list.PushClipRect({8, 12}, {60, 64});
        list.AddImage(gui.texture_id(straight), {0, 0}, {500, 500});
        list.PopClipRect();
        gui.draw(target);
        const auto expected = [&](int x, int y) {
            const Vec2 at = Vec2(x + 0.5, y + 0.5) / scale;
            return at.x > 8 && at.x < 60 && at.y > 12 && at.y < 64 ? Rgba8(0, 128, 127) : blue;
        };
        EXPECT_TRUE(matches(target.texture().read(), expected, 1)) << scale;
        EXPECT_NEAR(ImGui::GetFont()->FontSize, 13 * scale, 0.3);
        EXPECT_NEAR(ImGui::GetFontSize(), 13, 0.3);
    }
}

TEST(Gui, LooksTheSameAfterAResetAndLeavesNoFile) {
    const TempFolder folder;
    const std::filesystem::path before = std::filesystem::current_path();
    std::filesystem::current_path(folder.path());
    {
        Device device(strict_device());
        const RenderTarget target(device, {.size = {128, 100}, .samples = 4});
        Gui gui(device);
        const auto picture = [&] {
            Context(device, target).clear(Color::black());
            gui.begin_frame(target.size(), 1, 10, {});
            begin_panel();
            ImGui::TextUnformatted("Southpaw");
            ImGui::End();
            gui.draw(target);
            return target.texture().read();
        };
        const Image first = picture();
        EXPECT_GT(count_pixels(first, white), 80);
        device.reset(strict_device());
        EXPECT_TRUE(matches(picture(), first));
    }
    std::filesystem::current_path(before);
    EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

TEST(Gui, ListsPastSixteenBitIndicesAreWhole) {
    App app(headless_app({.size = {200, 100}, .gui = true}));
    const Frame& frame = *app.next_frame();
    for (int pixel = 0; pixel < 20'000; ++pixel) {
        const Vec2 at(pixel % 200, pixel / 200);
        ImGui::GetBackgroundDrawList()->AddRectFilled({at.x, at.y}, {at.x + 1, at.y + 1}, IM_COL32_WHITE);
    }
    EXPECT_EQ(count_pixels(finish_frame(app, frame), white), 20'000);
}

TEST(Gui, MisuseIsAnErrorAndNotAnAbort) {
    App app(headless_app({.size = {128, 100}, .gui = true}));
    app.next_frame();
    begin_panel();
    EXPECT_ERROR(UsageError, "missing End() for 'Panel'", app.next_frame());
    app.next_frame();
    ImGui::GetBackgroundDrawList()->AddImage(&app, {0, 0}, {1, 1});
    EXPECT_ERROR(UsageError, "did not come from Gui::texture_id", app.next_frame());
    EXPECT_NE(app.next_frame(), nullptr);
    EXPECT_ERROR(UsageError, ".gui = true", App(headless_app({.size = {1, 1}})).gui());
}

class Panel : public testing::Test {
protected:
    Panel() { run_frames(); }

    void run_frames() {
        for (int round = 0; round < 16; ++round) {
            const Frame& frame = *app.next_frame();
            game_presses += frame.mouse().any_pressed() || frame.keys().any_pressed() ? 1 : 0;
            game_text += frame.input().text;
            begin_panel();
            clicks += ImGui::Button("Button", {80, 20}) ? 1 : 0; // From (18, 18).
            ImGui::InputText("Name", &name);                     // From (18, 42).
            ImGui::End();
        }
    }

    App app{headless_app({.size = {200, 100}, .scale = 2, .gui = true})};
    int clicks = 0;
    std::string name;
    int game_presses = 0;
    std::string game_text;
};

TEST_F(Panel, GetsEachOfSeveralClicksInOneFrameAndTheGameGetsNone) {
    click(app, {97, 37});
    click(app, {19, 19});
    click(app, {99, 37}); // On the panel, beside the button.
    run_frames();
    EXPECT_EQ(clicks, 2);
    EXPECT_EQ(game_presses, 0);
    click(app, {150, 50});
    run_frames();
    EXPECT_EQ(game_presses, 1);
}

TEST_F(Panel, TakesTypingInOrderOnlyWhileAFieldIsActive) {
    app.inject(TextEvent{"x"});
    run_frames();
    click(app, {30, 50});
    run_frames();
    app.inject(TextEvent{"héy"});
    tap(app, Key::backspace);
    app.inject(TextEvent{"llo"});
    tap(app, Key::home);
    app.inject(TextEvent{">"});
    app.inject(KeyEvent{Key::enter});
    run_frames();
    app.inject(KeyEvent{Key::enter}); // A repeat of the press that closed the field.
    run_frames();
    EXPECT_EQ(name, ">héllo");
    EXPECT_EQ(game_text, "x");
    EXPECT_EQ(game_presses, 0);
}

} // namespace
} // namespace southpaw::test
