#include "shader_values/value_test.hpp"
#include "support/files.hpp"

#include <southpaw/assets/image_file.hpp>
#include <southpaw/render/canvas.hpp>
#include <southpaw/render/mesh.hpp>
#include <southpaw/render/scene.hpp>
#include <southpaw/render/shapes.hpp>

#include <fmt/core.h>

namespace southpaw::test {
namespace {

/// Draws a quad that fills a target of 4×4 floats.
class Drawing : public ValueTest {
protected:
    Drawing() { context.set_target({device, {.size = {4, 4}, .format = Format::rgba32_float}}); }

    void draw(const Effect& shown) {
        context.clear(Color{-1, -1, -1, -1});
        for ([[maybe_unused]] const hlsl::Pass& pass : shown.passes(context)) {
            quad.draw(context);
        }
        pixels = values_in<Vec4>(context.target().texture().read().bytes());
    }

    /// With the functions `VS` and `PS`.
    void draw(const std::string& source, std::string_view vertex_model, std::string_view pixel_model) {
        draw(effect(source + fmt::format("\ntechnique T {{ pass {{ VertexShader = compile vs_{} VS(); "
                                         "PixelShader = compile ps_{} PS(); }} }}",
                                         vertex_model, pixel_model)));
    }

    testing::AssertionResult shows(Vec4 expected, int x = 1, int y = 2, float tolerance = 1e-3F) const {
        const Vec4 actual = pixels.at(y * 4 + x);
        if (glm::all(glm::lessThanEqual(glm::abs(actual - expected), Vec4(tolerance)))) {
            return testing::AssertionSuccess();
        }
        return testing::AssertionFailure()
               << fmt::format("it shows {}, {}, {}, {}", actual.x, actual.y, actual.z, actual.w);
    }

