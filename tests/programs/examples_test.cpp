#include "programs/program_test.hpp"

#include <southpaw/gpu/device.hpp>

#include <nlohmann/json.hpp>

#include <algorithm>
#include <numeric>
#include <sstream>

namespace southpaw::test {
namespace {

using Examples = ProgramTest;

Image run_example(const std::string& name, const std::string& frames, const std::filesystem::path& capture) {
    expect_silent_success(
        run_program({{built_program(name)},
                     {"SOUTHPAW_CAPTURE=" + to_utf8(capture), "SOUTHPAW_FRAMES=" + frames, "DISPLAY="},
                     source_folder() / "examples/assets"}));
    return load_image(capture);
}

void expect_golden(Image picture, const std::string& name, Rect skipped = {}) {
    // The golden images are lavapipe's. GPUs differ more, at the edges of triangles and in their filtering.
    // Wine's Direct3D has the same rasteriser, but names a GPU.
    static const AdapterInfo adapter = Device().adapter();
    const bool is_strict = adapter.kind == AdapterKind::software || adapter.backend == Backend::d3d11;
    const Image golden = load_image(source_folder() / "docs/images" / (name + ".png"));
    ASSERT_EQ(picture.size(), golden.size());
    for (int y = skipped.y; y < skipped.y + skipped.height; ++y) {
        for (int x = skipped.x; x < skipped.x + skipped.width; ++x) {
            picture.at(x, y) = golden.at(x, y);
        }
    }
    const auto differs = [&](Rgba8 a, Rgba8 b) { return is_near(a, b, is_strict ? 2 : 12) ? 0 : 1; };
    EXPECT_LT(std::transform_reduce(golden.pixels().begin(), golden.pixels().end(), picture.pixels().begin(),
                                    0, std::plus(), differs),
              golden.pixels().size() / (is_strict ? 500 : 200));
}

std::vector<std::string> cpp_blocks_of(const std::string& page) {
    constexpr std::string_view opening = "```cpp\n";
    std::vector<std::string> blocks;
    for (std::size_t at = page.find(opening); at != std::string::npos; at = page.find(opening, at)) {
        at += opening.size();
        blocks.push_back(page.substr(at, page.find("```", at) - at));
    }
    return blocks;
}

/// Whether `whole` is `part` with some lines added.
bool grows_into(const std::string& part, const std::string& whole) {
    std::istringstream wanted(part);
    std::istringstream offered(whole);
    for (std::string line, candidate; std::getline(wanted, line);) {
        while (std::getline(offered, candidate) && candidate != line) {
        }
        if (!offered) {
            return false;
        }
    }
    return true;
}

TEST_F(Examples, TheTutorialsStepsGrowLineByLineIntoItsGame) {
    const std::vector<std::string> blocks = cpp_blocks_of(content_of(source_folder() / "docs/tutorial.md"));
    ASSERT_GE(blocks.size(), 3U);
    // After the first, the blocks are in pairs: a piece to go above `main`, and `main` anew.
    std::string program = blocks[0];
    for (std::size_t piece = 1; piece < blocks.size(); piece += 2) {
        const std::string next =
            program.substr(0, program.find("int main()")) + blocks[piece] + '\n' + blocks.at(piece + 1);
        EXPECT_TRUE(grows_into(program, next)) << blocks[piece];
        program = next;
    }
    const std::string example = content_of(source_folder() / "examples/island.cpp");
    EXPECT_EQ(program, example.substr(example.find("#include")));
}

TEST_F(Examples, TheTutorialsBallTakesARingAndFalls) {
    const Image end = run_example("island", "140", folder / "out.png");
    // The banner's black, at 0.6 over the lawn.
    const Rgba8 lawn = end.at(320, 215);
    EXPECT_GT(lawn.g, lawn.b + 40);
    EXPECT_TRUE(is_near(end.at(320, 203), over(Rgba8(0, 0, 0, 153), lawn)));
    expect_golden(end, "island_end");
}

TEST_F(Examples, TheGalleryLinksToEachExample) {
    const std::string gallery = content_of(source_folder() / "docs/examples.md");
    for (const auto& entry : std::filesystem::directory_iterator(source_folder() / "examples")) {
        if (entry.path().extension() == ".cpp") {
            EXPECT_THAT(gallery,
                        testing::HasSubstr("(../examples/" + to_utf8(entry.path().filename()) + ")"));
        }
    }
}

TEST_F(Examples, TheReadmeShowsTheFirstProgramWholeAndItIsShort) {
    const std::string program = content_of(source_folder() / "examples/hello.cpp");
    EXPECT_LT(std::ranges::count(program, '\n'), 20);
    EXPECT_THAT(content_of(source_folder() / "README.md"), testing::HasSubstr(program));
}

TEST_F(Examples, TheFirstProgramRunsHeadlessAndTurnsItsModel) {
    const auto after = [&](const std::string& frames) {
        return run_example("hello", frames, folder / "out.png");
    };
    const Image first = after("1");
    EXPECT_EQ(first.size(), (Size{1280, 720}));
    EXPECT_EQ(first.at(0, 0), Rgba8(0, 0x20, 0x4d));
    EXPECT_GT(count_pixels(first, white), 100);
    EXPECT_GT(count_pixels(first, [](Rgba8 p) { return p.r > p.b + 40; }), 5000);
    EXPECT_FALSE(matches(after("5"), first, 8));
}

/// A pixel whose colour follows from the example's source by hand, and so checks the golden image itself.
struct Rung {
    const char* example;
    int x;
    int y;
    Rgba8 expected;
    Rect system_text; ///< Not compared, because the machine's fonts decide it.
};

class Ladder : public ProgramTest, public testing::WithParamInterface<Rung> {};

TEST_P(Ladder, DrawsItsGoldenImage) {
    const Rung& rung = GetParam();
    const Image picture = run_example(rung.example, "1", folder / "out.png");
    EXPECT_TRUE(is_near(picture.at(rung.x, rung.y), rung.expected, 3));

    expect_golden(picture, rung.example, rung.system_text);
}

INSTANTIATE_TEST_SUITE_P(
    Examples, Ladder,
    testing::Values(
        Rung{"window", 400, 300, {26, 77, 128}},
        // The lawn's (128, 176, 96), times 1.25 * 0.3 of ambient light and 0.75 * 2 / 3 of the sun's.
        Rung{"island", 320, 215, {112, 154, 84}},
        // The centroid has a third of each corner.
        Rung{"triangle", 240, 180, {85, 85, 85}},
        // The camera looks at (0.3, 0.3, -0.5), which is texel (102, 25) of the front: a blue tile.
        Rung{"textured_cube", 240, 180, {40, 100, 160}},
        // The front faces away from the point light: 0.1 + 0.6 * (1, 0.7, 0.3).
        Rung{"lit_cube", 240, 180, {179, 133, 71}},
        // The orange tile (220, 120, 40), times twice the light map's 160.
        Rung{"texture_stages", 250, 188, {255, 151, 50}},
        // (250, 100, 20) at 0.6 over (40, 120, 220).
        Rung{"blending", 300, 30, {166, 108, 100}},
        // An orange tile of the first cube, at depth 3.5, of which exp(-0.08 * 3.5) shows.
        Rung{"fog", 106, 195, {215, 142, 84}}, Rung{"msaa", 360, 180, white},
        // Beside the paw, the texture has its clear colour.
        Rung{"render_to_texture", 240, 180, Color::hex(0x1440a8)},
        // Both distances are 80, so the waves sum to 2 cos(80 / 6).
        Rung{"compute", 240, 180, {88, 201, 230}},
        // A bulb is unlit and nearer than the fog, so it has its lamp's colour.
        Rung{"lights", 193, 239, Color::hex(0x30a0ff)},
        // With no pointer the ray goes through the middle, where the pin then stands.
        Rung{"picking", 240, 180, red},
        // The ground's (0.9, 0.8, 0.6), times 1.25 * 0.3 of ambient light and 0.75 * 2 / 3 of the sun's.
        Rung{"skinning", 20, 20, {201, 179, 134}},
        // The brightest band of the middle bead, which is on the wave's crest.
        Rung{"instancing", 238, 163, {255, 153, 51}},
        // Where the pad faces the light, it has all of the paint.
        Rung{"effect", 225, 185, {255, 102, 51}},
        // The game's (32, 96, 64), under the pause's band of half black.
        Rung{"states", 470, 5, {16, 48, 32}},
        // The panel's (15, 15, 15), at 0.94 over the sky's (0, 32, 77).
        Rung{"panels", 150, 160, {14, 16, 19}},
        // The face of the flower that has bowed to the right has only its emissive (1, 0.8, 0.2).
        Rung{"animation", 415, 158, {255, 204, 51}},
        // The unlit ball's (255, 208, 112), of which the vignette leaves 1 - 0.6 * (0.28² + 0.12²).
        Rung{"scene_file", 374, 137, {241, 196, 106}},
        // The sky of resources.toml.
        Rung{"resources", 20, 340, Color::hex(0x204060)},
        // The last cat's fur (244, 156, 60), at 0.4 over the panel's (44, 56, 92).
        Rung{"sprites", 377, 63, {124, 96, 79}},
        // The title is 70 by 40, so it starts at (205, 16), and the T's stem is 11 texels in.
        Rung{"text", 216, 33, Color::hex(0xffc040), {0, 80, 480, 245}},
        // The background (40, 30, 80), which the vignette halves in a corner.
        Rung{"post_processing", 0, 0, {20, 15, 40}},
        // Tile (12, 6) has a height of -1.46, so it is shallow water.
        Rung{"tile_map", 384, 276, {72, 150, 214}}),
    [](const testing::TestParamInfo<Rung>& rung) { return rung.param.example; });

TEST_F(Examples, TheDemoDrawsTheReadmesPicture) {
    expect_silent_success(southpaw({"view"}, {"SOUTHPAW_CAPTURE=demo.png"}));
    const Image demo = load_image(folder / "demo.png");
    EXPECT_EQ(demo.at(250, 463), Rgba8(0xff, 0xc8, 0x60)); // The first row of the menu is chosen.
    expect_golden(demo, "demo");
}

TEST_F(Examples, TheBenchmarksEnginesDrawTheSamePictures) {
    const Outcome outcome = run_program({{built_program("southpaw_bench"), "--quick", "--scale", "0.02",
                                          "--json", "--pictures", to_utf8(folder.path())}});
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

TEST_F(Examples, TheBenchmarkRunsItsOtherScenesAndDrawsAChart) {
    const std::filesystem::path chart = folder / "chart.svg";
    const Outcome outcome =
        run_program({{built_program("southpaw_bench"), "--quick", "--scale", "0.001", "--json", "--engine",
                      "southpaw", "--scene", "interleaved", "text-cjk", "meshes-varied", "skinned",
                      "streaming", "upload", "files", "--chart", to_utf8(chart)}});
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    const auto results = nlohmann::json::parse(outcome.out);
    EXPECT_EQ(results.size(), 10U);
    for (const nlohmann::json& result : results) {
        EXPECT_GT(result.at("ms").get<double>(), 0) << result;
        EXPECT_THAT(content_of(chart), testing::HasSubstr(result.at("scene").get<std::string>()));
    }
}

} // namespace
} // namespace southpaw::test
