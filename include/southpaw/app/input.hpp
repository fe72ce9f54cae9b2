#pragma once

#include <southpaw/core/vector.hpp>

#include <array>
#include <bitset>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace southpaw {

/// A key, by its place on a US keyboard.
enum class Key : std::uint16_t {
    // clang-format off
    space = 32, apostrophe = 39, comma = 44, minus, period, slash,
    digit0, digit1, digit2, digit3, digit4, digit5, digit6, digit7, digit8, digit9,
    semicolon = 59, equal = 61,
    a = 65, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z,
    left_bracket, backslash, right_bracket, grave = 96,
    escape = 256, enter, tab, backspace, insert, del, right, left, down, up, page_up, page_down, home, end,
    caps_lock = 280, scroll_lock, num_lock, print_screen, pause,
    f1 = 290, f2, f3, f4, f5, f6, f7, f8, f9, f10, f11, f12,
    pad0 = 320, pad1, pad2, pad3, pad4, pad5, pad6, pad7, pad8, pad9,
    pad_decimal, pad_divide, pad_multiply, pad_subtract, pad_add, pad_enter, pad_equal,
    left_shift = 340, left_control, left_alt, left_super, right_shift, right_control, right_alt, right_super, menu,
    // clang-format on
};

enum class MouseButton : std::uint8_t { left, right, middle, back, forward };

/// A button, by its place on an Xbox controller.
enum class GamepadButton : std::uint8_t {
    // clang-format off
    a, b, x, y, left_bumper, right_bumper, back, start, guide, left_thumb, right_thumb, up, right, down, left,
    // clang-format on
};

inline constexpr int max_gamepads = 4;

/// The state of a set of buttons. A press and a release within one frame both count.
template <class Button, Button Last>
class Buttons {
public:
    static constexpr std::size_t count = static_cast<std::size_t>(Last) + 1;

    bool held(Button button) const { return held_.test(index(button)); }
    /// Since the frame before.
    bool pressed(Button button) const { return pressed_.test(index(button)); }
    bool released(Button button) const { return released_.test(index(button)); }
    /// Pressed, or held long enough for the keyboard to repeat it.
    bool repeated(Button button) const { return repeated_.test(index(button)); }

    bool any_held() const { return held_.any(); }
    bool any_pressed() const { return pressed_.any(); }

    /// Records an event. Codes past the last button are passed over.
    void set(Button button, bool down) {
        if (index(button) >= count) {
            return;
        }
        if (down) {
            repeated_.set(index(button));
        }
        if (held_[index(button)] != down) {
            held_[index(button)] = down;
            (down ? pressed_ : released_).set(index(button));
        }
    }

    void release_all() {
        released_ |= held_;
        held_.reset();
    }

    void begin_frame() {
        pressed_.reset();
        released_.reset();
        repeated_.reset();
    }

private:
    static constexpr std::size_t index(Button button) { return static_cast<std::size_t>(button); }

    std::bitset<count> held_;
    std::bitset<count> pressed_;
    std::bitset<count> released_;
    std::bitset<count> repeated_;
};

using Keyboard = Buttons<Key, Key::menu>;

struct Mouse : Buttons<MouseButton, MouseButton::forward> {
    Vec2 position{0, 0}; ///< In window units. It stands still while the mouse is captured.
    Vec2 motion{0, 0};   ///< Since the frame before.
    Vec2 wheel{0, 0};    ///< Notches since the frame before; y is positive away from the user.
    bool inside = false; ///< Whether the pointer is over the window, or drags from it.
};

struct GamepadAxes {
    Vec2 left_stick{0, 0}; ///< No longer than 1, with y up, and exactly 0 at rest.
    Vec2 right_stick{0, 0};
    float left_trigger = 0; ///< From 0 to 1.
    float right_trigger = 0;

    bool operator==(const GamepadAxes&) const = default;
};

/// One that is not connected is at rest.
struct Gamepad : Buttons<GamepadButton, GamepadButton::left>, GamepadAxes {
    bool connected = false;
};

/// One that is down already is being repeated.
struct KeyEvent {
    Key key{};
    bool down = true;
};
/// What was typed, by the user's keyboard layout.
struct TextEvent {
    std::string text;
};
struct MouseButtonEvent {
    MouseButton button{};
    bool down = true;
};
/// With no position, the pointer has left.
struct PointerEvent {
    std::optional<Vec2> position;
};
/// Of a captured mouse.
struct MotionEvent {
    Vec2 motion{0, 0};
};
struct WheelEvent {
    Vec2 notches{0, 0};
};
struct GamepadButtonEvent {
    GamepadButton button{};
    bool down = true;
    int gamepad = 0;
};
/// With no axes, the gamepad has been unplugged.
struct GamepadAxesEvent {
    std::optional<GamepadAxes> axes;
    int gamepad = 0;
};
struct DropEvent {
    std::filesystem::path file;
};
struct FocusEvent {
    bool focused = true;
};

using InputEvent = std::variant<KeyEvent, TextEvent, MouseButtonEvent, PointerEvent, MotionEvent, WheelEvent,
                                GamepadButtonEvent, GamepadAxesEvent, DropEvent, FocusEvent>;

/// What the user holds now, and has done since the frame before. It is plain data, which events build up,
/// whether they come from a Window, a test or a recording.
struct Input {
    Keyboard keys;
    Mouse mouse;
    std::array<Gamepad, max_gamepads> gamepads;
    std::string text;
    std::vector<std::filesystem::path> dropped_files;
    bool focused = true;            ///< All that is held is released when the focus goes.
    std::vector<InputEvent> events; ///< In order.

    /// Forgets what was done, and keeps what is held.
    void begin_frame();
    /// Throws UsageError for a gamepad that is not 0 to 3.
    void apply(const InputEvent& event);
};

} // namespace southpaw
