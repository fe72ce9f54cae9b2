// A game and its pause as states, with a fixed step, the keyboard, the mouse and a gamepad.
#include <southpaw/southpaw.hpp>
namespace sp = southpaw;

namespace {

bool confirms(const sp::Frame& frame) {
    return frame.keys().pressed(sp::Key::space) || frame.gamepad().pressed(sp::GamepadButton::start);
}

struct Pause : sp::State {
    Pause() { clear = overlay; }

    void update(sp::Frame& frame) override {
        if (frame.keys().pressed(sp::Key::escape)) {
            states().pop_all();
        } else if (confirms(frame)) {
            states().pop();
        }
    }

    void draw(sp::Frame& frame) override {
        frame.canvas().rectangle({0, 0, 480, 100}, {.color = sp::Color::black().with_alpha(0.5F)});
        frame.canvas().text("Space plays, Esc quits", {20, 20});
        frame.canvas().text("The arrows, a stick or a click move the ball", {20, 56});
    }
};

struct Game : sp::State {
    Game() { clear.color = sp::Color::hex(0x206040); }

    void enter() override { states().push<Pause>(); }
    void pause() override { before = position; }

    void update(sp::Frame& frame) override {
        const auto axis = [&](sp::Key less, sp::Key more) {
            return static_cast<float>(frame.keys().held(more) - frame.keys().held(less));
        };
        const sp::Vec2 keys(axis(sp::Key::left, sp::Key::right), axis(sp::Key::up, sp::Key::down));
        before = position;
        position += (keys + frame.gamepad().left_stick * sp::Vec2(1, -1)) * (240 * frame.delta());
        if (frame.mouse().pressed(sp::MouseButton::left)) {
            before = position = frame.mouse().position;
        }
        if (confirms(frame) || !frame.input().focused) {
            states().push<Pause>();
        }
    }

    // There are only 20 steps a second, and the ball still moves in every frame.
    void draw(sp::Frame& frame) override {
        frame.canvas().circle(sp::lerp(before, position, frame.interpolation()), 30,
                              {.color = sp::Color::hex(0xffc040)});
    }

    sp::Vec2 position{240, 220};
    sp::Vec2 before = position;
};

} // namespace

int main() {
    sp::App app({.title = "States", .size = {480, 360}, .fixed_step = 1.0 / 20});
    sp::States states;
    states.push<Game>();
    app.run(states);
}
