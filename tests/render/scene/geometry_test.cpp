#include "render/scene/surface_frames.hpp"
#include "render/standard_semantics.hpp"
#include "support/errors.hpp"

#include <southpaw/render/shapes.hpp>

#include <random>

namespace southpaw::test {
namespace {

TEST(Shapes, AreClockwiseFromOutsideAndTheirTexturesAreNotMirrored) {
    for (const MeshData& mesh : {shapes::box({1, 2, 3}), shapes::sphere(2, 16), shapes::torus(),
                                 shapes::cylinder(1, 2), shapes::cone(), shapes::plane(), shapes::screen()}) {
        const std::vector<Vec3> from_winding = render::smooth_normals(mesh);
        for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
            const bool is_pole = mesh.positions[i].x == 0 && mesh.positions[i].z == 0;
            if (!is_pole) {
                ASSERT_GT(dot(from_winding[i], mesh.normals[i]), 0.9F);
                // Right, crossed with down, points at the viewer.
                ASSERT_EQ(mesh.tangents[i].w, 1);
                ASSERT_NEAR(length(cross(Vec3(mesh.tangents[i]), mesh.normals[i])), 1, 1e-5F);
            }
        }
    }
    EXPECT_ERROR(UsageError, "segments", shapes::sphere(1, 2));
}

TEST(Shapes, TheScreenHasItsTextureOriginAtTheTopLeft) {
    const MeshData screen = shapes::screen();
    EXPECT_EQ(screen.positions.front(), Vec3(-1, 1, 0.5F));
    EXPECT_EQ(screen.texcoords.front(), Vec2(0, 0));
    EXPECT_EQ(screen.positions.back(), Vec3(1, -1, 0.5F));
    EXPECT_EQ(screen.normals.back(), Vec3(0, 0, -1));
}

TEST(Camera, FramingShowsAllOfAnyBoxAndFillsThePicture) {
    std::mt19937 random(10);
    std::uniform_real_distribution<float> unit(-1, 1);
    const auto vector = [&] { return Vec3{unit(random), unit(random), unit(random)}; };
    for (int round = 0; round < 200; ++round) {
        const float scale = std::pow(10.0F, 3 * unit(random));
        Box box;
        box.add(vector() * scale);
        box.add(vector() * scale);
        const float aspect = std::pow(2.0F, unit(random));
        const Camera camera = Camera::framing(box, aspect, vector());
        float extent = 0;
        for (int i = 0; i < 8; ++i) {
            const Vec4 clip = Vec4(box.corner(i), 1) * camera.view() * camera.projection(aspect);
            ASSERT_TRUE(clip.z > 0 && clip.z < clip.w);
            extent = std::max({extent, std::abs(clip.x / clip.w), std::abs(clip.y / clip.w)});
        }
        ASSERT_TRUE(extent > 0.3F && extent < 1) << extent;
    }
}

TEST(Camera, MayLookStraightDownButNotAtItself) {
    const Vec3 seen = Camera::look_at({0, 5, 0}, {0, 0, 0}).view().transform_point({1, 0, 2});
    EXPECT_LT(length(seen - Vec3(1, 2, 5)), 1e-5F);
    EXPECT_ERROR(UsageError, "no direction", Camera::look_at({1, 1, 1}, {1, 1, 1}).view());
    EXPECT_ERROR(UsageError, "radians", Camera{.fov_y = 60}.projection(1));
}

TEST(StandardSemantics, NameProductsOfWorldViewAndProjection) {
    using render::matrix_recipe;
    using Recipe = render::MatrixRecipe;
    EXPECT_EQ(matrix_recipe("WORLDVIEWPROJECTION"), (Recipe{true, true, true}));
    EXPECT_EQ(matrix_recipe("g_mViewProj"), (Recipe{.view = true, .projection = true}));
    EXPECT_EQ(matrix_recipe("WorldIT"), (Recipe{.world = true, .inverse = true, .transpose = true}));
    EXPECT_EQ(matrix_recipe("InverseView"), (Recipe{.view = true, .inverse = true}));
    for (const char* other : {"", "Matrix", "WorldToView", "ViewWorld", "WorldProjection", "LightViewProj"}) {
        EXPECT_EQ(matrix_recipe(other), std::nullopt) << other;
    }
}

} // namespace
} // namespace southpaw::test
