#include "app/headless.hpp"
#include "support/files.hpp"
#include "support/process.hpp"
#include "support/sanitizers.hpp"

#include <southpaw/core/environment.hpp>
#include <southpaw/southpaw.hpp>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace southpaw::test {
namespace {

class AppResources : public testing::Test {
protected:
    ~AppResources() override { set_environment_variable("SOUTHPAW_CAPTURE", ""); }

    App& start(AppDesc desc, bool validation = true) {
        desc = headless_app(desc);
        desc.device.validation &= validation;
        desc.device.log = Log([this](LogLevel level, std::string_view message) {
            if (level == LogLevel::error) {
                EXPECT_THAT(std::string(message), testing::HasSubstr("stays as it was"));
                ++failed_reloads;
            }
        });
        running.emplace(desc).resources().add_folder(folder.path());
        return *running;
    }

    /// Each saving is later than the one before, however coarse the file system's clock is.
    void save(std::string_view name, std::string_view content) {
        std::filesystem::last_write_time(folder.write(name, content), time += std::chrono::seconds(1));
    }
    void save_picture(Rgba8 color) {
        save_png(Image({16, 16}, color), folder / "draft.png");
        save("picture.png", content_of(folder / "draft.png"));
    }
    /// One that covers the target with that colour.
    void save_effect(const std::string& color) {
        save("cover.fx", R"(
            float4 Cover(uint id : SV_VertexID) : SV_Position {
                return float4(id == 1 ? 3 : -1, id == 2 ? -3 : 1, 0, 1);
            }
            float4 Shade() : SV_Target { return float4()" +
                             color + R"(, 1); }
            technique11 Main { pass { SetVertexShader(CompileShader(vs_4_0, Cover()));
                                      SetPixelShader(CompileShader(ps_4_0, Shade())); } })");
    }
    static void cover(Frame& frame, const Effect& effect) {
        for ([[maybe_unused]] const hlsl::Pass& pass : effect.passes(frame.context())) {
            frame.context().draw({.count = 3});
        }
    }

    TempFolder folder;
    std::filesystem::file_time_type time = std::filesystem::file_time_type::clock::now();
    int failed_reloads = 0;
    std::optional<App> running;
};

TEST_F(AppResources, ABrokenEditIsShownOverTheLastGoodPictureUntilItIsMended) {
    App& app = start({.size = {300, 200}});
    save_effect("0, 1, 0");
    const auto effect = app.load<Effect>("cover.fx");
    const auto shown_after = [&](const std::string& color) {
        save_effect(color);
        app.resources().reload_changed();
        Frame& frame = *app.next_frame();
        cover(frame, effect);
        const Texture picture = frame.target().texture();
        app.apply_settings(
            {.window_size = {frame.size().width + 1, 200}}); // So that this target is left alone.
        app.next_frame();
        return picture.read();
    };
    const Image broken = shown_after("0, 1, oops");
    EXPECT_EQ(broken.at(299, 0), green);
    EXPECT_TRUE(is_near(broken.at(8, 192), Rgba8(118, 35, 15), 2)); // (128, 16, 16) at 0.92 over green.
    EXPECT_GT(count_pixels(broken, white), 300);
    EXPECT_EQ(failed_reloads, 1);
    EXPECT_TRUE(matches(shown_after("0, 0, 1"), Image({301, 200}, blue)));
}

TEST_F(AppResources, ComeBackAfterALossAndAChangeOfAdapter) {
    App& app = start({.size = {32, 16}});
    save_effect("0, 1, 0");
    save_picture(red);
    const auto effect = app.load_async<Effect>("cover.fx");
    const auto shows_both = [&] {
        Frame& frame = *app.next_frame();
        EXPECT_TRUE(frame.must_redraw());
        cover(frame, effect.get());
        frame.canvas().sprite(app.load<Texture>("picture.png"), {0, 0});
        return matches(frame.target().texture().read(),
                       [](int x, int /*y*/) { return x < 16 ? red : green; });
    };
    EXPECT_TRUE(shows_both());
    app.device().simulate_loss();
    EXPECT_TRUE(shows_both());
    app.apply_settings({.adapter = app.device().adapter().name, .window_size = {32, 16}});
    EXPECT_TRUE(shows_both());
    EXPECT_EQ(app.resources().size(), 2U);
}

TEST_F(AppResources, ACaptureWaitsForBackgroundLoads) {
    set_environment_variable("SOUTHPAW_CAPTURE", to_utf8(folder / "out.png"));
    App& app = start({.size = {8, 8}});
    save_effect("0, 1, 0");
    save("bad.toml", "=");
    const auto effect = app.load_async<Effect>("cover.fx");
    const auto bad = app.load_async<Properties>("bad.toml");
    app.next_frame();
    EXPECT_TRUE(effect.is_ready() && bad.is_ready());
    EXPECT_ERROR(FileError, "bad.toml:1", bad.get());
}

TEST_F(AppResources, AreFoundBesideTheProgram) {
    const std::filesystem::path program = built_program("app_tests");
    App& app = start({.size = {8, 8}});
    EXPECT_EQ(app.resources().locate(program.filename()).parent_path(), program.parent_path());
}

#ifdef __GLIBC__
/// Has resources, a target and a mesh of its own, and hands over to another every few frames.
struct Level : State {
    Level(App& owner, int count)
        : app(owner), number(count),
          picture(
              app.load<Texture>("picture.png", {.color_key = Rgba8(static_cast<std::uint8_t>(count), 1, 1)})),
          box(Mesh(app.device(), shapes::box()), {.texture = picture}), map(app.device(), {.size = {8, 8}}) {
        clear = number % 3 == 1 ? overlay : clear;
    }

