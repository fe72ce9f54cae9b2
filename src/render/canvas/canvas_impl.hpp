#pragma once

#include "render/canvas/polygons.hpp"
#include "render/canvas/sprite_queue.hpp"

#include <southpaw/render/canvas.hpp>

namespace southpaw {

struct Canvas::Impl {
    /// All that a pop brings back.
    struct State {
        RenderTarget target;
        Vec2 size{0, 0};
        Transform2D transform; ///< To the target's pixels.
        render::SpriteMode mode;
    };

    Impl(Device& owner, render::SpriteCursor& cursor) : device(owner.borrow()), queue(device, cursor) {}

    State& state() { return states.back(); }
    /// Makes the queue follow the state.
    void apply();
    /// What shapes are drawn from.
    const Texture& white();

    Device device;
    render::SpriteQueue queue;
    std::vector<State> states;
    Texture white_texel;
    render::Tessellator tessellator;
};

} // namespace southpaw
