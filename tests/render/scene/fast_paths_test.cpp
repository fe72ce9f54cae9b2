#include "gpu/device_core.hpp"
#include "support/gpu_test.hpp"

#include <southpaw/render/canvas.hpp>
#include <southpaw/render/scene.hpp>
#include <southpaw/render/shapes.hpp>

#include <map>

// The counts hold on every back end. One copies data only for a write_ call, and makes one draw for each
// draw.
namespace southpaw::test {
namespace {

class FastPaths : public GpuTest {
protected:
    /// Expects that a steady frame has at most that many draws in one pass, and makes and copies nothing.
    void expect_draws(int draws, const std::function<void()>& draw) {
        std::map<std::string, int, std::less<>> calls;
        gpu::LossGuard& seam = gpu::Access::core(device)->driver();
        seam.observe([&](std::string_view call) { ++calls[std::string(call)]; });
        for (int frame = 0; frame < 4; ++frame) {
            calls.clear();
            context.clear(Color::black());
            draw();
            device.finish();
        }
        seam.observe({});
        EXPECT_LE(calls["draw"] + calls["draw_indexed"], draws);
        EXPECT_EQ(calls["begin_pass"], 1);
        EXPECT_EQ(calls["submit"], 1);
        for (const auto& [call, count] : calls) {
            EXPECT_FALSE(call.starts_with("make_") || call.starts_with("write_")) << call;
        }
        EXPECT_GT(count_pixels(picture(), [](Rgba8 pixel) { return pixel != black; }), 0);
    }
};

TEST_F(FastPaths, SpritesOfSeveralTexturesTakeADrawForEachBlockAndNoUpload) {
    Canvas canvas(device, target);
    const std::array textures{Texture(device, Image({2, 2}, red)), Texture(device, Image({2, 2}, green))};
    expect_draws(2, [&] {
        for (int i = 0; i < 5000; ++i) {
            canvas.sprite(textures[i % 2], {i % 16, i / 16 % 16});
        }
    });
}

TEST_F(FastPaths, MeshesTakeOneDrawForEachModelAndNoUpload) {
    Scene scene(device, target);
    scene.set_camera(Camera::look_at({0, 0, -5}, {0, 0, 0}));
    const std::array models{Model(Mesh(device, shapes::screen())), Model(Mesh(device, shapes::screen()))};
    expect_draws(2, [&] {
        for (int i = 0; i < 2000; ++i) {
            scene.draw(models[i % 2], Matrix::translation({0, 0, static_cast<float>(i) / 100}));
        }
    });
}

} // namespace
} // namespace southpaw::test
