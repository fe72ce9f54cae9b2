#pragma once

#include <southpaw/southpaw.hpp>

namespace southpaw::demo {

/// Each fits the cube of side 1 about the origin.
enum class Shape : std::uint8_t { stone, beam, column, roof, peak, blossom, window };

struct Prop {
    Shape shape;
    Matrix world;
    Color color;
};

/// All that stands still. The water lies at height 0.
struct Level {
    std::vector<Prop> props;
    std::vector<Box> solids;
    std::vector<Lamp> lamps;
    std::vector<Vec3> haunts; ///< A wisp circles each.
    std::vector<Vec3> crowns; ///< Of the trees, where petals fall from.
    Vec3 start{0};
    Vec3 monument{0};
};

/// A shrine on a lake: a court, three causeways and two pagodas.
Level build_level();

} // namespace southpaw::demo
