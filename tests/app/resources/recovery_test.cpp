#include "resources_fixture.hpp"
#include "support/losses.hpp"

#include <southpaw/gpu/gpu_timer.hpp>

namespace southpaw::test {
namespace {

using testing::HasSubstr;

/// The seam, but for the two calls that need a window.
constexpr std::array seam_calls{"make_buffer",   "make_transient_buffer",
                                "make_sampler",  "make_pipeline",
                                "make_timer",    "timer_milliseconds",
                                "make_texture",  "write_buffer",
                                "write_texture", "generate_mips",
                                "resolve",       "dispatch",
                                "start_timer",   "stop_timer",
                                "begin_pass",    "set_pipeline",
                                "set_bindings",  "set_dynamic_state",
                                "set_vertices",  "set_indices",
                                "draw",          "draw_indexed",
                                "end_pass",      "submit",
                                "read_buffer",   "read_texture",
                                "finished"};

/// A program with one of everything, which follows the rules for a loss and does nothing more.
class Recovery : public ResourcesTest {
protected:
    Recovery() {
        std::mt19937 random(17);
        save("sprite.png", noise({4, 4}, random, AlphaMode::straight));
        save_font("", green);
        save_model("", noise({4, 4}, random));
        save("back.fx",
             covering_effect("Texture2D Mips; StructuredBuffer<float> Given, Computed; float Set;",
                             "float4(Mips.Load(int3(0, 0, 1)).r, Given[0] + Computed[0], Set, 1)"));
        save("fill.fx", "RWStructuredBuffer<float> Out; [numthreads(1, 1, 1)] void Fill() { Out[0] = 0.3; }"
                        "technique11 { pass { SetComputeShader(CompileShader(cs_5_0, Fill())); } }");
        sprite = resources.load<Texture>("sprite.png");
        font = resources.load<Font>("font.fnt");
        model = resources.load<Model>("wall.obj");
        back = resources.load<Effect>("back.fx");
        fill = resources.load<Effect>("fill.fx");
        back->set("Mips", mips);
        back->set("Computed", computed);
        back->set("Set", 0.2);
        fill->set("Out", computed);
    }

    /// What a program does once.
    void supply() {
        mips.write({.rect = {0, 0, 2, 2}}, four_colors().bytes());
        mips.generate_mips();
        back->set("Given", given = Buffer(device, sizeof(float)));
        given.write(0, bytes_of(std::array{0.1F}));
    }

    void draw_frame() {
        timer.start();
        if (std::exchange(generation, device.generation()) != device.generation()) {
            Context compute(device);
            fill->apply(compute);
            compute.dispatch(1);
        }
        if (badge.is_blank()) {
            Context(device, badge).clear(Color::white());
        }
        context.clear(Color::black());
        draw(*back);
        context.clear({.depth = 1});
        draw(*model);
        canvas.sprite(sprite, {0, 0});
        canvas.text(*font, "A", {12, 0});
        canvas.sprite(badge.texture(), {0, 12});
        timer.stop();
    }

    /// Frames, and then a picture; a loss anywhere is followed by more frames.
    Image play(const LossInjector& injector) {
        for (int frame = 0; frame < 10; ++frame) {
            const std::uint64_t at_start = device.generation();
            draw_frame();
            try {
                Image picture = target.texture().read();
                timer.milliseconds();
                EXPECT_EQ(values_in<float>(given.read())[0], 0.1F);
                if (injector.is_done() && !device.is_lost() && device.generation() == at_start) {
                    return picture;
                }
            } catch (const DeviceLost& loss) {
                EXPECT_THAT(loss.what(), HasSubstr("lost with the device"));
            }
        }
        throw Error("the program does not come to a picture");
    }

