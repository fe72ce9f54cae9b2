#include "assets/model/models.hpp"

namespace southpaw::test {
namespace {

/// An upper arm that rises and turns in "lift", and a hand 2 along it that grows in "grow".
ModelData arm() {
    return {.nodes = {{"arm"}, {"hand", 0, Matrix::translation({2, 0, 0})}},
            .clips = {{"lift",
                       2,
                       {{.node = 0,
                         .rotation = {{0, 2}, {{}, Quaternion::rotation({0, 0, 1}, pi / 2)}},
                         .translation = {{0, 2}, {Vec3(0), Vec3(0, 0, 4)}}}}},
                      {"grow", 1, {{.node = 1, .scale = {{0.5F}, {Vec3(3)}}}}}}};
}

std::string fingertip(const Pose& pose) {
    std::vector<Matrix> all;
    pose.nodes_to_model(all);
    std::string text = text_of(all.at(1).transform_point({1, 0, 0}));
    EXPECT_EQ(text_of(pose.node_to_model(1).transform_point({1, 0, 0})), text);
    return text;
}

TEST(Pose, AClipLoopsOrHoldsAndLeavesTheRestAtRest) {
    Pose pose{Skeleton(arm())};
    EXPECT_EQ(fingertip(pose), "3 0 0");
    for (const double time : {1.0, 3.0, -1.0, 1e9 + 1}) {
        EXPECT_EQ(fingertip(pose.sample("lift", time)), "2.121 2.121 2") << time;
    }
    EXPECT_EQ(fingertip(pose.sample(0, 0.5)), "2.772 1.148 1") << "it turns at an even speed";
    EXPECT_EQ(fingertip(pose.sample(0, -1, Playback::hold)), "3 0 0");
    EXPECT_EQ(fingertip(pose.sample(0, 7, Playback::hold)), "0 3 4");
    EXPECT_EQ(fingertip(pose.sample("grow", 0)), "5 0 0");
    EXPECT_EQ(fingertip(pose.rest()), "3 0 0");
    pose.local(0).translation.y = 1;
    EXPECT_EQ(fingertip(pose), "3 1 0");
}

TEST(Pose, BlendsEachPartAndTurnsTheShortWay) {
    Pose lifted{Skeleton(arm())};
    Pose grown = lifted;
    lifted.sample("lift", 2, Playback::hold);
    grown.sample("grow", 0);
    EXPECT_EQ(fingertip(Pose(lifted).blend(grown, 0)), "0 3 4");
    EXPECT_EQ(fingertip(Pose(lifted).blend(grown, 0.5F)), "2.828 2.828 2");
    EXPECT_EQ(fingertip(Pose(lifted).blend(grown, 1)), "5 0 0");
    for (const float angle : {0.05F, 0.5F}) {
        const Transform half = blend({.rotation = Quaternion::rotation({0, 0, 1}, pi - angle)},
                                     {.rotation = Quaternion::rotation({0, 0, 1}, angle - pi)}, 0.5F);
        EXPECT_EQ(text_of(half.matrix().transform_point({1, 0, 0})), "-1 0 0");
    }
}

TEST(Pose, ANodeAtRestKeepsItsShear) {
    ModelData model = arm();
    model.nodes[1].transform[0].y = 1;
    EXPECT_EQ(fingertip(Pose(Skeleton(model)).sample("lift", 0)), "3 1 0");
}

TEST(Pose, ATransformSurvivesBecomingAMatrixEvenIfItMirrorsOrFlattens) {
    std::mt19937 random(1);
    const auto vector = [&] {
        std::uniform_real_distribution<float> any(-3, 3);
        return Vec3{any(random), any(random), any(random)};
    };
    for (int round = 0; round < 200; ++round) {
        Transform parts{vector(), Quaternion::rotation(vector(), vector().x), vector()};
        parts.scale[round % 3] *= round % 4 == 0 ? 0 : 1;
        const Matrix expected =
            Matrix::scaling(parts.scale) * parts.rotation.matrix() * Matrix::translation(parts.translation);
        const Vec3 point = vector();
        for (const Matrix& matrix : {parts.matrix(), Transform::from_matrix(expected).matrix()}) {
            EXPECT_LT(length(matrix.transform_point(point) - expected.transform_point(point)), 1e-4F)
                << round;
        }
    }
}

TEST(Pose, MisuseIsNamed) {
    Pose pose{Skeleton(arm())};
    EXPECT_ERROR(UsageError, "no clip called 'lyft'; did you mean 'lift'?", pose.sample("lyft", 0));
    EXPECT_ERROR(UsageError, "no node called 'hend'; did you mean 'hand'?",
                 pose.skeleton().node_index("hend"));
    EXPECT_ERROR(UsageError, "no clip 2: the model has 2", pose.sample(2, 0));
    EXPECT_ERROR(UsageError, "no node -1", pose.local(-1));
    EXPECT_ERROR(UsageError, "at the time inf", pose.sample(0, HUGE_VAL));
    EXPECT_ERROR(UsageError, "cannot blend", pose.blend(Pose(Skeleton(ModelData())), 0.5F));
    const auto skeleton_with = [](auto change) {
        ModelData model = arm();
        change(model, model.clips[0].channels[0]);
        return Skeleton(model);
    };
    EXPECT_ERROR(UsageError, "not an earlier node",
                 skeleton_with([](auto& m, auto&) { m.nodes[0].parent = 1; }));
    EXPECT_ERROR(UsageError, "no node 5", skeleton_with([](auto&, auto& c) { c.node = 5; }));
    EXPECT_ERROR(UsageError, "call for 2",
                 skeleton_with([](auto&, auto& c) { c.rotation.values.pop_back(); }));
    EXPECT_ERROR(UsageError, "out of order", skeleton_with([](auto&, auto& c) { c.rotation.times[0] = 3; }));
    EXPECT_ERROR(UsageError, "needs bone weights", posed_mesh({.positions = {Vec3(0)}}, {}, {}));
}

} // namespace
} // namespace southpaw::test