    Mesh quad{device, shapes::screen()};
    std::vector<Vec4> pixels;
};

const std::string plain_vertices = "float4 VS(float4 p : POSITION) : POSITION { return p; }\n";
const std::string mapped_vertices = "void VS(inout float4 p : POSITION, inout float2 uv : TEXCOORD0) {}\n";

TEST_F(Drawing, PastedOperandsAreExpandedFirst) {
    check_everywhere({{"JOIN(value, NUMBER), JOIN(PREFIX, 2), JOIN(NUMBER, NUMBER)", {20, 20, 22}}}, {R"(
        #define JOIN(a, b) a##b
        #define NUMBER 2
        #define PREFIX value
        static const float value2 = 20, valueNUMBER = -1, PREFIX2 = -1;)"});
}

TEST_F(Drawing, IncludesAreFoundAsOnWindows) {
    const TempFolder folder;
    folder.write("Main.fx", "\xEF\xBB\xBF#include \"common\\DEEP\\inner.FXH\"\r\n" + plain_vertices +
                                "float4 PS() : COLOR { return float4(INNER, NEAR, OUTER, 1); }\r\n"
                                "technique T { pass { VertexShader = compile vs_2_0 VS(); PixelShader = "
                                "compile ps_2_0 PS(); } }");
    folder.write("Common/Deep/Inner.fxh",
                 "// caf\xE9 \xA9\r\n#include <..\\near.fxh>\r\n#include \"outer.fxh\"\r\n#define INNER 2");
    folder.write("Common/Near.fxh", "\xEF\xBB\xBF#define NEAR 3");
    folder.write("Outer.fxh", "/* \xFF\xFE */\n#define OUTER 4\n");
    draw(Effect::load(device, folder / "Main.fx"));
    EXPECT_TRUE(shows({2, 3, 4, 1}));
}

TEST_F(Drawing, ConstantsAreUniformsAndStaticsDeriveFromThem) {
    const Effect shown = effect(plain_vertices + R"(
        const float2 Direction = normalize(float2(3, 4));
        static const float Doubled = Direction.x * 2;
        static float Sum = Doubled + Direction.y;
        float4 PS() : COLOR { return float4(Direction, Doubled, Sum); }
        technique T { pass { VertexShader = compile vs_2_0 VS(); PixelShader = compile ps_2_0 PS(); } })");
    draw(shown);
    EXPECT_TRUE(shows({0.6, 0.8, 1.2, 2}));
    shown.set("Direction", Vec2(5, 7));
    draw(shown);
    EXPECT_TRUE(shows({5, 7, 10, 17}));
}

TEST_F(Drawing, WritingToAUniformChangesAPrivateCopy) {
    const Effect shown = effect(R"(
        float Level = 1; float List[2] = {10, 20};
        void raise() { Level += 1; }
        void VS(inout float4 p : POSITION, out float seen : TEXCOORD0) { Level *= 5; seen = Level; }
        float4 PS(float seen : TEXCOORD0) : COLOR {
            float before = Level; raise(); List[before] += 1;
            return float4(seen, before, Level, List[0] + List[1]);
        }
        technique T { pass { VertexShader = compile vs_3_0 VS(); PixelShader = compile ps_3_0 PS(); } pass Again {} })");
    draw(shown);
    EXPECT_TRUE(shows({5, 1, 2, 31}));
    EXPECT_THAT(shown.parameter("Level").numbers(), testing::ElementsAre(1));
}

TEST_F(Drawing, ShadersAndStatesAreChosenWhenThePassIsApplied) {
    const Effect shown = effect(plain_vertices + R"(
        int Count = 0; bool Bright = false; int Mask = 15; float Weights[2] = {3, 4};
        float4 PS(uniform int count, uniform float scale) : COLOR {
            float sum = 1;
            if (count > 0) sum += Weights[count - 1];
            if (count < 2) sum += Weights[count] * 10;
            return sum * scale;
        }
        float Scale = 1;
        PixelShader Shaders[] = {compile ps_2_0 PS(0, 1), compile ps_2_0 PS(1, 1), compile ps_2_0 PS(2, Scale * 2)};
        int chosen() { return min(Count + (Bright ? 1 : 0), 2); }
        technique T { pass { VertexShader = compile vs_2_0 VS(); PixelShader = (Shaders[chosen()]); ColorWriteEnable = (Mask & 7); } })");
    draw(shown);
    EXPECT_TRUE(shows({31, 31, 31, -1}));
    shown.set("Bright", true);
    shown.set("Mask", 9);
    draw(shown);
    EXPECT_TRUE(shows({44, -1, -1, -1}));
    shown.set("Count", 7);
    shown.set("Scale", 3);
    draw(shown);
    EXPECT_TRUE(shows({30, -1, -1, -1}));
}

TEST_F(Drawing, StagesLinkBySemanticInAnyOrderAndCase) {
    draw(R"(
        struct Inner { float2x2 grid : TexCoord4; float list[2] : Fancy; };
        void VS(inout float4 p : position0, out float a : texcoord1, out Inner inner, out float3 b : NORMAL, out float unread : TEXCOORD0) {
            a = 1; b = float3(2, 0, 0); unread = 9; inner.grid = float2x2(3, 4, 5, 6); inner.list[0] = 7; inner.list[1] = 8;
        }
        float4 PS(float last : FANCY1, float2 b : normal0, float2x2 grid : TEXCOORD4, float a : TEXCOORD1) : Color0 {
            return float4(a, b.x, grid[0][1] * 10 + grid[1][0], last);
        })",
         "3_0", "3_0");
    EXPECT_TRUE(shows({1, 2, 45, 8}));
}

TEST_F(Drawing, EachRegisterOfAVaryingMatrixIsAColumnUnlessItIsRowMajor) {
    for (const std::string_view model : {"3_0", "4_0"}) {
        draw(R"(
            void VS(inout float4 p : POSITION, out float2x2 a : TEXCOORD0, out row_major float2x2 b : TEXCOORD2) { a = b = float2x2(1, 2, 3, 4); }
            float4 PS(float2 column : TEXCOORD1, float2 row : TEXCOORD3) : COLOR { return float4(column, row); })",
             model, model);
        EXPECT_TRUE(shows({2, 4, 3, 4})) << model;
    }
}

TEST_F(Drawing, AnEntryPointMayReturnEarlyAndChangeItsInputs) {
    draw(mapped_vertices + R"(
        void PS(float2 uv : TEXCOORD0, out float4 color : COLOR) {
            uv = floor(uv * 4 + 0.25); color = 1;
            for (int i = 0; i < uv.y; ++i) { color.x += 10; if (i == uv.x) return; }
            color.y = 5;
        })",
         "3_0", "3_0");
    EXPECT_TRUE(shows({21, 1, 1, 1}, 1, 3));
    EXPECT_TRUE(shows({21, 5, 1, 1}, 3, 2));
}

