#include <southpaw/core/box.hpp>
#include <southpaw/core/matrix.hpp>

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
