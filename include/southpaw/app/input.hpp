#pragma once

#include <southpaw/core/vector.hpp>

#include <bitset>
#include <cstdint>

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

/// The state of a set of buttons. A press and a release within one frame both count.
template <class Button, Button Last>
class Buttons {
public:
    bool held(Button button) const { return held_.test(index(button)); }
    /// Since the frame before.
    bool pressed(Button button) const { return pressed_.test(index(button)); }
    bool released(Button button) const { return released_.test(index(button)); }

    /// Records an event. Codes past the last button are passed over.
    void set(Button button, bool down) {
        if (index(button) < count && held_[index(button)] != down) {
            held_[index(button)] = down;
            (down ? pressed_ : released_).set(index(button));
        }
    }

    void begin_frame() {
        pressed_.reset();
        released_.reset();
    }

private:
    static constexpr std::size_t index(Button button) { return static_cast<std::size_t>(button); }
    static constexpr std::size_t count = static_cast<std::size_t>(Last) + 1;

    std::bitset<count> held_;
    std::bitset<count> pressed_;
    std::bitset<count> released_;
};

using Keyboard = Buttons<Key, Key::menu>;

struct Mouse : Buttons<MouseButton, MouseButton::forward> {
    Vec2 position{0, 0}; ///< In the frame's pixels.
    Vec2 motion{0, 0};   ///< Since the frame before.
    Vec2 wheel{0, 0};    ///< Notches since the frame before; y is positive away from the user.
};

struct Input {
    Keyboard keys;
    Mouse mouse;

    void begin_frame() {
        keys.begin_frame();
        mouse.begin_frame();
        mouse.motion = mouse.wheel = {0, 0};
    }
};

} // namespace southpaw
