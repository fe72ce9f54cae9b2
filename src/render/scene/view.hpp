#pragma once

#include "render/scene/model_parts.hpp"

#include <southpaw/render/camera.hpp>

namespace southpaw::render {

/// Tells what may show in a camera's picture. It errs only towards drawing.
class ViewCuller {
public:
    /// For clip space.
    ViewCuller() : ViewCuller(Frustum(Matrix()).planes) {}
    ViewCuller(const Camera& camera, const Matrix& view_projection, Size size);

    SOUTHPAW_ALWAYS_INLINE bool sees(const Extent& extent) const {
        const Float4 to_sides = sides_.point(extent.center);
        const Float4 to_ends = ends_.point(extent.center);
        // Most of what shows has its centre in the picture.
        return are_inside(to_sides, to_ends) || are_inside(to_sides + side_slopes_.direction(extent.half),
                                                           to_ends + end_slopes_.direction(extent.half));
    }
    bool sees(const Sphere& sphere) const;

private:
    explicit ViewCuller(const std::array<Plane, 6>& planes);

    static bool are_inside(Float4 a, Float4 b) { return !any_below(lesser(a, b), Float4(0)); }

    // Each column is a plane, so a product gives four distances.
    Rows sides_;
    Rows ends_;
    Rows side_slopes_ = sides_.magnitudes();
    Rows end_slopes_ = ends_.magnitudes();
};

/// What all the draws of a scene have in common.
struct View {
    /// Works out the members that follow from the settings. Throws UsageError for one that makes no sense.
    void update();
    /// Makes every matrix the identity, for what is already in clip space.
    void flatten();

    Camera camera;
    Lighting lighting;
    Fog fog;
    std::vector<Lamp> lamps;
    std::optional<Sky> sky; ///< The last that was drawn.
    Size size;
    float time = 0;

    Matrix view;
    Matrix projection;
    Matrix view_projection;
    Vec3 to_sun{0, 0, -1};
    ViewCuller culler;

    /// Half the width and height of what the camera sees at that depth.
    Vec2 half_size_at(float depth) const {
        return (camera.orthographic_height ? 1 : depth) / Vec2(projection[0].x, projection[1].y);
    }
    /// The camera's x, y or z in the world.
    Vec3 axis(int index) const { return {view[0][index], view[1][index], view[2][index]}; }
    float depth_of(const Extent& extent) const { return Rows(view).point(extent.center).spread<2>().x(); }
    /// A colour as lighting multiplies it.
    Vec3 light_of(Color color) const;
};

/// Throws UsageError for a lamp that makes no sense.
void check_lamp(const Lamp& lamp);

} // namespace southpaw::render
