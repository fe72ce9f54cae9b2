#pragma once

#include <southpaw/app/input.hpp>

#include <deque>
#include <span>

struct ImGuiIO;

namespace southpaw::app {

/// ImGui sees only what is held at the start of each frame. So events that it would miss or put out of order,
/// such as both halves of a quick click, wait here for the next one.
class GuiInput {
public:
    explicit GuiInput(ImGuiIO& io);

    void feed(std::span<const InputEvent> events);
    bool takes(const InputEvent& event);

private:
    void write_keyboard();
    void write_mouse();
    void write_gamepad();

    ImGuiIO& io_;
    std::deque<InputEvent> waiting_;
    Input fed_;
    Keyboard taken_keys_; ///< Their repeats are taken too, even once the panel has gone.
};

} // namespace southpaw::app
