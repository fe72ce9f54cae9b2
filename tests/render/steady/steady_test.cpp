#include "render/scene/stretchy_square.hpp"
#include "render/steady/heap.hpp"
#include "support/pictures.hpp"

#include <southpaw/app/app.hpp>
#include <southpaw/gpu/vertex_types.hpp>
#include <southpaw/render/canvas.hpp>
#include <southpaw/render/fixed_function.hpp>
#include <southpaw/render/post_chain.hpp>
#include <southpaw/render/scene.hpp>
#include <southpaw/render/shapes.hpp>

namespace southpaw::test {
namespace {

constexpr const char* tinting_effect = R"(
float4x4 Transform : WORLDVIEWPROJECTION;
float4 Tint;
float4 Place(float4 position : POSITION) : POSITION { return mul(position, Transform); }
float4 Shade() : COLOR { return Tint; }
technique Plain { pass { VertexShader = compile vs_2_0 Place(); PixelShader = compile ps_2_0 Shade(); } }
)";

using DrawFrame = std::function<void(int frame)>;

/// Without the validation layers, which allocate.
class Steady : public testing::Test {
protected:
    void run(int frames, const DrawFrame& draw) {
        for (int done = 0; done < frames; ++done) {
            context.clear(Color::black());
            draw(frame_++);
            device.finish(); // So that the number of frames in flight does not depend on timing.
        }
    }

    std::size_t allocations_once_warm(const DrawFrame& draw, int warming_frames = 10) {
        run(warming_frames, draw);
        const std::size_t before = allocation_count();
        const std::uint64_t draws = device.stats().draws;
        run(30, draw);
        EXPECT_GE(device.stats().draws, draws + 30);
        return allocation_count() - before;
    }

    std::size_t bytes_held() const { return large_block_bytes() + device.stats().transient_bytes; }

    void expect_memory_to_follow(int count, std::size_t most_bytes_each,
                                 const std::function<void(int)>& draw_one) {
        const auto frame_of = [&](int objects) -> DrawFrame {
            return [&, objects](int /*frame*/) {
                for (int index = 0; index < objects; ++index) {
                    draw_one(index);
                }
            };
        };
        run(3, frame_of(10));
        const std::size_t usual = bytes_held();
        run(1, frame_of(count));
        EXPECT_GT(bytes_held(), usual);
        EXPECT_LT(bytes_held(), usual + count * most_bytes_each);
        run(300, frame_of(10));
        EXPECT_LE(bytes_held(), usual + (std::size_t{1} << 20));
    }

    static Matrix place(int index) {
        return Matrix::translation({index % 7 - 3, index % 5 - 2, 10 + index % 11});
    }

