#include "gpu/colored_drawing.hpp"

#include <southpaw/gpu/gpu_timer.hpp>

#include <fmt/core.h>

namespace southpaw::test {
namespace {

using Drawing = ColoredDrawing;

TEST_F(Drawing, YIsUpAndClockwiseIsFront) {
    draw({{{-1, 1, 0}, red}, {{0, 1, 0}, red}, {{-1, 0, 0}, red}});
    draw({{{1, -1, 0}, green}, {{1, 0, 0}, green}, {{0, -1, 0}, green}});
    // A centre that lies on a right-hand edge is outside, by the top-left rule.
    EXPECT_TRUE(matches(picture(), [](int x, int y) { return x + y < 7 ? red : black; }));
}

TEST_F(Drawing, NearerWinsAndDepthIsClearedAlone) {
    fill(red, 0.3F);
    fill(green, 0.6F);
    EXPECT_EQ(picture().at(5, 5), red);
    context.clear({.depth = 0.7F});
    fill(blue, 0.8F);
    EXPECT_EQ(picture().at(5, 5), red);
    fill(green, 0.7F - 0.01F);
    EXPECT_EQ(picture().at(5, 5), green);
}

TEST_F(Drawing, TranslucentDrawingLeavesAnOpaqueTargetOpaque) {
    context.set_state({.blend = BlendState::alpha()});
    fill({255, 255, 255, 128});
    EXPECT_TRUE(is_near(picture().at(0, 0), {128, 128, 128, 255}));
}

TEST_F(Drawing, StencilMasksLaterDraws) {
    context.set_state({.stencil = {.test = true, .reference = 7, .front = {.pass = StencilOp::replace}}});
    context.set_scissor(Rect{-5, 2, 9, 100});
    fill(red);
    context.set_scissor({});
    context.set_state({.stencil = {.test = true, .reference = 7, .front = {.compare = Compare::not_equal}}});
    fill(green);
    EXPECT_TRUE(matches(picture(), [](int x, int y) { return x < 4 && y >= 2 ? red : green; }));
}

TEST_F(Drawing, TheViewportIsMeasuredFromTheTopLeft) {
    context.set_viewport(Viewport{2, 3, 4, 5});
    fill(red);
    EXPECT_TRUE(
        matches(picture(), [](int x, int y) { return x >= 2 && x < 6 && y >= 3 && y < 8 ? red : black; }));
}

TEST_F(Drawing, IndicesOfBothSizesTakeAFirstIndexAndABaseVertex) {
    const Vertices vertices{{},
                            {{-1, 1, 0}, red},
                            {{3, 1, 0}, red},
                            {{-1, -3, 0}, red},
                            {{-1, 1, 0}, blue},
                            {{3, 1, 0}, blue},
                            {{-1, -3, 0}, blue}};
    context.set_vertices(Buffer(device, bytes_of(vertices)));
    context.set_indices(Buffer(device, bytes_of(std::array<std::uint16_t, 4>{9, 0, 1, 2})),
                        IndexType::uint16);
    context.draw_indexed({.count = 3, .first = 1, .base_vertex = 1});
    EXPECT_EQ(picture().at(8, 8), red);
    context.set_indices(Buffer(device, bytes_of(std::array<std::uint32_t, 3>{4, 5, 6})), IndexType::uint32);
    context.draw_indexed({.count = 3});
    EXPECT_EQ(picture().at(8, 8), blue);
}

TEST_F(Drawing, ABufferWriteFallsBetweenTheDrawsAroundIt) {
    const Buffer buffer(device, bytes_of(covering(red, 0)));
    context.set_vertices(buffer);
    context.draw({.count = 3});
    buffer.write(0, bytes_of(Vertices{{{0, 1, 0}, blue}, {{3, 1, 0}, blue}, {{0, -9, 0}, blue}}));
    context.draw({.count = 3});
    EXPECT_TRUE(matches(picture(), [](int x, int) { return x < 8 ? red : blue; }));
    EXPECT_EQ(values_in<VertexColor>(buffer.read())[2].color, blue);
}

TEST_F(Drawing, MultisampledEdgesAreBlendedAndCanBeSampled) {
    const RenderTarget smooth(device, {.size = size, .samples = 32});
    ASSERT_GE(smooth.samples(), 4);
    context.set_target(smooth);
    context.clear(Color::black());
    draw({{{-1, 1, 0}, white}, {{1, 0.7F, 0}, white}, {{-1, -1, 0}, white}});

    context.set_target(target);
    use_pixel_shader(
        "Texture2D t; float4 main(float4 p : SV_Position) : SV_Target { return t.Load(int3(p.xy, 0)); }");
    context.set_texture(ShaderStage::pixel, 0, smooth.texture());
    cover();
    const Image result = picture();
    EXPECT_GE(count_pixels(result, [](Rgba8 p) { return p.r > 20 && p.r < 235; }), 16);
    EXPECT_TRUE(matches(result, smooth.texture().read()));
}

TEST_F(Drawing, AStateSeenBeforeCompilesNothing) {
    for (int round = 0; round < 6; ++round) {
        context.set_state({.blend = round % 2 == 0 ? BlendState::alpha() : BlendState{},
                           .stencil = {.reference = static_cast<std::uint8_t>(round)}});
        fill(red);
    }
    EXPECT_EQ(device.stats().pipelines, 2U);
    EXPECT_EQ(device.stats().passes, 1U);
}

TEST_F(GpuTest, WarmingUpCompilesThePipelineAndDrawsNothing) {
    use_pixel_shader("float4 main() : SV_Target { return 1; }");
    context.warm_up();
    EXPECT_EQ(device.stats().pipelines, 1U);
    EXPECT_EQ(picture().at(0, 0), (Rgba8{0, 0, 0, 255}));
    cover();
    EXPECT_EQ(device.stats().pipelines, 1U);
    EXPECT_EQ(picture().at(0, 0), (Rgba8{255, 255, 255, 255}));
}

TEST_F(GpuTest, ABufferThatStaysBoundFollowsANewStride) {
    context.set_shader(compile(
        "vs_4_0",
        "float4 main(float x : POSITION) : SV_Position { return float4(x / 8 - 0.9375, 0.9375, 0, 1); }"));
    context.set_shader(compile("ps_4_0", "float4 main() : SV_Target { return 1; }"));
    context.set_topology(Topology::points);
    context.set_vertices(Buffer(device, bytes_of(std::array{0.0F, 3.0F, 7.0F, 9.0F})));
    for (const std::size_t stride : {4, 8}) {
        context.set_vertex_layout(
            VertexLayout(std::vector{VertexStream{stride, {{"POSITION", Format::r32_float, 0}}}}));
        context.draw({.count = 1, .first = 1});
    }
    EXPECT_TRUE(
        matches(picture(), [](int x, int y) { return y == 0 && (x == 3 || x == 7) ? white : black; }));
}

TEST_F(GpuTest, APartOfABufferOfConstantsIsWrittenBetweenDraws) {
    use_pixel_shader("float4 color; float4 main() : SV_Target { return color; }");
    const Buffer constants(device, bytes_of(std::array{1.0F, 0.0F, 0.0F, 1.0F}),
                           {.use = BufferUse::constants});
    context.set_constant_buffer(ShaderStage::pixel, 0, constants);
    cover();
    constants.write(4, bytes_of(std::array{1.0F, 1.0F}));
    context.set_scissor(Rect{0, 0, 16, 1});
    cover();
    EXPECT_TRUE(matches(picture(), [](int /*x*/, int y) { return y == 0 ? white : red; }));
}

TEST_F(Drawing, TrianglesAreCountedByTopologyAndInstances) {
    const Vertices vertices(6);
    context.set_vertices(device.upload(bytes_of(vertices)));
    for (const auto& [topology, triangles] : {std::pair(Topology::triangles, 2U),
                                              {Topology::triangle_strip, 4U},
                                              {Topology::triangle_fan, 4U},
                                              {Topology::lines, 0U}}) {
        const std::uint64_t before = device.stats().triangles;
        context.set_topology(topology);
        context.draw({.count = 6, .instances = 3});
        EXPECT_EQ(device.stats().triangles - before, 3 * triangles);
    }
}

TEST_F(Drawing, ContextsDoNotDisturbEachOther) {
    Context other = context;
    context.set_scissor(Rect{0, 0, 8, 16});
    fill(red);
    other.draw_vertices(covering(blue));
    context.draw({.count = 3});
    EXPECT_TRUE(matches(picture(), [](int x, int) { return x < 8 ? red : blue; }));
}

TEST_F(Drawing, EachTopologyJoinsItsVerticesInItsOwnWay) {
    // The centres of four pixels, clockwise round a square.
    const auto at = [](int x, int y) {
        return VertexColor{{(Vec2(x, y) + 0.5F) / Vec2(8, -8) + Vec2(-1, 1), 0}};
    };
    const Vertices square{at(2, 2), at(12, 2), at(12, 12), at(2, 12)};
    const auto lit = [&](Topology topology) {
        context.clear(Color::black());
        context.set_state({.raster = {.cull = CullMode::none}});
        context.set_topology(topology);
        draw(square);
        const Image image = picture();
        std::string found;
        for (const auto& [x, y] : {std::pair(2, 12), {7, 2}, {12, 7}, {10, 7}, {4, 7}, {7, 10}}) {
            found += image.at(x, y) == white ? '#' : '.';
        }
        return found;
    };
    EXPECT_EQ(lit(Topology::points), "#.....");
    EXPECT_EQ(lit(Topology::lines).substr(1), "#....");
    EXPECT_EQ(lit(Topology::line_strip).substr(1), "##...");
    EXPECT_EQ(lit(Topology::triangles), ".#.#..");
    EXPECT_EQ(lit(Topology::triangle_strip), ".#.#.#");
    EXPECT_EQ(lit(Topology::triangle_fan), ".#.###");
}

TEST_F(Drawing, AFanTakesIndicesFromAnyBufferAndKeepsItsWinding) {
    const Vertices corners{{}, {{-1, 1, 0}, red}, {{1, 1, 0}, red}, {{1, -1, 0}, red}, {{-1, -1, 0}, red}};
    context.set_topology(Topology::triangle_fan);
    context.draw_vertices(corners, std::array<std::uint16_t, 4>{3, 4, 1, 2});
    EXPECT_EQ(count_pixels(picture(), red), 256);

    context.clear(Color::black());
    context.set_vertices(Buffer(device, bytes_of(corners), {.immutable = true}));
    context.set_indices(Buffer(device, bytes_of(std::array<std::uint32_t, 6>{9, 9, 0, 1, 2, 3})).slice(4, 20),
                        IndexType::uint32);
    context.draw_indexed({.count = 4, .first = 1, .base_vertex = 1});
    EXPECT_EQ(count_pixels(picture(), red), 256);
}

TEST_F(Drawing, AttributesOfEachKindOfFormatArriveAsTheirValues) {
    struct Case {
        Format format;
        const char* type;
        std::vector<std::uint32_t> words;
        Rgba8 expected;
    };
    const std::vector<Case> cases{{Format::bgra8, "float4", {Bgra8(Rgba8(1, 2, 3, 4)).argb}, {1, 2, 3, 4}},
                                  {Format::rg16_float, "float4", {0x3C003400}, {64, 255, 0, 255}},
                                  {Format::rg16, "float4", {0x3333FFFF}, {255, 51, 0, 255}},
                                  {Format::rgba8_snorm, "float4", {0x7F81407F}, {255, 129, 0, 255}},
                                  {Format::rgb10a2, "float4", {0x400003FF}, {255, 0, 0, 85}},
                                  {Format::rgba8_uint, "uint4", {0x01000100}, {0, 255, 0, 255}},
                                  {Format::rg16_sint, "int4", {0xFFFF0001}, {255, 0, 0, 255}}};
    for (const Case& test : cases) {
        context.set_shader(compile(
            "vs_4_0", fmt::format("void main(float4 p : POSITION, {} v : VALUE, out float4 o : SV_Position, "
                                  "out float4 c : COLOR) {{ o = p; c = v; }}",
                                  test.type)));
        context.set_vertex_layout(
            VertexLayout({VertexColor::layout().streams()[0], {4, {{"VALUE", test.format, 0}}, true}}));
        context.set_vertices(device.upload(bytes_of(covering(black))), 0);
        context.set_vertices(device.upload(bytes_of(test.words)), 1);
        cover();
        EXPECT_TRUE(is_near(middle(), test.expected)) << format_info(test.format).name;
    }
}

TEST_F(Drawing, ATimerGivesTheLatestFinishedSpanWithoutWaiting) {
    GpuTimer timer(device);
    EXPECT_ERROR(UsageError, "not running", timer.stop());
    for (int frame = 0; frame < 5; ++frame) {
        timer.start();
        fill(red);
        timer.stop();
        EXPECT_EQ(timer.milliseconds().has_value(), frame >= 2);
        device.end_frame();
    }
    EXPECT_GT(timer.milliseconds(), 0);
}

TEST_F(GpuTest, InstancesReadTheirOwnStreamAndMissingComponentsAreDefaults) {
    context.set_shader(compile("vs_4_0", R"(
        void main(float4 p : POSITION, float4 shift : SHIFT3, out float4 o : SV_Position, out float4 c : COLOR) {
            o = p + float4(shift.x, 0, 0, 0);
            c = shift.wzyw;
        })"));
    context.set_shader(
        compile("ps_4_0", "float4 main(float4 p : SV_Position, float4 c : COLOR) : SV_Target { return c; }"));
    context.set_vertex_layout(VertexLayout(
        {{8, {{"POSITION", Format::rg32_float, 0}}}, {4, {{"SHIFT3", Format::r32_float, 0}}, true}}));
    context.set_vertices(
        device.upload(bytes_of(std::vector<Vec2>{{-1, 1}, {-0.75F, 1}, {-1, -1}, {-0.75F, -1}})), 0);
    context.set_vertices(device.upload(bytes_of(std::array{0.0F, 0.5F, 1.5F})), 1);
    context.set_topology(Topology::triangle_strip);
    context.draw({.count = 4, .instances = 2, .first_instance = 1});
    EXPECT_TRUE(matches(picture(), [](int x, int) { return x / 2 == 2 || x / 2 == 6 ? red : black; }));
}

TEST_F(GpuTest, StagesLinkBySemanticWhateverTheirOrder) {
    context.set_shader(compile("vs_4_0", R"(
        void main(uint id : SV_VertexID, out float a : Alpha, out float unread : UNREAD, out float2 b : BETA2, out float4 o : SV_Position) {
            o = float4(id == 1 ? 3 : -1, id == 2 ? -3 : 1, 0, 1);
            a = 0.2; unread = 9; b = float2(0.4, 0.6);
        })"));
    context.set_shader(compile(
        "ps_4_0", "float4 main(float2 b : beta2, float a : ALPHA0) : SV_Target { return float4(a, b, 1); }"));
    cover();
    EXPECT_EQ(picture().at(3, 3), Rgba8(51, 102, 153));
}

TEST_F(GpuTest, TargetsThatThePixelShaderLeavesOutAreKept) {
    const auto make = [&] { return Texture(device, Image(size, green), {.target = true}); };
    const RenderTarget three({{make()}, {make()}, {make()}});
    use_pixel_shader(
        R"(void main(out float4 a : SV_Target0, out float4 c : SV_Target2, out float4 d : SV_Target3) {
                            a = float4(1, 0, 0, 1); c = float4(0, 0, 1, 1); d = 1; })");
    context.set_target(three);
    cover();
    EXPECT_EQ(three.texture(0).read().at(1, 1), red);
    EXPECT_EQ(three.texture(1).read().at(1, 1), green);
    EXPECT_EQ(three.texture(2).read().at(1, 1), blue);
}

TEST_F(GpuTest, EachDrawSeesItsOwnConstantsAndTheyLastAcrossFrames) {
    use_pixel_shader("cbuffer A : register(b13) { float3 color; }; float4 main() : SV_Target { return "
                     "float4(color, 1); }");
    for (int x = 0; x < size.width; ++x) {
        context.set_scissor(Rect{x, 0, 1, 8});
        context.set_constants(ShaderStage::pixel, 13, Vec3(static_cast<float>(x) / 255, 0, 1));
        cover();
    }
    for (int frame = 0; frame < 5; ++frame) {
        device.upload(Bytes(4096), BufferUse::constants);
        device.end_frame();
    }
    context.set_scissor(Rect{0, 8, 16, 8});
    cover();
    EXPECT_TRUE(matches(
        picture(), [](int x, int y) { return Rgba8(static_cast<std::uint8_t>(y < 8 ? x : 15), 0, 255); }));
}

TEST_F(GpuTest, AnyChangeOfAnySlotReachesTheNextDraw) {
    // The encoder tracks b0, t8 and t24 as one, and gathers small constants but not large ones.
    const std::string inputs =
        "cbuffer A : register(b0) { float a; }; cbuffer B : register(b5) { float b[80]; };"
        "Texture2D c : register(t8); Texture2D d : register(t24);";
    const std::array shaders{
        compile("ps_4_0",
                inputs +
                    "float4 main() : SV_Target { return float4(a, b[79], c.Load(0).r + d.Load(0).r, 1); }"),
        compile("ps_4_0", inputs + "float4 main() : SV_Target { return float4(0, a, d.Load(0).r, 1); }")};
    use_pixel_shader("float4 main() : SV_Target { return 0; }");
    std::mt19937 random(1);
    std::array<std::uint8_t, 4> values{};
    const auto change = [&](std::size_t which) {
        const auto value = values[which] = static_cast<std::uint8_t>(random() % 128);
        const std::vector<Vec4> numbers(which == 0 ? 1 : 80, Vec4(static_cast<float>(value) / 255));
        const int slot = std::array{0, 5, 8, 24}[which];
        if (which >= 2) {
            context.set_texture(ShaderStage::pixel, slot, Texture(device, Image({1, 1}, Rgba8(value, 0, 0))));
        } else if (random() % 2 == 0) {
            context.set_constant_bytes(ShaderStage::pixel, slot, bytes_of(numbers));
        } else {
            context.set_constant_buffer(ShaderStage::pixel, slot,
                                        device.upload(bytes_of(numbers), BufferUse::constants));
        }
    };
    std::ranges::for_each(std::array{0, 1, 2, 3}, change);
    Image expected(size, black);
    for (int i = 0; i < size.width * size.height; ++i) {
        const bool is_full = random() % 8 != 0;
        change(random() % 16 == 0 ? 2 + random() % 2 : random() % 2);
        context.set_shader(shaders[is_full ? 0 : 1]);
        context.set_scissor(Rect{i % size.width, i / size.width, 1, 1});
        cover();
        const auto [a, b, c, d] = values;
        expected.pixels()[i] = is_full ? Rgba8(a, b, static_cast<std::uint8_t>(c + d)) : Rgba8(0, a, d);
    }
    EXPECT_TRUE(matches(picture(), expected));
}

TEST_F(Drawing, AFanBetweenIndexedDrawsLeavesTheirIndicesAlone) {
    const Vertices corners{{{-1, 1, 0}, red}, {{1, 1, 0}, red}, {{1, -1, 0}, red}, {{-1, -1, 0}, red}};
    context.set_vertices(Buffer(device, bytes_of(corners)));
    context.set_indices(Buffer(device, bytes_of(std::array<std::uint16_t, 3>{0, 2, 3})), IndexType::uint16);
    context.set_topology(Topology::triangle_fan);
    context.draw({.count = 3});
    context.set_topology(Topology::triangles);
    context.draw_indexed({.count = 3});
    EXPECT_EQ(count_pixels(picture(), red), 256);
}

TEST_F(GpuTest, AWrittenTextureIsReadBackOnlyInAFormatThatAllowsIt) {
    if (device.adapter().backend != Backend::vulkan) {
        GTEST_SKIP() << "Direct3D 11 leaves it to the driver";
    }
    const auto run = [&](Format format, const std::string& statement) {
        context.set_shader(
            compile("cs_5_0", "RWTexture2D<float> t; [numthreads(1, 1, 1)] void main() {" + statement + "}"));
        const Texture texture(device, ImageDesc{.size = {1, 1}, .format = format}, {.writable = true});
        context.set_writable(ShaderStage::compute, 0, texture);
        context.dispatch(1, 1, 1);
        return texture.read();
    };
    EXPECT_EQ(values_in<float>(run(Format::r32_float, "t[uint2(0, 0)] += 2;").bytes()), std::vector{2.0F});
    EXPECT_EQ(run(Format::rgba8, "t[uint2(0, 0)] = 1;").at(0, 0).r, 255);
    EXPECT_ERROR(UsageError, "one channel of 32 bits", run(Format::rgba8, "t[uint2(0, 0)] += 2;"));
}

TEST_F(GpuTest, MoreSlotsThanCanBePushedStillBind) {
    // Under Wine, OpenGL gives a stage only 32 textures.
    const int count = device.adapter().backend == Backend::vulkan ? 40 : 31;
    std::string declarations;
    std::string sum;
    for (int i = 0; i < count; ++i) {
        declarations += fmt::format("Texture2D t{0} : register(t{1});", i, 127 - i);
        sum += fmt::format("t{}.Load(0) + ", i);
        context.set_texture(ShaderStage::pixel, 127 - i,
                            Texture(device, Image({1, 1}, Rgba8(1, static_cast<std::uint8_t>(i % 3), 0))));
    }
    use_pixel_shader(declarations + "float4 bias; float4 main() : SV_Target { return " + sum + "bias; }");
    for (int draw = 1; draw <= 200; ++draw) {
        context.set_constants(ShaderStage::pixel, 0, Color::rgb(0, 0, draw));
        cover();
    }
    EXPECT_EQ(picture().at(0, 0),
              Rgba8(static_cast<std::uint8_t>(count), static_cast<std::uint8_t>(count - 1), 200));
}

} // namespace
} // namespace southpaw::test
