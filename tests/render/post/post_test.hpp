#pragma once

#include "support/gpu_test.hpp"

#include <southpaw/render/canvas.hpp>
#include <southpaw/render/post_chain.hpp>
#include <southpaw/render/shapes.hpp>

namespace southpaw::test {

/// A scene whose target holds noise.
class PostTest : public GpuTest {
protected:
    PostTest() { draw_noise(target); }

    void draw_noise(const RenderTarget& into) {
        Canvas(device, into).sprite(Texture(device, before), {0, 0});
    }

    Effect effect(const std::string& source) { return {device, hlsl::compile_effect({source, "test.fx"})}; }

    static Painter all(Rgba8 color) {
        return [color](int, int) { return color; };
    }

    std::mt19937 random{21};
    const Image before = noise(size, random);
    Scene scene{device, target};
    /// With identity matrices it covers the target, at a depth of 0.5.
    const Model quad{Mesh(device, shapes::screen())};
};

} // namespace southpaw::test