    Device device;
    RenderTarget target{device, {.size = {32, 32}}};
    Context context{device, target};
    Canvas canvas{device, target};
    Scene scene{device, target};
    Texture texture{device, four_colors()};
    Mesh box{device, shapes::box()};
    Model model{box, {.texture = texture}};
    /// Too small to cover a pixel.
    Model speck{Mesh(device, {.positions = {{0, 0, 0}, {0, 1e-4, 0}, {1e-4, 0, 0}}, .indices = {0, 1, 2}})};

private:
    int frame_ = 0;
};

TEST_F(Steady, TheCounterSeesAnAllocation) {
    std::vector<std::string> kept;
    EXPECT_GE(allocations_once_warm([&](int /*frame*/) {
                  kept.emplace_back(100, 'x');
                  canvas.sprite(texture, {0, 0});
              }),
              30U);
}

TEST_F(Steady, SpritesAndShapesAllocateNothing) {
    const Texture translucent(device, Image({4, 4}, Rgba8(255, 0, 0, 128)));
    const std::array<Vec2, 4> dart{{{0, 0}, {9, 4}, {0, 9}, {3, 4}}};
    EXPECT_EQ(allocations_once_warm([&](int frame) {
                  for (int index = 0; index < 50; ++index) {
                      canvas.push(Transform2D::rotation(static_cast<float>(frame + index)));
                      canvas.set_blend(index % 10 == 0 ? Blend::add : Blend::alpha);
                      canvas.sprite(index % 2 == 0 ? texture : translucent, {index, frame},
                                    {.layer = index % 3});
                      canvas.circle({index, 3}, 2);
                      canvas.polygon(dart);
                      canvas.lines(dart);
                      canvas.pop();
                      canvas.push_clip({1, 1, 20, 20});
                      canvas.nine_slice(translucent, {0, 0, 9, 9}, {.border = Insets::all(1)});
                      canvas.pop();
                  }
              }),
              0U);
}

TEST_F(Steady, TextAllocatesNothingEvenIfItChanges) {
    const Font outline = Font::system(device, "sans-serif", 12);
    const Text kept(outline, "Kept, and wrapped", {.width = 30});
    EXPECT_EQ(allocations_once_warm(
                  [&](int frame) {
                      const std::string score = std::to_string(1000 + frame);
                      canvas.text(score, {0, 0});
                      canvas.text(outline, score, {0, 0});
                      canvas.text(outline, "Repeated שלום", {0, 0});
                      canvas.text(kept, {0, 0});
                  },
                  250),
              0U);
}

TEST_F(Steady, ModelsAllocateNothing) {
    const Effect effect(device, hlsl::compile_effect({tinting_effect}));
    const Model skinned(device, stretchy_square());
    Pose pose(skinned.skeleton());
    scene.set_lighting({.shadows = Shadows{.resolution = 16}});
    EXPECT_EQ(allocations_once_warm([&](int frame) {
                  scene.set_camera({.position = {frame % 2, 0, 0}});
                  scene.set_lamps({{.position = {0, 2, 10}}});
                  scene.draw_sky();
                  for (int index = 0; index < 50; ++index) {
                      scene.draw(model, place(index));
                      scene.draw_line({0, 0, 5}, {index, 1, 9});
                      scene.draw(model, place(index), Color::white().with_alpha(0.5F));
                      scene.draw(skinned, pose.sample(0, frame % 2 / 2.0), place(index));
                      effect.set("Tint", Vec4(static_cast<float>(index + frame)));
                      scene.draw(model, effect, place(index));
                      scene.draw(skinned, effect, pose, place(index));
                  }
              }),
              0U);
}

TEST_F(Steady, ScriptsAndPostEffectsAllocateNothing) {
    const Effect looping(device, hlsl::compile_effect({R"(
        texture Picture : RenderColorTarget;
        sampler Sampler = sampler_state { Texture = <Picture>; };
        float4 Copy(float2 uv : TEXCOORD) : COLOR { return tex2D(Sampler, uv); }
        technique Twice < string Script = "RenderColorTarget=Picture; ScriptExternal=color; RenderColorTarget=;"
                                          "LoopByCount=2; Pass=Only; LoopEnd"; > {
            pass Only < string Script = "Draw=Buffer"; > { PixelShader = compile ps_2_0 Copy(); }
        })"}));
    const Effect plain(
        device, hlsl::compile_effect(
                    {"sampler s; float4 main(float2 uv : TEXCOORD) : COLOR { return tex2D(s, uv); }"}));
    EffectScript script(device, Effect(device, hlsl::compile_effect({tinting_effect})));
    PostChain chain(device, {looping, plain});
    EXPECT_EQ(allocations_once_warm([&](int frame) {
                  script.draw(scene, model, place(frame));
                  chain.apply(scene);
              }),
              0U);
}

TEST_F(Steady, PlainDrawsAllocateNothing) {
    FixedFunction fixed(device);
    fixed.attach(context);
    const Effect effect(device, hlsl::compile_effect({tinting_effect}));
    const std::array<VertexColor, 3> triangle{};
    EXPECT_EQ(allocations_once_warm([&](int frame) {
                  for (int index = 0; index < 20; ++index) {
                      fixed.state.world = place(index + frame);
                      fixed.state.lighting.enabled = index % 2 == 0;
                      context.set_texture(ShaderStage::pixel, 0, texture);
                      box.draw(context);
                      context.draw_vertices(triangle);
                  }
                  for ([[maybe_unused]] const hlsl::Pass& pass : effect.passes(context)) {
                      effect.set("Transform", place(frame));
                      box.draw(context);
                  }
              }),
              0U);
}

TEST_F(Steady, WritesAllocateNothing) {
    const Buffer buffer(device, 64);
    const Image fresh = four_colors();
    EXPECT_EQ(allocations_once_warm([&](int /*frame*/) {
                  buffer.write(0, fresh.bytes());
                  texture.write({.rect = {0, 0, 2, 2}}, fresh.bytes());
                  canvas.sprite(texture, {0, 0});
              }),
              0U);
}

TEST(SteadyApp, AWholeFrameAllocatesNothing) {
    App app({.size = {32, 32}, .samples = 4, .fixed_step = 0.01, .headless = true});
    const Model box(Mesh(app.device(), shapes::box()));
    const auto run = [&](int frames) {
        for (int done = 0; done < frames; ++done) {
            Frame& frame = *app.next_frame();
            frame.clear(Color::black());
            frame.scene(Camera::look_at({0, 3, -6}, {0, 0, 0})).draw(box, Matrix::rotation_y(frame.time()));
            frame.canvas().text("Hello", {0, 0});
            app.device().finish();
        }
    };
    run(130); // Until the staging memory of the start has been given back.
    const std::size_t before = allocation_count();
    const std::uint64_t draws = app.device().stats().draws;
    run(100);
    EXPECT_EQ(allocation_count(), before);
    EXPECT_GE(app.device().stats().draws, draws + 200);
}

TEST_F(Steady, TheMemoryOfAHugeFrameOfSpritesIsGivenBack) {
    expect_memory_to_follow(400'000, 64, [&](int /*index*/) { canvas.sprite(texture, {-9, -9}); });
}

TEST_F(Steady, TheMemoryOfAHugeFrameOfLayersIsGivenBack) {
    expect_memory_to_follow(200'000, 256,
                            [&](int index) { canvas.sprite(texture, {-9, -9}, {.layer = index % 3}); });
}

TEST_F(Steady, TheMemoryOfAHugeFrameOfMeshesIsGivenBack) {
    const Matrix ahead = place(3);
    expect_memory_to_follow(
        100'000, 400, [&](int index) { scene.draw(speck, ahead, {1, 1, 1, index % 2 == 0 ? 1 : 0.5F}); });
}

} // namespace
} // namespace southpaw::test
