#include "support/gpu_test.hpp"

namespace southpaw::test {
namespace {

// The validation layers would fail any of these that reached the driver.
using Misuse = GpuTest;

TEST_F(Misuse, OfGeometry) {
    EXPECT_ERROR(UsageError, "needs a vertex shader", cover());
    context.set_shader(compile("vs_4_0", "float4 main(float4 p : POSITION) : SV_Position { return p; }"));
    EXPECT_ERROR(UsageError, "reads POSITION0, which the vertex layout does not have", cover());
    context.set_vertex_layout(VertexLayout({{8, {{"POSITION", Format::rg32_uint, 0}}}}));
    EXPECT_ERROR(UsageError, "as float, but the vertex layout stores it as rg32_uint", cover());
    context.set_vertex_layout(VertexLayout({{8, {{"POSITION", Format::rg32_float, 0}}}}));
    EXPECT_ERROR(UsageError, "24 bytes of vertex stream 0, which holds 0", cover());
    context.set_vertices(Buffer(device, 24));
    EXPECT_ERROR(UsageError, "32 bytes of vertex stream 0", context.draw({.count = 3, .first = 1}));
    EXPECT_ERROR(UsageError, "negative", context.draw({.count = -3}));
    context.set_indices(Buffer(device, 6), IndexType::uint16);
    EXPECT_ERROR(UsageError, "6 indices, but the index buffer holds 3", context.draw_indexed({.count = 6}));
    context.set_vertices(device.allocate(24).slice);
    device.end_frame();
    EXPECT_ERROR(UsageError, "after the end of its frame", cover());
    EXPECT_ERROR(UsageError, "no render target", Context(device).draw({.count = 3}));
}

TEST_F(Misuse, OfVertexLayouts) {
    EXPECT_ERROR(UsageError, "is there twice",
                 VertexLayout({{8, {{"A", Format::r32_float, 0}, {"a0", Format::r32_float, 4}}}}));
    EXPECT_ERROR(UsageError, "past the end", VertexLayout({{8, {{"A", Format::rgb32_float, 0}}}}));
    EXPECT_ERROR(UsageError, "not aligned", VertexLayout({{8, {{"A", Format::r32_float, 2}}}}));
}

TEST_F(Misuse, OfSlotsLeavesTheContextUsable) {
    use_pixel_shader("float4 a, b; Texture2D t; float4 main() : SV_Target { return a + b + t.Load(0); }");
    EXPECT_ERROR(UsageError, "(b0) needs a buffer", cover());
    context.set_constants(ShaderStage::pixel, 0, Vec4(1));
    EXPECT_ERROR(UsageError, "needs 32 bytes, but only 16", cover());
    context.set_constants(ShaderStage::pixel, 0, std::array{Vec4(0), Vec4(0)});
    cover();
    context.set_constants(ShaderStage::pixel, 0, std::array{Vec4(1, 0, 0, 1), Vec4(0)});
    context.set_texture(ShaderStage::pixel, 0, target.texture());
    EXPECT_ERROR(UsageError, "also the target of the draw", cover());
    context.set_texture(
        ShaderStage::pixel, 0,
        Texture(device, ImageDesc{.size = {1, 1}, .kind = ImageKind::cube, .layers = 6}, {.name = "sky"}));
    EXPECT_ERROR(UsageError, "'t' (t0) must be flat, but texture 'sky' is a cube", cover());
    context.set_texture(ShaderStage::pixel, 0,
                        Texture(device, ImageDesc{.size = {1, 1}, .format = Format::r32_uint}));
    EXPECT_ERROR(UsageError, "holds float", cover());
    EXPECT_ERROR(UsageError, "from t0 to t127", context.set_texture(ShaderStage::pixel, 128, {}));

    context.set_texture(ShaderStage::pixel, 0, {});
    cover();
    EXPECT_EQ(picture().at(0, 0), red);
}

TEST_F(Misuse, OfStagesThatDoNotFit) {
    use_pixel_shader("float4 main(float4 n : NORMAL) : SV_Target { return n; }");
    EXPECT_ERROR(UsageError, "reads NORMAL0, which test.hlsl:main does not write", cover());
    use_pixel_shader("uint4 main() : SV_Target { return 1; }");
    EXPECT_ERROR(UsageError, "writes uint to target 0, which is rgba8", cover());
}

TEST_F(Misuse, OfAnotherDevicesResources) {
    Device other(strict_device());
    const RenderTarget theirs(other, {.size = size});
    EXPECT_ERROR(UsageError, "another device", context.set_target(theirs));
    EXPECT_ERROR(UsageError, "another device", context.set_texture(ShaderStage::pixel, 0, theirs.texture()));
    EXPECT_ERROR(UsageError, "another device", RenderTarget({{target.texture()}}, {theirs.depth_texture()}));
    use_pixel_shader("float4 a; float4 main() : SV_Target { return a; }");
    context.set_constant_buffer(ShaderStage::pixel, 0, Buffer(other, 16, {.use = BufferUse::constants}));
    EXPECT_ERROR(UsageError, "another device", cover());
    context.set_constant_buffer(ShaderStage::pixel, 0, other.allocate(16, BufferUse::constants).slice);
    EXPECT_ERROR(UsageError, "another device", cover());
}

TEST_F(Misuse, OfResources) {
    const Texture plain(device, ImageDesc{.size = {4, 4}});
    EXPECT_ERROR(UsageError, "not made as a target", RenderTarget({{plain}}));
    EXPECT_ERROR(UsageError, "0x5", RenderTarget(device, {.size = {0, 5}}));
    EXPECT_ERROR(UsageError, "no targets of format bc1",
                 RenderTarget(device, {.size = size, .format = Format::bc1}));
    EXPECT_ERROR(UsageError, "is not a region", plain.write({.rect = {3, 0, 2, 1}}, Bytes(8)));
    EXPECT_ERROR(UsageError, "2 rows of 8 bytes", plain.write({.rect = {0, 0, 2, 2}}, Bytes(15)));
    EXPECT_ERROR(UsageError, "past the end", Buffer(device, 8).write(6, Bytes(3)));
    EXPECT_ERROR(UsageError, "immutable", Buffer(device, 8, {.immutable = true}).write(0, Bytes(3)));
    EXPECT_ERROR(UsageError, "several mips",
                 Texture(device, ImageDesc{.size = {3, 3}, .format = Format::depth16, .mips = 2}).read());
    EXPECT_ERROR(UsageError, "0 bytes", Buffer(device, 0));
    EXPECT_ERROR(UsageError, "Texture is empty", Texture().size());
    EXPECT_ERROR(UsageError, "viewport", context.set_viewport(Viewport{}));
}

TEST_F(Misuse, FilteringAndBlendingAreCheckedAgainstWhatTheFormatSupports) {
    // Most adapters can do both, so the device is made to believe otherwise.
    auto& adapter = const_cast<AdapterInfo&>(device.adapter());
    adapter.formats[static_cast<int>(Format::r32_float)].filter = false;
    adapter.formats[static_cast<int>(Format::rgba8)].blend = false;
    use_pixel_shader(R"(
        Texture2D loaded : register(t0), colors : register(t1), heights : register(t2);
        SamplerState smooth : register(s0), sharp : register(s3);
        float4 main() : SV_Target { return loaded.Load(0) + colors.Sample(smooth, 0) + heights.Sample(sharp, 0); })");
    const Texture floats(device, ImageDesc{.size = {2, 2}, .format = Format::r32_float});
    context.set_texture(ShaderStage::pixel, 0, floats);
    context.set_texture(ShaderStage::pixel, 1, Texture(device, Image({1, 1}, green)));
    context.set_texture(ShaderStage::pixel, 2, floats);
    EXPECT_ERROR(UsageError, "cannot filter r32_float; make all three filters of s3 point", cover());

    context.set_sampler(ShaderStage::pixel, 3, SamplerState::of(Filter::point, AddressMode::clamp));
    cover();
    EXPECT_EQ(picture().at(0, 0), green);
    context.set_state({.blend = BlendState::add()});
    EXPECT_ERROR(UsageError, "cannot blend into a target of format rgba8", cover());
}

} // namespace
} // namespace southpaw::test
