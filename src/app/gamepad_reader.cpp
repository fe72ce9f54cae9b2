#include "app/gamepad_reader.hpp"

#include <algorithm>

namespace southpaw::app {

static_assert(static_cast<int>(GamepadButton::guide) == GLFW_GAMEPAD_BUTTON_GUIDE &&
                  static_cast<int>(GamepadButton::left) == GLFW_GAMEPAD_BUTTON_DPAD_LEFT,
              "GamepadButton has GLFW's numbers");

namespace {

constexpr GLFWgamepadstate gamepad_at_rest{.axes = {0, 0, 0, 0, -1, -1}};

/// Rises from 0 at the edge of the dead zone, so that the smallest movements can still be made.
float past_dead_zone(float amount, float zone) {
    return std::clamp((amount - zone) / (1 - zone), 0.0F, 1.0F);
}

Vec2 stick_from(float x, float y_down) {
    const Vec2 raw(x, -y_down);
    const float amount = past_dead_zone(length(raw), 0.2F);
    return amount > 0 ? normalize(raw) * amount : Vec2(0, 0);
}

/// GLFW gives exactly 0, the middle of the travel, for a trigger that the gamepad does not have.
float trigger_from(float axis) {
    return axis == 0 ? 0 : past_dead_zone((axis + 1) / 2, 0.05F);
}

GamepadAxes axes_of(const GLFWgamepadstate& state) {
    return {stick_from(state.axes[GLFW_GAMEPAD_AXIS_LEFT_X], state.axes[GLFW_GAMEPAD_AXIS_LEFT_Y]),
            stick_from(state.axes[GLFW_GAMEPAD_AXIS_RIGHT_X], state.axes[GLFW_GAMEPAD_AXIS_RIGHT_Y]),
            trigger_from(state.axes[GLFW_GAMEPAD_AXIS_LEFT_TRIGGER]),
            trigger_from(state.axes[GLFW_GAMEPAD_AXIS_RIGHT_TRIGGER])};
}

} // namespace

GamepadReader::States GamepadReader::read() {
    States states;
    for (int joystick = 0; joystick < std::ssize(states); ++joystick) {
        if (GLFWgamepadstate state{}; glfwGetGamepadState(joystick, &state) == GLFW_TRUE) {
            states[joystick] = state;
        }
    }
    return states;
}

void GamepadReader::update(const States& states, bool focused, std::vector<InputEvent>& events) {
    for (std::size_t joystick = 0; joystick < states.size(); ++joystick) {
        if (states[joystick] && std::ranges::count(slots_, joystick, &Slot::joystick) == 0) {
            const auto free = std::ranges::find_if(slots_, [](const Slot& slot) { return !slot.joystick; });
            if (free != slots_.end()) {
                free->joystick = joystick;
            }
        }
    }
    for (int gamepad = 0; gamepad < max_gamepads; ++gamepad) {
        Slot& slot = slots_[gamepad];
        if (slot.joystick && states[*slot.joystick]) {
            report(gamepad, focused ? *states[*slot.joystick] : gamepad_at_rest, events);
        } else if (slot.joystick) {
            events.emplace_back(GamepadAxesEvent{std::nullopt, gamepad});
            slot = {};
        }
    }
}

void GamepadReader::report(int gamepad, const GLFWgamepadstate& state, std::vector<InputEvent>& events) {
    Slot& slot = slots_[gamepad];
    if (const GamepadAxes axes = axes_of(state); axes != slot.axes) {
        slot.axes = axes;
        events.emplace_back(GamepadAxesEvent{axes, gamepad});
    }
    for (std::size_t button = 0; button < Gamepad::count; ++button) {
        if (const bool down = state.buttons[button] == GLFW_PRESS; down != slot.held[button]) {
            slot.held[button] = down;
            events.emplace_back(GamepadButtonEvent{static_cast<GamepadButton>(button), down, gamepad});
        }
    }
}

} // namespace southpaw::app
