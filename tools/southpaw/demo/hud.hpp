#pragma once

#include "game.hpp"

namespace southpaw::demo {

/// The faces and colours of all that is written over the picture.
struct Lettering {
    static constexpr Color plain = Color::hex(0xfff4ea);
    static constexpr Color bright = Color::hex(0xffc860);
    static constexpr Color panel = Color::hex(0x141838).with_alpha(0.55F);

    explicit Lettering(Device& device);

    Font title;
    Font large;
    Font small;
};

/// Scales the canvas so that it is 720 units high, while this lives.
class Page {
public:
    explicit Page(Frame& frame);
    ~Page() { canvas.pop(); }
    Page(const Page&) = delete;
    Page& operator=(const Page&) = delete;

    static float scale(const Frame& frame) { return static_cast<float>(frame.size().height) / 720; }

    Canvas& canvas;
    const Vec2 size;
};

/// As 1:05.3.
std::string stopwatch(float seconds);

/// The sight, the wisps that are left and where they are, the time, and the frame's cost.
void draw_hud(Frame& frame, const Lettering& lettering, const Game& game, std::size_t all_wisps);

} // namespace southpaw::demo
