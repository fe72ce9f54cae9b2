#include "support/gpu_test.hpp"

#include <algorithm>
#include <numeric>

// Geometry and compute shaders, and the resources that shaders write.
namespace southpaw::test {
namespace {

constexpr ShaderStage compute = ShaderStage::compute;

using Stages = GpuTest;

TEST_F(Stages, AGeometryShaderGrowsAPointAndPicksItsLayer) {
    const Texture layers(device, ImageDesc{.size = size, .layers = 2}, {.target = true});
    context.set_target(RenderTarget({{.texture = layers, .layers = 2}}));
    context.set_shader(compile("vs_4_0", "float3 main() : TINT { return float3(0, 1, 0); }"));
    context.set_shader(compile("gs_4_0", R"(
        struct Corner { float4 position : SV_Position; float4 color : COLOR; uint layer : SV_RenderTargetArrayIndex; };
        [maxvertexcount(3)] void main(point float3 tint[1] : TINT, inout TriangleStream<Corner> corners) {
            for (int i = 0; i < 3; ++i) {
                Corner corner = {float4(i == 1 ? 3 : -1, i == 2 ? -3 : 1, 0, 1), float4(tint[0], 1), 1};
                corners.Append(corner);
            }
        })"));
    context.set_shader(compile("ps_4_0", "float4 main(float4 c : COLOR) : SV_Target { return c; }"));
    EXPECT_ERROR(UsageError, "another kind of primitive", cover());
    context.set_topology(Topology::points);
    context.draw({.count = 1});
    const std::vector<Rgba8> texels = values_in<Rgba8>(layers.read().bytes());
    EXPECT_EQ(texels.front(), Rgba8(0, 0, 0, 0));
    EXPECT_EQ(std::ranges::count(texels, green), 256);
}

TEST_F(Stages, EachDispatchSeesWhatTheOneBeforeWrote) {
    std::vector<std::uint32_t> numbers(256);
    std::iota(numbers.begin(), numbers.end(), 0);
    std::array buffers{Buffer(device, bytes_of(numbers), {.writable = true}),
                       Buffer(device, 1024, {.writable = true})};
    context.set_shader(compile("cs_5_0", R"(
        StructuredBuffer<uint> before; RWByteAddressBuffer after;
        [numthreads(64, 1, 1)] void main(uint i : SV_DispatchThreadID) { after.Store(i * 4, before[(i + 1) % 256] + 1); })"));
    for (int step = 0; step < 10; ++step) {
        context.set_buffer(compute, 0, buffers[step % 2]);
        context.set_writable(compute, 0, buffers[1 - step % 2]);
        context.dispatch(4);
    }
    const auto result = values_in<std::uint32_t>(buffers[0].read());
    for (std::uint32_t i = 0; i < 256; ++i) {
        ASSERT_EQ(result[i], (i + 10) % 256 + 10);
    }
    context.set_writable(compute, 0, Buffer(device, 16));
    EXPECT_ERROR(UsageError, "was not made writable", context.dispatch(1));
    EXPECT_ERROR(UsageError, "0 to 65535", context.dispatch(70'000));
}

TEST_F(Stages, AComputedTextureIsDrawnFromATypedBuffer) {
    const Texture computed(device, ImageDesc{.size = size}, {.writable = true});
    context.set_shader(compile("cs_5_0", R"(
        Buffer<float4> palette; RWTexture2D<unorm float4> picture : register(u3);
        [numthreads(8, 8, 1)] void main(uint2 at : SV_DispatchThreadID) { picture[at] = palette[at.y / 8 * 2 + at.x / 8]; })"));
    context.set_buffer(compute, 0, Buffer(device, four_colors().bytes(), {.format = Format::rgba8}));
    context.set_writable(compute, 3, computed);
    context.dispatch(2, 2);

    use_pixel_shader("Texture2D t; float4 main(float4 p : SV_Position) : SV_Target { return t[p.xy]; }");
    context.set_texture(ShaderStage::pixel, 0, computed);
    cover();
    EXPECT_TRUE(matches(picture(), [](int x, int y) { return four_colors().at(x / 8, y / 8); }));
}

TEST_F(Stages, APixelShaderAppendsToABufferWithACounter) {
    const Buffer list(device, 4 * 600, {.writable = true});
    use_pixel_shader(R"(AppendStructuredBuffer<uint> list : register(u1);
                        float4 main(float4 p : SV_Position) : SV_Target { list.Append(uint(p.x)); return 1; })");
    context.set_writable(ShaderStage::pixel, 1, list);
    list.set_counter(8);
    cover();
    cover();
    EXPECT_EQ(list.read_counter(), 520U);
    EXPECT_EQ(std::ranges::count(values_in<std::uint32_t>(list.read()), 15U), 32);
}

TEST_F(Stages, StructuresAreCountedReadAndAddedToInAnyRangeOfAnyBuffer) {
    std::vector<std::uint32_t> numbers(76);
    std::iota(numbers.begin(), numbers.end(), 0);
    const Buffer sums(device, 256 + 24, {.writable = true});
    const Buffer stack(device, bytes_of(numbers), {.writable = true});
    stack.set_counter(5);
    context.set_shader(compile("cs_5_0", R"(
        struct Three { uint a, b, c; };
        StructuredBuffer<Three> given : register(t0);
        RWStructuredBuffer<Three> sums : register(u2); ConsumeStructuredBuffer<uint> stack : register(u5);
        [numthreads(4, 1, 1)] void main(uint i : SV_DispatchThreadID) {
            uint count, stride;
            given.GetDimensions(count, stride);
            sums[0].c = count;
            InterlockedAdd(sums[1].b, given[i].c);
            InterlockedAdd(sums[1].c, stack.Consume());
        })"));
    context.set_buffer(compute, 0, device.upload(bytes_of(numbers)).slice(256, 48));
    context.set_writable(compute, 2, sums.slice(256, 24));
    context.set_writable(compute, 5, stack);
    context.dispatch(1);
    EXPECT_THAT(values_in<std::uint32_t>(std::span<const std::byte>(sums.read()).subspan(256)),
                testing::ElementsAre(0, 0, 4, 0, 66 + 69 + 72 + 75, 4 + 3 + 2 + 1));
    EXPECT_EQ(stack.read_counter(), 1U);
}

TEST_F(Stages, WhatAShaderWritesCannotBeBoundElsewhere) {
    const Buffer buffer(device, 512, {.writable = true});
    context.set_shader(compile("cs_5_0", R"(
        ByteAddressBuffer before; RWByteAddressBuffer one, other;
        [numthreads(1, 1, 1)] void main() { one.Store(0, before.Load(0)); other.Store(0, 1); })"));
    context.set_buffer(compute, 0, buffer.slice(0, 256));
    context.set_writable(compute, 0, buffer.slice(256, 256));
    context.set_writable(compute, 1, Buffer(device, 4, {.writable = true}));
    EXPECT_ERROR(UsageError, "'before' (t0) is a buffer that a shader also writes, as 'one'",
                 context.dispatch(1));
    context.set_buffer(compute, 0, Buffer(device, 4));
    context.set_writable(compute, 1, buffer);
    EXPECT_ERROR(UsageError, "also writes", context.dispatch(1));

    use_pixel_shader("RWByteAddressBuffer marks : register(u1); void main() { marks.Store(0, 1); }");
    context.set_writable(ShaderStage::pixel, 1, buffer);
    context.set_indices(buffer, IndexType::uint16);
    EXPECT_ERROR(UsageError, "also takes its vertices or indices from", context.draw_indexed({.count = 3}));
}

TEST_F(Stages, SingleSamplesOfATargetCanBeRead) {
    const RenderTarget smooth(device, {.size = size, .samples = 4});
    use_pixel_shader("float4 main(uint sample : SV_SampleIndex) : SV_Target { return sample / 255.0; }");
    context.set_target(smooth);
    cover();
    use_pixel_shader("Texture2DMS<float4> t; float4 main() : SV_Target { return float4(t.Load(0, 1).r, "
                     "t.Load(0, 3).r, 0, 1); }");
    context.set_target(target);
    context.set_texture(ShaderStage::pixel, 0, smooth.texture());
    cover();
    EXPECT_EQ(picture().at(0, 0), Rgba8(1, 3, 0));
}

TEST_F(Stages, ADrawWritesOnlyAfterTheOneBeforeHasRead) {
    const Buffer buffer(device, bytes_of(std::array{255}), {.writable = true});
    use_pixel_shader("ByteAddressBuffer level; float4 main() : SV_Target { return level.Load(0) / 255.0; }");
    context.set_buffer(ShaderStage::pixel, 0, buffer);
    cover();
    const std::uint64_t passes = device.stats().passes;
    use_pixel_shader("RWByteAddressBuffer level : register(u1); void main() { level.Store(0, 7); }");
    context.set_writable(ShaderStage::pixel, 1, buffer);
    cover();
    EXPECT_EQ(device.stats().passes, passes + 1); // Only between passes is there a barrier.
    EXPECT_EQ(picture().at(15, 15), Rgba8(255, 255, 255));
    EXPECT_EQ(values_in<int>(buffer.read()), std::vector{7});
}

} // namespace
} // namespace southpaw::test
