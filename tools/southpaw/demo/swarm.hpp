#pragma once

#include "art.hpp"

namespace southpaw::demo {

/// The thousands of things that drift: lanterns in the air and on the water, and petals. Each one's place
/// follows from the time alone.
class Swarm {
public:
    explicit Swarm(const Level& level);

    /// Draws one in `stride` of each kind.
    void draw(Scene& scene, const Art& art, float time, std::size_t stride) const;

private:
    struct Drifter {
        Vec3 home;   ///< For one that rises, from the middle of its stream.
        float phase; ///< From 0 to 1.
        float pace;
        Color tint;
    };

    std::vector<Drifter> rising_;
    std::vector<Drifter> floating_;
    std::vector<Drifter> petals_;
};

} // namespace southpaw::demo
