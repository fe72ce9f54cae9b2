#pragma once

#include "game.hpp"
#include "swarm.hpp"

namespace southpaw::demo {

enum class Detail : std::uint8_t { low, high };

/// Draws the lake and all that is on it: a mirror image for the water, then the view, then its bloom.
class WorldPainter {
public:
    /// The level must outlive it.
    WorldPainter(Device& device, const Level& level);

    /// `time` moves what is no part of the game. With no game, there are no wisps and no player.
    void paint(Frame& frame, const Camera& camera, float time, const Game* game);

    Detail detail = Detail::high;

private:
    /// Makes the target again if it is not of that share of the frame's size, and clears it.
    void prepare(RenderTarget& target, const Frame& frame, int divisor);
    void gather_lamps(const Game* game);
    void draw_world(Scene& scene, float time, const Game* game) const;
    void draw_game(Scene& scene, const Game& game) const;
    void draw_held_paw(Scene& scene, const Game& game) const;

    Device& device_;
    const Level& level_;
    Art art_;
    Swarm swarm_;
    PostChain post_;
    Context clearer_;
    RenderTarget mirror_;
    RenderTarget small_view_;
    std::vector<Lamp> lamps_;
};

} // namespace southpaw::demo
