#include "app/headless.hpp"

#include <southpaw/render/shapes.hpp>

#include <regex>

namespace southpaw::test {
namespace {

/// Writes down each call, and does what it is told to in its next update.
struct Recorded : State {
    Recorded(std::string& into, char letter, bool is_overlay = false) : record(into), name(letter) {
        clear = is_overlay ? overlay : clear;
    }
    ~Recorded() override { note("~"); }
    Recorded(const Recorded&) = delete;
    Recorded& operator=(const Recorded&) = delete;

    void enter() override { note("+"); }
    void leave() override { note("-"); }
    void pause() override { note("<"); }
    void resume() override { note(">"); }
    void draw(Frame& /*frame*/) override { note("d"); }
    void update(Frame& /*frame*/) override {
        if (const auto action = std::exchange(next_action, nullptr)) {
            action(states());
        }
        note("u"); // It is still whole, whatever it has asked for.
    }
    void note(const char* call) const { record += std::string{name} + call + " "; }

    std::string& record;
    char name;
    std::function<void(States&)> next_action;
};

class StateStack : public testing::Test {
protected:
    /// Runs a frame in which the top state does that, and returns the calls.
    std::string after(std::function<void(States&)> action) {
        states.settle();
        dynamic_cast<Recorded&>(*states.top()).next_action = std::move(action);
        record.clear();
        Frame& frame = *app.next_frame();
        states.update(frame);
        states.draw(frame);
        return record;
    }

    App app{headless_app({.size = {16, 16}})};
    std::string record;
    States states;
};

TEST_F(StateStack, ChangesWaitForTheEndOfTheUpdateAndWhatWasLeftIsNotDrawn) {
    states.push<Recorded>(record, 'A');
    EXPECT_EQ(after([&](States& s) { s.change<Recorded>(record, 'B'); }), "Au A- A~ B+ Bd ");
    EXPECT_EQ(after([&](States& s) { s.push<Recorded>(record, 'C', true); }), "Bu B< C+ Bd Cd ");
    EXPECT_EQ(after([&](States& s) { s.change<Recorded>(record, 'D'); }), "Cu C- C~ D+ Dd ");
    EXPECT_EQ(after([](States& s) { s.pop(); }), "Du D- D~ B> Bd ");
    states.push<Recorded>(record, 'E');
    EXPECT_EQ(after([&](States& s) {
                  s.pop();
                  s.change<Recorded>(record, 'F');
              }),
              "Eu E- E~ B- B~ F+ Fd ");
    EXPECT_EQ(after([](States& s) {
                  s.pop();
                  s.pop();
              }),
              "Fu F- F~ ");
    EXPECT_TRUE(states.empty());
}

TEST_F(StateStack, AStateThatCannotEnterLeavesTheOneBelowRunning) {
    struct Broken : State {
        void enter() override { throw Error("no level"); }
    };
    struct Hasty : State {
        Hasty() { states().pop(); }
    };
    states.push<Recorded>(record, 'A');
    EXPECT_ERROR(Error, "no level", after([](States& s) { s.push<Broken>(); }));
    states.settle();
    EXPECT_EQ(record, "Au A< A> ");
    EXPECT_ERROR(UsageError, "not from the constructor", states.push<Hasty>());
    EXPECT_ERROR(UsageError, "its own stack", after([](States& s) { s.settle(); }));
    EXPECT_EQ(after(nullptr), "Au Ad ");
}

TEST_F(StateStack, AnyOrderOfChangesKeepsEachStatesCallsInOrder) {
    std::mt19937 random(6);
    std::string all;
    for (char name = 'A'; name <= 'Z'; ++name) {
        const bool is_overlay = random() % 2 == 0;
        if (random() % 3 == 0) {
            states.pop();
        }
        random() % 3 == 0 ? states.change<Recorded>(all, name, is_overlay)
                          : states.push<Recorded>(all, name, is_overlay);
        if (random() % 2 == 0) {
            after(nullptr);
        }
    }
    app.quit();
    app.run(states);
    for (char name = 'A'; name <= 'Z'; ++name) {
        std::string calls;
        for (std::size_t at = 0; at < all.size(); at += 3) {
            calls += all[at] == name ? all.substr(at + 1, 1) : "";
        }
        EXPECT_TRUE(std::regex_match(calls, std::regex(R"(\+(ud|<d*>)*(<d*)?-~)"))) << name << ": " << calls;
    }
}

TEST_F(StateStack, EachHasItsOwnClearAndCameraAndCanvas) {
    struct World : State {
        explicit World(Device& device)
            : box(Mesh(device, shapes::box()), {.diffuse = {0, 1, 0}, .lit = false}) {
            clear.color = Color{1, 0, 0};
            camera = Camera::look_at({10, 0, -4}, {10, 0, 0});
        }
        void draw(Frame& frame) override {
            frame.scene().draw(box, Matrix::translation({10, 0, 0}));
            frame.canvas().push_clip({8, 8, 1, 1});
        }
        Model box;
    };
    struct Pause : State {
        Pause() { clear = overlay; }
        void draw(Frame& frame) override { frame.canvas().rectangle({0, 0, 1, 1}, {.color = blue}); }
    };
    states.push<World>(app.device());
    states.push<Pause>();
    Frame& frame = *app.next_frame();
    states.draw(frame);
    const Image picture = finish_frame(app, frame);
    EXPECT_EQ(picture.at(0, 0), blue);
    EXPECT_EQ(picture.at(15, 0), red);
    EXPECT_EQ(picture.at(8, 8), green);
}

TEST_F(StateStack, OneThatWasCoveredWhenTheDeviceChangedRedrawsItsTargets) {
    struct Map : State {
        Map(Device& device, int& count) : map(device, {.size = {16, 16}}), redraws(count) {}
        void redraw_targets(Frame& frame) override {
            frame.canvas().push_target(map);
            frame.canvas().clear(Color{0, 1, 0});
            ++redraws;
        }
        void draw(Frame& frame) override { frame.canvas().sprite(map.texture(), {0, 0}); }
        RenderTarget map;
        int& redraws;
    };
    const auto shown = [&] {
        Frame& frame = *app.next_frame();
        states.draw(frame);
        return frame.target().texture().read().at(8, 8);
    };
    int redraws = 0;
    states.push<Map>(app.device(), redraws);
    EXPECT_EQ(shown(), green);
    states.push<State>();
    app.apply_settings({.adapter = app.device().adapter().name, .window_size = {16, 16}});
    EXPECT_EQ(shown(), black);
    states.pop();
    EXPECT_EQ(shown(), green);
    EXPECT_EQ(shown(), green);
    EXPECT_EQ(redraws, 2);
}

} // namespace
} // namespace southpaw::test
