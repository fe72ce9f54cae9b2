#include "support/losses.hpp"

#include <southpaw/gpu/gpu_timer.hpp>

namespace southpaw::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Loss : public GpuTest {
protected:
    Loss() { device.reset(device_warning_into(warnings)); }

    void lose_and_recover() {
        device.simulate_loss();
        device.end_frame();
        ASSERT_FALSE(device.is_lost());
    }

    Image show(const Texture& texture) {
        use_pixel_shader("Texture2D t; SamplerState s;"
                         "float4 main(float4 p : SV_Position, float2 uv : TEXCOORD) : SV_Target {"
                         "    return t.Sample(s, uv); }");
        context.set_texture(ShaderStage::pixel, 0, texture);
        cover();
        return picture();
    }

    std::vector<std::string> warnings;
};

TEST_F(Loss, SettingsSurviveAndTheProgramIsToldToRedraw) {
    const Texture texture(device, four_colors());
    context.set_sampler(ShaderStage::pixel, 0, SamplerState::of(Filter::point, AddressMode::clamp));
    const Image before = show(texture);
    ASSERT_EQ(before.at(7, 7), red);
    EXPECT_FALSE(target.is_blank());
    const std::uint64_t generation = device.generation();

    lose_and_recover();
    EXPECT_EQ(device.generation(), generation + 1);
    EXPECT_TRUE(target.is_blank());
    cover();
    EXPECT_FALSE(target.is_blank());
    EXPECT_TRUE(matches(picture(), before));
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("was lost: the loss is simulated")));
}

TEST_F(Loss, TransientMemoryStaysWritableUntilTheFrameEnds) {
    const Transient early = device.allocate(3'000'000);
    device.simulate_loss(1);
    const Transient late = device.allocate(3'000'000);
    std::ranges::fill(early.memory, std::byte{1});
    std::ranges::fill(late.memory, std::byte{2});
    device.end_frame();

    ASSERT_TRUE(device.is_lost());
    const Transient without_device = device.allocate(100);
    std::ranges::fill(without_device.memory, std::byte{3});
    EXPECT_EQ(reinterpret_cast<std::uintptr_t>(without_device.memory.data()) % 256, 0U);
}

TEST_F(Loss, FramesGoOnWhileAttemptsFailAndWhatTheyMakeIsKept) {
    device.simulate_loss(3);
    Texture texture;
    int frames = 0;
    for (; device.is_lost(); ++frames) {
        texture = Texture(device, Image({1, 1}, red));
        texture.write({.rect = {0, 0, 1, 1}}, Image({1, 1}, green).bytes());
        context.clear(Color::white());
        device.end_frame();
    }
    EXPECT_EQ(frames, 4);
    EXPECT_TRUE(target.is_blank());
    EXPECT_EQ(show(texture).at(0, 0), green);
}

TEST_F(Loss, WithNoDeviceToBeHadThereIsAnErrorAndTheProgramMayTryOn) {
    DeviceDesc impatient = device_warning_into(warnings);
    impatient.recovery_seconds = 0.005;
    device.reset(impatient);
    const Texture texture(device, four_colors());
    device.simulate_loss(1000);
    EXPECT_ERROR(DeviceError, "no device could be had within 0.005 s: the failure is simulated",
                 texture.read());
    lose_and_recover();
    EXPECT_TRUE(matches(texture.read(), four_colors()));
}

TEST_F(Loss, AFrameThatLosesEveryDeviceEndsInAnError) {
    device.reset({.log = device_warning_into(warnings).log}); // The layers would take most of the time.
    LossInjector injector(device);
    const auto run = [&] {
        for (int frame = 0; frame < 20; ++frame) {
            injector.lose_at("submit");
            device.end_frame();
        }
    };
    EXPECT_ERROR(DeviceError, "lost 9 times without finishing a frame: injected", run());
}

TEST_F(Loss, AReadGivesTheRightContentOrSaysThatItIsLost) {
    const Texture texture(device, four_colors());
    const Buffer supplied(device, bytes_of(std::array{7}));
    const Buffer computed(device, 4, {.writable = true, .name = "sums"});
    LossInjector injector(device);

    injector.lose_at("read_texture");
    EXPECT_TRUE(matches(texture.read(), four_colors()));
    injector.lose_at("read_buffer");
    EXPECT_THAT(values_in<int>(supplied.read()), ElementsAre(7));
    injector.lose_at("read_buffer");
    EXPECT_ERROR(DeviceLost, "cannot read buffer 'sums'", computed.read());
    injector.lose_at("begin_pass");
    context.clear(Color::white());
    EXPECT_ERROR(DeviceLost, "lost with the device", picture());
    EXPECT_FALSE(device.is_lost());
}

