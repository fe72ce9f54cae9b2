#include "assets/model/models.hpp"

namespace southpaw::test {
namespace {

constexpr std::string_view identity = "1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,1;;";

std::string animated_x(std::string_view keys, std::string_view rate = "AnimTicksPerSecond { 10; }") {
    return x_text(
        fmt::format("Frame f {{ {} }} {} AnimationSet go {{ Animation {{ {{ f }} AnimationKey {{ {} }} }} }}",
                    x_mesh(), rate, keys));
}

/// The triangle's node follows one sampler, whose numbers lie where an image would.
std::string animated_glb(std::string_view path, std::string_view interpolation, const std::string& values,
                         std::string_view node = R"({"mesh":0})") {
    const std::size_t components = path == "rotation" ? 4 : 3;
    const Gltf gltf{.nodes = std::string(node),
                    .rest = fmt::format(R"(,"animations":[{{"name":"go","channels":[{{"sampler":0,
                        "target":{{"node":0,"path":"{}"}}}}],"samplers":[{{"input":6,"output":7,"interpolation":"{}"}}]}}])",
                                        path, interpolation),
                    .accessors =
                        fmt::format(R"(,{{"bufferView":1,"componentType":5126,"count":2,"type":"SCALAR"}},
                        {{"bufferView":1,"byteOffset":8,"componentType":5126,"count":{},"type":"VEC{}"}})",
                                    values.size() / 4 / components, components)};
    return gltf.glb(f32({1, 3}) + values);
}

TEST_F(ModelFile, EveryTypeOfXKeyMovesItsFrame) {
    // A quarter turn about y takes (1, 0, 0.5) to (0.5, 0, -1), and half of that to (1.061, 0, -0.354).
    const std::string matrices =
        fmt::format("2; 0; 16; {}, 20; 16; 0,0,-1,0, 0,3,0,0, 1,0,0,0, 0,2,0,1;;", identity);
    for (const auto& [keys, halfway] : std::vector<std::pair<std::string, std::string>>{
             {"0; 2; 0; 4; 1,0,0,0;;, 20; 4; 0.70710678,0,-0.70710678,0;;", "(0 0 0)(0 2 0)(1.061 0 -0.354)"},
             {"1; 2; 0; 3; 1,1,1;;, 20; 3; 1,3,5;;", "(0 0 0)(0 4 0)(1 0 1.5)"},
             {"2; 2; 0; 3; 0,0,0;;, 20; 3; 0,0,4;;", "(0 0 2)(0 2 2)(1 0 2.5)"},
             {"3; " + matrices, "(0 1 0)(0 5 0)(1.061 1 -0.354)"},
             {"4; " + matrices, "(0 1 0)(0 5 0)(1.061 1 -0.354)"}}) {
        const ModelData model = load("a.x", animated_x(keys));
        EXPECT_EQ(std::tie(model.clips.at(0).name, model.clips[0].duration), std::tuple("go", 2));
        EXPECT_EQ(corners_at(model, 0), triangle) << keys;
        EXPECT_EQ(corners_at(model, 1), halfway) << keys;
    }
    EXPECT_EQ(load("a.x", animated_x("2; 1; 2400; 3; 0,0,0;;", "")).clips.at(0).duration, 0.5F);
    EXPECT_THAT(warnings, ElementsAre());
}

TEST_F(ModelFile, GltfKeysStepGoStraightOrCurve) {
    const auto first_corner = [&](std::string_view interpolation, const std::string& values, double time) {
        const std::string corners =
            corners_at(load("a.glb", animated_glb("translation", interpolation, values)), time);
        return corners.substr(0, corners.find(')') + 1);
    };
    const std::string ends = f32({1, 0, 0, 1, 0, 8});
    EXPECT_EQ(first_corner("LINEAR", ends, 0), "(1 0 0)");
    EXPECT_EQ(first_corner("LINEAR", ends, 1.5), "(1 0 -2)");
    EXPECT_EQ(first_corner("STEP", ends, 2.9), "(1 0 0)");
    EXPECT_EQ(first_corner("STEP", ends, 3), "(1 0 -8)");
    // At a quarter, the Hermite weights are 27/32, 9/64, 5/32 and -3/64; slopes count twice in two seconds.
    const std::string curve = f32({9, 9, 9, 0, 0, 0, 32, 0, 0, 0, 32, 0, 0, 0, 32, 9, 9, 9});
    EXPECT_EQ(first_corner("CUBICSPLINE", curve, 1.5), "(9 -3 -5)");
    EXPECT_EQ(first_corner("CUBICSPLINE", curve, 4), "(0 0 -32)");
}

