#include "demo.hpp"

#include "menu.hpp"
#include "world_painter.hpp"

namespace southpaw::demo {

/// What all the states share.
struct Stage {
    App& app;
    float time;
    Level level = build_level();
    WorldPainter painter{app.device(), level};
    Lettering lettering{app.device()};
};

namespace {

Controls read_controls(const Frame& frame) {
    const Keyboard& keys = frame.keys();
    const Gamepad& pad = frame.gamepad();
    const auto axis = [&](Key less, Key more) {
        return static_cast<float>(keys.held(more) - keys.held(less));
    };
    const Vec2 walk = Vec2(axis(Key::a, Key::d), axis(Key::s, Key::w)) + pad.left_stick;
    const Vec2 turn =
        Vec2(axis(Key::left, Key::right), axis(Key::up, Key::down)) + pad.right_stick * Vec2(1, -1);
    return {.walk = walk / std::max(1.0F, length(walk)),
            .look = frame.mouse().motion * 0.0025F + turn * (2 * frame.delta()),
            .jump = keys.pressed(Key::space) || pad.pressed(GamepadButton::a),
            .fire = frame.mouse().pressed(MouseButton::left) || frame.mouse().held(MouseButton::left) ||
                    keys.held(Key::left_control) || pad.right_trigger > 0.5F};
}

bool toggles_pause(const Frame& frame) {
    return frame.keys().pressed(Key::p) || frame.gamepad().pressed(GamepadButton::start);
}

/// A menu whose first choice leads on. The others are always the same.
class MenuState : public State {
public:
    MenuState(Stage& shared, std::string heading, std::string caption, Menu::Choice first)
        : stage(shared), menu_{std::move(heading), std::move(caption)} {
        menu_.choices = {std::move(first),
                         {"Settings", [this] { stage.app.show_settings(); }},
                         {detail_label(), [this] { switch_detail(); }},
                         {"Quit", [this] { stage.app.quit(); }}};
    }

    void update(Frame& frame) override { menu_.update(frame); }
    void draw(Frame& frame) override { menu_.draw(frame, stage.lettering); }

protected:
    void start_game();

    Stage& stage;

private:
    std::string detail_label() const {
        return stage.painter.detail == Detail::high ? "Detail: high" : "Detail: low";
    }

    void switch_detail() {
        stage.painter.detail = stage.painter.detail == Detail::high ? Detail::low : Detail::high;
        menu_.choices[menu_.chosen].label = detail_label();
    }

    Menu menu_;
};

/// A menu over a view of the shrine.
class Title final : public MenuState {
public:
    Title(Stage& shared, std::string heading, std::string caption)
        : MenuState(shared, std::move(heading), std::move(caption), {"Play", [this] { start_game(); }}) {}

    void draw(Frame& frame) override {
        stage.time += frame.delta();
        Camera view = Camera::look_at({-13 + 2 * std::sin(stage.time / 9), 2.6F, -45}, {-5, 7.5F, 0});
        view.fov_y = radians(50);
        stage.painter.paint(frame, view, stage.time, nullptr);
        MenuState::draw(frame);
    }
};

class Pause final : public MenuState {
public:
    explicit Pause(Stage& shared) : MenuState(shared, "Paused", "", {"Resume", [this] { states().pop(); }}) {
        clear = overlay;
    }

    void update(Frame& frame) override {
        if (toggles_pause(frame)) {
            states().pop();
        } else {
            MenuState::update(frame);
        }
    }

    void draw(Frame& frame) override {
        const Vec2 size = frame.canvas().size();
        frame.canvas().rectangle({0, 0, size.x, size.y}, {.color = Lettering::panel});
        MenuState::draw(frame);
    }
};

class Play final : public State {
public:
    explicit Play(Stage& stage) : stage_(stage), game_(stage.level) {}

    void enter() override { resume(); }
    void leave() override { pause(); }
    void resume() override { stage_.app.set_cursor(Cursor::captured); }
    void pause() override { stage_.app.set_cursor(Cursor::normal); }

    void update(Frame& frame) override {
        stage_.time += frame.delta();
        game_.advance(read_controls(frame), frame.delta());
        if (game_.is_won()) {
            states().change<Title>(stage_, stopwatch(game_.score()),
                                   "You have caught every wisp. Can you be quicker?");
        } else if (toggles_pause(frame) || !frame.input().focused) {
            states().push<Pause>(stage_);
        }
    }

    void draw(Frame& frame) override {
        stage_.painter.paint(frame, game_.camera(), stage_.time, &game_);
        if (states().top() == this) {
            draw_hud(frame, stage_.lettering, game_, stage_.level.haunts.size());
        }
    }

private:
    Stage& stage_;
    Game game_;
};

void MenuState::start_game() {
    states().change<Play>(stage);
}

} // namespace

Demo::Demo(App& app, float time) : stage_(new Stage{app, time}) {
    // A captured picture has no frame rate to keep up.
    if (app.window() != nullptr && app.device().adapter().kind == AdapterKind::software) {
        stage_->painter.detail = Detail::low;
    }
    states_.push<Title>(*stage_, "Southpaw", "Twelve wisps haunt the shrine. Catch them all.");
}

Demo::~Demo() = default;

void Demo::run(Frame& frame) {
    states_.update(frame);
    states_.draw(frame);
}

} // namespace southpaw::demo
