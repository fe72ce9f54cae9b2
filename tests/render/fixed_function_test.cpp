#include "fixed_function_fixture.hpp"

#include <southpaw/render/mesh.hpp>
#include <southpaw/render/shapes.hpp>

namespace southpaw::test {
namespace {

class FixedFunctions : public FixedFunctionTest {
protected:
    FixedFunctions() { state = {}; }

    static bool is_within(int x, int y, Rect rect) {
        return x >= rect.x && y >= rect.y && x < rect.x + rect.width && y < rect.y + rect.height;
    }

    void use_pretransformed_square(float start, float end) {
        declare({{"POSITIONT", &Vertex::position}, {"TEXCOORD0", &Vertex::top_left}});
        for (int i = 0; i < 4; ++i) {
            vertices[i].top_left = Vec2(i % 2, i / 2);
            vertices[i].position = {start + vertices[i].top_left * (end - start), 0.5F, 0.25F};
        }
    }
};

TEST_F(FixedFunctions, ALitTexturedMeshTakesAFewLines) {
    const Mesh cube(device, shapes::box());
    state.view = Matrix::look_at({0, 0, -3}, {0, 0, 0});
    state.projection = Matrix::perspective(radians(45), 1, 1, 10);
    bind(0, Image({1, 1}, Rgba8(200, 100, 50)));
    cube.draw(context);
    EXPECT_TRUE(is_near(picture().at(8, 8), {200, 100, 50}));

    state.lights[0] = FixedLight::directional({0, 4, 3});
    state.material.diffuse = {1, 0.5F, 0};
    cube.draw(context);
    EXPECT_TRUE(is_near(picture().at(8, 8), {120, 30, 0}));
    EXPECT_EQ(picture().at(1, 1), black);
}

TEST_F(FixedFunctions, WhatTheDrawBeforeReadLeavesNoTraceOnAMesh) {
    use_pretransformed_square(0, 1);
    draw();
    Mesh(device, shapes::screen()).draw(context);
    EXPECT_EQ(picture().at(8, 8), white);
}

TEST_F(FixedFunctions, MissingInputsHaveDirect3DsDefaults) {
    declare({{"POSITION", &Vertex::position}});
    state.lighting.specular = true;
    EXPECT_EQ(middle(), white);
    bind(0, four_colors());
    EXPECT_EQ(middle(), red);
    state.lights[0] = FixedLight::directional({0, 0, 1});
    state.lighting.ambient = {0.2F, 0.2F, 0.2F};
    EXPECT_TRUE(is_near(middle(), {51, 0, 0}));
}

TEST_F(FixedFunctions, PretransformedVerticesHaveDirect3D9sPixelCentres) {
    std::mt19937 random(1);
    const Image texels = noise({8, 8}, random);
    bind(0, texels);
    context.set_sampler(ShaderStage::pixel, 0, {});
    context.set_viewport(Viewport{2, 3, 12, 12});
    state.world = Matrix::scaling(0);
    state.lighting.enabled = true;
    use_pretransformed_square(3.5F, 11.5F);
    const auto expected = [&](int x, int y) {
        return is_within(x, y, {4, 4, 8, 8}) ? texels.at(x - 4, y - 4) : black;
    };
    EXPECT_TRUE(matches(drawn(), expected, 4));
}

TEST_F(FixedFunctions, PixelFogGoesByWUnlessTheProjectionIsAffine) {
    use_pretransformed_square(0, 16);
    state.fog = {.enabled = true, .pixel_mode = FogMode::linear, .end = 5};
    EXPECT_TRUE(is_near(middle(), bytes({0.9F, 0.9F, 0.9F, 1})));
    state.projection = Matrix::perspective(1, 1, 1, 10);
    EXPECT_TRUE(is_near(middle(), bytes({0.2F, 0.2F, 0.2F, 1})));
}

TEST_F(FixedFunctions, APointIsASquareThatIsNeverCulledAndMayReachInFromOutside) {
    use_one_point();
    declare({{"POSITIONT", &Vertex::position}, {"PSIZE", &Vertex::size}});
    bind(0, four_colors());
    state.points.sprites = true;
    vertices[0].position = {-0.5F, 7.5F, 0.5F, 1};
    const auto expected = [](int x, int y) {
        return !is_within(x, y, {0, 5, 3, 6}) ? black : y < 8 ? green : white;
    };
    for (const CullMode cull : {CullMode::none, CullMode::front, CullMode::back}) {
        for (const bool flipped : {false, true}) {
            context.set_state({.raster = {.cull = cull, .front_counter_clockwise = flipped}});
            EXPECT_TRUE(matches(drawn(), expected));
        }
    }
}

TEST_F(FixedFunctions, EachDrawSeesTheStateAsItIsThen) {
    Context other = context;
    state.world = Matrix::scaling({0.5F, 1, 1}) * Matrix::translation({-0.5F, 0, 0});
    draw();
    device.end_frame();
    state.world[3].x = 0.5F;
    state.unlit_tint = {0, 1, 0, 1};
    std::swap(context, other);
    draw();
    EXPECT_TRUE(is_near(picture().at(4, 8), bytes(color0)));
    EXPECT_TRUE(is_near(picture().at(12, 8), bytes(color0 * Vec4(0, 1, 0, 1))));
}

TEST_F(FixedFunctions, NumbersAndStatesSeenBeforeCompileNothing) {
    std::mt19937 random(2);
    const auto number = [&] { return std::uniform_real_distribution(0.1F, 1.0F)(random); };
    std::array<Shader, 4> first;
    std::uint64_t pipelines = 0;
    for (int i = 0; i < 20; ++i) {
        state.lights = {};
        state.lights[i % max_lights] = FixedLight::spot({number(), 0, 0}, {0, 0, 1}, number());
        state.world = Matrix::rotation_z(number());
        state.material.specular_power = number();
        state.fog = {.enabled = i % 2 == 1,
                     .color = {number(), 0, 0},
                     .vertex_mode = FogMode::exp,
                     .density = number()};
        state.alpha_test = {true, Compare::greater, static_cast<std::uint8_t>(i)};
        state.stages[3].color.op = static_cast<TextureOp>(i + 1); // After a stage that is disabled.
        draw();
        for (const int stage : {0, 1}) {
            const Shader& shader = context.shader(stage == 0 ? ShaderStage::vertex : ShaderStage::pixel);
            Shader& seen = first[i % 2 * 2 + stage];
            seen = i < 2 ? shader : seen;
            EXPECT_EQ(shader, seen);
        }
        pipelines = i < 2 ? device.stats().pipelines : pipelines;
    }
    EXPECT_EQ(device.stats().pipelines, pipelines);
}

TEST_F(FixedFunctions, AShaderTakesOverItsOwnStage) {
    state.lights[0] = FixedLight::directional({0, 0, 1}, {1, 0, 0});
    context.set_shader(compile(
        "ps_2_0", "float4 main(float4 c : COLOR, float2 t : TEXCOORD1) : COLOR { return float4(c.rg, t); }"));
    EXPECT_TRUE(is_near(middle(), bytes({color0.r, 0, 0.75F, 0.25F})));
    state.alpha_test = {true, Compare::less};
    EXPECT_ERROR(UsageError, "is in no effect's pass, so the alpha test cannot apply", draw());

    state.alpha_test = {};
    context.remove_shader(ShaderStage::pixel);
    bind(0, four_colors());
    context.set_shader(
        compile("vs_2_0", "void main(inout float4 p : POSITION, out float2 t : TEXCOORD) { t = 0.75; }"));
    EXPECT_EQ(middle(), white);

    fixed.attach(context);
    EXPECT_TRUE(is_near(middle(), bytes({color0.r, 0, 0, 1})));
    FixedFunction::detach(context);
    EXPECT_ERROR(UsageError, "needs a vertex shader", draw());
}

TEST_F(FixedFunctions, StatesWithNoMeaningAreRefusedUntilTheyAreMended) {
    bind(0, four_colors());
    const Rgba8 good = middle();
    const auto expect_refusal = [&](const std::string& cause) {
        EXPECT_ERROR(UsageError, cause, draw());
        EXPECT_ERROR(UsageError, cause, draw());
        state = {};
        EXPECT_EQ(middle(), good);
    };
    state.stages[0].alpha.op = TextureOp::bump_env_map;
    expect_refusal("the alpha operation of stage 0 is one that only colour may have");
    state.stages[0].result = TextureArg::diffuse;
    expect_refusal("the result of stage 0");
    state.stages[0].color.op = {};
    expect_refusal("a stage's operation is 0, but must be 1 to 26");
    state.stages[0].color.arg1 = TextureArg::constant | TextureArg::current;
    expect_refusal("a stage's argument is 7");
    state.stages[0].coordinates.set = 8;
    expect_refusal("set of coordinates is 8");
    state.stages[0].coordinates.count = 5;
    expect_refusal("the count of a texture transform is 5");
    state.lights[2] = FixedLight::directional({0, 0, 0});
    expect_refusal("a direction other than zero");

    state.points.size = 4;
    context.set_state({.raster = {.fill = FillMode::point}});
    EXPECT_ERROR(UsageError, "not supported with the point fill mode", draw());
    declare({{"NORMAL", &Vertex::normal}});
    EXPECT_ERROR(UsageError, "either POSITION or POSITIONT", draw());
}

} // namespace
} // namespace southpaw::test