TEST_F(Drawing, ColorsAreClampedBeforeModel3) {
    const std::string source = R"(
        void VS(inout float4 p : POSITION, out float4 a : COLOR0, out float4 b : COLOR1, out float4 c : TEXCOORD0) { a = 3; b = -2; c = 4; }
        float4 PS(float4 a : COLOR0, float4 b : COLOR1, float4 c : TEXCOORD0) : COLOR { return float4(a.x, b.y, c.z, a.w); })";
    for (const std::string_view model : {"1_1", "2_0"}) {
        draw(source, model, "2_0");
        EXPECT_TRUE(shows({1, 0, 4, 1})) << model;
    }
    draw(source, "3_0", "3_0");
    EXPECT_TRUE(shows({3, -2, 4, 3}));
}

TEST_F(Drawing, PixelCentresFollowTheShaderModel) {
    draw(mapped_vertices +
             "float4 PS(float2 p : VPOS, float2 uv : TEXCOORD0) : COLOR { return float4(p, uv * 4); }",
         "3_0", "3_0");
    EXPECT_TRUE(shows({1, 2, 1, 2}, 1, 2, 0.02F));
    EXPECT_TRUE(shows({0, 0, 0, 0}, 0, 0, 0.02F));
    EXPECT_TRUE(shows({3, 3, 3, 3}, 3, 3, 0.02F));
    draw(
        R"(void VS(float4 p : POSITION, inout float2 uv : TEXCOORD0, out float4 clip : SV_Position) { clip = p; }
            float4 PS(float4 p : SV_Position, float2 uv : TEXCOORD0) : SV_Target { return float4(p.xy, uv * 4); })",
        "4_0", "4_0");
    EXPECT_TRUE(shows({1.5, 2.5, 1.5, 2.5}));
}

TEST_F(Drawing, APassKeepsWhatItDoesNotSetAndNamesIgnoreCase) {
    draw(effect(R"(
        void VS(inout float4 p : POSITION, out float line : TEXCOORD0) { float point = 2; line = point; }
        float4 PS(float sample : TEXCOORD0, uniform float triangle) : COLOR { return sample * triangle; }
        TECHNIQUE T {
            Pass { vertexshader = compile vs_2_0 VS(); PIXELSHADER = compile ps_2_0 PS(1); }
            PASS { alphablendenable = TRUE; SRCBLEND = one; DestBlend = ONE; colorWriteEnable = Red | GREEN; }
            pass { PixelShader = compile ps_2_0 PS(10); }
        })"));
    EXPECT_TRUE(shows({24, 24, 2, 2}));
}

TEST_F(Drawing, Direct3D9HasNoUseForInfinityOrNegativeRoots) {
    check_on_gpu(
        {
            {"$0.0 * ($1.0 / $0.0), rsqrt($0.0) * $0.0, dot(float2($0.0, $2.0), float2(rcp($0.0), $3.0))",
             {0, 0, 6}},
            {"normalize(float3($0, $0, $0)), mad($0.0, log($0.0), $1.0), lerp($1.0, rcp($0.0), $0.0)",
             {0, 0, 0, 1, 1}},
            {"mul(float2($0, $1), float2x2(rcp($0.0), $2, $3, $4)), $0.0 / $0.0", {3, 4, 0}},
            {"pow($-2.0, $3.0), pow($-4.0, $0.5), rsqrt($-4.0), sqrt($-9.0), log2($-8.0), pow($0.0, $0.0)",
             {8, 2, 0.5, 3, 3, 1}},
        },
        {.direct3d9 = true});
}

TEST_F(Drawing, ChannelsThatATextureLacksReadAsOneInDirect3D9) {
    const auto read = [&](const Image& image, std::string_view model) {
        const Effect shown = effect(plain_vertices + fmt::format(R"(
            texture Map; sampler Reader = sampler_state {{ Texture = <Map>; }};
            float4 PS() : COLOR {{ return tex2D(Reader, 0.5); }}
            technique T {{ pass {{ VertexShader = compile vs_{0} VS(); PixelShader = compile ps_{0} PS(); }} }})",
                                                                 model));
        shown.set("Map", Texture(device, image));
        draw(shown);
    };
    const Image one({{1, 1}, Format::r32_float},
                    Bytes{std::byte{0}, std::byte{0}, std::byte{0}, std::byte{0x40}});
    const Image two({{1, 1}, Format::rg8}, Bytes{std::byte{51}, std::byte{102}});
    read(one, "2_0");
    EXPECT_TRUE(shows({2, 1, 1, 1}));
    read(two, "3_0");
    EXPECT_TRUE(shows({0.2, 0.4, 1, 1}));
    read(two, "4_0");
    EXPECT_TRUE(shows({0.2, 0.4, 0, 1}));

    // A DDS file of one texel in Direct3D 9's L8.
    std::array<std::uint32_t, 33> words{0x20534444, 124, 0x1007, 1, 1};
    std::ranges::copy(std::array{32, 0x20000, 0, 8, 0xFF, 0, 0, 0, 0x1000}, words.begin() + 19);
    words.back() = 153;
    read(decode_image(bytes_of(words).first(129), "grey.dds"), "2_0");
    EXPECT_TRUE(shows({0.6, 0.6, 0.6, 1}));
}

