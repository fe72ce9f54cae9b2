#include "render/scene/surface_frames.hpp"
#include "render/scene/triangle_tree.hpp"
#include "render/standard_semantics.hpp"
#include "support/errors.hpp"

#include <southpaw/render/camera_controllers.hpp>
#include <southpaw/render/geometry_2d.hpp>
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

TEST(Camera, PickingRaysAndScreenPointsUndoEachOther) {
    Camera camera = Camera::yaw_pitch_roll({1, 2, 3}, 0.5F, 0.3F, 0.2F);
    for (const std::optional<float> height : {std::optional<float>(), std::optional(7.0F)}) {
        camera.orthographic_height = height;
        for (const Vec2 pixel : {Vec2(0, 0), Vec2(320, 100), Vec2(-50, 700)}) {
            const Ray ray = camera.ray_through(pixel, {640, 200});
            EXPECT_LT(length(camera.to_screen(ray.at(9), {640, 200}).value() - pixel), 0.01F);
            EXPECT_FALSE(camera.to_screen(ray.at(-1), {640, 200}));
        }
    }
    const Camera square{.fov_y = pi / 2};
    EXPECT_LT(length(square.to_screen({1, 1, 2}, {200, 100}).value() - Vec2(125, 25)), 1e-3F);
    EXPECT_LT(length(Camera::yaw_pitch_roll({}, pi / 2, pi / 6).forward - Vec3(std::sqrt(0.75F), -0.5F, 0)),
              1e-6F);
}

TEST(Camera, ControllersWalkLevelAndOrbitTheirTarget) {
    FirstPersonController walker;
    walker.look({pi / 2, 9});
    walker.walk({1, 0, 2});
    EXPECT_LT(length(walker.position - Vec3(2, 0, -1)), 1e-5F);
    EXPECT_LT(walker.forward().y, -0.999F);

    OrbitController orbit = OrbitController::look_at({1, 5, -3}, {1, 2, 1});
    EXPECT_LT(length(orbit.camera().position - Vec3(1, 5, -3)), 1e-5F);
    orbit.turn({1, -0.4F});
    orbit.zoom(2);
    EXPECT_NEAR(length(orbit.camera().position - orbit.target), 2.5F, 1e-5F);
    EXPECT_LT(length(orbit.camera().to_screen(orbit.target, {100, 60}).value() - Vec2(50, 30)), 1e-3F);
}

TEST(RayTests, TheTreeFindsWhatTryingEveryTriangleDoes) {
    const MeshData torus = shapes::torus(1, 0.4F, 16);
    const render::TriangleTree tree(torus);
    std::mt19937 random(12);
    std::uniform_real_distribution<float> unit(-1, 1);
    const auto vector = [&] { return Vec3{unit(random), unit(random), unit(random)}; };
    int hits = 0;
    for (int round = 0; round < 200; ++round) {
        const Vec3 start = vector() * 3.0F;
        const Ray ray{start, round % 8 == 0 ? Vec3(0, -start.y, 0) : vector() - start};
        const std::optional<RayHit> expected = render::hit_any_triangle(torus, ray);
        const std::optional<RayHit> found = tree.hit(torus, ray);
        ASSERT_EQ(found.has_value(), expected.has_value());
        if (found) {
            ++hits;
            ASSERT_EQ(found->distance, expected->distance);
            const Vec3 at = found->position;
            ASSERT_NEAR(std::hypot(std::hypot(at.x, at.z) - 1, at.y), 0.4F, 0.06F);
        }
    }
    EXPECT_GT(hits, 50);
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

TEST(RectF, IsMadeFromACornerOrACentreAndOverlapsOnlyWithSomeArea) {
    const RectF tile = RectF::at({10, 20}, {4, 6});
    EXPECT_EQ(tile, (RectF{10, 20, 4, 6}));
    EXPECT_EQ(RectF::around({12, 23}, {4, 6}), tile);
    EXPECT_TRUE(overlaps(tile, {13.5F, 25.5F, 9, 9}));
    EXPECT_TRUE(overlaps({0, 0, 99, 99}, tile));
    for (const RectF& apart : {RectF{14, 20, 4, 6}, RectF{10, 14, 4, 6}, RectF{11, 21, 0, 2}}) {
        EXPECT_FALSE(overlaps(tile, apart));
    }
}

} // namespace
} // namespace southpaw::test
