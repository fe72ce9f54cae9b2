#pragma once

#include "level.hpp"

namespace southpaw::demo {

/// The demo's models, textures and effects, all made by code.
struct Art {
    explicit Art(Device& device);

    const Model& model(Shape shape) const { return props[static_cast<std::size_t>(shape)]; }

    std::vector<Model> props; ///< In the order of Shape.
    Model paw;
    Model held_paw;
    Model ring;
    Model lantern;
    Model petal;
    Model spark;
    Model crystal;
    Model lake;
    Effect wisp;
    Effect water;
    Effect bloom;
};

} // namespace southpaw::demo
