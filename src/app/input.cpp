#include "app/gamepad_slot.hpp"

#include <southpaw/app/input.hpp>

namespace southpaw {

namespace {

void put_at_rest(Gamepad& gamepad) {
    gamepad.release_all();
    static_cast<GamepadAxes&>(gamepad) = {};
}

struct ApplyEvent {
    Input& input;

    void operator()(const KeyEvent& event) const { input.keys.set(event.key, event.down); }
    void operator()(const TextEvent& event) const { input.text += event.text; }
    void operator()(const MouseButtonEvent& event) const { input.mouse.set(event.button, event.down); }
    void operator()(const MotionEvent& event) const { input.mouse.motion += event.motion; }
    void operator()(const WheelEvent& event) const { input.mouse.wheel += event.notches; }
    void operator()(const DropEvent& event) const { input.dropped_files.push_back(event.file); }

    void operator()(const PointerEvent& event) const {
        Mouse& mouse = input.mouse;
        // A pointer that leaves on one side and comes back on the other has not crossed the window.
        if (mouse.inside && event.position) {
            mouse.motion += *event.position - mouse.position;
        }
        mouse.position = event.position.value_or(mouse.position);
        mouse.inside = event.position.has_value();
    }

    void operator()(const GamepadButtonEvent& event) const {
        Gamepad& gamepad = input.gamepads[app::gamepad_slot(event.gamepad)];
        gamepad.connected = true;
        gamepad.set(event.button, event.down);
    }

    void operator()(const GamepadAxesEvent& event) const {
        Gamepad& gamepad = input.gamepads[app::gamepad_slot(event.gamepad)];
        gamepad.connected = event.axes.has_value();
        if (event.axes) {
            static_cast<GamepadAxes&>(gamepad) = *event.axes;
        } else {
            put_at_rest(gamepad);
        }
    }

    void operator()(const FocusEvent& event) const {
        input.focused = event.focused;
        if (!event.focused) {
            input.keys.release_all();
            input.mouse.release_all();
            for (Gamepad& gamepad : input.gamepads) {
                put_at_rest(gamepad);
            }
        }
    }
};

} // namespace

void Input::begin_frame() {
    keys.begin_frame();
    mouse.begin_frame();
    mouse.motion = mouse.wheel = {0, 0};
    for (Gamepad& gamepad : gamepads) {
        gamepad.begin_frame();
    }
    text.clear();
    dropped_files.clear();
    events.clear();
}

void Input::apply(const InputEvent& event) {
    std::visit(ApplyEvent{*this}, event);
    events.push_back(event);
}

} // namespace southpaw
