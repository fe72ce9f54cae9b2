#pragma once

#include "support/gpu_test.hpp"

#include <southpaw/render/scene.hpp>
#include <southpaw/render/shapes.hpp>

namespace southpaw::test {

class Scenes : public GpuTest {
protected:
    /// At distance 1, the picture spans -1 to 1.
    Scenes() { scene.set_camera({.position = {0, 0, -0.5F}, .fov_y = pi / 2}); }

    /// It fills the picture when it is drawn with the identity.
    Model wall(const Material& material) { return Model(Mesh(device, shapes::screen()), material); }
    Effect effect(const std::string& source) { return {device, hlsl::compile_effect({source, "test.fx"})}; }
    static Matrix farther(float distance) {
        return Matrix::scaling({9, 9, 1}) * Matrix::translation({0, 0, distance});
    }
    Texture texel(Rgba8 color) { return {device, Image({1, 1}, color)}; }

    /// The picture so far. The next starts from black.
    Image take_picture() {
        Image taken = picture();
        context.clear(Color::black());
        return taken;
    }

    Scene scene{device, target};
    Material colors{.texture = Texture(device, four_colors()),
                    .lit = false,
                    .sampler = SamplerState::of(Filter::point, AddressMode::clamp)};
};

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