    void update(Frame& frame) override {
        if (frame.number() % 10 != 0) {
            return;
        }
        if (number % 3 == 0) {
            states().push<Level>(app, number + 1);
            return;
        }
        if (number % 3 == 2) {
            states().pop();
        }
        states().change<Level>(app, number + 1);
    }
    void redraw_targets(Frame& frame) override { Context(frame.device(), map).clear(Color::white()); }
    void draw(Frame& frame) override {
        frame.scene().draw(box);
        frame.canvas().sprite(map.texture(), {0, 0});
        frame.canvas().text(std::to_string(frame.number()), {0, 0});
    }

    App& app;
    int number;
    Texture picture;
    Model box;
    RenderTarget map;
};

TEST_F(AppResources, MemoryStaysFlatOverTenThousandFramesOfReloadsAndChangesOfState) {
    if (is_sanitized) {
        GTEST_SKIP() << "A sanitizer has a heap of its own";
    }
    // What malloc keeps for each thread counts as in use, and would hide a leak of some hundred kilobytes.
    const std::string no_caches = "glibc.malloc.tcache_count=0";
    if (environment_variable("GLIBC_TUNABLES") != no_caches) {
        const Outcome outcome = run_program({{built_program("app_tests"), "--gtest_filter=*MemoryStaysFlat*"},
                                             {"GLIBC_TUNABLES=" + no_caches, "SOUTHPAW_VALIDATION=0"}});
        EXPECT_EQ(outcome.status, 0) << outcome.out;
        return;
    }

    App& app = start({.size = {16, 16}}, false); // The validation layers keep records of their own.
    save_effect("0, 0, 0");
    save_picture(red);
    const auto effect = app.load<Effect>("cover.fx");
    States states;
    states.push<Level>(app, 0);
    const auto heap_after = [&](int frames) {
        for (int round = 0; round < frames; ++round) {
            Frame& frame = *app.next_frame();
            const auto number = static_cast<int>(frame.number());
            if (number % 50 == 5) {
                save_picture(Rgba8(static_cast<std::uint8_t>(number), 0, 0));
                if (number % 100 == 5) {
                    save_effect(number % 200 == 5 ? "oops" : std::to_string(number) + ", 0, 0");
                    app.notify(std::to_string(number));
                }
                app.resources().reload_changed();
            }
            app.inject(KeyEvent{Key::a, number % 2 == 0});
            states.update(frame);
            states.draw(frame);
            cover(frame, effect);
        }
        app.device().finish();
        return static_cast<std::int64_t>(mallinfo2().uordblks + mallinfo2().hblkhd);
    };
    // Each count is taken at the same point of the cycles of states and edits. The driver's own memory comes
    // and goes in blocks, so the least of several is compared.
    heap_after(600);
    std::array<std::int64_t, 18> heaps{};
    std::ranges::generate(heaps, [&] { return heap_after(600); });
    const std::int64_t growth =
        std::ranges::min(std::span(heaps).last(6)) - std::ranges::min(std::span(heaps).first(6));
    RecordProperty("heaps", testing::PrintToString(heaps));
    EXPECT_LT(growth, 200 * 1024) << testing::PrintToString(heaps); // Under 30 bytes a frame.
    EXPECT_EQ(failed_reloads, 57);
    EXPECT_GT(app.resources().reloads(), 250U);
    EXPECT_LE(app.resources().size(), 5U);
}
#endif

} // namespace
} // namespace southpaw::test
