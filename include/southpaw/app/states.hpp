#pragma once

#include <southpaw/app/frame.hpp>

#include <concepts>
#include <deque>

namespace southpaw {

class States;

/// A screen of a game: a menu, a level, a pause. Only the one on top of its stack is updated.
class State {
public:
    /// For `clear`: keeps the colour, so the state below is drawn first and shows through.
    static constexpr Clear overlay{.depth = 1.0F, .stencil = std::uint8_t{0}};

    State() = default;
    virtual ~State() = default;
    State(const State&) = delete;
    State& operator=(const State&) = delete;

    /// When it is put on the stack, and when it is taken off.
    virtual void enter() {}
    virtual void leave() {}
    /// When another is pushed over it, and when it is on top again.
    virtual void pause() {}
    virtual void resume() {}

    virtual void update(Frame& /*frame*/) {}
    /// Draws what the state keeps in render targets of its own. It comes before the first `draw`, and before
    /// the first after the device was lost or changed, even if the state was covered then.
    virtual void redraw_targets(Frame& /*frame*/) {}
    /// The frame has been cleared as `clear` says, and `frame.scene()` looks through `camera`.
    virtual void draw(Frame& /*frame*/) {}

    Clear clear{Color::black(), 1.0F, std::uint8_t{0}};
    Camera camera;

protected:
    /// Its stack. Throws UsageError in the constructor: use `enter`.
    States& states() const;

private:
    friend States;

    States* states_ = nullptr;
    std::optional<std::uint64_t> drawn_generation_; ///< The device's.
};

/// A stack of states. A change may be asked for at any time, from a state's own members too. It is made when
/// no state is running: after the update that asked for it, and before anything is drawn.
class States {
public:
    States() = default;
    /// Destroys the states from the top, without `leave`.
    ~States();
    States(const States&) = delete;
    States& operator=(const States&) = delete;

    /// Makes a `T` now, to go over the top state.
    template <std::derived_from<State> T, class... Arguments>
    void push(Arguments&&... arguments) {
        push(std::make_unique<T>(std::forward<Arguments>(arguments)...));
    }
    /// The same, to take the top state's place. The one below does not resume.
    template <std::derived_from<State> T, class... Arguments>
    void change(Arguments&&... arguments) {
        change(std::make_unique<T>(std::forward<Arguments>(arguments)...));
    }
    /// These throw UsageError for null.
    void push(std::unique_ptr<State> state);
    void change(std::unique_ptr<State> state);
    /// Does nothing if there is no state.
    void pop();
    void pop_all();

    /// Updates the top state once for each of the frame's steps.
    void update(Frame& frame);
    /// Draws the top state, over those that show through it.
    void draw(Frame& frame);
    /// Makes the waiting changes, as `update` and `draw` do. If a state's `enter` throws, that state is
    /// dropped. All three throw UsageError if a state of this stack calls them.
    void settle();

    /// Whether there is no state, and none is waiting to enter.
    bool empty() const;
    /// These do not count waiting changes. The top is null if there is none.
    std::size_t size() const { return stack_.size(); }
    State* top() const { return stack_.empty() ? nullptr : stack_.back().get(); }

private:
    struct Change {
        std::size_t leaving = 0;
        std::unique_ptr<State> entering;
    };

    void request(std::size_t leaving, std::unique_ptr<State> entering);
    void make(Change change);

    std::vector<std::unique_ptr<State>> stack_;
    std::deque<Change> changes_;
    bool top_is_paused_ = false;
    bool running_ = false;
};

} // namespace southpaw
