#include "render/scene/scene_fixture.hpp"

#include <southpaw/render/fixed_function.hpp>

#include <algorithm>
#include <cstdlib>
#include <new>

namespace {
thread_local std::size_t bytes_allocated = 0;
}

// These replace the standard ones, for the whole of this test program.
void* operator new(std::size_t size) {
    bytes_allocated += size;
    void* memory = std::malloc(std::max<std::size_t>(size, 1));
    return memory != nullptr ? memory : throw std::bad_alloc();
}

void operator delete(void* memory) noexcept {
    std::free(memory);
}

void operator delete(void* memory, std::size_t /*size*/) noexcept {
    std::free(memory);
}

namespace southpaw::test {
namespace {

/// With no validation layers, which allocate at every call.
class SceneMemory : public testing::Test {
protected:
    std::size_t allocated_by_frame(const std::function<void()>& draw) {
        const std::size_t before = bytes_allocated;
        draw();
        device.end_frame();
        return bytes_allocated - before;
    }

    void expect_no_allocation_once_steady(const std::function<void()>& draw) {
        constexpr int settling_frames = 5;
        for (int frame = 0; frame < 2 * settling_frames; ++frame) {
            const std::size_t allocated = allocated_by_frame(draw);
            EXPECT_EQ(frame < settling_frames ? 0 : allocated, 0U) << "in frame " << frame;
            device.finish(); // Else the driver's pace would decide how many frames' memory is needed.
        }
    }

    Device device;
    RenderTarget target{device, {.size = {16, 16}}};
    Scene scene{device, target};
    Model box{Mesh(device, shapes::box())};
};

TEST_F(SceneMemory, ASteadyFrameAllocatesNothing) {
    const Effect effect(device, hlsl::compile_effect({R"(
        float4x4 Transform : WorldViewProjection; float4 Paint; texture Map : Diffuse; sampler Smooth = sampler_state { Texture = <Map>; };
        float4 Place(float4 p : POSITION) : POSITION { return mul(p, Transform); }
        float4 Shade() : COLOR { return Paint * tex2D(Smooth, 0); }
        technique Solid { pass { VertexShader = compile vs_2_0 Place(); PixelShader = compile ps_2_0 Shade(); } }
        technique Fixed { pass { AlphaBlendEnable = true; DestBlend = One; } })"}));
    const Effect fixed = effect.clone();
    fixed.set_technique("Fixed");
    const EffectParameter paint = effect.parameter("Paint");
    const Model square(device, stretchy_square());
    Pose pose(square.skeleton());
    float time = 0;
    const std::function<void()> draw = [&] {
        time += 0.01F;
        scene.set_time(time);
        scene.set_camera({.position = {time, 0, -9}});
        scene.set_lighting({.shadows = Shadows{.resolution = 16}});
        scene.set_lamps({Lamp::point({time, 0, 0}, Color::white(), 5)});
        scene.draw_sky();
        for (int i = 0; i < 20; ++i) {
            const Matrix world = Matrix::rotation_y(time + static_cast<float>(i));
            scene.draw(box, world);
            scene.draw(box, world, {1, 1, 1, 0.5F});
            scene.draw(square, pose.sample(0, time), world);
            paint.set(Vec4(time * static_cast<float>(i)));
            scene.draw(box, effect, world);
            scene.draw(square, effect, pose, world);
            scene.draw(box, fixed, world);
        }
    };
    expect_no_allocation_once_steady(draw);
}

TEST_F(SceneMemory, NorDoesFixedFunctionWithAChangeOfStateAtEachDraw) {
    Context context(device, target);
    FixedFunction fixed(device);
    fixed.attach(context);
    const Mesh mesh(device, shapes::box());
    const std::array textures{Texture(device, four_colors()), Texture(device, four_colors())};
    expect_no_allocation_once_steady([&] {
        for (int i = 0; i < 12; ++i) {
            fixed.state.world = Matrix::rotation_y(static_cast<float>(i));
            fixed.state.lights[0].enabled = i % 2 == 0;
            fixed.state.stages[0].color.op = i % 3 == 0 ? TextureOp::add : TextureOp::modulate;
            context.set_texture(ShaderStage::pixel, 0, textures[i % 2]);
            mesh.draw(context);
        }
    });
}

TEST_F(SceneMemory, WhatOneHugeFrameTookIsGivenBack) {
    const auto frame_of = [&](int count) {
        return allocated_by_frame([&] {
            for (int i = 0; i < count; ++i) {
                scene.draw(box, Matrix::scaling(0) * Matrix::translation({0, 0, 5}), {1, 1, 1, 0.5F});
            }
        });
    };
    constexpr std::size_t megabyte = 1 << 20;
    frame_of(20'000);
    EXPECT_LT(frame_of(20'000), megabyte);
    for (int frame = 0; frame < 130; ++frame) {
        frame_of(1);
    }
    EXPECT_GT(frame_of(20'000), megabyte);
}

} // namespace
} // namespace southpaw::test
