#include "assets/font/installed_font.hpp"
#include "programs/program_test.hpp"
#include "support/gpu_test.hpp"
#include "support/sanitizers.hpp"

#include <southpaw/app/settings.hpp>

#include <sys/resource.h>
#include <unistd.h>

#include <csignal>
#include <fstream>
#include <future>
#include <map>

// A limit on the size of files stands in for a full disk. Its signal also comes just in the middle of a
// write.
namespace southpaw::test {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

class Failure : public ProgramTest {
protected:
    Failure() {
        folder.write("a.fx", "float4 main(float4 p : SV_Position) : SV_Target { return frac(p * 0.37); }\n"
                             "technique10 T { pass { SetPixelShader(CompileShader(ps_4_0, main())); } }");
        std::mt19937 random(3);
        save_png(noise({64, 64}, random), folder / "a.png");
    }

    /// Every file of the folder, with a hash of its content.
    std::map<std::string, std::size_t> files() const {
        std::map<std::string, std::size_t> found;
        for (const fs::directory_entry& entry : fs::directory_iterator(folder.path())) {
            found[entry.path().filename()] = std::hash<std::string>()(content_of(entry.path()));
        }
        return found;
    }

    Outcome run_under(Words start, const Words& arguments, std::string_view program = "southpaw") const {
        start.push_back(built_program(program));
        start.insert(start.end(), arguments.begin(), arguments.end());
        return run_program({start, {"MESA_SHADER_CACHE_DISABLE=true"}, folder.path()});
    }

    static Words shell(const std::string& script) { return {"sh", "-c", script, "sh"}; }

