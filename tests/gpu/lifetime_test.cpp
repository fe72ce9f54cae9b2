#include "support/gpu_test.hpp"

namespace southpaw::test {
namespace {

constexpr const char* show_texture = "Texture2D t; float4 main() : SV_Target { return t.Load(0); }";

using Lifetime = GpuTest;

TEST_F(Lifetime, ResourcesMayBeDroppedWhileTheGpuStillReadsThem) {
    for (int frame = 0; frame < size.width; ++frame) {
        use_pixel_shader(show_texture);
        context.set_texture(ShaderStage::pixel, 0,
                            Texture(device, Image({64, 64}, Rgba8(static_cast<std::uint8_t>(frame), 1, 2))));
        context.set_scissor(Rect{frame, 0, 1, size.height});
        cover();
        context = Context(device, target);
        device.end_frame();
    }
    EXPECT_TRUE(matches(picture(), [](int x, int) { return Rgba8(static_cast<std::uint8_t>(x), 1, 2); }));
}

TEST_F(Lifetime, AResourceThatOutlivesItsDeviceDoesNoHarm) {
    const Buffer buffer(device, 64);
    use_pixel_shader(show_texture);
    cover();
    Device borrowed = device.borrow();
    device = Device(strict_device());

    EXPECT_EQ(target.size(), size);
    EXPECT_ERROR(UsageError, "destroyed", picture());
    EXPECT_ERROR(UsageError, "destroyed", buffer.write(0, Bytes(4)));
    EXPECT_ERROR(UsageError, "destroyed", cover());
    EXPECT_ERROR(UsageError, "destroyed", borrowed.allocate(4));
}

TEST_F(Lifetime, AfterAResetAllThatTheProgramSuppliedIsBack) {
    const Texture texture(device, ImageDesc{.size = {2, 2}, .mips = 2});
    texture.write({.rect = {0, 0, 2, 2}}, four_colors().bytes());
    texture.generate_mips();
    const Buffer constants(device, sizeof(Color), {.use = BufferUse::constants});
    constants.write(0, bytes_of(std::array{Color::rgb(100, 0, 0)}));
    use_pixel_shader(
        "Texture2D t; float4 add; float4 main() : SV_Target { return t.Load(int3(0, 0, 1)) + add; }");
    context.set_texture(ShaderStage::pixel, 0, texture);
    context.set_constant_buffer(ShaderStage::pixel, 0, constants);
    cover();

    EXPECT_THROW(device.reset({.adapter = "Voodoo"}), DeviceError);
    const Image before = picture();
    ASSERT_TRUE(is_near(before.at(0, 0), {228, 128, 128}));
    device.reset(strict_device());
    EXPECT_EQ(picture().at(0, 0), Rgba8(0, 0, 0, 0));
    cover();
    EXPECT_TRUE(matches(picture(), before));
}

TEST_F(Lifetime, TransientMemoryIsNotReusedWhileAFrameInFlightNeedsIt) {
    use_pixel_shader("StructuredBuffer<float4> b; float4 main() : SV_Target { return b[0]; }");
    std::mt19937 random(6);
    const Image expected = noise(size, random);
    for (int i = 0; i < size.width * size.height; ++i) {
        const Rgba8 wanted = expected.pixels()[i];
        const Color color = Color::rgb(wanted.r, wanted.g, wanted.b);
        const Transient block = device.allocate(sizeof color + random() % 1'500'000);
        std::memcpy(block.memory.data(), &color, sizeof color);
        context.set_buffer(ShaderStage::pixel, 0, block.slice);
        context.set_scissor(Rect{i % size.width, i / size.width, 1, 1});
        cover();
        if (random() % 3 == 0) {
            device.end_frame();
        }
    }
    EXPECT_TRUE(matches(picture(), expected));
}

TEST_F(Lifetime, MemoryThatOneHugeFrameTookIsGivenBack) {
    const auto run_small_frames = [&] {
        for (int frame = 0; frame < 130; ++frame) {
            device.allocate(1000);
            device.finish();
        }
        return device.stats().transient_bytes;
    };
    const std::uint64_t steady = run_small_frames();
    device.allocate(40'000'000);
    EXPECT_GT(device.stats().transient_bytes, 40'000'000U);
    EXPECT_EQ(run_small_frames(), steady);
}

} // namespace
} // namespace southpaw::test