TEST_F(ModelFile, AGltfRotationTurnsAsInTheFileAndKeepsAMirroringScale) {
    const std::string turn = f32({0, 0, 0, 1, 0, -0.70710678F, 0, 0.70710678F});
    EXPECT_EQ(corners_at(load("a.glb", animated_glb("rotation", "LINEAR", turn)), 2),
              "(0 0 0)(0 2 0)(1.061 0 -0.354)");
    const std::string eased = zeros(16) + turn.substr(0, 16) + zeros(32) + turn.substr(16) + zeros(16);
    EXPECT_EQ(corners_at(load("a.glb", animated_glb("rotation", "CUBICSPLINE", eased)), 2),
              "(0 0 0)(0 2 0)(1.061 0 -0.354)");
    const ModelData mirrored =
        load("a.glb", animated_glb("rotation", "LINEAR", turn, R"({"mesh":0,"scale":[-1,1,1]})"));
    EXPECT_EQ(corners_at(mirrored, 0), "(0 0 0)(0 2 0)(-1 0 0.5)");
}

std::string skinned_x() {
    std::string frames;
    std::string weights;
    for (int bone = 1; bone <= 5; ++bone) {
        frames += fmt::format("Frame b{} {{}}", bone);
        weights += fmt::format(R"(SkinWeights {{ "b{0}"; 1; 1; 0.{0}; {1} }})", bone, identity);
    }
    return x_text(frames + "Frame own {" + x_mesh(weights) + R"(} AnimationSet {
        Animation { {b5} AnimationKey { 2; 1; 0; 3; 14,0,0;; } } Animation { {own} AnimationKey { 2; 1; 0; 3; 0,0,1;; } }
        Animation { {gone} AnimationKey { 2; 1; 0; 3; 0,0,1;; } } })");
}

TEST_F(ModelFile, TheFourStrongestBonesShareAVertexAndOneWithNoneFollowsItsFrame) {
    const ModelData model = load("a.x", skinned_x());
    EXPECT_THAT(model.meshes.at(0).bone_weights.at(1).bones, ElementsAre(4, 3, 2, 1));
    EXPECT_EQ(corners_at(model, 0), "(0 0 1)(5 2 0)(1 0 1.5)");
    const ModelCounts counts = counts_of(model);
    EXPECT_EQ(std::tie(counts.meshes, counts.triangles, counts.materials, counts.bones, counts.animations),
              std::tuple(1, 1, 1, 6, 1));
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("more than four bones"), HasSubstr("animation of 'gone'")));
}

TEST_F(ModelFile, ASkinUnderMirroringBonesIsStillClockwise) {
    Gltf gltf = skinned_gltf();
    gltf.nodes = replaced(gltf.nodes, R"("translation":[1,0,0])", R"("scale":[-1,1,1])");
    EXPECT_EQ(corners_of(load("a.glb", gltf.glb())), "(0 0 0)(-1 0 0.5)(0 2 -3)");
}

TEST_F(ModelFile, AnimatedMorphsAreNamed) {
    EXPECT_EQ(corners_at(load("a.glb", animated_glb("weights", "LINEAR", zeros(24))), 2), triangle);
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("morph targets")));
}

TEST_F(ModelFile, DamagedAnimationIsRefused) {
    const auto x = [&](std::string_view keys) { load("a.x", animated_x(keys)); };
    EXPECT_ERROR(FileError, "out of order", x("2; 2; 5; 3; 0,0,0;;, 4; 3; 0,0,4;;"));
    EXPECT_ERROR(FileError, "of type 0 has a key of 3 numbers", x("0; 1; 5; 3; 0,0,0;;"));
    EXPECT_ERROR(FileError, "not finite", x("2; 1; 5; 3; 0,1e99,0;;"));
    EXPECT_ERROR(FileError, "below 5", x("5; 0;"));
    EXPECT_ERROR(FileError, "AnimTicksPerSecond is 0",
                 load("a.x", animated_x("2; 0;", "AnimTicksPerSecond { 0; }")));
    EXPECT_ERROR(FileError, "vertex 3", load("a.x", replaced(skinned_x(), "1; 1; 0.", "1; 3; 0.")));
    EXPECT_ERROR(FileError, "call for 6", load("a.glb", animated_glb("scale", "CUBICSPLINE", zeros(24))));
    EXPECT_ERROR(FileError, "'SMOOTH'", load("a.glb", animated_glb("scale", "SMOOTH", zeros(24))));
    EXPECT_ERROR(FileError, "joint 1 of a skin that has 1",
                 load("a.glb", replaced(skinned_gltf().glb(), "[1,2]", "[ 1 ]")));
    EXPECT_GT(load_damaged("a.x", skinned_x(), 200), 0);
    EXPECT_GT(load_damaged("a.glb", animated_glb("rotation", "CUBICSPLINE", zeros(96)), 200), 0);
}

} // namespace
} // namespace southpaw::test