    /// Each has a file that is too large for the limit. In a set, it comes after one that fits.
    void expect_older_output_to_stay(const Words& arguments, const std::string& limit,
                                     const std::string& too_large) {
        const auto before = files();
        const Words limited{"prlimit", "--core=0", "--fsize=" + limit};
        expect_failure(run_under(limited, arguments), 1, too_large + ": cannot be written: File too large");
        EXPECT_EQ(files(), before);
        // Only `southpaw` has the signal ignored.
        EXPECT_EQ(run_under(limited, arguments, "southpaw-graphics").status, -SIGXFSZ);
        EXPECT_EQ(files(), before);
    }
};

TEST_F(Failure, AFullDiskOrASignalLeavesOlderOutputAlone) {
    for (const char* name : {"out", "out.png", "out_0000.png", "out_0001.png", "out.txt", "out.h"}) {
        folder.write(name, "older");
    }
    expect_older_output_to_stay({"compile", "a.fx", "-o", "out"}, "200", "out");
    expect_older_output_to_stay({"convert", "a.png", "out.png"}, "200", "out.png");
    expect_older_output_to_stay({"fxc", "a.fx", "/Tps_4_0", "/Fcout.txt", "/Fhout.h", "/Foout"}, "1500",
                                "out.h");
    expect_older_output_to_stay({"render", "a.png", "--frames", "2", "-o", "out.png"}, "4000",
                                "out_0000.png");
}

TEST_F(Failure, AFontIsReplacedWithAllItsPagesOrNotAtAll) {
    NEED_FONT(file, "DejaVu Sans");
    for (const char* name : {"out.fnt", "out_0.png"}) {
        folder.write(name, "older");
    }
    expect_older_output_to_stay({"font", file, "--size", "6", "-o", "out.fnt"}, "8000", "out.fnt");
}

TEST_F(Failure, AnInterruptedSequenceLeavesOnlyWholeFrames) {
    for (const int signal : {SIGINT, SIGTERM}) {
        auto running = std::async(std::launch::async, [&] {
            return run_under(shell(R"(echo $$ > pid; exec env --default-signal "$@")"),
                             {"render", "a.png", "--frames", "100000", "-o", "out.png"});
        });
        using namespace std::chrono_literals;
        while (!exists(folder / "out_0003.png")) {
            ASSERT_EQ(running.wait_for(5ms), std::future_status::timeout) << running.get().err;
        }
        kill(std::stoi(content_of(folder / "pid")), signal);
        EXPECT_EQ(running.get().status, -signal);
        for (const auto& [name, hash] : files()) {
            ASSERT_FALSE(name.starts_with('.')) << name;
            if (name.starts_with("out_")) {
                EXPECT_EQ(load_image(folder / name).size(), (Size{64, 64}));
                fs::remove(folder / name);
            }
        }
    }
}

using FailureDeathTest = Failure;

TEST_F(FailureDeathTest, SettingsOutlastAnInterruptInTheMiddleOfSaving) {
    const fs::path file = folder / "graphics.toml";
    save_settings({.samples = 2}, file);
    const auto before = files();
    const auto save_until = [&](int signal, void (*at_the_limit)(int)) {
        const rlimit limit{100, 100};
        std::signal(signal, SIG_DFL);
        std::signal(SIGXFSZ, at_the_limit);
        setrlimit(RLIMIT_FSIZE, &limit);
        save_settings({.samples = 4}, file);
    };
    EXPECT_EXIT(save_until(SIGINT, [](int) { std::raise(SIGINT); }), testing::KilledBySignal(SIGINT), "");
    EXPECT_EXIT(save_until(SIGTERM, [](int) { std::raise(SIGTERM); }), testing::KilledBySignal(SIGTERM), "");
    EXPECT_EQ(files(), before);
}

TEST_F(Failure, WritingLeavesTheHandlingOfSignalsAsItWas) {
    const auto interrupt = std::signal(SIGINT, SIG_IGN);
    const auto termination = std::signal(SIGTERM, SIG_DFL);
    folder.write("a", "text");
    EXPECT_EQ(std::signal(SIGINT, interrupt), SIG_IGN);
    EXPECT_EQ(std::signal(SIGTERM, termination), SIG_DFL);
}

TEST_F(Failure, ResultsThatCannotBeWrittenAreAFailure) {
    // The last makes a pipe that has lost its reader.
    for (const char* script : {R"(exec "$@" >&-)", R"(exec "$@" >/dev/full)",
                               R"(rm -f p; mkfifo p; exec 3<>p 4>p 3<&-; exec "$@" >&4)"}) {
        for (const Words& arguments : {Words{"--help"}, {"compile", "--check", "a.fx"}, {"info", "--json"}}) {
            const Outcome outcome = run_under(shell(script), arguments);
            EXPECT_EQ(outcome.status, 1) << script << arguments[0];
            EXPECT_EQ(outcome.err, "southpaw: error: cannot write to standard output\n");
        }
    }
}

TEST_F(Failure, MessagesThatCannotBeWrittenChangeNothing) {
    const Words muted = shell(R"(exec "$@" 2>&-)");
    EXPECT_EQ(run_under(muted, {"nonsense"}).status, 2);
    folder.write("bad.fx", "nonsense");
    EXPECT_EQ(run_under(muted, {"compile", "bad.fx", "-o", "out"}).status, 1);
    EXPECT_EQ(run_under(muted, {"compile", "--check", "bad.fx"}).out,
              "failed: bad.fx\n0 compiled, 1 failed\n");
    EXPECT_EQ(run_under(muted, {"render", "a.png", "--frames", "2", "-o", "out.png"}).status, 0);
    EXPECT_EQ(load_image(folder / "out_0001.png").size(), (Size{64, 64}));
}

TEST_F(Failure, RunningOutOfMemoryIsAnError) {
    if (is_sanitized) {
        GTEST_SKIP() << "a sanitizer cannot start under a limit on memory";
    }
    folder.write("out.png", "older");
    fs::resize_file(folder.write("huge.png", ""), 900'000'000); // It takes no room.
    expect_failure(run_under({"prlimit", "--data=500000000"}, {"convert", "huge.png", "out.png"}), 1,
                   "out of memory");
    EXPECT_EQ(content_of(folder / "out.png"), "older");
}

TEST_F(GpuTest, TheDeviceGoesOnWhenItsMemoryHasRunOut) {
    if (is_sanitized || device.adapter().kind != AdapterKind::software) {
        GTEST_SKIP() << "only a software adapter's memory can be limited, and not under a sanitizer";
    }
    rlimit before{};
    getrlimit(RLIMIT_AS, &before);
    rlim_t pages = 0;
    std::ifstream("/proc/self/statm") >> pages;
    const rlimit tight{pages * getpagesize() + 400'000'000, before.rlim_max};
    setrlimit(RLIMIT_AS, &tight);
    const std::string error =
        error_from<DeviceError>([&] { Texture(device, ImageDesc{.size = {16384, 8192}}, {.name = "sky"}); });
    setrlimit(RLIMIT_AS, &before);

    EXPECT_THAT(error, testing::MatchesRegex("cannot make texture 'sky': .*out of.* memory"));
    context.clear(Color::white());
    EXPECT_EQ(picture().at(0, 0), Rgba8(255, 255, 255));
    EXPECT_EQ(device.generation(), 0U);
}

} // namespace
} // namespace southpaw::test
