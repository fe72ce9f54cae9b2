#include <southpaw/core/geometry.hpp>
#include <southpaw/core/lerp.hpp>
#include <southpaw/core/quaternion.hpp>

#include <gtest/gtest.h>

#include <array>
#include <bit>
#include <random>

namespace southpaw::test {
namespace {

testing::AssertionResult near(Vec3 actual, Vec3 expected) {
    if (length(actual - expected) < 1e-3F) {
        return testing::AssertionSuccess();
    }
    return testing::AssertionFailure() << actual.x << ", " << actual.y << ", " << actual.z;
}

TEST(Matrix, HasDirect3DsMemoryLayout) {
    const auto floats = std::bit_cast<std::array<float, 16>>(Matrix::translation({5, 6, 7}));
    EXPECT_EQ(floats, (std::array<float, 16>{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 5, 6, 7, 1}));
}

TEST(Matrix, RotatesLeftHanded) {
    EXPECT_TRUE(near(Matrix::rotation_x(pi / 2).transform_point({0, 1, 0}), {0, 0, 1}));
    EXPECT_TRUE(near(Matrix::rotation_y(pi / 2).transform_point({0, 0, 1}), {1, 0, 0}));
    EXPECT_TRUE(near(Matrix::rotation_z(pi / 2).transform_point({1, 0, 0}), {0, 1, 0}));
}

TEST(Matrix, ProductsApplyFromLeftToRight) {
    const Matrix world = Matrix::scaling(2) * Matrix::rotation_y(pi / 2) * Matrix::translation({0, 0, 10});
    EXPECT_TRUE(near(world.transform_point({0, 0, 1}), {2, 0, 10}));
}

TEST(Matrix, ViewLooksAlongZAndDepthRunsFromZeroToOne) {
    EXPECT_TRUE(near(Matrix::look_at({0, 0, -5}, {0, 0, 0}).transform_point({1, 2, 0}), {1, 2, 5}));
    const auto project = [](Vec3 point) {
        const Vec4 clip = Vec4(point, 1) * Matrix::perspective(pi / 2, 2, 1, 10);
        return Vec3(clip) / clip.w;
    };
    EXPECT_TRUE(near(project({2, 1, 1}), {1, 1, 0}));
    EXPECT_TRUE(near(project({0, -10, 10}), {0, -1, 1}));
}

TEST(Matrix, InverseUndoesAnyPlacementAndMirroringIsSeen) {
    std::mt19937 random(2);
    std::uniform_real_distribution<float> number(0.5F, 3);
    const auto vector = [&] { return Vec3{number(random), number(random), number(random)}; };
    for (int round = 0; round < 100; ++round) {
        const float flip = round % 2 == 0 ? -1 : 1;
        const Matrix world = Matrix::scaling(vector() * Vec3(1, flip, 1)) *
                             Matrix::rotation(vector(), number(random)) * Matrix::translation(vector());
        const Vec3 point = vector();
        ASSERT_TRUE(near((world * world.inverse()).transform_point(point), point));
        ASSERT_EQ(world.mirrors(), flip < 0);
    }
}

TEST(Matrix, OffCentreProjectionsTakeTheirCornersToClipSpace) {
    const Matrix perspective = Matrix::perspective_off_center(1, 3, -4, 0, 2, 10);
    EXPECT_TRUE(near(perspective.project_point({1, -4, 2}), {-1, -1, 0}));
    EXPECT_TRUE(near(perspective.project_point({15, 0, 10}), {1, 1, 1}));
    const Matrix pixels = Matrix::orthographic_off_center(0, 640, 480, 0, -1, 1);
    EXPECT_TRUE(near(pixels.project_point({0, 0, -1}), {-1, 1, 0}));
    EXPECT_TRUE(near(Matrix::orthographic(4, 2, 1, 5).project_point({2, -1, 5}), {1, -1, 1}));
}

class Dice {
public:
    float number() { return std::uniform_real_distribution<float>(-3, 3)(random_); }
    Vec3 vector() { return {number(), number(), number()}; }

private:
    std::mt19937 random_{14};
};

TEST(Quaternion, AgreesWithMatricesInSenseAndOrder) {
    EXPECT_TRUE(near(Matrix::yaw_pitch_roll(pi / 2, pi / 2, 0).transform_point({0, 1, 0}), {1, 0, 0}));
    Dice dice;
    for (int round = 0; round < 100; ++round) {
        const Vec3 angles = dice.vector();
        const Vec3 axis = dice.vector();
        const Vec3 point = dice.vector();
        const Matrix matrix =
            Matrix::yaw_pitch_roll(angles.x, angles.y, angles.z) * Matrix::rotation(axis, 1);
        const Quaternion turn =
            Quaternion::yaw_pitch_roll(angles.x, angles.y, angles.z) * Quaternion::rotation(axis, 1);
        ASSERT_TRUE(near(turn.rotate(point), matrix.transform_point(point)));
        ASSERT_TRUE(near(turn.matrix().transform_point(point), matrix.transform_point(point)));
        ASSERT_TRUE(near(Quaternion::from_matrix(matrix).inverse().rotate(turn.rotate(point)), point));
    }
}

TEST(Quaternion, SlerpTakesTheShortWay) {
    const Quaternion middle =
        slerp(Quaternion::rotation({0, 0, 1}, 0.2F), Quaternion::rotation({0, 0, 1}, 2 * pi - 0.6F), 0.25F);
    EXPECT_TRUE(near(middle.rotate({1, 0, 0}), {1, 0, 0}));
}

TEST(Lerp, MeetsBothEndsExactlyAndCarriesOnBeyondThem) {
    const Vec3 from(0.1F, 1e8F, -3);
    const Vec3 to(0.7F, 1, 5);
    EXPECT_EQ(lerp(from, to, 0), from);
    EXPECT_EQ(lerp(from, to, 1), to);
    EXPECT_EQ(lerp(Vec2(1, 2), Vec2(3, 6), 1.5F), Vec2(4, 8));
    EXPECT_EQ(lerp(Color{1, 0, 0.5F, 1}, Color{0, 1, 0.5F, 0}, 0.25F), (Color{0.75F, 0.25F, 0.5F, 0.75F}));
}

TEST(Plane, FacesTheSideFromWhichItsPointsAreClockwise) {
    const Plane floor = Plane::through({0, 2, 0}, {0, 2, 1}, {1, 2, 0});
    EXPECT_FLOAT_EQ(floor.distance_to({7, 5, 7}), 3);
    const Plane moved = floor.transformed(Matrix::scaling({1, 2, 1}) * Matrix::rotation_z(pi / 2));
    EXPECT_NEAR(moved.distance_to({-5, 9, 9}), 1, 1e-5);
}

TEST(Ray, HitsAreTheNearestAheadAndZeroFromInside) {
    const Ray ray{{0, 0, -5}, {0, 0, 2}};
    EXPECT_EQ(ray.hit(Sphere{{0, 0, 0}, 1}), 2);
    EXPECT_EQ(ray.hit(Sphere{{0, 0, -5}, 1}), 0);
    EXPECT_EQ(ray.hit(Sphere{{0, 0, -9}, 1}), std::nullopt);
    EXPECT_EQ(ray.hit(Box{{0, -1, -1}, {1, 1, 1}}), 2);
    EXPECT_EQ(ray.hit(Box{{0.1F, -1, -1}, {1, 1, 1}}), std::nullopt);
    EXPECT_EQ(ray.hit(Box{}), std::nullopt);
    EXPECT_EQ(ray.hit(Plane::at({0, 0, 3}, {0, 0, 1})), 4);
    EXPECT_EQ(ray.hit(Plane::at({1, 0, 0}, {1, 0, 0})), std::nullopt);
    EXPECT_EQ(ray.hit(Triangle{{-1, -1, 1}, {0, 1, 1}, {1, -1, 1}}), 3);
    EXPECT_EQ(ray.hit(Triangle{{1, -1, 1}, {2, 1, 1}, {3, -1, 1}}), std::nullopt);
}

TEST(Ray, OneAimedAtAPointInsideHitsTheSurfaceOnTheWay) {
    Dice dice;
    for (int round = 0; round < 200; ++round) {
        Box box;
        box.add(dice.vector());
        box.add(dice.vector());
        const Vec3 origin = normalize(dice.vector()) * 20.0F;
        const Ray ray{origin, box.center() - origin};
        const Vec3 inside = glm::abs(ray.at(*ray.hit(box)) - box.center()) - box.size() / 2.0F;
        ASSERT_NEAR(std::max({inside.x, inside.y, inside.z}), 0, 1e-3);
        const Sphere sphere = Sphere::around(box);
        ASSERT_NEAR(length(ray.at(*ray.hit(sphere)) - sphere.center), sphere.radius, 1e-3);
    }
}

TEST(Volumes, IntersectWhenTheyTouch) {
    const Box unit{{0, 0, 0}, {1, 1, 1}};
    EXPECT_TRUE(intersects(unit, Box{{1, 1, 1}, {2, 2, 2}}));
    EXPECT_FALSE(intersects(unit, Box{{0, 1.1F, 0}, {2, 2, 2}}));
    EXPECT_TRUE(intersects(Sphere{{2, 2, 0}, 1.5F}, unit));
    EXPECT_FALSE(intersects(Sphere{{2, 2, 0}, 1.4F}, unit));
    EXPECT_TRUE(intersects(Sphere{{0, 0, 0}, 1}, Sphere{{3, 0, 0}, 2}));
    EXPECT_FALSE(intersects(Sphere{{0, 0, 0}, 1}, Sphere{{3, 0, 0}, 1.9F}));
}

TEST(Frustum, HoldsJustThePointsThatProjectIntoThePicture) {
    const Matrix camera = Matrix::look_at({1, 2, -3}, {0, 0, 0}) * Matrix::perspective(1, 1.5F, 1, 5);
    const Frustum frustum(camera);
    Dice dice;
    int inside = 0;
    for (int round = 0; round < 1000; ++round) {
        const Vec3 point = dice.vector();
        const Vec4 clip = Vec4(point, 1) * camera;
        const bool is_seen =
            std::max(std::abs(clip.x), std::abs(clip.y)) <= clip.w && clip.z >= 0 && clip.z <= clip.w;
        ASSERT_EQ(frustum.contains(point), is_seen);
        ASSERT_EQ(intersects(frustum, Box{point, point}), is_seen);
        ASSERT_TRUE(intersects(frustum, Sphere{point, length(point)}));
        inside += is_seen ? 1 : 0;
    }
    EXPECT_GT(inside, 50);
    EXPECT_FALSE(intersects(frustum, Sphere{{1, 2, -9}, 2}));
    EXPECT_TRUE(intersects(frustum, Box{Vec3(-99), Vec3(99)}));
}

TEST(Box, GrowsAroundATransformedBox) {
    Box box;
    box.add(Box{}, Matrix());
    EXPECT_TRUE(box.empty());
    box.add(Box{{0, 0, 0}, {1, 2, 3}}, Matrix::rotation_y(pi / 2));
    EXPECT_TRUE(near(box.min, {0, 0, -1}));
    EXPECT_TRUE(near(box.max, {3, 2, 0}));
}

} // namespace
} // namespace southpaw::test