TEST_F(Drawing, APassWithOnlyAPixelShaderWorksOnTheCanvasAndOnMeshes) {
    const Effect swap = effect(R"(
        sampler Picture;
        float4 PS(float2 uv : TEXCOORD0, float4 tint : COLOR0) : COLOR { return tex2D(Picture, uv).bgra * tint; }
        technique T { pass { PixelShader = compile ps_2_0 PS(); } })");
    const Texture colors(device, four_colors());
    Canvas canvas(device, target);
    canvas.set_effect(swap);
    canvas.sprite(colors, {3, 4}, {.tint = {255, 100, 255}});
    EXPECT_TRUE(matches(picture(), [](int x, int y) {
        constexpr std::array<Rgba8, 4> swapped{blue, {0, 100, 0}, red, {255, 100, 255}};
        return x >= 3 && x < 5 && y >= 4 && y < 6 ? swapped[x - 3 + (y - 4) * 2] : black;
    }));

    context.set_target(target);
    context.clear(Color::black());
    swap.set("Picture", colors);
    swap.set("Picture", SamplerState::of(Filter::point, AddressMode::clamp));
    Scene scene(device, target);
    scene.set_camera(Camera::look_at({0, 0, -2}, {0, 0, 0}));
    scene.draw(Model(Mesh(device, shapes::box())), swap);
    const Image drawn = picture();
    EXPECT_EQ(drawn.at(6, 6), blue);
    EXPECT_EQ(drawn.at(9, 6), green);
    EXPECT_EQ(drawn.at(6, 9), red);
    EXPECT_EQ(drawn.at(0, 0), black);
}

TEST_F(Drawing, DiscardAndClipDropWholePixels) {
    draw(plain_vertices + R"(
        float odd(float x) { if (x == 3) discard; return x; }
        float4 PS(float2 p : VPOS) : COLOR {
            clip(float2(5, p.y - 1));
            for (int i = 0; i < p.x; ++i) { if (i == 1 && p.y == 2) discard; }
            return odd(p.x);
        })",
         "3_0", "3_0");
    for (int i = 0; i < 16; ++i) {
        const int x = i % 4;
        const int y = i / 4;
        const bool dropped = y == 0 || x == 3 || (x == 2 && y == 2);
        EXPECT_TRUE(shows(Vec4(glm::ivec4(dropped ? -1 : x)), x, y)) << x << ", " << y;
    }
}

TEST_F(Drawing, DerivativesSurviveNeighboursThatLeaveOrBranchAway) {
    draw(plain_vertices + R"(
        float4 PS(float2 p : VPOS) : COLOR {
            float2 inside = 0;
            if (p.x == 1) inside = float2(ddx(p.x * p.x), ddy(p.y * 5));
            clip(p.x == 1 && p.y == 2 ? 1 : -1);
            return float4(inside, ddx(p.x * 3), ddy(p.y * p.y));
        })",
         "3_0", "3_0");
    EXPECT_TRUE(shows({1, 5, 3, 5}));
}

