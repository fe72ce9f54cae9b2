#include "programs/program_test.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace southpaw::test {
namespace {

using Examples = ProgramTest;

std::string text_of(const std::filesystem::path& file) {
    return std::string(as_text(read_file(file), file));
}

TEST_F(Examples, TheReadmeShowsTheFirstProgramWholeAndItIsShort) {
    const std::string program = text_of(source_folder() / "examples/hello.cpp");
    EXPECT_LT(std::ranges::count(program, '\n'), 20);
    EXPECT_THAT(text_of(source_folder() / "README.md"), testing::HasSubstr(program));
}

TEST_F(Examples, TheFirstProgramRunsHeadlessAndTurnsItsModel) {
    const auto after = [&](const std::string& frames) {
        expect_silent_success(run_program(
            {{built_program("hello")},
             {"SOUTHPAW_CAPTURE=" + (folder / "out.png").string(), "SOUTHPAW_FRAMES=" + frames, "DISPLAY="},
             source_folder() / "examples/assets"}));
        return load_image(folder / "out.png");
    };
    const Image first = after("1");
    EXPECT_EQ(first.size(), (Size{1280, 720}));
    EXPECT_EQ(first.at(0, 0), Rgba8(0, 0x20, 0x4d));
    EXPECT_GT(count_pixels(first, white), 100);
    EXPECT_GT(count_pixels(first, [](Rgba8 p) { return p.r > p.b + 40; }), 5000);
    EXPECT_FALSE(matches(after("5"), first, 8));
}

TEST_F(Examples, TheDemoRunsHeadless) {
    expect_silent_success(
        southpaw({"view", "--size", "480x270"}, {"SOUTHPAW_CAPTURE=demo.png", "SOUTHPAW_FRAMES=2"}));
    const Image demo = load_image(folder / "demo.png");
    EXPECT_GT(count_pixels(demo, [](Rgba8 p) { return p.r > p.b + 100; }), 1000);
    EXPECT_GT(count_pixels(demo, [](Rgba8 p) { return p.b > p.r + 60; }), 10000);
}

TEST_F(Examples, TheBenchmarksEnginesDrawTheSamePictures) {
    const Outcome outcome = run_program({{built_program("southpaw_bench"), "--quick", "--scale", "0.02",
                                          "--json", "--pictures", folder.path()}});
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    const auto results = nlohmann::json::parse(outcome.out);
    EXPECT_GE(results.size(), 2U);
    for (const nlohmann::json& result : results) {
        const Image picture = load_image(folder / (result.at("scene").get<std::string>() + "-" +
                                                   result.at("engine").get<std::string>() + ".png"));
        const int drawn = count_pixels(picture, [](Rgba8 p) { return p != Rgba8(16, 24, 40); });
        EXPECT_GT(drawn, 20'000) << result;
        EXPECT_LT(result.at("differing_share").get<double>() * 1920 * 1080, drawn / 50) << result;
    }
}

} // namespace
} // namespace southpaw::test
