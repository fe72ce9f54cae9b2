#pragma once

#include "app/glfw.hpp"

#include <southpaw/app/input.hpp>

namespace southpaw::app {

/// Turns the states of GLFW's joysticks into events. A gamepad keeps its number while it is plugged in.
class GamepadReader {
public:
    using States = std::array<std::optional<GLFWgamepadstate>, GLFW_JOYSTICK_LAST + 1>;

    /// Nothing for a joystick that is absent or has no gamepad mapping.
    static States read();

    /// Without the focus, every gamepad is at rest: the user is playing something else.
    void update(const States& states, bool focused, std::vector<InputEvent>& events);

private:
    struct Slot {
        std::optional<std::size_t> joystick;
        std::optional<GamepadAxes> axes;
        std::bitset<Gamepad::count> held;
    };

    void report(int gamepad, const GLFWgamepadstate& state, std::vector<InputEvent>& events);

    std::array<Slot, max_gamepads> slots_;
};

} // namespace southpaw::app