TEST_F(Drawing, ModifiersChooseHowValuesAreInterpolated) {
    // w is 1 on the left and 3 on the right. Pixel 1 is 3/8 of the way across the screen and 1/6 in space.
    const std::string vertices = R"(
        struct Varyings {
            float4 position : SV_Position; float plain : A; noperspective float screen : B;
            centroid float inside : C; sample float sampled : D; nointerpolation float flat : E; int whole : F;
        };
        Varyings VS(float4 p : POSITION, float2 uv : TEXCOORD0, uint id : SV_VertexID) {
            Varyings v = {p * (1 + 2 * uv.x), uv.xxxx, id + 0.5, id - 7};
            return v;
        })";
    draw(vertices +
             "float4 PS(Varyings v) : SV_Target { return float4(v.plain, v.screen, v.inside, v.sampled); }",
         "5_0", "5_0");
    EXPECT_TRUE(shows({1 / 6.0, 0.375, 1 / 6.0, 1 / 6.0}));
    if (is_under_wine()) {
        GTEST_SKIP() << "Wine gives a pixel shader no SV_PrimitiveID";
    }
    draw(vertices + "float4 PS(Varyings v, uint id : SV_PrimitiveID) : SV_Target { return "
                    "float4(v.position.zw, v.flat, v.whole) + id * 100; }",
         "5_0", "5_0");
    // Flat values come from each triangle's first vertex.
    const int triangle = pixels[9].x > 50 ? 1 : 0;
    const auto first = static_cast<float>(quad.data().indices[triangle * 3]);
    EXPECT_TRUE(shows(Vec4(0.5, 4 / 3.0, first + 0.5F, first - 7) + Vec4(triangle == 1 ? 100 : 0)));
}

TEST_F(Drawing, FacesHaveASignOrATruth) {
    context.set_state({.raster = {.cull = CullMode::none}});
    for (const int side : {1, -1}) {
        const std::string vertices =
            fmt::format("float4 VS(float4 p : POSITION) : POSITION {{ p.x *= {}; return p; }}", side);
        draw(vertices + "float4 PS(float face : VFACE) : COLOR { return sign(face) * 2; }", "3_0", "3_0");
        EXPECT_TRUE(shows(Vec4(side > 0 ? 2 : -2)));
        draw(vertices + "float4 PS(bool front : SV_IsFrontFace) : SV_Target { return front; }", "4_0", "4_0");
        EXPECT_TRUE(shows(Vec4(side > 0)));
    }
}

TEST_F(Drawing, IdsCountFromZeroWhereverTheDrawStarts) {
    context.set_shader(compile("vs_4_0", R"(
        void main(uint vertex : SV_VertexID, uint instance : SV_InstanceID, out float4 p : SV_Position, out uint2 ids : IDS) {
            ids = uint2(vertex, instance);
            p = float4((ids + 0.5) * float2(0.5, -0.5) + float2(-1, 1), 0, 1);
        })"));
    context.set_shader(
        compile("ps_4_0", "float4 main(uint2 ids : IDS) : SV_Target { return float4(ids, 0, 1); }"));
    context.set_topology(Topology::points);
    context.clear(Color::transparent());
    context.draw({.count = 2, .first = 9, .instances = 3, .first_instance = 5});
    pixels = values_in<Vec4>(context.target().texture().read().bytes());
    EXPECT_TRUE(shows({0, 0, 0, 1}, 0, 0));
    EXPECT_TRUE(shows({1, 2, 0, 1}, 1, 2));
}

TEST_F(Drawing, DistancesClipAndCull) {
    const auto draw_with = [&](const std::string& cull) {
        draw(R"(void VS(float4 p : POSITION, out float4 clip : SV_Position, out float2 a : SV_ClipDistance0,
                        out float b : SV_ClipDistance1, out float c : SV_CullDistance) {
                    clip = p; a = float2(1, p.x + 0.5); b = p.y; c = )" +
                 cull + R"(; }
                float4 PS() : SV_Target { return 1; })",
             "4_0", "4_0");
    };
    draw_with("p.x");
    EXPECT_TRUE(shows(Vec4(1), 1, 1));
    EXPECT_TRUE(shows(Vec4(-1), 0, 1));
    EXPECT_TRUE(shows(Vec4(-1), 1, 2));
    draw_with("-1");
    EXPECT_TRUE(shows(Vec4(-1), 1, 1));
}

