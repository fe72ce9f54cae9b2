#include "support/gpu_test.hpp"

#include <southpaw/render/effect.hpp>

#include <fmt/core.h>

namespace southpaw::test {
namespace {

using testing::ElementsAre;

class Effects : public GpuTest {
protected:
    Effects() {
        context.set_target(floats);
        use_pixel_shader("float4 main() : SV_Target { return -1; }");
    }

    Effect effect(const std::string& source) { return {device, hlsl::compile_effect({source, "test.fx"})}; }

    /// An effect whose one pass has a pixel shader that returns `expression`.
    Effect showing(const std::string& declarations, const std::string& expression) {
        return effect(declarations + "float4 Shade() : SV_Target { return " + expression + "; }" +
                      "technique10 Show { pass Only { SetPixelShader(CompileShader(ps_4_0, Shade())); } }");
    }

    Vec4 result(int x = 0) const { return values_in<Vec4>(floats.texture().read().bytes())[x]; }

    Vec4 run(const Effect& shown) {
        for ([[maybe_unused]] const hlsl::Pass& pass : shown.passes(context)) {
            cover();
        }
        return result();
    }

    RenderTarget floats{device, {.size = {4, 1}, .format = Format::rgba32_float}};
};

TEST_F(Effects, ScalarsAndVectorsReachTheShaderOverTheirInitialisers) {
    const Effect shown =
        showing("float a = 7; int b = -2; bool c; float3 d; uint2 e;", "float4(a + b, c, d.z, e.y)");
    EXPECT_EQ(run(shown), Vec4(5, 0, 0, 0));
    shown.set("a", 1);
    shown.set("b", -30);
    shown.set("c", true);
    shown.set("d", Color{0, 0, 0.25F});
    shown.set("e", Vec2(3, 4));
    EXPECT_EQ(run(shown), Vec4(-29, 1, 0.25F, 4));
    EXPECT_THAT(shown.parameter("e").numbers(), ElementsAre(3, 4));
}

TEST_F(Effects, MatricesNeedNoTransposingHoweverTheyArePacked) {
    const Matrix matrix = Matrix::scaling({2, 3, 4}) * Matrix::translation({10, 20, 30});
    for (const std::string packing : {"", "row_major ", "column_major "}) {
        const Effect shown =
            showing(fmt::format("{0} float4x4 a; {0} float4x3 b; float after = 5;", packing),
                    "mul(float4(1, 1, 1, 1), a) + float4(mul(float4(0, 0, 1, 1), b), after)");
        shown.set("a", matrix);
        shown.set("b", matrix);
        EXPECT_EQ(run(shown), Vec4(22, 43, 68, 6)) << packing;
        EXPECT_THAT(shown.parameter("b").numbers(), ElementsAre(2, 0, 0, 0, 3, 0, 0, 0, 4, 10, 20, 30));
    }
}

TEST_F(Effects, ArraysAndStructuresAreSetWholeOrInPart) {
    struct Lamp {
        Vec3 color;
        Vec2 range;
        int kind;
    };
    const Effect shown =
        showing("struct Lamp { float3 color; float2 range; int kind; }; Lamp lamps[2]; float weights[3];",
                "float4(lamps[0].range.y, lamps[1].kind, lamps[1].color.b, weights[1] + weights[2])");
    shown.parameter("lamps").set_struct(
        std::array{Lamp{{1, 2, 3}, {4, 5}, 6}, Lamp{{7, 8, 9}, {10, 11}, 12}});
    shown.set("weights", std::vector{1.0F, 2.0F});
    EXPECT_EQ(run(shown), Vec4(5, 12, 9, 2));
    shown.set("lamps[1].color", Vec3(0, 0, 90));
    shown.parameter("weights")[2].set(40);
    EXPECT_EQ(run(shown), Vec4(5, 12, 90, 42));
}

TEST_F(Effects, TexturesAndSamplersAreParameters) {
    const Effect shown =
        showing("Texture2D maps[2]; SamplerState edge { Filter = MIN_MAG_MIP_POINT; AddressU = Wrap; };",
                "maps[1].Sample(edge, float2(1.2, 0.2))");
    shown.set("maps[1]", Texture(device, four_colors()));
    EXPECT_EQ(run(shown), Vec4(1, 0, 0, 1));
    shown.set("edge", SamplerState::of(Filter::point, AddressMode::clamp));
    EXPECT_EQ(run(shown), Vec4(0, 1, 0, 1));
}

TEST_F(Effects, WrongNamesAndTypesAreErrorsThatChangeNothing) {
    const Effect shown = showing(
        "float4 Tint : DIFFUSE; int2 Steps = {1, 2}; struct S { float power; }; S Shine[2]; Texture2D Map;",
        "Tint");
    EXPECT_ERROR(UsageError, "test.fx has no parameter 'tint'; did you mean 'Tint'?",
                 shown.set("tint", Vec4(1)));
    EXPECT_ERROR(UsageError, "did you mean 'power'?", shown.set("Shine[0].powr", 1));
    EXPECT_ERROR(UsageError, "2 elements, and none at index 2", shown.set("Shine[2].power", 1));
    EXPECT_ERROR(UsageError, "is not a name such as", shown.set("Shine[x]", 1));
    EXPECT_ERROR(UsageError, "'Tint' is a float4, which cannot take a Vec3", shown.set("Tint", Vec3(1)));
    EXPECT_ERROR(UsageError, "cannot take a Matrix", shown.set("Tint", Matrix()));
    EXPECT_ERROR(UsageError, "cannot take a texture", shown.set("Tint", Texture()));
    EXPECT_ERROR(UsageError, "cannot take a number", shown.set("Map", 1));
    EXPECT_ERROR(UsageError, "cannot take 0.5", shown.set("Steps", Vec2(7, 0.5F)));
    EXPECT_ERROR(UsageError, "did you mean 'Show'?", shown.set_technique("Shown"));
    EXPECT_ERROR(UsageError, "did you mean 'DIFFUSE'?", shown.parameter_by_semantic("Difuse"));
    EXPECT_THAT(shown.parameter("Steps").numbers(), ElementsAre(1, 2));
    EXPECT_EQ(shown.parameter_by_semantic("Diffuse").declaration().name, "Tint");
}

TEST_F(Effects, ParametersMayChangeBetweenDrawsAndFramesOfOnePass) {
    const Effect shown = showing("float value;", "value");
    const EffectParameter value = shown.parameter("value");
    for ([[maybe_unused]] const hlsl::Pass& pass : shown.passes(context)) {
        for (int x = 0; x < 4; ++x) {
            if (x < 3) {
                value.set(10 + x);
            } else {
                device.end_frame();
            }
            context.set_scissor(Rect{x, 0, 1, 1});
            cover();
        }
    }
    EXPECT_EQ(Vec4(result(0).x, result(1).x, result(2).x, result(3).x), Vec4(10, 11, 12, 12));
}

TEST_F(Effects, PassesStackTheirStatesAndTheCallersComeBack) {
    const Effect layered = effect(R"(
        BlendState Add { BlendEnable[0] = true; SrcBlend = One; DestBlend = One; };
        float4 Shade(uniform float amount) : SV_Target { return amount; }
        technique10 Unused { pass { } }
        technique10 Layers {
            pass First { SetPixelShader(CompileShader(ps_4_0, Shade(1))); }
            pass Second { SetBlendState(Add, float4(0, 0, 0, 0), 0xFFFFFFFF); }
            pass Third { SetPixelShader(CompileShader(ps_4_0, Shade(10))); }
        })");
    layered.set_technique("Layers");
    const RenderState callers{.raster = {.cull = CullMode::none}};
    context.set_state(callers);
    EXPECT_EQ(run(layered).x, 12);
    EXPECT_EQ(context.state(), callers);
    cover();
    EXPECT_EQ(result().x, -1);

    for (const hlsl::Pass& pass : layered.passes(context)) {
        EXPECT_EQ(context.state().raster.cull, CullMode::none);
        EXPECT_ERROR(UsageError, "inside a loop", layered.set_technique(0));
        if (&pass == &pass_named(layered.technique(), "second")) {
            break;
        }
    }
    EXPECT_EQ(context.state(), callers);
}

TEST_F(Effects, AnnotationsAreFoundByNameInAnyLetterCase) {
    const Effect shown = showing("float Gloss < float UIMax = 8; >;", "Gloss");
    const auto& annotations = shown.data().parameters[0].annotations;
    EXPECT_THAT(annotation(annotations, "uimax").numbers, ElementsAre(8));
    EXPECT_EQ(find_annotation(annotations, "UIMin"), nullptr);
    EXPECT_ERROR(UsageError, "did you mean 'UIMax'?", annotation(annotations, "UIMin"));
}

TEST_F(Effects, ApplyLastsWithTheValuesOfItsMoment) {
    const Effect shown = showing("float value = 3;", "value");
    shown.apply(context);
    shown.set("value", 4);
    device.end_frame();
    cover();
    EXPECT_EQ(result().x, 3);
}

TEST_F(Effects, AContextCopiedInsideALoopCannotDraw) {
    Context copy(device);
    for ([[maybe_unused]] const hlsl::Pass& pass : showing("float value;", "value").passes(context)) {
        copy = context;
    }
    EXPECT_ERROR(UsageError, "copied inside a loop", copy.draw({.count = 3}));
}

TEST_F(Effects, ACloneHasItsOwnValuesAndAPoolSharesTheSharedOnes) {
    const Effect first = showing("shared float2 sky; float own = 1;", "float4(sky, own, 0)");
    const Effect second = showing("float4 padding; float own = 2; shared float2 sky;", "float4(sky, own, 0)");
    const EffectPool pool;
    first.join(pool);
    first.set("sky", Vec2(3, 4));
    second.join(pool);
    EXPECT_EQ(run(second), Vec4(3, 4, 2, 0));

    const Effect clone = first.clone();
    second.set("sky", Vec2(5, 6));
    second.set("own", 7);
    EXPECT_EQ(run(first), Vec4(5, 6, 1, 0));
    EXPECT_EQ(run(clone), Vec4(3, 4, 1, 0));
    EXPECT_ERROR(UsageError, "one type in", showing("shared float3 sky;", "0").join(pool));
}

} // namespace
} // namespace southpaw::test
