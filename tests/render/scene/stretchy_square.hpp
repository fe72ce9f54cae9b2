#pragma once

#include <southpaw/assets/model_file.hpp>
#include <southpaw/render/shapes.hpp>

namespace southpaw::test {

/// Two bones and a square of side 1 about the origin. The second bone carries its right edge, and the clips
/// "right" and "up" move that by 1 in a second.
inline ModelData stretchy_square() {
    MeshData square = shapes::screen();
    for (Vec3& position : square.positions) {
        position = {position.x / 2, position.y / 2, 0.5F};
        square.bone_weights.push_back({{static_cast<std::uint16_t>(position.x > 0 ? 1 : 0)}});
    }
    const auto slide = [](const char* name, Vec3 to) {
        return Clip{name, 1, {{.node = 1, .translation = {{0, 1}, {Vec3(0), to}}}}};
    };
    return {.nodes = {{.parts = {{0, 0, 0}}}, {.parent = 0}},
            .meshes = {square},
            .materials = {{.lit = false}},
            .skins = {{{{0}, {1}}}},
            .clips = {slide("right", {1, 0, 0}), slide("up", {0, 1, 0})}};
}

} // namespace southpaw::test