TEST_F(Drawing, PixelShadersWriteDepthAndSeveralTargets) {
    const auto texture = [&](Format format) { return Texture(device, {{4, 4}, format}, {.target = true}); };
    const RenderTarget several({{texture(Format::rgba32_float)}, {texture(Format::r32_float)}},
                               {texture(Format::depth32)});
    context.set_target(several);
    for (const auto& [color, depth, model] : {std::array{"COLOR", "DEPTH", "3_0"},
                                              {"SV_Target", "SV_Depth", "4_0"},
                                              {"SV_Target", "SV_DepthLessEqual", "5_0"}}) {
        draw(plain_vertices + fmt::format("float4 PS(out float4 second : {0}1, out float depth : {1}) : {0}0 "
                                          "{{ second = 7; depth = 0.25; return 3; }}",
                                          color, depth),
             model, model);
        EXPECT_TRUE(shows(Vec4(3))) << depth;
        EXPECT_EQ(values_in<float>(several.texture(1).read().bytes())[9], 7) << depth;
        EXPECT_EQ(values_in<float>(several.depth_texture().read().bytes())[9], 0.25F) << depth;
    }
}

TEST_F(Drawing, BlendFactorsMayComeFromASecondOutput) {
    context.set_target(target);
    context.clear(Color::white());
    effect(R"(
        BlendState Dual {
            BlendEnable[0] = true; SrcBlend = SRC1_ALPHA; DestBlend = INV_SRC1_COLOR; SrcBlendAlpha = ZERO; DestBlendAlpha = ONE;
        };
        float4 PS(out float4 second : SV_Target1) : SV_Target0 { second = float4(1, 0.8, 0, 0.4); return float4(1, 0, 0, 1); }
        technique10 T { pass { SetBlendState(Dual, float4(0, 0, 0, 0), ~0); SetPixelShader(CompileShader(ps_4_0, PS())); } })")
        .apply(context);
    cover();
    EXPECT_TRUE(is_near(picture().at(1, 2), {102, 51, 255}));
}

TEST_F(Drawing, CoverageIsReadAndWritten) {
    if (is_under_wine()) {
        GTEST_SKIP() << "Wine reads SV_Coverage as the bits of a float";
    }
    const RenderTarget samples(device, {.size = {4, 4}, .samples = 4});
    context.set_target(samples);
    context.clear(Color::black());
    use_pixel_shader(R"(float4 main(uint covered : SV_Coverage, out uint kept : SV_Coverage) : SV_Target {
                            kept = covered & 2; return float4(1, covered == 15, 0, 1); })");
    cover();
    EXPECT_TRUE(is_near(samples.texture().read().at(1, 2), {64, 64, 0}));
}

TEST_F(Drawing, AGeometryShaderPicksTheLayer) {
    const Texture layers(device, {.size = {1, 1}, .format = Format::r32_float, .layers = 3},
                         {.target = true});
    context.set_target(RenderTarget({{.texture = layers, .layers = 3}}));
    use_pixel_shader("float main(uint layer : SV_RenderTargetArrayIndex) : SV_Target { return layer + 10; }");
    context.set_shader(compile("gs_5_0", R"(
        struct Vertex { float4 position : SV_Position; uint layer : SV_RenderTargetArrayIndex; };
        [instance(2)] [maxvertexcount(3)]
        void main(triangle float4 corners[3] : SV_Position, uint instance : SV_GSInstanceID, inout TriangleStream<Vertex> stream) {
            for (int i = 0; i < 3; ++i) { Vertex v = {corners[i], instance * 2}; stream.Append(v); }
        })"));
    cover();
    EXPECT_THAT(values_in<float>(layers.read().bytes()), testing::ElementsAre(10, 0, 12));
}

} // namespace
} // namespace southpaw::test