TEST_F(Loss, ATimerRunsThroughALoss) {
    GpuTimer timer(device);
    timer.start();
    lose_and_recover();
    timer.stop();
    device.finish();
    EXPECT_TRUE(timer.milliseconds().has_value());
}

TEST_F(Loss, SourcesAreAskedOnlyWhenThereIsADeviceToFill) {
    int asked = 0;
    const Texture texture(device, four_colors(), {}, [&] { return ++asked, Image({2, 2}, blue); });
    const Buffer buffer(device, Bytes(4), {}, [&] { return ++asked, Bytes(4, std::byte{1}); });
    EXPECT_TRUE(matches(texture.read(), four_colors()));
    device.simulate_loss(2);
    EXPECT_EQ(texture.read().at(0, 0), blue);
    EXPECT_EQ(buffer.read(), Bytes(4, std::byte{1}));
    EXPECT_EQ(asked, 2);

    // Once written, they keep a copy.
    texture.write({.rect = {0, 0, 1, 1}}, Image({1, 1}, red).bytes());
    buffer.write(0, Bytes(1));
    lose_and_recover();
    EXPECT_TRUE(matches(texture.read(), [](int x, int y) { return x + y == 0 ? red : blue; }));
    EXPECT_THAT(values_in<std::uint8_t>(buffer.read()), ElementsAre(0, 1, 1, 1));
    EXPECT_EQ(asked, 4);
}

TEST_F(Loss, ASourceThatFailsOrHasChangedShapeLeavesABlankAndAWarning) {
    const Texture gone(device, four_colors(), {.name = "gone"}, []() -> Image { throw Error("no file"); });
    const Texture grown(device, four_colors(), {.name = "grown"}, [] { return Image({4, 4}, red); });
    const Buffer cut(device, Bytes(4, std::byte{1}), {}, [] { return Bytes(2); });
    lose_and_recover();
    EXPECT_TRUE(matches(gone.read(), Image(ImageDesc{{2, 2}})));
    EXPECT_TRUE(matches(grown.read(), Image(ImageDesc{{2, 2}})));
    EXPECT_EQ(cut.read(), Bytes(4));
    EXPECT_THAT(warnings, testing::UnorderedElementsAre(
                              HasSubstr("was lost"), "texture 'gone' is left blank: no file",
                              HasSubstr("another size or format"), HasSubstr("now gives 2 bytes, not 4")));
}

TEST_F(Loss, ImagesThatAreReadTogetherAreReadOnceForAll) {
    int readings = 0;
    const std::vector<ImageSource> sources =
        split_source(2, [&] { return ++readings, std::vector{Image({1, 1}, red), Image({1, 1}, green)}; });
    for (const int round : {1, 2}) {
        EXPECT_EQ(sources[1]().at(0, 0), green);
        EXPECT_EQ(sources[0]().at(0, 0), red);
        EXPECT_EQ(readings, round);
    }
}

TEST_F(Loss, AReplacedTextureChangesInEveryCopyAndComesBackAsReplaced) {
    const Texture texture(device, Image({1, 1}, red));
    EXPECT_EQ(show(texture).at(0, 0), red);
    cover();
    texture.replace(Texture(device, Image({4, 2}, green)));
    cover();
    EXPECT_EQ(picture().at(0, 0), green);
    lose_and_recover();
    EXPECT_TRUE(matches(texture.read(), Image({4, 2}, green)));

    EXPECT_ERROR(UsageError, "a target", texture.replace(target.texture()));
    const Texture cube(device, ImageDesc{.size = {1, 1}, .kind = ImageKind::cube, .layers = 6});
    EXPECT_ERROR(UsageError, "between flat, cube and volume", texture.replace(cube));
}

TEST_F(Loss, RunningOutOfMemoryNamesTheResourceAndIsNoLoss) {
    gpu::LossGuard& guard = gpu::Access::core(device)->driver();
    guard.observe([](std::string_view call) {
        if (call.starts_with("make_")) {
            throw DeviceError("out of GPU memory");
        }
    });
    EXPECT_ERROR(DeviceError, "cannot make texture 'sky': out of",
                 Texture(device, four_colors(), {.name = "sky"}));
    EXPECT_ERROR(DeviceError, "cannot make buffer 'grid': out of", Buffer(device, 4, {.name = "grid"}));
    EXPECT_ERROR(DeviceError, "cannot make transient memory: out of", device.allocate(4));
    EXPECT_FALSE(device.is_lost());

    // During a recovery it fails that attempt alone.
    device.simulate_loss();
    device.end_frame();
    EXPECT_TRUE(device.is_lost());
    guard.observe({});
    device.end_frame();
    EXPECT_EQ(show(Texture(device, Image({1, 1}, red))).at(0, 0), red);
}

} // namespace
} // namespace southpaw::test
