#include "app/gamepad_reader.hpp"
#include "support/errors.hpp"

#include <random>

namespace southpaw::test {
namespace {

TEST(Input, APressWithinOneFrameIsNotLost) {
    Input input;
    input.apply(KeyEvent{Key::w});
    input.apply(KeyEvent{Key::space});
    input.apply(KeyEvent{Key::space, false});
    const Keyboard& keys = input.keys;
    EXPECT_TRUE(keys.pressed(Key::space) && keys.released(Key::space) && !keys.held(Key::space));
    input.begin_frame();
    input.apply(KeyEvent{Key::w}); // The keyboard's own repeat.
    EXPECT_TRUE(keys.held(Key::w) && keys.repeated(Key::w) && !keys.any_pressed());
}

TEST(Input, WhatWasDoneLastsOneFrame) {
    Input input;
    for (const InputEvent& event : std::initializer_list<InputEvent>{
             PointerEvent{Vec2(10, 10)}, PointerEvent{Vec2(13, 14)}, PointerEvent{},
             PointerEvent{Vec2(90, 0)}, MotionEvent{{1, 1}}, WheelEvent{{0, 1}}, WheelEvent{{0, 2}},
             TextEvent{"é"}, TextEvent{"日"}, DropEvent{"a.fx"}}) {
        input.apply(event);
    }
    EXPECT_EQ(input.mouse.motion, Vec2(4, 5)); // Coming back elsewhere is no motion.
    EXPECT_EQ(input.mouse.wheel, Vec2(0, 3));
    EXPECT_EQ(input.text, "é日");
    EXPECT_THAT(input.dropped_files, testing::ElementsAre("a.fx"));
    input.begin_frame();
    EXPECT_EQ(input.mouse.position, Vec2(90, 0));
    EXPECT_EQ(input.mouse.motion + input.mouse.wheel, Vec2(0, 0));
    EXPECT_TRUE(input.text.empty() && input.dropped_files.empty() && input.events.empty());
}

TEST(Input, AllIsReleasedWhenTheFocusGoes) {
    Input input;
    input.apply(KeyEvent{Key::w});
    input.apply(MouseButtonEvent{MouseButton::right});
    input.apply(GamepadButtonEvent{.button = GamepadButton::a, .gamepad = 3});
    input.apply(GamepadAxesEvent{GamepadAxes{.left_stick = {1, 0}}, 3});
    input.begin_frame();
    input.apply(FocusEvent{false});
    const Gamepad& gamepad = input.gamepads[3];
    EXPECT_TRUE(input.keys.released(Key::w) && input.mouse.released(MouseButton::right) &&
                gamepad.released(GamepadButton::a));
    EXPECT_FALSE(input.focused || input.keys.any_held() || input.mouse.any_held() || gamepad.any_held());
    EXPECT_EQ(gamepad.left_stick, Vec2(0, 0));
    EXPECT_TRUE(gamepad.connected);
    EXPECT_ERROR(UsageError, "there is no gamepad 4", input.apply(GamepadButtonEvent{.gamepad = 4}));
}

class Gamepads : public testing::Test {
protected:
    void poll(bool focused = true) {
        std::vector<InputEvent> events;
        reader.update(states, focused, events);
        input.begin_frame();
        for (const InputEvent& event : events) {
            input.apply(event);
        }
    }

    static constexpr GLFWgamepadstate resting{.axes = {0.1F, -0.1F, 0, 0, -1, -1}};
    app::GamepadReader reader;
    app::GamepadReader::States states;
    Input input;
};

TEST_F(Gamepads, KeepTheirNumbersWhileOthersComeAndGo) {
    states[5] = states[9] = resting;
    states[5]->buttons[GLFW_GAMEPAD_BUTTON_A] = states[9]->buttons[GLFW_GAMEPAD_BUTTON_DPAD_UP] = GLFW_PRESS;
    poll();
    EXPECT_TRUE(input.gamepads[0].pressed(GamepadButton::a) && input.gamepads[1].pressed(GamepadButton::up));
    poll();
    EXPECT_TRUE(input.events.empty());
    states[5].reset();
    poll();
    EXPECT_TRUE(!input.gamepads[0].connected && input.gamepads[0].released(GamepadButton::a));
    EXPECT_TRUE(input.gamepads[1].held(GamepadButton::up));
    states.fill(resting);
    states[9]->buttons[GLFW_GAMEPAD_BUTTON_DPAD_UP] = GLFW_PRESS;
    poll();
    EXPECT_TRUE(input.gamepads[3].connected && input.gamepads[1].held(GamepadButton::up));
    poll(false);
    EXPECT_TRUE(input.gamepads[1].connected && input.gamepads[1].released(GamepadButton::up));
}

TEST_F(Gamepads, AMissingTriggerIsNotPulled) {
    states[0] = {.axes = {0, 0, 0, 0, 0, 0.05F}};
    poll();
    EXPECT_EQ(input.gamepads[0].left_trigger, 0);
    EXPECT_NEAR(input.gamepads[0].right_trigger, 0.5F, 1e-5F);
}

TEST_F(Gamepads, SticksRestAtZeroAndStayInTheCircle) {
    states[0] = resting;
    poll();
    EXPECT_EQ(static_cast<const GamepadAxes&>(input.gamepads[0]), GamepadAxes{});
    states[0] = {.axes = {0, -1, 0.6F, 0, 1, -1}};
    poll();
    EXPECT_EQ(input.gamepads[0].left_stick, Vec2(0, 1));
    EXPECT_FLOAT_EQ(input.gamepads[0].right_stick.x, 0.5F);
    EXPECT_EQ(input.gamepads[0].left_trigger, 1);

    std::mt19937 random(3);
    std::uniform_real_distribution<float> axis(-1, 1);
    for (int round = 0; round < 200; ++round) {
        states[0] = {.axes = {axis(random), axis(random)}};
        poll();
        EXPECT_LE(length(input.gamepads[0].left_stick), 1.000001F);
    }
}

} // namespace
} // namespace southpaw::test
