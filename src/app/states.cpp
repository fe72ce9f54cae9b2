#include "core/at_scope_exit.hpp"
#include "core/misuse.hpp"

#include <southpaw/app/states.hpp>

#include <algorithm>

namespace southpaw {

namespace {

/// Sets the flag until the end of the caller's scope.
[[nodiscard]] auto while_running(bool& running) {
    if (std::exchange(running, true)) {
        misuse("a state cannot update, draw or settle its own stack");
    }
    return AtScopeExit([&running] { running = false; });
}

} // namespace

States& State::states() const {
    if (states_ == nullptr) {
        misuse(
            "a state has no stack until it is pushed; change states from enter(), not from the constructor");
    }
    return *states_;
}

States::~States() {
    while (!stack_.empty()) {
        stack_.pop_back();
    }
}

void States::push(std::unique_ptr<State> state) {
    request(0, std::move(state));
}

void States::change(std::unique_ptr<State> state) {
    request(1, std::move(state));
}

void States::pop() {
    changes_.push_back({.leaving = 1});
}

void States::pop_all() {
    changes_.push_back({.leaving = SIZE_MAX});
}

void States::request(std::size_t leaving, std::unique_ptr<State> entering) {
    if (!entering) {
        misuse("the new state is null");
    }
    entering->states_ = this;
    changes_.push_back({leaving, std::move(entering)});
}

bool States::empty() const {
    return stack_.empty() &&
           std::ranges::none_of(changes_, [](const Change& change) { return change.entering != nullptr; });
}

void States::settle() {
    const auto guard = while_running(running_);
    while (!changes_.empty() || top_is_paused_) {
        if (changes_.empty()) {
            // Only now, so that a state that is uncovered and left at once does not resume.
            top_is_paused_ = false;
            stack_.back()->resume();
        } else {
            Change change = std::move(changes_.front());
            changes_.pop_front();
            make(std::move(change));
        }
    }
}

void States::make(Change change) {
    for (; change.leaving > 0 && !stack_.empty(); --change.leaving) {
        const std::unique_ptr<State> left = std::move(stack_.back());
        stack_.pop_back();
        top_is_paused_ = !stack_.empty();
        left->leave();
    }
    if (change.entering) {
        if (!stack_.empty() && !std::exchange(top_is_paused_, true)) {
            stack_.back()->pause();
        }
        change.entering->enter();
        stack_.push_back(std::move(change.entering));
        top_is_paused_ = false;
    }
}

void States::update(Frame& frame) {
    settle();
    while (frame.next_step()) {
        if (State* state = top()) {
            const auto guard = while_running(running_);
            state->update(frame);
        }
        settle();
    }
}

void States::draw(Frame& frame) {
    settle();
    const auto guard = while_running(running_);
    std::size_t lowest = 0;
    for (std::size_t i = 0; i < stack_.size(); ++i) {
        lowest = stack_[i]->clear.color ? i : lowest;
    }
    for (const std::unique_ptr<State>& state : std::span(stack_).subspan(lowest)) {
        if (const std::uint64_t generation = frame.device().generation();
            state->drawn_generation_ != generation) {
            frame.reset_drawing(state->camera);
            state->redraw_targets(frame);
            state->drawn_generation_ = generation;
        }
        frame.reset_drawing(state->camera);
        frame.clear(state->clear);
        state->draw(frame);
    }
}

} // namespace southpaw
