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

} // namespace southpaw::test
