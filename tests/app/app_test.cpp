#include "app/headless.hpp"
#include "support/files.hpp"
#include "support/process.hpp"

#include <southpaw/southpaw.hpp>

namespace southpaw::test {
namespace {

class Headless : public testing::Test {
protected:
    ~Headless() override {
        set_environment_variable("SOUTHPAW_CAPTURE", "");
        set_environment_variable("SOUTHPAW_FRAMES", "");
        set_environment_variable(settings_variable, "");
    }

    void capture(const char* frames) {
        set_environment_variable("SOUTHPAW_CAPTURE", to_utf8(file));
        set_environment_variable("SOUTHPAW_FRAMES", frames);
    }

    /// The red of each frame counts it.
    static void draw(Frame& frame) { frame.clear(Color::rgb(static_cast<int>(frame.number()), 0, 0, 0)); }

    TempFolder folder;
    std::filesystem::path file = folder / "données.png";
    AppDesc desc{.size = {8, 6}, .samples = 4, .device = strict_device()};
};

TEST_F(Headless, CaptureRunsOnAFixedClockAndSavesTheLastFrame) {
    capture("31");
    App app(desc);
    EXPECT_EQ(app.window(), nullptr);
    float time = -1;
    while (Frame* frame = app.next_frame()) {
        draw(*frame);
        time = frame->time();
    }
    EXPECT_EQ(time, 0.5F);
    EXPECT_EQ(app.next_frame(), nullptr);
    EXPECT_TRUE(matches(load_image(file), Image({8, 6}, Rgba8(30, 0, 0))));
}

TEST_F(Headless, AProgramThatLeavesEarlyIsCapturedButOneThatFailsIsNot) {
    capture("100");
    const auto run = [&](bool fails) {
        App app(desc);
        app.next_frame();
        draw(*app.next_frame());
        if (fails) {
            app.load<Texture>(folder / "missing.png");
        }
    };
    EXPECT_ERROR(FileError, "missing.png: cannot be read", run(true));
    EXPECT_FALSE(std::filesystem::exists(file));
    run(false);
    EXPECT_EQ(load_image(file).at(0, 0), Rgba8(1, 0, 0));
}

TEST_F(Headless, ABadFrameCountIsNamed) {
    capture("3x");
    EXPECT_ERROR(UsageError, "SOUTHPAW_FRAMES is '3x'", App{desc});
}

TEST_F(Headless, EachFrameStartsBlackAndFilesAreFoundAsOnWindows) {
    std::filesystem::create_directory(folder / "Art");
    save_png(Image({1, 1}, Rgba8(128, 128, 128)), folder / "Art/Grey.png");
    desc.headless = true;
    App app(desc);
    const auto grey = app.load<Texture>(folder / "art\\grey.PNG");
    app.next_frame()->canvas().sprite(grey, {0, 0});
    Frame& frame = *app.next_frame();
    frame.canvas().sprite(grey, {1, 0});
    EXPECT_TRUE(matches(frame.target().texture().read(),
                        [](int x, int y) { return x == 1 && y == 0 ? Rgba8(128, 128, 128) : black; }));
    app.quit();
    EXPECT_EQ(app.next_frame(), nullptr);
}

TEST_F(Headless, ACaptureIsTheSameForEveryUserAndLeavesTheirSettingsAlone) {
    capture("3");
    set_environment_variable(settings_variable, to_utf8(folder.path()));
    const std::string saved = "version = 1\nwindow_size = [20, 20]\n";
    folder.write("game/graphics.toml", saved);
    desc.settings_name = "game";
    desc.fixed_step = 1.0 / 120;
    desc.max_fps = 0.1;
    App app(desc);
    EXPECT_TRUE(app.ask_settings());
    app.save_settings();
    int steps = 0;
    while (Frame* frame = app.next_frame()) {
        EXPECT_TRUE(frame->stats().cpu_ms == 0 && !frame->stats().gpu_ms);
        for (; frame->next_step(); ++steps) {
        }
    }
    EXPECT_EQ(steps, 4);
    EXPECT_EQ(load_image(file).size(), desc.size);
    EXPECT_EQ(content_of(folder / "game/graphics.toml"), saved);
}

void resize(App& app, Size size) {
    GraphicsSettings settings = app.settings();
    settings.window_size = size;
    app.apply_settings(settings);
}

TEST(App, FramesGoOnWithoutAnyArea) {
    App app(headless_app({.size = {32, 32}}));
    for (const Size size : {Size{0, 0}, Size{640, 0}, Size{640, 480}, Size{0, 0}, Size{640, 480}}) {
        resize(app, size);
        for (int round = 0; round < 2; ++round) {
            app.next_frame()->canvas().rectangle({0, 0, 640, 479}, {.color = red});
        }
    }
    Frame& frame = *app.next_frame();
    frame.canvas().rectangle({0, 0, 640, 479}, {.color = green});
    EXPECT_EQ(frame.size(), (Size{640, 480}));
    EXPECT_TRUE(matches(finish_frame(app, frame), [](int /*x*/, int y) { return y < 479 ? green : black; }));
}

TEST(App, ClipAndDrawingAreInWindowUnits) {
    struct Case {
        float scale;
        Size pixels;
        int first;
        int last;
    };
    // At 1.25 the edges are at 12.5 and 75, and the pixel whose centre is on the first may go either way.
    for (const Case& c : {Case{2, {800, 600}, 20, 119}, Case{1.25F, {500, 375}, 13, 74}}) {
        App app(headless_app({.size = {400, 300}, .scale = c.scale}));
        EXPECT_EQ(app.next_frame()->target().size(), c.pixels);
        for (const Size size : {Size{400, 300}, Size{123, 77}}) {
            resize(app, size);
            const auto picture = [&](bool by_clip) {
                Frame& frame = *app.next_frame();
                EXPECT_EQ(frame.size(), size);
                if (by_clip) {
                    frame.canvas().push_clip({10, 10, 50, 50});
                }
                frame.canvas().rectangle(by_clip ? RectF{0, 0, 400, 300} : RectF{10, 10, 50, 50},
                                         {.color = red});
                return frame.target().texture().read();
            };
            const Image clipped = picture(true);
            const int first = c.scale != 2 && clipped.at(c.first - 1, 50) == red ? c.first - 1 : c.first;
            EXPECT_TRUE(matches(clipped, [&](int x, int y) {
                return std::min(x, y) >= first && std::max(x, y) <= c.last ? red : black;
            }));
            EXPECT_TRUE(matches(picture(false), clipped)) << c.scale;
        }
    }
}

TEST(App, SampleCountsChangeWhileRunningAndHarmNoOtherTarget) {
    App app(headless_app({.size = {16, 16}}));
    const auto draw_slant = [](Canvas& canvas) {
        canvas.polygon(std::array{Vec2(0, 0), Vec2(16, 0), Vec2(0, 11)}, {.color = white});
    };
    const auto blended = [](const Texture& texture) {
        return count_pixels(texture.read(), [](Rgba8 pixel) { return pixel.r != 0 && pixel.r != 255; });
    };
    const RenderTarget plain(app.device(), {.size = {16, 16}});
    for (const int samples : {4, 32, 1}) {
        GraphicsSettings settings = app.settings();
        settings.samples = samples;
        app.apply_settings(settings);
        Frame& frame = *app.next_frame();
        EXPECT_EQ(frame.target().samples(),
                  app.device().adapter().fit_samples(samples, {Format::rgba8, Format::depth24_stencil8}));
        Canvas& canvas = frame.canvas();
        draw_slant(canvas);
        canvas.push_target(plain);
        canvas.sprite(frame.target().texture(), {0, 0});
        EXPECT_EQ(blended(plain.texture()) > 10, samples > 1);
        canvas.clear(Color::black());
        draw_slant(canvas);
        EXPECT_EQ(blended(plain.texture()), 0);
    }
}

TEST(App, TellsTheProgramToRedrawItsTargetsAfterALossOrAChangeOfAdapter) {
    std::vector<std::string> warnings;
    AppDesc desc = headless_app({.size = {16, 8}});
    desc.device.log =
        Log([&](LogLevel /*level*/, std::string_view message) { warnings.emplace_back(message); });
    App app(desc);
    const Texture texture(app.device(), four_colors());
    const RenderTarget target(app.device(), {.size = {2, 2}});
    int redraws = 0;
    const auto draw = [&]() -> Frame& {
        Frame& frame = *app.next_frame();
        if (frame.must_redraw()) {
            Canvas(app.device(), target).sprite(texture, {0, 0});
            ++redraws;
        }
        frame.canvas().sprite(target.texture(), {0, 0}, {.scale = {4, 4}});
        frame.canvas().set_filter(Filter::point);
        frame.canvas().sprite(texture, {8, 0}, {.scale = {4, 4}});
        return frame;
    };
    const auto choose = [&](const std::string& adapter) {
        GraphicsSettings settings = app.settings();
        settings.adapter = adapter;
        app.apply_settings(settings);
    };
    draw();
    const Image first = draw().target().texture().read();
    EXPECT_TRUE(first.at(3, 0) != red && first.at(11, 0) == red);

    choose(app.device().adapter().name);
    EXPECT_TRUE(matches(draw().target().texture().read(), first));
    EXPECT_EQ(redraws, 2);
    EXPECT_THAT(warnings, testing::IsEmpty());

    app.device().simulate_loss(2);
    while (app.device().is_lost()) {
        app.inject(TextEvent{"a"});
        EXPECT_EQ(draw().input().text, "a");
    }
    EXPECT_TRUE(matches(draw().target().texture().read(), first));
    EXPECT_EQ(redraws, 3);

    choose("Voodoo");
    draw();
    EXPECT_EQ(redraws, 3);
    EXPECT_EQ(app.settings().adapter, app.device().adapter().name);
    EXPECT_THAT(warnings.back(), testing::HasSubstr("'Voodoo'"));
}

TEST(App, ADeviceThatStaysLostIsAnErrorAndNotAHang) {
    AppDesc desc = headless_app({.size = {8, 8}});
    desc.device.recovery_seconds = 0.02;
    desc.device.log =
        Log([](LogLevel level, std::string_view message) { EXPECT_NE(level, LogLevel::error) << message; });
    App app(desc);
    app.device().simulate_loss(1'000'000);
    const auto run = [&] {
        for (int round = 0; round < 1000; ++round) {
            app.next_frame();
        }
    };
    EXPECT_ERROR(DeviceError, "no device could be had", run());
}

TEST(App, ANoticeIsShownForAWhile) {
    for (const int frames : {1, 200}) {
        App app(headless_app({.size = {100, 40}}));
        app.notify("Saved");
        for (int round = 1; round < frames; ++round) {
            app.next_frame();
        }
        EXPECT_EQ(count_pixels(finish_frame(app, *app.next_frame()), white) > 40, frames == 1);
    }
}

} // namespace
} // namespace southpaw::test
