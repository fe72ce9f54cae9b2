#pragma once

#include "hud.hpp"

#include <functional>

namespace southpaw::demo {

/// A heading over a list of choices, for the keyboard, the mouse and a gamepad.
struct Menu {
    struct Choice {
        std::string label;
        std::function<void()> act;
    };

    void update(const Frame& frame);
    void draw(Frame& frame, const Lettering& lettering) const;

    std::string heading;
    std::string caption;
    std::vector<Choice> choices;
    std::size_t chosen = 0;
};

} // namespace southpaw::demo