    Texture sprite;
    std::optional<Font> font;
    std::optional<Model> model;
    std::optional<Effect> back;
    std::optional<Effect> fill;
    Texture mips{device, ImageDesc{.size = {2, 2}, .mips = 2}};
    Buffer given;
    Buffer computed{device, sizeof(float), {.writable = true}};
    RenderTarget badge{device, {.size = {4, 4}, .samples = 4}};
    GpuTimer timer{device};
    std::optional<std::uint64_t> generation;
};

TEST_F(Recovery, TheProgramShowsEverythingAndMakesEveryCall) {
    const LossInjector injector(device);
    supply();
    const Image picture = play(injector);
    EXPECT_THAT(injector.calls_seen(), testing::UnorderedElementsAreArray(seam_calls));
    EXPECT_TRUE(is_near(picture.at(15, 15), {128, 102, 51}));
    EXPECT_EQ(picture.at(13, 1), green);
    EXPECT_EQ(picture.at(1, 13), white);
    EXPECT_NE(picture.at(1, 1), picture.at(15, 15));
    EXPECT_NE(picture.at(8, 8), picture.at(15, 15));
}

/// Each test takes every ninth call.
class RecoveryAtEachCall : public Recovery, public testing::WithParamInterface<std::size_t> {};

TEST_P(RecoveryAtEachCall, ALossThereAndAnotherDuringTheRecoveryEndInTheSamePicture) {
    constexpr std::array during_recovery{"make_texture", "generate_mips", "make_buffer", "write_buffer"};
    LossInjector injector(device);
    supply();
    const Image before = play(injector);
    for (std::size_t i = GetParam(); i < seam_calls.size(); i += 9) {
        SCOPED_TRACE(seam_calls[i]);
        device.simulate_loss(); // A new device has yet to make its pipelines, samplers and transient memory.
        injector.lose_at(seam_calls[i]);
        injector.lose_at(during_recovery[i % during_recovery.size()]);
        device.end_frame();
        supply();
        EXPECT_TRUE(matches(play(injector), before));
        EXPECT_THAT(take_messages(), testing::Each(HasSubstr("was lost")));
    }
}

INSTANTIATE_TEST_SUITE_P(, RecoveryAtEachCall, testing::Range<std::size_t>(0, 9));

TEST_F(Recovery, AChangeOfAdapterEndsInTheSamePicture) {
    const LossInjector injector(device);
    supply();
    const Image before = play(injector);
    device.reset({.adapter = list_adapters().back().name,
                  .validation = strict_device().validation,
                  .log = device.log()});
    EXPECT_TRUE(matches(play(injector), before, 3));
}

TEST_F(Recovery, FilesAreReadAgainAndThoseThatHaveGoneAreBlankUntilTheyReturn) {
    save("sprite.png", Image({4, 4}, red));
    save("page.png", Image({4, 4}, red));
    save("skin.png", Image({4, 4}, red));
    const auto all_after_a_loss = [&] {
        device.simulate_loss();
        device.end_frame();
        return std::array{shown(sprite), shown(*font), shown(*model)};
    };
    EXPECT_THAT(all_after_a_loss(), testing::Each(red));
    EXPECT_EQ(take_messages().size(), 1U);

    save("sprite.png", Image({8, 8}, red));
    save("font.fnt", "damaged");
    std::filesystem::remove(folder / "wall.obj");
    EXPECT_THAT(all_after_a_loss(), testing::Each(black));
    EXPECT_THAT(take_messages(), testing::Contains(HasSubstr("is left blank")).Times(3));

    save_font("", red);
    save_model("", Image({4, 4}, red));
    resources.reload_changed();
    EXPECT_THAT((std::array{shown(sprite), shown(*font), shown(*model)}), testing::Each(red));
}

using Switching = ResourcesTest;

TEST_F(Switching, DrawingResumesAfterEachOfManyLossesThoughTheFirstAttemptsFail) {
    save("a.png", Image({1, 1}, red));
    const auto texture = resources.load<Texture>("a.png");
    device.reset({.log = device.log()}); // Starting the validation layers would take most of the time.
    for (int loss = 0; loss < 20; ++loss) {
        canvas.sprite(texture, {0, 0});
        device.simulate_loss(loss % 4);
        int frames = 0;
        for (; device.is_lost(); ++frames) {
            canvas.sprite(texture, {1, 1});
            device.end_frame();
        }
        ASSERT_EQ(frames, 1 + loss % 4);
    }
    EXPECT_EQ(shown(texture), red);
    EXPECT_EQ(take_messages().size(), 20U);
}

} // namespace
} // namespace southpaw::test
